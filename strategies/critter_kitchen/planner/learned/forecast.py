"""Where the rivals will send their chefs, by a network that has watched them."""

import math

import numpy as np

from .....sim.compiling import Struct, clear_struct, jit, scratch, struct_type
from .....sim.critter_kitchen.rulebook.locations import count_locations
from .....sim.critter_kitchen.rulebook.rounds import count_chefs
from .....sim.critter_kitchen.state.kinds import ZOUS
from .....sim.critter_kitchen.state.structs import MOST_LOCATIONS, MOST_PLAYERS
from ..crowds import SIZES, size_of_zous_chef
from .features import LOCATION, PLAYER, describe_location, describe_player
from .network import Number, numbers, score_rows, sheet_type

# With the chefs that the players ahead are expected to send there.
_ROW = numbers("claimed_by_zous_chef", claimed=(Number, SIZES), location=LOCATION)
FORECAST_SHEET = sheet_type(PLAYER, _ROW, 32, MOST_LOCATIONS)

# The rivals' chefs at one location, as one's own chef of some size meets them.
_QUEUE = struct_type(
    ahead=np.float64,  # how many equal chefs to expect, of players ahead in priority
    behind=np.float64,
    first=np.float64,  # the chance of the first pick
    alone=np.float64,  # of all one's picks before any rival's
    gone=np.float64,  # the items taken before one's first pick
    at_stake=np.float64,  # what the equal chefs hope to bring home
)
_VISITORS = struct_type(queues=(_QUEUE, SIZES), zous_chef=np.float64)
CROWDS = struct_type(at=(_VISITORS, MOST_LOCATIONS), sheets=(FORECAST_SHEET, MOST_PLAYERS))

_VISITS = struct_type(by_size=(np.float64, SIZES), zous_chef=np.float64)
_ROUTES = struct_type(at=(_VISITS, MOST_LOCATIONS), odds=(np.float64, MOST_LOCATIONS))


@jit
def forecast_crowds(view: Struct, outlook: Struct, network: Struct, survey: Struct, crowds: Struct) -> None:
    """From the front of the priority order to the back, since each player minds where those ahead will go."""
    table, routes, claimed = view.table, scratch(_ROUTES), scratch(_ROUTES)
    locations, ahead = count_locations(table), 1
    clear_struct(claimed)
    for location in range(locations):
        clear_struct(crowds.at[location])
        for size in range(SIZES):
            crowds.at[location].queues[size].first = crowds.at[location].queues[size].alone = 1.0
    for place in range(table.seats):
        seat = int(table.priority[place])
        if seat == table.seat and place == table.seats - 1:
            return
        sheet = crowds.sheets[seat]
        clear_struct(sheet)
        describe_player(view, outlook, seat, survey.seats[seat].board, sheet.context)
        for location in range(locations):
            row = sheet.rows[location]
            describe_location(survey, seat, location, row.location)
            row.claimed_by_zous_chef = 3 * claimed.at[location].zous_chef
            for size in range(SIZES):
                row.claimed[size] = 3 * claimed.at[location].by_size[size] - 0.5
        score_rows(network, sheet, locations)
        _expect_routes(view, seat, sheet, routes)
        for location in range(locations):
            claimed.at[location].zous_chef += routes.at[location].zous_chef
            for size in range(SIZES):
                claimed.at[location].by_size[size] += routes.at[location].by_size[size]
        if seat == table.seat:
            ahead = 0
        else:
            _join_queues(view, survey.seats[seat], ahead, routes, crowds)


@jit
def _expect_routes(view: Struct, seat: int, sheet: Struct, routes: Struct) -> None:
    locations = count_locations(view.table)
    for chef in range(count_chefs(view.table, seat)):
        total = 0.0
        for location in range(locations):
            score = min(max(sheet.scores[location].outputs[chef], -50.0), 50.0)
            routes.odds[location] = math.exp(score)
            total += routes.odds[location]
        share, size = 1 / total, size_of_zous_chef(view) if chef == ZOUS else chef
        for location in range(locations):
            visits, chance = routes.at[location], routes.odds[location] * share
            visits.by_size[size] = visits.by_size[size] + chance if chef == ZOUS else chance
            visits.zous_chef = chance if chef == ZOUS else 0.0


@jit
def _join_queues(view: Struct, seen: Struct, ahead: int, routes: Struct, crowds: Struct) -> None:
    """A rival has at most one chef at a location. Smaller chefs pick first, and equal ones by priority."""
    for location in range(count_locations(view.table)):
        crowds.at[location].zous_chef += routes.at[location].zous_chef
        no_smaller, taken = 1.0, 0.0
        for size in range(SIZES):
            queue, chance = crowds.at[location].queues[size], routes.at[location].by_size[size]
            queue.ahead += chance * ahead
            queue.behind += chance * (1 - ahead)
            queue.first *= max(no_smaller - chance * ahead, 0.0)
            queue.gone += taken + chance * ahead
            queue.at_stake += chance * seen.loads[location].by_size[size]
            no_smaller, taken = max(no_smaller - chance, 0.0), taken + chance * view.rules.carries[size]
            queue.alone *= no_smaller
