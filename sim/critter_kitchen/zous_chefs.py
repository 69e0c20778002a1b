"""The zous-chefs' abilities, by the moment at which they act. One zous-chef works in a round, at most."""

from ..compiling import Record, jit
from .bag import draw_for_location
from .holdings import gain
from .kinds import ZOUS, ZousChef
from .priority import move_in_priority, priority_of
from .tokens import BISQUE, SOUP, is_ingredient
from .values import menu_value


@jit
def at_the_start(rules: Record, state: Record, seat: int) -> None:
    """Shopping has reached the zous-chef's location."""
    table, card = state.table, state.table.zous_at_work
    visit = table.players[seat].visit
    if card.kind == ZousChef.CHRISSY and table.queue_length == 1:
        visit.room = card.amount
    elif card.kind == ZousChef.MING:
        visit.turn_order = 0
        table.priority_settled = True
    elif card.kind == ZousChef.OTTO and count_equals(table, seat) > 1:
        for place in range(table.queue_length):
            player = table.players[table.queue[place]]
            if player.visit.turn_order == visit.turn_order:
                player.draws_owed += card.amount
    elif card.kind == ZousChef.DASH:
        move_in_priority(table, seat, 0)
    elif card.kind == ZousChef.SNOOZE:
        draw_for_location(rules, state, table.location, card.amount)


@jit
def on_first_turn(rules: Record, state: Record) -> None:
    card = state.table.zous_at_work
    if card.kind == ZousChef.GEOFFREY:
        draw_for_location(rules, state, state.table.location, card.amount)


@jit
def on_pick(table: Record, seat: int, token: int) -> None:
    """The zous-chef is about to take this token."""
    card = table.zous_at_work
    if card.kind == ZousChef.NEWTON and is_lowest_ingredient(table, token):
        table.players[seat].soup += card.amount


@jit
def afterwards(state: Record, seat: int) -> None:
    """The zous-chef is done, even if it left early."""
    table, card = state.table, state.table.zous_at_work
    player = table.players[seat]
    if card.kind == ZousChef.LILY:
        gain(state, seat, BISQUE if table.bisque_on_truck else SOUP, True)
    elif card.kind == ZousChef.CAROL and priority_of(table, seat) == table.seats - 1:
        player.stars.zous_chefs += card.stars
    elif card.kind == ZousChef.GINGER:
        player.draws_owed += card.amount
    elif card.kind == ZousChef.PENNY or card.kind == ZousChef.MANDY:
        player.visit.extra_picks = card.amount


@jit
def is_working(table: Record, seat: int, kind: int) -> bool:
    """Whether this player's chef at the open location is a zous-chef of this kind."""
    return table.players[seat].visit.chef == ZOUS and table.zous_at_work.kind == kind


@jit
def is_lowest_ingredient(table: Record, token: int) -> bool:
    goods = table.goods[table.location]
    for place in range(goods.count):
        other = goods.tokens[place]
        if is_ingredient(other) and menu_value(table.critic, other) < menu_value(table.critic, token):
            return False
    return is_ingredient(token)


@jit
def count_equals(table: Record, seat: int) -> int:
    """How many chefs at the open location carry as much as this player's, itself included."""
    count = 0
    for place in range(table.queue_length):
        count += int(
            table.players[table.queue[place]].visit.turn_order == table.players[seat].visit.turn_order
        )
    return count
