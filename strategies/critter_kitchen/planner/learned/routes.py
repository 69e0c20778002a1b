"""Where to send the chefs: a network scores each for each location, and the plan is drawn by those scores."""

from .....sim.compiling import Struct, clear_struct, jit, scratch
from .....sim.critter_kitchen.rulebook.locations import count_locations
from .....sim.critter_kitchen.rulebook.rounds import count_chefs
from .....sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from .....sim.critter_kitchen.state.structs import MOST_LOCATIONS
from .....sim.dice import uniform
from ..crowds import SIZES
from ..worth import is_closed
from .features import (
    LOCATION,
    PLAYER,
    SURVEY,
    describe_location,
    describe_places,
    describe_player,
    weigh_loads,
)
from .forecast import forecast_crowds
from .hauls import expect_haul, expect_zous_haul
from .lottery import CLOSED, SCORES, draw_plan
from .network import Number, numbers, score_rows, sheet_type
from .tastes import EXTRAS, appraise, appraise_extras

#: The score for a unit of haul, to which the network's is added.
HAUL_SCORE = 3.0
# The width of the blur on a score, for a `noise` of 1.
_BLUR = 12.0

_QUEUE = numbers("ahead", "behind", "first", "alone", "gone", "at_stake")
_PROSPECTS = numbers(
    "rival_zous_chef",
    "left_over",  # roughly, the items that the rivals will leave there
    location=LOCATION,
    queues=(_QUEUE, SIZES),
    hauls=(Number, CHEFS),  # less that at the chef's best location
)
ROUTE_SHEET = sheet_type(PLAYER, _PROSPECTS, 32, MOST_LOCATIONS)


@jit
def score_routes(
    view: Struct, style: Struct, outlook: Struct, model: Struct, crowds: Struct, sheet: Struct
) -> None:
    table, survey, extras = view.table, scratch(SURVEY), scratch(EXTRAS)
    appraise_extras(view, style, outlook, extras)
    for seat in range(table.seats):
        appraise(view, style, outlook, extras, seat, survey.seats[seat].board)
        weigh_loads(view, survey.seats[seat])
    describe_places(table, survey)
    forecast_crowds(view, outlook, model.forecast, survey, crowds)

    clear_struct(sheet)
    describe_player(view, outlook, table.seat, survey.seats[table.seat].board, sheet.context)
    for location in range(count_locations(table)):
        describe_location(survey, table.seat, location, sheet.rows[location].location)
        _describe_crowd(view, location, crowds.at[location], sheet.rows[location])
    for chef in range(count_chefs(table, table.seat)):
        _describe_hauls(view, chef, survey.seats[table.seat].board, crowds, sheet)
    score_rows(model.routes, sheet, count_locations(table))


@jit
def _describe_crowd(view: Struct, location: int, visitors: Struct, row: Struct) -> None:
    row.rival_zous_chef, wanted = visitors.zous_chef, 0.0
    for size in range(SIZES):
        queue, told = visitors.queues[size], row.queues[size]
        told.ahead, told.behind = 3 * queue.ahead - 0.5, 3 * queue.behind - 0.5
        told.first, told.alone = 3 * queue.first - 1.5, 3 * queue.alone - 1.5
        told.gone, told.at_stake = min(queue.gone, 5.0) - size, queue.at_stake - 1
        wanted += (queue.ahead + queue.behind) * view.rules.carries[size]
    row.left_over = min(max(view.table.goods[location].count - wanted, 0.0), 3.0)


@jit
def _describe_hauls(view: Struct, chef: int, board: Struct, crowds: Struct, sheet: Struct) -> None:
    best = 0.0
    for location in range(count_locations(view.table)):
        goods, visitors = board.goods[location], crowds.at[location]
        if chef == ZOUS:
            haul = expect_zous_haul(view, goods, visitors, board.consolation)
        else:
            haul = expect_haul(goods, visitors.queues[chef], view.rules.carries[chef], board.consolation)
        sheet.rows[location].hauls[chef], best = haul, max(best, haul)
    for location in range(count_locations(view.table)):
        sheet.rows[location].hauls[chef] -= best


@jit
def draw_routes(view: Struct, style: Struct, sheet: Struct, dice: Struct, choice: Struct) -> None:
    table, scores = view.table, scratch(SCORES)
    chefs, locations = count_chefs(table, table.seat), count_locations(table)
    for location in range(locations):
        closed = is_closed(table, style, location)
        for chef in range(chefs):
            score = (
                HAUL_SCORE * float(sheet.rows[location].hauls[chef]) + sheet.scores[location].outputs[chef]
            )
            if style.noise > 0:
                score += _BLUR * style.noise * uniform(dice)
            scores.at[location].by_chef[chef] = CLOSED if closed else score
    draw_plan(scores, chefs, locations, dice, choice)
