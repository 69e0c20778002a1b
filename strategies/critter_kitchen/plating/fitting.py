"""Whether a way to serve a plate fits beside the other plates.

A way is two numbers. Its `items` have a bit each. Its `tally` has a field each for the points that it
pours, the bisques that it cannot do without and its wild spices, and above them its gain. Added to a supply,
it sets the top bit of any field that runs out, and the sign bit if the gain is less than the supply asks for.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from ....sim.compiling import jit
from ....sim.compiling.functions import compiled_as

#: `fitting` tests this many ways at once.
PAGE = 32
_FIELD = 12
MOST_IN_FIELD = (1 << _FIELD - 1) - 1
#: A gain of 1 in a tally.
GAIN = 1 << 3 * _FIELD
_ONES = 1 | 1 << _FIELD | 1 << 2 * _FIELD
#: The supply of nothing. Taking a tally from it gives the supply of as much.
NO_SUPPLY = _ONES * MOST_IN_FIELD
NEVER_FITS = -1 << 62
_REFUSED = _ONES << _FIELD - 1 | -1 << 63


@jit
def tally_of(points: int, bisque: int, wilds: int, gain: int) -> int:
    return points + (bisque << _FIELD) + (wilds << 2 * _FIELD) + gain * GAIN


@jit
def gain_of(tally: int) -> int:
    return tally >> 3 * _FIELD


@jit
def points_and_bisque(tally: int) -> tuple[int, int]:
    return tally & MOST_IN_FIELD, tally >> _FIELD & MOST_IN_FIELD


@jit
def fits(items: int, tally: int, used: int, supply: int) -> bool:
    return items & used | tally + supply & _REFUSED == 0


def _fitting_code(typing_context: Any, items: Any, tallies: Any, start: Any, used: Any, supply: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, lanes = ir.VectorType(ir.IntType(64), PAGE), ir.VectorType(ir.IntType(32), PAGE)
        zeros = ir.Constant(vector, None)

        def page(array: Any) -> Any:
            data = builder.gep(context.data_model_manager[items].get(builder, array, "data"), [arguments[2]])
            return builder.load(builder.bitcast(data, vector.as_pointer()), align=8)

        def repeated(number: Any) -> Any:
            first = builder.insert_element(zeros, number, ir.IntType(32)(0))
            return builder.shuffle_vector(first, zeros, ir.Constant(lanes, None))

        taken = builder.and_(page(arguments[0]), repeated(arguments[3]))
        left = builder.add(page(arguments[1]), repeated(arguments[4]))
        faults = builder.or_(taken, builder.and_(left, ir.Constant(vector, [_REFUSED] * PAGE)))
        found = builder.bitcast(builder.icmp_unsigned("==", faults, zeros), ir.IntType(PAGE))
        return builder.zext(found, ir.IntType(64))

    return types.int64(items, tallies, types.int64, types.int64, types.int64), generate


@compiled_as(_fitting_code)
def fitting(items: NDArray[np.int64], tallies: NDArray[np.int64], start: int, used: int, supply: int) -> int:
    """A bit for each way that `fits`, on the page from `start`. It takes a few vector instructions."""
    page = zip(items[start : start + PAGE].tolist(), tallies[start : start + PAGE].tolist(), strict=True)
    return sum(fits(each, tally, used, supply) << place for place, (each, tally) in enumerate(page))
