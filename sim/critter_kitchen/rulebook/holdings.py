"""What players may hold, and how they gain it."""

from ...compiling import Struct, copy_struct, jit
from ..state.kinds import NOBODY
from ..state.piles import put
from ..state.tokens import BISQUE, FIRST_RUMOR, NOTHING, RUMOR_SLOTS, SOUP, WILD_RUMOR, ZOUS_CHEF, is_rumor


@jit
def is_unseen(rules: Struct, player: Struct, slot: int) -> bool:
    return 0 <= slot < rules.rumor_slots and player.rumor_tokens[slot] == NOTHING


@jit
def count_rumor_tokens(player: Struct) -> int:
    count = 0
    for slot in range(RUMOR_SLOTS):
        count += int(player.rumor_tokens[slot] != NOTHING)
    return count


@jit
def may_hold(rules: Struct, player: Struct, token: int) -> bool:
    """Anything but a token for a rumor that the player has seen."""
    if token == WILD_RUMOR:
        return count_rumor_tokens(player) < rules.rumor_slots
    return not is_rumor(token) or is_unseen(rules, player, int(token) - FIRST_RUMOR)


@jit
def soup_value(rules: Struct, soup: int, bisque: int) -> int:
    return int(soup) * int(rules.soup_worth) + int(bisque) * int(rules.bisque_worth)


@jit
def gain(state: Struct, seat: int, token: int, in_the_open: bool) -> None:
    table = state.table
    player = table.players[seat]
    player.visit.items += 1
    if token < FIRST_RUMOR:
        put(state.hands[seat].pantry, token)
        player.holding += 1
        if in_the_open:
            put(player.remembered, token)
    elif token == SOUP:
        player.soup += 1
    elif token == BISQUE:
        player.bisque += 1
        table.bisque_on_truck = False
    elif token == ZOUS_CHEF:
        table.hired_by = seat
        state.result.players[seat].zous_chefs_hired += 1
    elif token == WILD_RUMOR:
        table.wild_holder = seat
    else:
        see_rumor(state, seat, int(token) - FIRST_RUMOR, token)


@jit
def see_rumor(state: Struct, seat: int, slot: int, token: int) -> None:
    state.table.players[seat].rumor_tokens[slot] = token
    state.table.wild_holder = NOBODY
    copy_struct(state.hands[seat].rumors[slot], state.rumors[slot])
