"""The ways to serve a plate that could be in the best cooking, indexed by what they use."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, scratch, struct_type
from ..inventory import MOST_ITEMS, first_item
from .ways import BISQUE_SHIFT, MOST_WAYS, WAY, fits

#: A page of the index has a bit for each of this many contenders.
PAGE = 62
MOST_PAGES = 24
_GRADES = 32
# More soup or bisque than this counts as plenty.
_SOUPS, _BISQUES = 7, 3

_INDEX = struct_type(
    listed=np.int64,
    items=np.int64,  # all that the page's contenders use
    using=(np.int64, MOST_ITEMS),
    over_soup=(np.int64, _SOUPS + 1),
    over_bisque=(np.int64, _BISQUES + 1),
)
# Roughly best first: no later way gains `grade_width` more than an earlier one.
CONTENDERS = struct_type(
    count=np.int64,
    pages=np.int64,
    best_gain=np.int64,
    grade_width=np.int64,
    ways=(WAY, PAGE * MOST_PAGES),
    index=(_INDEX, MOST_PAGES),
)
_SORTING = struct_type(starts=(np.int32, _GRADES + 2), order=(np.int16, MOST_WAYS + 1))


@jit
def may_fit(contenders: Struct, page: int, items_used: int, bowls_left: int) -> int:
    """The contenders on this page that the index cannot rule out."""
    index = contenders.index[page]
    bisque, soup = divmod(bowls_left, 1 << BISQUE_SHIFT)
    ruled_out = int(index.over_soup[min(soup, _SOUPS)] | index.over_bisque[min(bisque, _BISQUES)])
    items = items_used & int(index.items)
    while items != 0:
        ruled_out |= int(index.using[first_item(items)])
        items &= items - 1
    return int(index.listed) & ~ruled_out


@jit
def list_contenders(plate: Struct, slack: int, shared: int, must_serve: bool, listed: Struct) -> None:
    """The ways within `slack` of the plate's best.

    A way is left out if another gains as much from no more soup and no other `shared` items.
    """
    shift = 0
    while slack >> shift >= _GRADES:
        shift += 1
    listed.count, listed.pages, listed.best_gain, listed.grade_width = 0, 0, plate.best_gain, 1 << shift
    sorting = scratch(_SORTING)
    for rank in range(_sort_roughly(plate, slack, shift, sorting)):
        way = plate.ways[sorting.order[rank]]
        if listed.count < PAGE * MOST_PAGES and not _is_outdone(way, shared, must_serve, listed):
            _add(way, shared, listed)


@jit
def _sort_roughly(plate: Struct, slack: int, shift: int, sorting: Struct) -> int:
    """Sort by counting each grade. Returns how many ways are within `slack`."""
    starts = sorting.starts
    for grade in range(_GRADES + 2):
        starts[grade] = 0
    for number in range(plate.count):
        starts[_grade(plate, number, slack, shift) + 1] += 1
    for grade in range(_GRADES):
        starts[grade + 1] += starts[grade]
    for number in range(plate.count):
        grade = _grade(plate, number, slack, shift)
        sorting.order[starts[grade]] = number
        starts[grade] += 1
    return int(starts[_GRADES - 1])


@jit
def _grade(plate: Struct, number: int, slack: int, shift: int) -> int:
    shortfall = int(plate.best_gain - plate.ways[number].gain)
    return shortfall >> shift if shortfall < slack else _GRADES


@jit
def _is_outdone(way: Struct, shared: int, must_serve: bool, listed: Struct) -> bool:
    spared = shared & ~int(way.items)
    for page in range(listed.pages):
        untried = may_fit(listed, page, spared, way.bowls)
        while untried != 0:
            other = listed.ways[page * PAGE + first_item(untried)]
            untried &= untried - 1
            if (
                other.gain >= way.gain
                and fits(other, spared, way.bowls)
                and (other.dish != 0 or not must_serve)
            ):
                return True
    return False


@jit
def _add(way: Struct, shared: int, listed: Struct) -> None:
    if listed.count == listed.pages * PAGE:
        clear_struct(listed.index[listed.pages])
        listed.pages += 1
    index, bit = listed.index[listed.pages - 1], 1 << int(listed.count - (listed.pages - 1) * PAGE)
    copy_struct(listed.ways[listed.count], way)
    listed.count += 1
    items = int(way.items) & shared
    index.listed, index.items = index.listed | bit, index.items | items
    while items != 0:
        index.using[first_item(items)] |= bit
        items &= items - 1
    bisque, soup = divmod(int(way.bowls), 1 << BISQUE_SHIFT)
    for fewer in range(_SOUPS):
        index.over_soup[fewer] |= bit * int(soup > fewer)
    for fewer in range(_BISQUES):
        index.over_bisque[fewer] |= bit * int(bisque > fewer)
