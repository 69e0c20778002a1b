"""How crowded each location will be, and what a chef can then expect to bring home."""

import numpy as np

from ....sim.compiling import Record, clear_record, jit, record_type, scratch
from ....sim.critter_kitchen.kinds import ZOUS
from ....sim.critter_kitchen.state import MOST_LOCATIONS

#: Mouse, lizard and boar, in picking order. A zous-chef counts as the one that it is most like.
SIZES = ZOUS
#: The best items that are told apart at a location.
DEPTH = 6
_ADJUSTMENTS = 2

_LOADS = record_type(
    # What a chef gains over a consolation, by the items gone before its first pick.
    alone=(np.float64, DEPTH + 2),
    shared=(np.float64, DEPTH + 2),  # when an equal chef takes every other item
)
STALL = record_type(
    count=np.int64,
    worths=(np.float64, DEPTH + 1),  # best first; the last stays 0
    loads=(_LOADS, SIZES),
    hauls=(np.float64, SIZES),
)
TOWN = record_type(locations=np.int64, consolation=np.float64, stalls=(STALL, MOST_LOCATIONS))

_SIZE = record_type(
    room=np.int64,
    rivals=np.float64,  # the other players' chefs of this size
    in_front=np.float64,  # the share of them that pick first
    visit_chances=(np.float64, MOST_LOCATIONS),
)
CROWD = record_type(sizes=(_SIZE, SIZES))
_GONE = record_type(chances=(np.float64, 2 * DEPTH))


@jit
def add_item(stall: Record, worth: float) -> None:
    stall.count = min(stall.count + 1, DEPTH)
    for rank in range(stall.count):
        stall.worths[rank], worth = max(stall.worths[rank], worth), min(stall.worths[rank], worth)


@jit
def weigh_loads(town: Record, crowd: Record, other_taste: float) -> None:
    """With `other_taste`, the chance that the chefs before have left the best item."""
    for location in range(town.locations):
        stall = town.stalls[location]
        worths = stall.worths
        for size in range(SIZES):
            loads, room = stall.loads[size], min(int(crowd.sizes[size].room), DEPTH)
            for gone in range(stall.count):
                alone = shared = worths[gone] + other_taste * (worths[0] - worths[gone]) - town.consolation
                for pick in range(1, room):
                    alone += worths[min(gone + pick, DEPTH)]
                    shared += worths[min(gone + 2 * pick, DEPTH)]
                loads.alone[gone], loads.shared[gone] = max(alone, 0.0), max(shared, 0.0)


@jit
def expect_crowd(town: Record, crowd: Record, eagerness: float) -> None:
    """Chefs spread out until no location is a better bet than another, as players who expect crowds do."""
    for size in range(SIZES):
        for location in range(town.locations):
            stall = town.stalls[location]
            reach = stall.loads[size].alone[0] + stall.loads[size].alone[size]
            crowd.sizes[size].visit_chances[location] = (reach + 0.01) ** 2
        _make_chances(crowd.sizes[size], town.locations)
    for _ in range(_ADJUSTMENTS):
        expect_hauls(town, crowd)
        for size in range(SIZES):
            chances, mean = crowd.sizes[size].visit_chances, 1e-9
            for location in range(town.locations):
                mean += chances[location] * town.stalls[location].hauls[size]
            step = eagerness / mean
            for location in range(town.locations):
                chances[location] *= max(1 + step * (town.stalls[location].hauls[size] - mean), 0.1)
            _make_chances(crowd.sizes[size], town.locations)


@jit
def _make_chances(size: Record, locations: int) -> None:
    total = 0.0
    for location in range(locations):
        total += size.visit_chances[location]
    for location in range(locations):
        size.visit_chances[location] /= total


@jit
def expect_hauls(town: Record, crowd: Record) -> None:
    gone = scratch(_GONE)
    for location in range(town.locations):
        stall = town.stalls[location]
        # `gone.chances[DEPTH + n]` is the chance that smaller chefs have taken n items.
        clear_record(gone)
        gone.chances[DEPTH] = 1.0
        for number in range(SIZES):
            size, loads, haul = crowd.sizes[number], stall.loads[number], 0.0
            visitors = size.rivals * size.visit_chances[location]
            none, one, more = _none_one_more(visitors)
            first, second, later = _none_one_more(visitors * size.in_front)
            taken, taken_twice = min(int(size.room), DEPTH), min(2 * int(size.room), DEPTH)
            for items in range(stall.count - 1, -1, -1):
                load = none * loads.alone[items] + (first - none) * loads.shared[items]
                load += second * loads.shared[items + 1] + later * loads.shared[items + 2]
                place = DEPTH + items
                haul += gone.chances[place] * load
                by_visitors = one * gone.chances[place - taken] + more * gone.chances[place - taken_twice]
                gone.chances[place] = none * gone.chances[place] + by_visitors
            stall.hauls[number] = haul


@jit
def _none_one_more(visitors: float) -> tuple[float, float, float]:
    """The chances of no visitor, one, and more, for this many expected from a table of about four."""
    stays_away = max(1 - visitors * (1 / 3), 0.0)
    none, one = stays_away**3, min(visitors, 3.0) * stays_away**2
    return none, one, 1 - none - one
