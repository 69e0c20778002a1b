"""The state machine. Runs, Python strategies, search and replays all drive it, and it checks every choice.

While `table.due` is a decision, `apply_choice` takes it; at `Due.NEXT_ROUND`, `rounds.stock` goes on.
"""

from ...compiling import Struct, copy_struct, jit
from ..rulebook.cooking import cooking_fault, fridge_fault, fridge_room, refrigerate, serve_plates
from ..rulebook.holdings import is_unseen, see_rumor
from ..rulebook.menu import menu_fault
from ..rulebook.rounds import plan_fault, reveal_plans, shop
from ..rulebook.scoring import rumor_in_play, score_menus
from ..rulebook.set_up import take_seats
from ..rulebook.shopping import pick, pick_fault, take_consolation
from ..rulebook.turn_order import ask_everybody
from ..state.kinds import CHEFS, CONSOLATION_BAG, CONSOLATION_SOUP, NO_CARD, Due, Fault
from ..state.structs import MOST_CHALLENGES, MOST_ROUNDS, RUMOR_CARDS
from ..state.tokens import WILD_RUMOR


@jit
def choice_fault(rules: Struct, table: Struct, hand: Struct, choice: Struct) -> Fault:
    """The rule that this choice would break. It needs nothing that its player cannot see."""
    due, seat = table.due, table.seat
    if due == Due.PICK:
        return pick_fault(table, choice.token)
    if due == Due.PLAN:
        return plan_fault(table, seat, choice)
    if due == Due.COOK:
        return cooking_fault(rules, table, seat, hand.pantry, choice)
    if due == Due.KEEP:
        return fridge_fault(rules, table, hand.pantry, choice.keep)
    if due == Due.MENU:
        return menu_fault(table.effects[seat], table.players[seat], hand.pantry, choice.menu)
    if due == Due.RUMOR_SLOT:
        return Fault.NONE if is_unseen(rules, table.players[seat], choice.option) else Fault.RUMOR_SEEN
    if due == Due.CONSOLATION:
        allowed = choice.option == CONSOLATION_SOUP or choice.option == CONSOLATION_BAG
    else:
        allowed = due == Due.RESTAURATEUR and 0 <= choice.option < rules.restaurateurs_dealt
    return Fault.NONE if allowed else Fault.NO_SUCH_OPTION


@jit
def apply_choice(rules: Struct, state: Struct, choice: Struct) -> None:
    """Make the choice that is due, and go on to the next. An illegal one only sets `state.fault`."""
    table = state.table
    due, seat = int(table.due), int(table.seat)
    state.fault = choice_fault(rules, table, state.hands[seat], choice)
    if state.fault != Fault.NONE:
        return
    if due == Due.PICK:
        state.result.decisions += 1
        pick(rules, state, seat, choice.token)
    elif due == Due.RUMOR_SLOT:
        see_rumor(state, seat, choice.option, WILD_RUMOR)
    elif due == Due.CONSOLATION:
        take_consolation(rules, state, seat, choice.option)
    else:
        _hold_in_secret(state, choice)
        if ask_everybody(state, due):
            return
        if due != Due.PLAN:
            _reveal(rules, state)
            return
        reveal_plans(rules, state)
    shop(rules, state)


@jit
def _hold_in_secret(state: Struct, choice: Struct) -> None:
    table = state.table
    if table.due == Due.PLAN:
        for chef in range(CHEFS):
            state.choices[table.seat].plan[chef] = choice.plan[chef]
    else:
        copy_struct(state.choices[table.seat], choice)
    state.undecided[table.seat] = False
    state.result.decisions += int(table.due != Due.RESTAURATEUR)


@jit
def _reveal(rules: Struct, state: Struct) -> None:
    """Everybody has chosen a restaurateur, plates, what to keep, or a menu."""
    table = state.table
    if table.due == Due.RESTAURATEUR:
        for seat in range(rules.restaurateurs.fixed, table.seats):
            kept = state.hands[seat].restaurateurs[state.choices[seat].option]
            copy_struct(table.players[seat].restaurateur, kept)
        take_seats(rules, state)
    elif table.due == Due.COOK:
        for seat in range(table.seats):
            serve_plates(rules, state, seat)
            state.undecided[seat] = fridge_room(rules, table, seat, state.hands[seat].pantry) < 0
        if not ask_everybody(state, Due.KEEP):
            table.due = Due.NEXT_ROUND
    elif table.due == Due.KEEP:
        for seat in range(table.seats):
            if fridge_room(rules, table, seat, state.hands[seat].pantry) < 0:
                refrigerate(state, seat)
        table.due = Due.NEXT_ROUND
    else:
        score_menus(rules, state)
        _note_cards(state)
        table.due = Due.GAME_OVER


@jit
def _note_cards(state: Struct) -> None:
    table, result = state.table, state.result
    result.critic = _number_of(table.critic)
    result.gift_round, result.gift_seat = state.gift_round, state.gift_seat
    for slot in range(RUMOR_CARDS):
        result.rumors[slot] = state.rumors[slot].number if rumor_in_play(state, slot) else -1
    for place in range(MOST_CHALLENGES):
        result.challenges[place] = table.challenge_numbers[place]
    for place in range(MOST_ROUNDS):
        result.zous_chefs[place] = _number_of(state.zous_chefs[place])
    for seat in range(table.seats):
        result.players[seat].restaurateur = _number_of(table.players[seat].restaurateur)


@jit
def _number_of(card: Struct) -> int:
    return -1 if card.kind == NO_CARD else int(card.number)
