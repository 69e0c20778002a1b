"""The zous-chefs' abilities, by the moment at which they act. One zous-chef works in a round, at most."""

from ...compiling import Struct, jit
from ..cards.effects import Effect
from ..state.tokens import BISQUE, SOUP, is_ingredient
from .bag import draw_for_location
from .effects import menu_value
from .holdings import gain
from .turn_order import move_in_priority, priority_of


@jit
def ability(rules: Struct, table: Struct, effect: int) -> int:
    """How strong this effect is on the zous-chef at work: 0 if the card does not have it."""
    card = rules.card_effects[table.zous_at_work.effects]
    for place in range(card.count):
        if card.rows[place].kind == effect:
            return int(card.rows[place].number)
    return 0


@jit
def at_the_start(rules: Struct, state: Struct, seat: int) -> None:
    """Shopping has reached the zous-chef's location."""
    table, visit = state.table, state.table.players[seat].visit
    if table.queue_length == 1 and ability(rules, table, Effect.ROOM_ALONE):
        visit.room = ability(rules, table, Effect.ROOM_ALONE)
    if count_equals(table, seat) > 1:
        for place in range(table.queue_length):
            player = table.players[table.queue[place]]
            if player.visit.turn_order == visit.turn_order:
                player.draws_owed += ability(rules, table, Effect.DRAW_WITH_EQUALS)
    if ability(rules, table, Effect.GOES_FIRST):
        visit.turn_order, table.priority_settled = 0, True
    if ability(rules, table, Effect.TO_THE_FRONT):
        move_in_priority(table, seat, 0)
    draw_for_location(rules, state, table.location, ability(rules, table, Effect.STOCK_ON_ARRIVAL))


@jit
def on_first_turn(rules: Struct, state: Struct) -> None:
    draw_for_location(rules, state, state.table.location, ability(rules, state.table, Effect.STOCK_ON_TURN))


@jit
def soup_for_picking(rules: Struct, table: Struct, token: int) -> int:
    """What the zous-chef earns by taking this token now."""
    soup = ability(rules, table, Effect.SOUP_FOR_LOWEST)
    return soup if soup > 0 and _is_lowest_ingredient(table, token) else 0


@jit
def afterwards(rules: Struct, state: Struct, seat: int) -> None:
    """The zous-chef is done, even if it left early."""
    table, player = state.table, state.table.players[seat]
    if ability(rules, table, Effect.BRINGS_BOWL):
        gain(state, seat, BISQUE if table.bisque_on_truck else SOUP, True)
    if priority_of(table, seat) == table.seats - 1:
        player.stars.zous_chefs += ability(rules, table, Effect.STARS_IF_LAST)
    player.draws_owed += ability(rules, table, Effect.DRAW_WHEN_DONE)
    player.visit.extra_picks = ability(rules, table, Effect.EXTRA_PICKS)
    player.visit.extra_picks += ability(rules, table, Effect.TRUCK_PICKS)


@jit
def _is_lowest_ingredient(table: Struct, token: int) -> bool:
    goods, effects = table.goods[table.pick_location], table.effects[table.seat]
    for place in range(goods.count):
        other = goods.tokens[place]
        if is_ingredient(other) and menu_value(effects, other) < menu_value(effects, token):
            return False
    return is_ingredient(token)


@jit
def count_equals(table: Struct, seat: int) -> int:
    """How many chefs at the open location carry as much as this player's, itself included."""
    count = 0
    for place in range(table.queue_length):
        if table.players[table.queue[place]].visit.turn_order == table.players[seat].visit.turn_order:
            count += 1
    return count
