"""A view is what one player may know. A strategy sees that, and never the state."""

from ...compiling import Struct, clear_struct, copy_struct, jit, scratch
from ...compiling.byte_vectors import VECTOR_BYTES
from ...compiling.structs import copy_start, offset_of
from ...dice import DICE, open_stream, roll, stream_key
from ..rulebook.bag import fill_bag
from ..rulebook.cooking import fridge_room
from ..rulebook.locations import count_locations
from ..rulebook.set_up import Stream, deal_face_down, deal_restaurateurs
from ..state.kinds import NOBODY, Due
from ..state.piles import PILE, append, put
from ..state.structs import MOST_RESTAURATEURS_DEALT, PLAYER, RUMOR_CARDS, TABLE
from ..state.tokens import ALLSPICE, FIRST_RUMOR, NOTHING, RUMOR_SLOTS, WILD_RUMOR

_TABLE_BEFORE_PILES = offset_of(TABLE, "offer")
_PLAYER_BEFORE_PILE = offset_of(PLAYER, "remembered")
_SHORT_PILE = offset_of(PILE, "tokens") + VECTOR_BYTES


@jit
def show_view(state: Struct, view: Struct) -> None:
    """Bring a view up to date for the player whose decision is due. Its rules are left as they are."""
    table, shown = state.table, view.table
    if shown.effects_key != table.effects_key:
        for seat in range(table.seats):
            copy_struct(shown.effects[seat], table.effects[seat])
    copy_start(shown, table, _TABLE_BEFORE_PILES)
    _copy_pile(shown.offer, table.offer)
    for location in range(count_locations(table)):
        _copy_pile(shown.goods[location], table.goods[location])
    for seat in range(table.seats):
        copy_start(shown.players[seat], table.players[seat], _PLAYER_BEFORE_PILE)
        _copy_pile(shown.players[seat].remembered, table.players[seat].remembered)
    show_hand(state, view)


@jit
def show_hand(state: Struct, view: Struct) -> None:
    """All of it, so that nothing stays of another player's. Small pieces are copied without a call."""
    hand, shown = state.hands[state.table.seat], view.hand
    copy_struct(shown.pantry, hand.pantry)
    for slot in range(RUMOR_CARDS):
        copy_struct(shown.rumors[slot], hand.rumors[slot])
    for place in range(MOST_RESTAURATEURS_DEALT):
        copy_struct(shown.restaurateurs[place], hand.restaurateurs[place])


@jit
def _copy_pile(target: Struct, source: Struct) -> None:
    """Most of a pile is room that it never uses."""
    if source.count <= VECTOR_BYTES:
        copy_start(target, source, _SHORT_PILE)
    else:
        copy_struct(target, source)


@jit
def sample_state(view: Struct, key: int, state: Struct) -> None:
    """Deal a state that gives this view. Secret choices that others have already made are made again."""
    rules, table, me = view.rules, view.table, view.table.seat
    clear_struct(state)
    copy_struct(state.table, table)
    copy_struct(state.hands[me], view.hand)
    for slot in range(RUMOR_CARDS):
        copy_struct(state.rumors[slot], view.hand.rumors[slot])
    deal_face_down(rules, state, key)
    if table.due == Due.RESTAURATEUR:
        deal_restaurateurs(rules, state, key)
    _bag_all_unseen_tokens(view, state.bag)
    _deal_pantries(view, state, stream_key(key, Stream.PANTRIES))

    for seat in range(table.seats):
        player = table.players[seat]
        for slot in range(RUMOR_SLOTS):
            if player.rumor_tokens[slot] != NOTHING:
                copy_struct(state.hands[seat].rumors[slot], state.rumors[slot])
        if table.effects[seat].extra_rumor and table.due != Due.RESTAURATEUR:
            copy_struct(state.hands[seat].rumors[RUMOR_SLOTS], state.rumors[RUMOR_SLOTS])
        if table.due == Due.KEEP:
            state.undecided[seat] = fridge_room(rules, table, seat, state.hands[seat].pantry) < 0
        elif table.due == Due.RESTAURATEUR:
            state.undecided[seat] = seat >= rules.restaurateurs.fixed
        else:
            state.undecided[seat] = table.due == Due.PLAN or table.due == Due.COOK or table.due == Due.MENU


@jit
def _bag_all_unseen_tokens(view: Struct, bag: Struct) -> None:
    rules, table = view.rules, view.table
    fill_bag(rules, bag)
    if table.round_number == rules.rounds:
        bag.counts[ALLSPICE] += rules.last_round_allspice
    for location in range(count_locations(table)):
        _take_out(bag, table.goods[location])
    for seat in range(table.seats):
        player = table.players[seat]
        _take_out(bag, view.hand.pantry if seat == table.seat else player.remembered)
        for slot in range(RUMOR_SLOTS):
            if player.rumor_tokens[slot] != NOTHING:
                bag.counts[player.rumor_tokens[slot]] -= 1
    for token in range(FIRST_RUMOR, WILD_RUMOR + 1):
        bag.counts[token] -= table.rumor_tokens_gone[token - FIRST_RUMOR]
    if table.wild_holder != NOBODY:
        bag.counts[WILD_RUMOR] -= 1


@jit
def _take_out(bag: Struct, pile: Struct) -> None:
    for place in range(pile.count):
        bag.counts[pile.tokens[place]] -= 1


@jit
def _deal_pantries(view: Struct, state: Struct, key: int) -> None:
    """The others hold what they were seen to take, and for the rest any ingredients and spices."""
    table = view.table
    unseen, dice = scratch(PILE), scratch(DICE)
    open_stream(dice, key)
    unseen.count = 0
    for token in range(FIRST_RUMOR):
        for _ in range(state.bag.counts[token]):
            append(unseen, token)
    for seat in range(table.seats):
        if seat != table.seat:
            pantry = state.hands[seat].pantry
            copy_struct(pantry, table.players[seat].remembered)
            while pantry.count < table.players[seat].holding:
                place = roll(dice, unseen.count)
                token = int(unseen.tokens[place])
                unseen.count -= 1
                unseen.tokens[place] = unseen.tokens[unseen.count]
                state.bag.counts[token] -= 1
                put(pantry, token)
