"""What the networks are told of a player and of each location, all from the rules and the view."""

from typing import Any

from .....sim.compiling import Struct, clear_struct, jit
from .....sim.compiling.lanes import LANES, lane_numbers, lanes, maximum, total
from .....sim.critter_kitchen.cards.effects import Effect
from .....sim.critter_kitchen.rulebook.locations import SOUP_TRUCK, chef_academy, midnight_merchant
from .....sim.critter_kitchen.rulebook.shopping import zous_chef_for_hire
from .....sim.critter_kitchen.rulebook.turn_order import priority_of
from .....sim.critter_kitchen.rulebook.zous_chefs import ability
from .....sim.critter_kitchen.state.kinds import CHEFS, NOBODY, ZOUS
from ..crowds import SIZES, size_of_zous_chef
from .network import ROWS, Number, columns, numbers
from .tastes import DEPTH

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
_QUEUE = columns("ahead", "behind", "first", "alone", "at_stake")
LOCATIONS = columns(
    "truck",
    "merchant",
    "academy",
    "hires",
    "lateness",
    "tokens",
    "rival_zous_chef",
    "left_over",  # roughly, the items that the rivals will leave there
    "to_academy",  # and all those together, at the Academy
    worths=(LANES, DEPTH),
    queues=(_QUEUE, SIZES),
    hauls=(LANES, CHEFS),  # less that at the chef's best location
    visits=(LANES, CHEFS),
)


@jit
def describe_places(table: Struct, board: Struct, rows: Struct) -> None:
    places = lane_numbers()
    rows.truck, rows.merchant = places == SOUP_TRUCK, places == midnight_merchant(table)
    rows.academy = academy = places == chef_academy(table)
    rows.hires, rows.lateness = academy * int(zous_chef_for_hire(table)), places / chef_academy(table) - 0.5
    for location in range(ROWS):
        rows.tokens[location] = min(int(table.goods[location].count), DEPTH) / 3
    for rank in range(DEPTH):
        rows.worths[rank] = lanes(board.goods.worths[rank]) - 1


@jit
def describe_crowd(view: Struct, seat: int, crowd: Struct, loads: Any, queues: Struct, rows: Struct) -> None:
    """`loads` has each seat's."""
    table, wanted = view.table, lanes(0.0)
    for size in range(SIZES):
        ahead = behind = at_stake = lanes(0.0)
        for place in range(table.seats):
            rival = int(table.priority[place])
            if rival == seat:
                ahead, behind = behind, lanes(0.0)
            else:
                visits = lanes(crowd.seats[rival].by_size[size])
                behind, at_stake = (
                    behind + visits,
                    at_stake + visits * lanes(loads[rival].by_chef[size].alone[0]),
                )
        told, chances = rows.queues[size], queues.by_size[size]
        told.ahead, told.behind, told.at_stake = 3 * ahead - 0.5, 3 * behind - 0.5, at_stake - 1
        told.alone = alone = 3 * lanes(chances.alone[0]) - 1.5
        told.first = alone + 3 * lanes(chances.shared[0])
        wanted += (ahead + behind) * view.rules.carries[size]
    rows.left_over = left_over = maximum(3 * lanes(rows.tokens) - wanted, 0.0)
    rows.to_academy = lanes(rows.academy) * (total(left_over) / 2 - 1)
    has_rival = table.zous_employer != NOBODY and table.zous_employer != seat
    rows.rival_zous_chef = (
        2 * lanes(crowd.seats[table.zous_employer].by_chef[ZOUS]) if has_rival else lanes(0.0)
    )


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
def describe_player(view: Struct, outlook: Struct, board: Struct, player: Struct) -> None:
    table, seat = view.table, int(outlook.seat)
    ahead = priority_of(table, seat)
    clear_struct(player)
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
