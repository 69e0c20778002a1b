"""Dealing a new game. Each deck has its own stream, so that a change to one leaves the others' deal alone."""

from enum import IntEnum, auto

from ...compiling import Struct, clear_struct, copy_struct, jit, scratch
from ...dice import DICE, open_stream, roll, stream_key
from ..state.kinds import NO_CARD, NOBODY, Due
from ..state.structs import RUMOR_CARDS
from ..state.tokens import RUMOR_SLOTS
from .bag import fill_bag
from .effects import fold_effects
from .turn_order import ask_everybody


class Stream(IntEnum):
    PRIORITY = auto()
    CRITIC = auto()
    CHALLENGES = auto()
    RUMORS = auto()
    ZOUS_CHEFS = auto()
    RESTAURATEURS = auto()
    GIFT = auto()
    BAG = auto()
    PANTRIES = auto()
    STRATEGIES = auto()


@jit
def set_up(rules: Struct, state: Struct, seats: int, key: int) -> None:
    """Deal the game with this key, up to its first decision or round."""
    table = state.table
    clear_table(rules, state, seats)
    _shuffle_priority(table, stream_key(key, Stream.PRIORITY))
    deal_card(rules.critics, 0, 0, stream_key(key, Stream.CRITIC), table.critic)
    deal_face_down(rules, state, key)
    for place in range(seats):
        state.result.players[table.priority[place]].starting_priority = place + 1
    for seat in range(min(seats, rules.restaurateurs.fixed)):
        copy_struct(table.players[seat].restaurateur, rules.restaurateurs.cards[seat])
    deal_restaurateurs(rules, state, key)
    for seat in range(seats):
        state.undecided[seat] = state.hands[seat].restaurateurs[0].kind != NO_CARD
    if ask_everybody(state, Due.RESTAURATEUR):
        fold_effects(rules, table)
    else:
        take_seats(rules, state)


@jit
def clear_table(rules: Struct, state: Struct, seats: int) -> None:
    """An empty table, with a full bag and no cards."""
    table = state.table
    clear_struct(state)
    table.seats = seats
    table.hired_by = table.zous_employer = table.wild_holder = state.gift_seat = NOBODY
    fill_bag(rules, state.bag)
    for seat in range(seats):
        table.priority[seat] = seat
        table.players[seat].soup = rules.starting_soup


@jit
def deal_face_down(rules: Struct, state: Struct, key: int) -> None:
    """Deal whichever challenges, rumors and zous-chefs are still blank, and shake the bag."""
    table = state.table
    state.bag.key = stream_key(key, Stream.BAG)

    dealt = 0
    for place in range(table.challenges_shown):
        dealt |= 1 << int(table.challenge_numbers[place])
    for place in range(table.challenges_shown, rules.cookings * rules.plates_per_cooking):
        card = state.challenges[place]
        dealt = deal_card(rules.challenges, place, dealt, stream_key(key, Stream.CHALLENGES), card)

    dealt = 0
    for slot in range(RUMOR_CARDS):
        if state.rumors[slot].kind != NO_CARD:
            dealt |= 1 << int(state.rumors[slot].number)
    for place in range(rules.rumor_slots + 1):
        card = state.rumors[place if place < rules.rumor_slots else RUMOR_SLOTS]
        if card.kind == NO_CARD:
            dealt = deal_card(rules.rumors, place, dealt, stream_key(key, Stream.RUMORS), card)

    dealt = int(table.zous_shown)
    for place in range(table.round_number, rules.rounds - 1):
        card = state.zous_chefs[place]
        dealt = deal_card(rules.zous_chefs, place, dealt, stream_key(key, Stream.ZOUS_CHEFS), card)

    if rules.zous_chef_gift:
        dice = scratch(DICE)
        open_stream(dice, stream_key(key, Stream.GIFT))
        state.gift_round = 1 + roll(dice, min(rules.rounds - 1, rules.zous_chefs.count))
        state.gift_seat = roll(dice, table.seats)


@jit
def deal_restaurateurs(rules: Struct, state: Struct, key: int) -> None:
    """Fill the empty hands of the players who have a restaurateur to choose."""
    deck = rules.restaurateurs
    dealt = 0
    for seat in range(state.table.seats):
        for place in range(rules.restaurateurs_dealt):
            card = state.hands[seat].restaurateurs[place]
            if card.kind != NO_CARD:
                dealt |= 1 << int(card.number)
    for seat in range(deck.fixed, state.table.seats):
        for place in range(rules.restaurateurs_dealt):
            card = state.hands[seat].restaurateurs[place]
            if card.kind == NO_CARD:
                dealt = deal_card(deck, deck.fixed, dealt, stream_key(key, Stream.RESTAURATEURS), card)


@jit
def take_seats(rules: Struct, state: Struct) -> None:
    """With the restaurateurs known, the cards take effect and the first round is due."""
    fold_effects(rules, state.table)
    for seat in range(state.table.seats):
        if state.table.effects[seat].extra_rumor:
            copy_struct(state.hands[seat].rumors[RUMOR_SLOTS], state.rumors[RUMOR_SLOTS])
    state.table.due = Due.NEXT_ROUND


@jit
def deal_card(deck: Struct, place: int, dealt: int, key: int, card: Struct) -> int:
    """Deal the deck's card for this place onto `card`, if one is left, and add its bit to `dealt`.

    Each card draws a lot, so banning one changes only the games that would have held it.
    """
    chosen, lowest_lot = place if place < deck.fixed else -1, 1 << 62
    if chosen < 0:
        for index in range(deck.fixed, deck.count):
            number = int(deck.cards[index].number)
            lot = stream_key(key, number)
            if (dealt >> number & 1 == 0) & (lot < lowest_lot):
                chosen, lowest_lot = index, lot
    if chosen < 0:
        return dealt
    copy_struct(card, deck.cards[chosen])
    return dealt | 1 << int(card.number)


@jit
def _shuffle_priority(table: Struct, key: int) -> None:
    dice = scratch(DICE)
    open_stream(dice, key)
    for place in range(1, table.seats):
        other = roll(dice, place + 1)
        table.priority[place], table.priority[other] = table.priority[other], table.priority[place]
