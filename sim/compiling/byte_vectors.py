"""Changes to a short list of bytes, each in a few vector instructions instead of a loop that mispredicts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from .functions import compiled_as

#: These functions see only this many bytes at the start of an array.
VECTOR_BYTES = 32

_BYTES = ir.VectorType(ir.IntType(8), VECTOR_BYTES)
_PLACES = ir.Constant(_BYTES, list(range(VECTOR_BYTES)))


class _Vector:
    """The start of a byte array, while code for it is generated."""

    def __init__(self, context: Any, builder: Any, array_type: Any, array: Any) -> None:
        self.builder = builder
        data = context.data_model_manager[array_type].get(builder, array, "data")
        self.pointer = builder.bitcast(data, _BYTES.as_pointer())
        self.bytes = builder.load(self.pointer, align=1)

    def repeated(self, number: Any) -> Any:
        first = self.builder.insert_element(
            _PLACES, self.builder.trunc(number, ir.IntType(8)), ir.IntType(32)(0)
        )
        return self.shuffled(first, [0] * VECTOR_BYTES)

    def shuffled(self, vector: Any, places: list[int]) -> Any:
        """Place `VECTOR_BYTES` stands for a zero."""
        order = ir.Constant(ir.VectorType(ir.IntType(32), VECTOR_BYTES), places)
        return self.builder.shuffle_vector(vector, ir.Constant(_BYTES, None), order)

    def where_less(self, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
        return self.builder.select(self.builder.icmp_unsigned("<", left, right), then, otherwise)

    def store(self, vector: Any) -> None:
        self.builder.store(vector, self.pointer, align=1)


def _typed(result: Any, array: Any, numbers: int, code: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = code(_Vector(context, builder, array, arguments[0]), *arguments[1:])
        return context.get_dummy_value() if value is None else value

    return result(array, *[types.int64] * numbers), generate


def _insert_code(typing_context: Any, array: Any, count: Any, byte: Any) -> Any:
    def code(vector: _Vector, count: Any, byte: Any) -> None:
        new = vector.repeated(byte)
        old = vector.where_less(
            _PLACES, vector.repeated(count), vector.bytes, ir.Constant(_BYTES, [255] * VECTOR_BYTES)
        )
        before, lesser = (
            vector.shuffled(old, [VECTOR_BYTES, *range(VECTOR_BYTES - 1)]),
            vector.where_less(old, new, old, new),
        )
        merged = vector.where_less(before, lesser, lesser, before)
        vector.store(vector.where_less(vector.repeated(count), _PLACES, vector.bytes, merged))

    return _typed(types.none, array, 2, code)


@compiled_as(_insert_code)
def insert_in_order(array: NDArray[np.uint8], count: int, byte: int) -> None:
    """Add a byte to the first `count`, which are sorted and fewer than `VECTOR_BYTES`."""
    array[: count + 1] = sorted([*array[:count].tolist(), byte])


def _match_code(typing_context: Any, array: Any, byte: Any) -> Any:
    def code(vector: _Vector, byte: Any) -> Any:
        builder = vector.builder
        bits = builder.bitcast(
            builder.icmp_unsigned("==", vector.bytes, vector.repeated(byte)), ir.IntType(VECTOR_BYTES)
        )
        return builder.zext(builder.cttz(bits, ir.IntType(1)(0)), ir.IntType(64))

    return _typed(types.int64, array, 1, code)


@compiled_as(_match_code)
def first_match(array: NDArray[np.uint8], byte: int) -> int:
    """The first place that holds this byte, or `VECTOR_BYTES`."""
    return [*array[:VECTOR_BYTES].tolist(), byte].index(byte)


def _remove_code(typing_context: Any, array: Any, place: Any) -> Any:
    def code(vector: _Vector, place: Any) -> None:
        after = vector.shuffled(vector.bytes, list(range(1, VECTOR_BYTES + 1)))
        vector.store(vector.where_less(_PLACES, vector.repeated(place), vector.bytes, after))

    return _typed(types.none, array, 1, code)


@compiled_as(_remove_code)
def remove_at(array: NDArray[np.uint8], place: int) -> None:
    """Close the gap at this place."""
    array[place:VECTOR_BYTES] = [*array[place + 1 : VECTOR_BYTES].tolist(), 0]
