"""A round: stock, plan, run, shop, end."""

from ...compiling import Struct, clear_struct, copy_struct, jit
from ..state.kinds import CHEFS, NO_CARD, NOBODY, ZOUS, Due, Fault
from ..state.piles import put
from ..state.structs import MOST_PLAYERS
from ..state.tokens import ALLSPICE
from .bag import draw_for_location, draw_for_player
from .cooking import is_cooking_round
from .locations import NOWHERE, SOUP_TRUCK, chef_academy, count_locations
from .shopping import close_location, open_location, take_turn
from .turn_order import ask, move_in_priority, priority_of, start_asking


@jit
def stock(rules: Struct, state: Struct) -> None:
    """Begin the next round, up to the plans."""
    table = state.table
    table.round_number += 1
    table.location = SOUP_TRUCK
    table.queue_length = table.turn = state.bag.drawn.count = 0
    for place in range(len(state.bag.draws_for)):
        state.bag.draws_for[place] = 0

    if table.challenges_shown < rules.cookings * rules.plates_per_cooking:
        _reveal_challenge(rules, state)
    table.bisque_on_truck = True
    for market in range(table.seats):
        draw_for_location(rules, state, market + 1, rules.market_tokens[market])
    draw_for_location(rules, state, chef_academy(table), rules.academy_tokens)
    if table.round_number < rules.rounds:
        _offer_zous_chef(state)
    else:
        for _ in range(rules.last_round_allspice):
            put(table.goods[chef_academy(table)], ALLSPICE)
    start_asking(state, Due.PLAN)


@jit
def _reveal_challenge(rules: Struct, state: Struct) -> None:
    table = state.table
    place = table.challenges_shown
    card = state.challenges[place]
    table.challenge_numbers[place] = card.number
    table.required_foods[place] = card.short_foods if is_cooking_round(rules, table) else card.foods
    table.challenges_shown += 1


@jit
def _offer_zous_chef(state: Struct) -> None:
    table = state.table
    card = state.zous_chefs[table.round_number - 1]
    if card.kind != NO_CARD:
        copy_struct(table.zous_on_offer, card)
        table.zous_shown |= 1 << int(card.number)
        if table.round_number == state.gift_round:
            table.hired_by = state.gift_seat


@jit
def count_chefs(table: Struct, seat: int) -> int:
    """Mouse, lizard and boar, and a zous-chef hired last round."""
    return CHEFS if seat == table.zous_employer else ZOUS


@jit
def plan_fault(table: Struct, seat: int, choice: Struct) -> Fault:
    visited = 0
    for chef in range(count_chefs(table, seat)):
        location = int(choice.plan[chef])
        if not 0 <= location < count_locations(table):
            return Fault.NO_SUCH_LOCATION
        if visited >> location & 1:
            return Fault.SAME_LOCATION
        visited |= 1 << location
    return Fault.NONE


@jit
def reveal_plans(rules: Struct, state: Struct) -> None:
    table = state.table
    for seat in range(table.seats):
        for chef in range(CHEFS):
            sent = chef < count_chefs(table, seat)
            table.players[seat].plan[chef] = state.choices[seat].plan[chef] if sent else NOWHERE
    open_location(rules, state)


@jit
def shop(rules: Struct, state: Struct) -> None:
    """Go on until somebody has a decision to make, or the round is over."""
    state.table.due = Due.NOTHING
    while state.table.due == Due.NOTHING and not state.move_by_move:
        move_on(rules, state)


@jit
def move_on(rules: Struct, state: Struct) -> None:
    """The next thing that happens without a decision: a draw, a chef's turn, a new location."""
    table = state.table
    owed = _first_owed_a_draw(table)
    if table.wild_holder != NOBODY:
        ask(table, Due.RUMOR_SLOT, table.wild_holder)
    elif owed != NOBODY:
        table.players[owed].draws_owed -= 1
        draw_for_player(rules, state, owed)
    elif table.turn < table.queue_length:
        take_turn(rules, state)
    elif table.location <= chef_academy(table):
        close_location(rules, table)
        if table.location <= chef_academy(table):
            open_location(rules, state)
        else:
            _end_shopping(table)
    elif is_cooking_round(rules, table):
        start_asking(state, Due.COOK)
    elif table.round_number == rules.rounds:
        start_asking(state, Due.MENU)
    else:
        table.due = Due.NEXT_ROUND


@jit
def _first_owed_a_draw(table: Struct) -> int:
    owed = 0
    for seat in range(MOST_PLAYERS):
        owed += int(table.players[seat].draws_owed)
    for place in range(table.seats if owed > 0 else 0):
        if table.players[table.priority[place]].draws_owed > 0:
            return int(table.priority[place])
    return NOBODY


@jit
def _end_shopping(table: Struct) -> None:
    """The zous-chef who worked leaves, a hired one is ready for next round, and cards move players up."""
    table.zous_employer, table.hired_by = table.hired_by, NOBODY
    clear_struct(table.zous_at_work)
    if table.zous_employer != NOBODY:
        copy_struct(table.zous_at_work, table.zous_on_offer)
    clear_struct(table.zous_on_offer)
    for seat in range(table.seats):
        effects, place = table.effects[seat], priority_of(table, seat)
        if place == 0:
            table.players[seat].draws_owed += effects.draws_in_front
        move_in_priority(table, seat, max(place - int(effects.moves_up), 0))
