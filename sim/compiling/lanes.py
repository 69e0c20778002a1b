"""Eight numbers that are worked on at once, one in each lane: a number for each location, food or item.

Compiled, each operation is one vector instruction, and no branch can be mispredicted. A comparison gives
1 or 0 in each lane. Both forms round every step to single precision, so they give the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from .functions import compiled_as, jit
from .lanes_type import LANES_TYPE, VECTOR, WIDTH, store_lanes

#: The type of a struct's field that holds lanes. Assign to it, and read it with `lanes` or `lane`.
LANES = np.dtype((np.float32, WIDTH))

_WHOLE = ir.VectorType(ir.IntType(32), WIDTH)


class Lanes(NDArrayOperatorsMixin):
    """The uncompiled form."""

    def __init__(self, numbers: Any) -> None:
        self._numbers = np.full(WIDTH, np.asarray(numbers), np.float32)

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[np.float32]:
        return self._numbers

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> "Lanes":
        return Lanes(ufunc(*(np.asarray(Lanes(each)) for each in operands)))


def _vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Lanes as they are, a field's from memory, or one number in all."""
    if kind == LANES_TYPE:
        return value
    if isinstance(kind, types.Array):
        data = context.data_model_manager[kind].get(builder, value, "data")
        return builder.load(builder.bitcast(data, VECTOR.as_pointer()), align=4)
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(VECTOR(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _WHOLE(None))


def _generator(code: Callable[..., Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(signature.args, arguments, strict=True)
        return code(builder, *(_vector(context, builder, kind, value) for kind, value in pairs))

    return generate


def _define(operation: Any, code: Callable[..., Any]) -> None:
    class Typing(AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            return LANES_TYPE(*map(types.unliteral, arguments)) if LANES_TYPE in arguments else None

    infer_global(operation)(Typing)
    for other in (types.Number, types.Boolean):
        lower_builtin(operation, LANES_TYPE, other)(_generator(code))
        lower_builtin(operation, other, LANES_TYPE)(_generator(code))
    lower_builtin(operation, LANES_TYPE, LANES_TYPE)(_generator(code))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(sign, a, b), VECTOR)


for _name, _code in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define(getattr(operator, _name), getattr(ir.IRBuilder, _code))
    _define(getattr(operator, f"i{_name}"), getattr(ir.IRBuilder, _code))
for _name, _sign in (("lt", "<"), ("le", "<="), ("eq", "=="), ("ge", ">="), ("gt", ">")):
    _define(getattr(operator, _name), _comparison(_sign))


@infer_global(operator.setitem)
class _RowTyping(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return types.none(arguments[0], types.int64, LANES_TYPE) if arguments[2] == LANES_TYPE else None


@lower_builtin(operator.setitem, types.NestedArray, types.int64, LANES_TYPE)
def _store_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    store_lanes(context, builder, signature.args[0], *arguments)
    return context.get_dummy_value()


def _lanes_code(typing_context: Any, numbers: Any) -> Any:
    return LANES_TYPE(numbers), _generator(lambda builder, vector: vector)


@compiled_as(_lanes_code)
def lanes(numbers: Any) -> Lanes:
    """What a `LANES` field holds, or one number in every lane."""
    return Lanes(numbers)


@jit
def lane(field: NDArray[np.float32], number: int) -> float:
    """One lane of a `LANES` field, in double precision like any other number."""
    return np.float64(field[number])


def _numbers_code(typing_context: Any) -> Any:
    return LANES_TYPE(), _generator(lambda builder: VECTOR([float(number) for number in range(WIDTH)]))


@compiled_as(_numbers_code)
def lane_numbers() -> Lanes:
    """0, 1, 2 and so on."""
    return Lanes(range(WIDTH))


def _bits_code(typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        byte = builder.trunc(arguments[0], ir.IntType(WIDTH))
        return builder.uitofp(builder.bitcast(byte, ir.VectorType(ir.IntType(1), WIDTH)), VECTOR)

    return LANES_TYPE(types.int64), generate


@compiled_as(_bits_code)
def lanes_of_bits(bits: int) -> Lanes:
    return Lanes([int(bits) >> number & 1 for number in range(WIDTH)])


def _where_code(typing_context: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    def code(builder: Any, condition: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("!=", condition, VECTOR(None)), then, otherwise)

    return LANES_TYPE(condition, then, otherwise), _generator(code)


@compiled_as(_where_code)
def where(condition: Lanes, then: Lanes | float, otherwise: Lanes | float) -> Lanes:
    return Lanes(np.where(np.asarray(condition), np.asarray(Lanes(then)), np.asarray(Lanes(otherwise))))


def _extreme_code(sign: str) -> Callable[..., Any]:
    def choose(builder: Any, one: Any, other: Any) -> Any:
        return builder.select(builder.fcmp_ordered(sign, one, other), one, other)

    def code(typing_context: Any, one: Any, other: Any) -> Any:
        if LANES_TYPE in (one, other):
            return LANES_TYPE(one, other), _generator(choose)
        return types.float64(types.float64, types.float64), lambda _, builder, __, pair: choose(
            builder, *pair
        )

    return code


@compiled_as(_extreme_code(">"))
def maximum(one: Any, other: Any) -> Any:
    """Lane by lane, or of two plain numbers."""
    return np.maximum(one, other)


@compiled_as(_extreme_code("<"))
def minimum(one: Any, other: Any) -> Any:
    return np.minimum(one, other)


@jit
def clipped(number: Any, lowest: float, highest: float) -> Any:
    return minimum(maximum(number, lowest), highest)


def _whole_code(typing_context: Any, numbers: Any) -> Any:
    return LANES_TYPE(numbers), _generator(
        lambda builder, each: builder.sitofp(builder.fptosi(each, _WHOLE), VECTOR)
    )


@compiled_as(_whole_code)
def whole(numbers: Lanes) -> Lanes:
    """Rounded towards 0."""
    return Lanes(np.trunc(numbers))


def _look_up_code(typing_context: Any, table: Any, places: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole_places, found = builder.fptosi(arguments[1], _WHOLE), None
        for number in map(ir.IntType(32), range(WIDTH)):
            place = builder.extract_element(whole_places, number)
            if table == LANES_TYPE:
                entry = builder.extract_element(arguments[0], place)
            else:
                data = context.data_model_manager[table].get(builder, arguments[0], "data")
                entry = builder.load(builder.gep(data, [builder.zext(place, ir.IntType(64))]))
            found = builder.insert_element(found or ir.VectorType(entry.type, WIDTH)(None), entry, number)
        if table == LANES_TYPE or table.dtype == types.float32:
            return found
        return (builder.sitofp if table.dtype.signed else builder.uitofp)(found, VECTOR)

    return LANES_TYPE(table, places), generate


@compiled_as(_look_up_code)
def look_up(table: Any, places: Lanes) -> Lanes:
    """`table[place]` for each lane's place. The table is an array, or other lanes."""
    return Lanes(np.asarray(table)[np.asarray(places).astype(int)])


def _swapped_code(typing_context: Any, numbers: Any, bit: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        order = _WHOLE([number ^ bit.literal_value for number in range(WIDTH)])
        return builder.shuffle_vector(arguments[0], arguments[0], order)

    return (LANES_TYPE(numbers, bit), generate) if isinstance(bit, types.IntegerLiteral) else None


@compiled_as(_swapped_code)
def swapped(numbers: Lanes, bit: int) -> Lanes:
    """Each lane changes places with the one whose number differs in this bit, which must be a constant."""
    return Lanes(np.asarray(numbers)[np.arange(WIDTH) ^ bit])


def _first_code(typing_context: Any, numbers: Any) -> Any:
    def code(builder: Any, vector: Any) -> Any:
        return builder.fpext(builder.extract_element(vector, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(numbers), _generator(code)


@compiled_as(_first_code)
def _first(numbers: Lanes) -> float:
    return float(np.asarray(numbers)[0])


@jit
def total(numbers: Lanes) -> float:
    numbers = numbers + swapped(numbers, 4)
    numbers = numbers + swapped(numbers, 2)
    return _first(numbers + swapped(numbers, 1))


@jit
def largest(numbers: Lanes) -> float:
    numbers = maximum(numbers, swapped(numbers, 4))
    numbers = maximum(numbers, swapped(numbers, 2))
    return _first(maximum(numbers, swapped(numbers, 1)))


@jit
def exp(powers: Lanes) -> Lanes:
    """For powers of 0 or less. It is within 0.1% down to -8, and stays at about e to the -20 below -20."""
    part = maximum(powers, -20.0) * (1 / 32)
    root = 1 + part * (1 + part * (1 / 2 + part * (1 / 6 + part * (1 / 24))))
    for _ in range(5):
        root = root * root
    return root
