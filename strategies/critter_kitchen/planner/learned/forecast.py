"""Where everybody will send their chefs, worked out from the table alone.

Each player in turn, from the front of the priority order, leans towards the hauls that the others' plans
leave. A dozen such passes come near to an equilibrium. On the way, a network adds what a haul leaves out.
"""

import numpy as np

from .....sim.compiling import Struct, copy_struct, jit, scratch, struct_type
from .....sim.compiling.lanes import Lanes, lane_numbers, lanes, largest, where
from .....sim.critter_kitchen.rulebook.locations import count_locations
from .....sim.critter_kitchen.rulebook.rounds import count_chefs
from .....sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from .....sim.critter_kitchen.state.structs import MOST_PLAYERS
from ..crowds import SIZES, size_of_zous_chef
from ..outlook import OUTLOOK, look_ahead_in_public
from ..weights import STYLE, make_usual
from .features import LOCATIONS, PLAYER, describe_crowd, describe_places, describe_player
from .hauls import LOADS, weigh_loads
from .lottery import expect_visits
from .network import score_rows, scores_of, sheet_type
from .queues import BY_CHEF, CROWD, QUEUES, expect_hauls, expect_queues
from .tastes import BOARD, appraise

#: The score for a unit of haul.
HAUL_SCORE = 15.0
# With 5 passes, a best reply to the forecast gains a star a game; with these, under half.
_PASSES, _NETWORK_PASS = 12, 2
# How far a pass moves a player's scores towards the hauls that it finds. Longer steps overshoot.
_STEP = 0.15
# It aims this share of a haul's last change ahead, which keeps the players from chasing each other.
_TREND = 0.4

ROUTE_SHEET = sheet_type(PLAYER, LOCATIONS, 32)
SHEETS = struct_type(seats=(ROUTE_SHEET, MOST_PLAYERS))

# A player's scores, and the queues and hauls from which they last moved.
_SEAT = struct_type(scores=BY_CHEF, hauls=BY_CHEF, queues=QUEUES)
FORECAST = struct_type(seats=(_SEAT, MOST_PLAYERS))
_WORK = struct_type(crowd=CROWD, loads=(LOADS, MOST_PLAYERS), learned=(BY_CHEF, MOST_PLAYERS))


@jit
def forecast_plans(
    view: Struct, own_style: Struct, network: Struct, sheets: Struct, forecast: Struct
) -> None:
    table, work, before = view.table, scratch(_WORK), scratch(BY_CHEF)
    _begin(view, own_style, sheets, work, forecast)
    for number in range(_PASSES):
        for place in range(table.seats):
            seat = int(table.priority[place])
            player, learned = forecast.seats[seat], work.learned[seat]
            copy_struct(before, player.hauls)
            expect_queues(view, seat, work.crowd, player.queues)
            expect_hauls(table, seat, work.loads[seat], player.queues, player.hauls)
            if number == 0:
                copy_struct(before, player.hauls)
            if number == _NETWORK_PASS:
                _ask_network(view, seat, network, work, sheets.seats[seat], player)
            for chef in range(count_chefs(table, seat)):
                score, haul = lanes(player.scores.by_chef[chef]), lanes(player.hauls.by_chef[chef])
                haul += _TREND * (haul - lanes(before.by_chef[chef]))
                aim = HAUL_SCORE * haul + lanes(learned.by_chef[chef])
                player.scores.by_chef[chef] = score + _STEP * (aim - score)
            _join_crowd(table, seat, player.scores, work.crowd)


@jit
def open_locations(table: Struct) -> Lanes:
    return lane_numbers() < count_locations(table)


@jit
def _begin(view: Struct, own_style: Struct, sheets: Struct, work: Struct, forecast: Struct) -> None:
    """At first, any chef is as likely to go anywhere."""
    table, style, outlook, board = view.table, scratch(STYLE), scratch(OUTLOOK), scratch(BOARD)
    copy_struct(style, own_style)
    make_usual(style)
    work.crowd.zous_size = size_of_zous_chef(view)
    for seat in range(table.seats):
        look_ahead_in_public(view, style, seat, outlook)
        appraise(view, style, outlook, False, board)
        weigh_loads(view, seat, board, work.loads[seat])
        describe_player(view, outlook, board, sheets.seats[seat].context)
        describe_places(table, board, sheets.seats[seat].rows)
        visits = work.crowd.seats[seat]
        for chef in range(CHEFS):
            forecast.seats[seat].scores.by_chef[chef] = work.learned[seat].by_chef[chef] = lanes(0.0)
            visits.by_chef[chef] = open_locations(table) * (
                int(chef < count_chefs(table, seat)) / count_locations(table)
            )
        _count_by_size(visits, work.crowd.zous_size)


@jit
def _join_crowd(table: Struct, seat: int, scores: Struct, crowd: Struct) -> None:
    expect_visits(scores, count_chefs(table, seat), open_locations(table), crowd.seats[seat])
    _count_by_size(crowd.seats[seat], crowd.zous_size)


@jit
def _count_by_size(visits: Struct, zous_size: int) -> None:
    for size in range(SIZES):
        visits.by_size[size] = lanes(visits.by_chef[size]) + lanes(visits.by_chef[ZOUS]) * int(
            size == zous_size
        )


@jit
def _ask_network(
    view: Struct, seat: int, network: Struct, work: Struct, sheet: Struct, player: Struct
) -> None:
    table = view.table
    describe_crowd(view, seat, work.crowd, work.loads, player.queues, sheet.rows)
    for chef in range(CHEFS):
        hauls = lanes(player.hauls.by_chef[chef])
        sheet.rows.hauls[chef] = hauls - largest(where(open_locations(table), hauls, -np.inf))
        sheet.rows.visits[chef] = 3 * lanes(work.crowd.seats[seat].by_chef[chef])
    score_rows(network, sheet, count_locations(table))
    for chef in range(CHEFS):
        work.learned[seat].by_chef[chef] = learned = scores_of(sheet, chef)
        player.scores.by_chef[chef] = lanes(player.scores.by_chef[chef]) + learned
