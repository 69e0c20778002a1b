"""What the networks are told of a player and of each location, all from the rules and the view."""

import numpy as np

from .....sim.compiling import Struct, copy_struct, jit, struct_type
from .....sim.critter_kitchen.cards.effects import Effect
from .....sim.critter_kitchen.rulebook.locations import (
    SOUP_TRUCK,
    chef_academy,
    count_locations,
    midnight_merchant,
)
from .....sim.critter_kitchen.rulebook.shopping import zous_chef_for_hire
from .....sim.critter_kitchen.rulebook.turn_order import priority_of
from .....sim.critter_kitchen.rulebook.zous_chefs import ability
from .....sim.critter_kitchen.state.kinds import NOBODY
from .....sim.critter_kitchen.state.structs import MOST_LOCATIONS, MOST_PLAYERS
from ..crowds import SIZES, size_of_zous_chef
from .network import Number, numbers
from .tastes import BOARD, DEPTH

# Listed, so that a new effect leaves the trained weights as they are.
_ABILITIES = tuple(
    int(effect)
    for effect in (
        Effect.ROOM_ALONE,
        Effect.GOES_FIRST,
        Effect.DRAW_WITH_EQUALS,
        Effect.TO_THE_FRONT,
        Effect.STOCK_ON_ARRIVAL,
        Effect.STOCK_ON_TURN,
        Effect.SOUP_FOR_LOWEST,
        Effect.BRINGS_BOWL,
        Effect.STARS_IF_LAST,
        Effect.DRAW_WHEN_DONE,
        Effect.EXTRA_PICKS,
        Effect.TRUCK_PICKS,
    )
)

STAGE = numbers(
    "rivals",
    "one_rival",
    "first_round",
    "cooks_now",
    "cooks_next",
    "last_cooking",
    "menu_only",
    "rounds_left",
)
PLAYER = numbers(
    "priority",  # from 0 in front to 1 at the back
    "in_front",
    "at_the_back",
    "ahead",
    "consolation",
    "unit",
    "holding",
    "unknown",  # the part of that which nobody else saw
    "moves_up",
    "draws_in_front",
    stage=STAGE,
    own_zous_chef=(Number, SIZES),
    rival_zous_chef=(Number, SIZES),
    abilities=(Number, len(_ABILITIES)),
)
_PLACE = numbers(
    "truck",
    "merchant",
    "academy",
    "hires",
    "lateness",
    "tokens",
    "mean_best",  # over all the players
    "mean_load",
    "best_rank",  # how many locations beat those two
    "load_rank",
)
LOCATION = numbers(
    place=_PLACE,
    worths=(Number, DEPTH),
    shortfalls=(Number, SIZES),  # of each chef's full load, from that at its best location
)

_LOADS = struct_type(by_size=(np.float64, SIZES))
_SEAT = struct_type(board=BOARD, loads=(_LOADS, MOST_LOCATIONS), most=_LOADS)
#: The goods as every player sees them.
SURVEY = struct_type(seats=(_SEAT, MOST_PLAYERS), places=(_PLACE, MOST_LOCATIONS))


@jit
def weigh_loads(view: Struct, seat: Struct) -> None:
    """What each chef would bring from each location, if it had the pick of the goods."""
    for size in range(SIZES):
        most, room = 0.0, min(int(view.rules.carries[size]), DEPTH)
        for location in range(count_locations(view.table)):
            load = 0.0
            for rank in range(room):
                load += seat.board.goods[location].worths[rank]
            seat.loads[location].by_size[size], most = load, max(most, load)
        seat.most.by_size[size] = most


@jit
def describe_places(table: Struct, survey: Struct) -> None:
    locations, share = count_locations(table), 1 / table.seats
    for location in range(locations):
        place, best, load = survey.places[location], 0.0, 0.0
        for seat in range(table.seats):
            best += survey.seats[seat].loads[location].by_size[0]
            load += survey.seats[seat].loads[location].by_size[SIZES - 1]
        place.mean_best, place.mean_load = best * share - 1.5, load * share - 3
        place.truck, place.merchant = location == SOUP_TRUCK, location == midnight_merchant(table)
        place.academy = location == chef_academy(table)
        place.hires = location == chef_academy(table) and zous_chef_for_hire(table)
        place.lateness = location / (locations - 1) - 0.5
        place.tokens = min(int(table.goods[location].count), DEPTH) / 3
    for location in range(locations):
        place, better, richer = survey.places[location], 0, 0
        for other in range(locations):
            better += int(survey.places[other].mean_best > place.mean_best)
            richer += int(survey.places[other].mean_load > place.mean_load)
        place.best_rank, place.load_rank = better / 3 - 1, richer / 3 - 1


@jit
def describe_location(survey: Struct, seat: int, location: int, row: Struct) -> None:
    seen = survey.seats[seat]
    copy_struct(row.place, survey.places[location])
    for rank in range(DEPTH):
        row.worths[rank] = seen.board.goods[location].worths[rank] - 1
    for size in range(SIZES):
        row.shortfalls[size] = seen.most.by_size[size] - seen.loads[location].by_size[size]


@jit
def describe_stage(view: Struct, outlook: Struct, stage: Struct) -> None:
    table, cooking = view.table, outlook.cookings_left > 0
    stage.rivals, stage.one_rival = table.seats / 2 - 2, table.seats == 2
    stage.first_round = table.round_number == 1
    stage.cooks_now = cooking and outlook.plates_unseen == 0
    stage.cooks_next = cooking and outlook.plates_unseen == 1
    stage.last_cooking, stage.menu_only = outlook.cookings_left == 1, not cooking
    stage.rounds_left = min(outlook.rounds_to_menu / 3.5, 2.0) - 1


@jit
def describe_player(view: Struct, outlook: Struct, seat: int, board: Struct, player: Struct) -> None:
    table, ahead = view.table, priority_of(view.table, seat)
    describe_stage(view, outlook, player.stage)
    player.priority, player.ahead = ahead / (table.seats - 1), ahead / 2
    player.in_front, player.at_the_back = ahead == 0, ahead == table.seats - 1
    player.consolation, player.unit = board.consolation, min(board.unit, 2.0) - 1
    holding = int(table.players[seat].holding)
    player.holding = min(holding / 6, 3.0) - 1
    player.unknown = min(max(holding - int(table.players[seat].remembered.count), 0) / 5, 2.0)
    player.moves_up = min(int(table.effects[seat].moves_up), 1)
    player.draws_in_front = min(int(table.effects[seat].draws_in_front), 1)
    if table.zous_employer == seat:
        player.own_zous_chef[size_of_zous_chef(view)] = 1
        for number in range(len(_ABILITIES)):
            player.abilities[number] = ability(view.rules, table, _ABILITIES[number]) > 0
    elif table.zous_employer != NOBODY:
        player.rival_zous_chef[size_of_zous_chef(view)] = 1
