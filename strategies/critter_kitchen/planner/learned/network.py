"""A small network that scores a few options at once, each from its own row of features.

A context, which all rows share, joins the lower hidden layer, and that layer's mean over the rows joins the
upper one. Every sum is made in one order, without fused steps, so that all processors give the same bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from .....sim.compiling import Struct, jit, struct_type
from .....sim.compiling.functions import compiled_as
from .....sim.critter_kitchen.state.kinds import CHEFS

Number = np.float32
_BYTES = Number().itemsize
OUTPUTS = CHEFS


def numbers(*names: str, **groups: Any) -> np.dtype:
    """A struct of features. An even count leaves no padding."""
    return struct_type(**dict.fromkeys(names, Number), **groups)


def sheet_type(context: np.dtype, row: np.dtype, width: int, rows: int) -> np.dtype:
    """A network's inputs, hidden layers and scores. Clear it before filling it in."""
    return struct_type(
        context=context,
        rows=(row, rows),
        shares=(Number, rows),
        zeros=(Number, width),
        start=(Number, width),
        lower=(Number, (rows, width)),
        pooled=(Number, width),
        upper=(Number, (rows, width)),
        scores=(struct_type(outputs=(Number, OUTPUTS)), rows),
    )


def network_type(sheet: np.dtype) -> np.dtype:
    (width,) = sheet["start"].shape
    return struct_type(
        lower_bias=(Number, width),
        from_context=(Number, (sheet["context"].itemsize // _BYTES, width)),
        from_row=(Number, (sheet["rows"].base.itemsize // _BYTES, width)),
        upper_bias=(Number, width),
        from_pooled=(Number, (width, width)),
        from_lower=(Number, (width, width)),
        from_upper=(Number, (width, OUTPUTS)),
    )


@jit
def score_rows(network: Struct, sheet: Struct, rows: int) -> None:
    for row in range(rows):
        sheet.shares[row] = 1 / rows
    _layer(network.lower_bias, sheet.context, network.from_context, -np.inf, sheet.start)
    _layer(sheet.start, sheet.rows, network.from_row, 0.0, sheet.lower)
    _layer(sheet.zeros, sheet.shares, sheet.lower, 0.0, sheet.pooled)
    _layer(network.upper_bias, sheet.pooled, network.from_pooled, -np.inf, sheet.start)
    _layer(sheet.start, sheet.lower, network.from_lower, 0.0, sheet.upper)
    _layer(sheet.zeros, sheet.upper, network.from_upper, -np.inf, sheet.scores)


def _layer_code(typing_context: Any, start: Any, inputs: Any, weights: Any, floor: Any, outputs: Any) -> Any:
    depth, width = weights.shape
    rows = outputs.nitems * outputs.size // _BYTES // width  # an array's `size` is that of one element
    single, index = ir.FloatType(), ir.IntType(64)
    vector = ir.VectorType(single, width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def pointer(argument: int, element: Any, place: Any) -> Any:
            kind, data = signature.args[argument], arguments[argument]
            if isinstance(kind, types.NestedArray):
                data = context.data_model_manager[kind].get(builder, data, "data")
            return builder.gep(builder.bitcast(data, element.as_pointer()), [place])

        def repeated(number: Any) -> Any:
            first = builder.insert_element(vector(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), width)(None))

        first_sum, before = builder.load(pointer(0, vector, index(0)), align=_BYTES), builder.block
        loop, after = builder.append_basic_block(), builder.append_basic_block()
        builder.branch(loop)
        builder.position_at_end(loop)
        step, sums = builder.phi(index), [builder.phi(vector) for _ in range(rows)]
        weight, totals = builder.load(pointer(2, vector, step), align=_BYTES), []
        for row, so_far in enumerate(sums):
            number = builder.load(pointer(1, single, builder.add(step, index(row * depth))))
            totals.append(builder.fadd(so_far, builder.fmul(repeated(number), weight)))
            so_far.add_incoming(first_sum, before)
            so_far.add_incoming(totals[-1], loop)
        next_step = builder.add(step, index(1))
        step.add_incoming(index(0), before)
        step.add_incoming(next_step, loop)
        builder.cbranch(builder.icmp_signed("<", next_step, index(depth)), loop, after)
        builder.position_at_end(after)
        least = repeated(builder.fptrunc(arguments[3], single))
        for row, total in enumerate(totals):
            output = builder.select(builder.fcmp_ordered(">", total, least), total, least)
            builder.store(output, pointer(4, vector, index(row)), align=_BYTES)
        return context.get_dummy_value()

    return types.none(start, inputs, weights, types.float64, outputs), generate


@compiled_as(_layer_code)
def _layer(start: Any, inputs: Any, weights: Any, floor: float, outputs: Any) -> None:
    """`outputs = max(start + inputs @ weights, floor)`, in vector instructions."""
    depth, width = weights.shape
    totals = start[:width]
    for column, weight in zip(as_numbers(inputs).reshape(-1, depth).T, weights, strict=True):
        totals = totals + column[:, None] * weight
    as_numbers(outputs)[:] = np.maximum(totals, floor).ravel()


def as_numbers(memory: Any) -> NDArray[Number]:
    """The memory of a struct or an array, from Python."""
    array = memory if isinstance(memory, np.ndarray) else np.asarray(memory)
    return array.reshape(-1).view(Number)
