"""Drawing from the bag.

Each draw has its own stream, which proposes physical tokens until one is in the bag. Two games on one deal
therefore go on drawing alike after their play has diverged.
"""

from ...compiling import Struct, jit, scratch
from ...dice import DICE, open_stream, roll, stream_key
from ..state.kinds import NOBODY, Fault
from ..state.piles import PILE_ROOM, append, put
from ..state.structs import MOST_LOCATIONS, MOST_PLAYERS
from ..state.tokens import FIRST_RUMOR, NOTHING, WILD_RUMOR
from .holdings import gain, is_unseen, may_hold

_PLACES = MOST_LOCATIONS + MOST_PLAYERS
_TRIES_BEFORE_LOOKING, _PROPOSALS = 4, 4


@jit
def fill_bag(rules: Struct, bag: Struct) -> None:
    """Put every token into an empty bag."""
    for place in range(rules.bag.count):
        bag.counts[rules.bag.tokens[place]] += 1


@jit
def draw_for_location(rules: Struct, state: Struct, location: int, tokens: int) -> None:
    for _ in range(tokens):
        token = _draw(rules, state, location, NOBODY)
        if token != NOTHING:
            put(state.table.goods[location], token)


@jit
def draw_for_player(rules: Struct, state: Struct, seat: int) -> None:
    token = _draw(rules, state, MOST_LOCATIONS + seat, seat)
    if token != NOTHING:
        gain(state, seat, token, False)


@jit
def _draw(rules: Struct, state: Struct, place: int, seat: int) -> int:
    """One token, for this seat or for nobody. An empty bag gives nothing."""
    bag = state.bag
    token = (
        _next_in_script(rules, state, seat) if bag.scripted else _next_at_random(rules, state, place, seat)
    )
    if token != NOTHING:
        bag.counts[token] -= 1
        append(bag.drawn, token)
    return token


@jit
def _next_at_random(rules: Struct, state: Struct, place: int, seat: int) -> int:
    table, bag = state.table, state.bag
    dice = scratch(DICE)
    draw_number = (int(table.round_number) * _PLACES + place) * PILE_ROOM + int(bag.draws_for[place])
    open_stream(dice, stream_key(bag.key, draw_number))
    bag.draws_for[place] += 1
    while True:
        for _ in range(_TRIES_BEFORE_LOOKING):
            token = _propose(rules, bag, dice)
            if token == NOTHING:
                continue
            if token < FIRST_RUMOR or _enters_play(rules, table, token, seat):
                return token
            if _is_seen_by_all(rules, table, token):
                bag.counts[token] -= 1
                table.rumor_tokens_gone[token - FIRST_RUMOR] += 1
        if not _can_draw(rules, state, seat):
            return NOTHING


@jit
def _propose(rules: Struct, bag: Struct, dice: Struct) -> int:
    """The first of a few physical tokens that is in the bag. To roll for all is quicker than to stop."""
    found, last_roll = NOTHING, 0
    for _ in range(_PROPOSALS):
        proposal = roll(dice, rules.bag.count)
        token, counter = int(rules.bag.tokens[proposal]), int(dice.counter)
        last_roll = counter if found == NOTHING else last_roll
        found = token if (found == NOTHING) & (rules.bag_copies[proposal] < bag.counts[token]) else found
    dice.counter = last_roll
    return found


@jit
def _next_in_script(rules: Struct, state: Struct, seat: int) -> int:
    bag = state.bag
    if state.fault != Fault.NONE or not _can_draw(rules, state, seat):
        return NOTHING
    if bag.drawn.count >= bag.script.count:
        state.fault = Fault.DRAW_MISSING
        return NOTHING
    token = int(bag.script.tokens[bag.drawn.count])
    if bag.counts[token] == 0:
        state.fault = Fault.DRAW_NOT_IN_BAG
    elif not _enters_play(rules, state.table, token, seat):
        state.fault = Fault.DRAW_NOT_ALLOWED
    return token if state.fault == Fault.NONE else NOTHING


@jit
def _can_draw(rules: Struct, state: Struct, seat: int) -> bool:
    for token in range(WILD_RUMOR + 1):
        if state.bag.counts[token] > 0 and _enters_play(rules, state.table, token, seat):
            return True
    return False


@jit
def _enters_play(rules: Struct, table: Struct, token: int, seat: int) -> bool:
    if seat == NOBODY:
        return not _is_seen_by_all(rules, table, token)
    return may_hold(rules, table.players[seat], token)


@jit
def _is_seen_by_all(rules: Struct, table: Struct, token: int) -> bool:
    """A numbered token for a rumor that everybody has seen."""
    if not FIRST_RUMOR <= token < WILD_RUMOR:
        return False
    for seat in range(table.seats):
        if is_unseen(rules, table.players[seat], token - FIRST_RUMOR):
            return False
    return True
