"""Where to send the chefs: as the forecast has it, but for what only this player knows or wants."""

from .....sim.compiling import Struct, jit, scratch
from .....sim.compiling.lanes import lane_numbers, lanes, where
from .....sim.critter_kitchen.rulebook.locations import count_locations
from .....sim.critter_kitchen.rulebook.rounds import count_chefs
from .....sim.critter_kitchen.state.kinds import CHEFS
from .....sim.dice import uniform
from ..restrictions import is_closed
from .forecast import HAUL_SCORE, open_locations
from .hauls import LOADS, weigh_loads
from .lottery import draw_plan
from .queues import BY_CHEF, expect_hauls
from .tastes import BOARD, appraise

# The width of the blur on a score, for a `noise` of 1.
_BLUR = 1.2 * HAUL_SCORE


@jit
def score_routes(view: Struct, style: Struct, outlook: Struct, forecast: Struct, scores: Struct) -> None:
    table, board, loads, hauls = view.table, scratch(BOARD), scratch(LOADS), scratch(BY_CHEF)
    public = forecast.seats[table.seat]
    appraise(view, style, outlook, True, board)
    weigh_loads(view, table.seat, board, loads)
    expect_hauls(table, table.seat, loads, public.queues, hauls)
    for chef in range(CHEFS):
        more = lanes(hauls.by_chef[chef]) - lanes(public.hauls.by_chef[chef])
        scores.by_chef[chef] = lanes(public.scores.by_chef[chef]) + HAUL_SCORE * more


@jit
def draw_routes(view: Struct, style: Struct, scores: Struct, dice: Struct, choice: Struct) -> None:
    table = view.table
    chefs, locations, allowed = count_chefs(table, table.seat), count_locations(table), open_locations(table)
    for location in range(locations):
        here = lane_numbers() == location
        if is_closed(table, style, location):
            allowed = where(here, 0.0, allowed)
        for chef in range(chefs if style.noise > 0 else 0):
            scores.by_chef[chef] = lanes(scores.by_chef[chef]) + here * (_BLUR * style.noise * uniform(dice))
    draw_plan(scores, chefs, locations, allowed, dice, choice)
