"""How many items will be gone when a chef's turn comes, given where the rivals are likely to be."""

import numpy as np

from .....sim.compiling import Struct, jit, struct_type
from .....sim.compiling.lanes import LANES, Lanes, lanes, maximum
from .....sim.critter_kitchen.rulebook.rounds import count_chefs
from .....sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from .....sim.critter_kitchen.state.structs import MOST_PLAYERS
from ..crowds import SIZES
from .hauls import BY_CASE, expect_haul

#: For each location, the chance that a player sends a chef there.
VISITS = struct_type(by_chef=(LANES, CHEFS), by_size=(LANES, SIZES))
CROWD = struct_type(zous_size=np.int64, seats=(VISITS, MOST_PLAYERS))
#: The chance of each case, for one player's chefs.
QUEUES = struct_type(zous_size=np.int64, by_size=(BY_CASE, SIZES))
BY_CHEF = struct_type(by_chef=(LANES, CHEFS))

_Chances = tuple[Lanes, Lanes, Lanes]


@jit
def expect_queues(view: Struct, seat: int, crowd: Struct, queues: Struct) -> None:
    """A rival has at most one chef at a location. Smaller chefs pick first, and equal ones by priority."""
    table, queues.zous_size = view.table, crowd.zous_size
    for size in range(SIZES):
        # The chances that no item is gone, one, or two; and the same with no equal chef there.
        gone = alone = (lanes(1.0), lanes(0.0), lanes(0.0))
        no_equal, ahead = lanes(1.0), 1.0
        for place in range(table.seats):
            if table.priority[place] == seat:
                ahead = 0.0
                continue
            visits, takes_one, takes_more = crowd.seats[table.priority[place]], lanes(0.0), lanes(0.0)
            for smaller in range(size):
                if view.rules.carries[smaller] == 1:
                    takes_one += lanes(visits.by_size[smaller])
                else:
                    takes_more += lanes(visits.by_size[smaller])
            equal, no_smaller = lanes(visits.by_size[size]), 1 - takes_one - takes_more
            gone = _after(gone, no_smaller - equal * ahead, takes_one + equal * ahead, takes_more)
            alone, no_equal = _after(alone, no_smaller - equal, takes_one, takes_more), no_equal * (1 - equal)
        chances = queues.by_size[size]
        chances.alone[0], chances.shared[0] = alone[0], gone[0] - alone[0]
        chances.alone[1], chances.shared[1] = alone[1], gone[1] - alone[1]
        chances.alone[2], chances.shared[2] = alone[2], gone[2] - alone[2]
        chances.alone[3] = more_alone = no_equal - alone[0] - alone[1] - alone[2]
        chances.shared[3] = maximum(1 - gone[0] - gone[1] - gone[2] - more_alone, 0.0)


@jit
def _after(gone: _Chances, none: Lanes, one: Lanes, two: Lanes) -> _Chances:
    return gone[0] * none, gone[1] * none + gone[0] * one, gone[2] * none + gone[1] * one + gone[0] * two


@jit
def expect_hauls(table: Struct, seat: int, loads: Struct, queues: Struct, hauls: Struct) -> None:
    for chef in range(SIZES):
        hauls.by_chef[chef] = expect_haul(loads.by_chef[chef], queues.by_size[chef])
    hauls.by_chef[ZOUS] = lanes(0.0)
    if count_chefs(table, seat) > ZOUS:
        besides = lanes(queues.by_size[SIZES - 1].alone[0]) * lanes(loads.if_nobody_comes)
        hauls.by_chef[ZOUS] = expect_haul(loads.by_chef[ZOUS], queues.by_size[queues.zous_size]) + besides
