"""How crowded each location will be, and what a chef can then expect to bring home."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.cards.effects import Effect
from ....sim.critter_kitchen.rulebook.zous_chefs import ability
from ....sim.critter_kitchen.state.kinds import ZOUS
from ....sim.critter_kitchen.state.structs import MOST_LOCATIONS

#: Mouse, lizard and boar, in picking order. A zous-chef counts as the one that it is most like.
SIZES = ZOUS
#: The best items that are told apart at a location.
DEPTH = 6
_ADJUSTMENTS = 2

_LOADS = struct_type(
    # What a chef gains over a consolation, by the items gone before its first pick.
    alone=(np.float64, DEPTH + 2),
    shared=(np.float64, DEPTH + 2),  # when an equal chef takes every other item
)
GOODS = struct_type(
    count=np.int64,
    worths=(np.float64, DEPTH + 1),  # best first; the last stays 0
    loads=(_LOADS, SIZES),
    hauls=(np.float64, SIZES),
)
BOARD = struct_type(locations=np.int64, consolation=np.float64, goods=(GOODS, MOST_LOCATIONS))

_SIZE = struct_type(
    room=np.int64,
    rivals=np.float64,  # the other players' chefs of this size
    in_front=np.float64,  # the share of them that pick first
    visit_chances=(np.float64, MOST_LOCATIONS),
)
CROWD = struct_type(sizes=(_SIZE, SIZES))
_GONE = struct_type(chances=(np.float64, 2 * DEPTH))


@jit
def size_of_zous_chef(view: Struct) -> int:
    size, goes_first = 0, ability(view.rules, view.table, Effect.GOES_FIRST)
    while size < SIZES - 1 and view.rules.carries[size] < view.table.zous_at_work.carries and not goes_first:
        size += 1
    return size


@jit
def add_item(goods: Struct, worth: float) -> None:
    goods.count = min(goods.count + 1, DEPTH)
    for rank in range(goods.count):
        goods.worths[rank], worth = max(goods.worths[rank], worth), min(goods.worths[rank], worth)


@jit
def weigh_loads(board: Struct, crowd: Struct, other_taste: float) -> None:
    """With `other_taste`, the chance that the chefs before have left the best item."""
    for location in range(board.locations):
        goods = board.goods[location]
        worths = goods.worths
        for size in range(SIZES):
            loads, room = goods.loads[size], min(int(crowd.sizes[size].room), DEPTH)
            for gone in range(goods.count):
                alone = shared = worths[gone] + other_taste * (worths[0] - worths[gone]) - board.consolation
                for pick in range(1, room):
                    alone += worths[min(gone + pick, DEPTH)]
                    shared += worths[min(gone + 2 * pick, DEPTH)]
                loads.alone[gone], loads.shared[gone] = max(alone, 0.0), max(shared, 0.0)


@jit
def expect_crowd(board: Struct, crowd: Struct, eagerness: float) -> None:
    """Chefs spread out until no location is a better bet than another, as players who expect crowds do."""
    for size in range(SIZES):
        for location in range(board.locations):
            goods = board.goods[location]
            reach = goods.loads[size].alone[0] + goods.loads[size].alone[size]
            crowd.sizes[size].visit_chances[location] = (reach + 0.01) ** 2
        _make_chances(crowd.sizes[size], board.locations)
    for _ in range(_ADJUSTMENTS):
        expect_hauls(board, crowd)
        for size in range(SIZES):
            chances, mean = crowd.sizes[size].visit_chances, 1e-9
            for location in range(board.locations):
                mean += chances[location] * board.goods[location].hauls[size]
            step = eagerness / mean
            for location in range(board.locations):
                chances[location] *= max(1 + step * (board.goods[location].hauls[size] - mean), 0.1)
            _make_chances(crowd.sizes[size], board.locations)


@jit
def _make_chances(size: Struct, locations: int) -> None:
    total = 0.0
    for location in range(locations):
        total += size.visit_chances[location]
    for location in range(locations):
        size.visit_chances[location] /= total


@jit
def expect_hauls(board: Struct, crowd: Struct) -> None:
    gone = scratch(_GONE)
    for location in range(board.locations):
        goods = board.goods[location]
        # `gone.chances[DEPTH + n]` is the chance that smaller chefs have taken n items.
        clear_struct(gone)
        gone.chances[DEPTH] = 1.0
        for number in range(SIZES):
            size, loads, haul = crowd.sizes[number], goods.loads[number], 0.0
            visitors = size.rivals * size.visit_chances[location]
            none, one, more = _none_one_more(visitors)
            first, second, later = _none_one_more(visitors * size.in_front)
            taken, taken_twice = min(int(size.room), DEPTH), min(2 * int(size.room), DEPTH)
            for items in range(goods.count - 1, -1, -1):
                load = none * loads.alone[items] + (first - none) * loads.shared[items]
                load += second * loads.shared[items + 1] + later * loads.shared[items + 2]
                place = DEPTH + items
                haul += gone.chances[place] * load
                by_visitors = one * gone.chances[place - taken] + more * gone.chances[place - taken_twice]
                gone.chances[place] = none * gone.chances[place] + by_visitors
            goods.hauls[number] = haul


@jit
def _none_one_more(visitors: float) -> tuple[float, float, float]:
    """The chances of no visitor, one, and more, for this many expected from a table of about four."""
    stays_away = max(1 - visitors * (1 / 3), 0.0)
    none, one = stays_away**3, min(visitors, 3.0) * stays_away**2
    return none, one, 1 - none - one
