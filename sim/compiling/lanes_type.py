"""Numba's type for `lanes.Lanes`, which the pipeline needs too, to store them in a struct."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.datamodel import models, register_default

WIDTH = 8
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _LanesType(types.Type):
    pass


LANES_TYPE = _LanesType("Lanes")


@register_default(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)


def store_lanes(context: Any, builder: Any, array_type: Any, array: Any, row: Any, vector: Any) -> None:
    if array_type.dtype != types.float32 or array_type.shape[-1] != WIDTH:
        raise TypeError("Only a LANES field can hold lanes")
    data = context.data_model_manager[array_type].get(builder, array, "data")
    builder.store(vector, builder.gep(builder.bitcast(data, VECTOR.as_pointer()), [row]), align=4)
