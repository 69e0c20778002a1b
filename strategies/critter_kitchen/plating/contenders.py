"""The few ways to serve a plate that are worth trying beside the other plates."""

import numpy as np

from ....sim.compiling import Struct, jit, scratch, struct_type
from ..inventory import first_item
from .fitting import GAIN, NEVER_FITS, NO_SUPPLY, PAGE, fitting, gain_of
from .ways import MOST_WAYS

_MOST, _GRADES = 5 * PAGE, 62

CONTENDERS = struct_type(
    count=np.int64, items=(np.int64, _MOST), tallies=(np.int64, _MOST), ways=(np.int16, _MOST)
)
# Each grade's ways as a chain, which ends at 0.
_SORTING = struct_type(first=(np.int16, _GRADES + 1), following=(np.int16, MOST_WAYS))


@jit
def list_contenders(ways: Struct, slack: int, tolerance: int, shared: int, contenders: Struct) -> None:
    """The ways within `slack` of the plate's best, by falling grade of gain, and last to serve nothing.

    A way is left out if an earlier one needs no more of the supply, and no other `shared` items.
    """
    sorting, shift, grades, count = scratch(_SORTING), 0, 0, 0
    while slack >> shift >= _GRADES:
        shift += 1
    for grade in range(_GRADES + 1):
        sorting.first[grade] = 0
    for number in range(1, ways.count):
        shortfall = int(ways.best_gain) - gain_of(ways.tallies[number])
        grade = shortfall >> shift if shortfall < slack else _GRADES
        sorting.following[number], sorting.first[grade] = sorting.first[grade], number
        grades |= int(shortfall < slack) << grade
    for place in range(_MOST):
        contenders.tallies[place] = NEVER_FITS
    while grades != 0 and count < _MOST - 1:
        number, grades = int(sorting.first[first_item(grades)]), grades & grades - 1
        while number != 0 and count < _MOST - 1:
            items, tally = int(ways.items[number]), int(ways.tallies[number])
            better = first_fitting(contenders, count, shared & ~items, NO_SUPPLY - tally + tolerance * GAIN)
            if better == count:
                contenders.items[count], contenders.tallies[count] = items, tally
                contenders.ways[count], count = number, count + 1
            number = int(sorting.following[number])
    contenders.items[count] = contenders.tallies[count] = contenders.ways[count] = 0
    contenders.count = count + 1


@jit
def first_fitting(contenders: Struct, count: int, used: int, supply: int) -> int:
    """Its place among the first `count`, or else `count`."""
    for start in range(0, count, PAGE):
        found = fitting(contenders.items, contenders.tallies, start, used, supply)
        if found != 0:
            return start + first_item(found)
    return count
