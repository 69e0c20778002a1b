"""A pile is a sorted list of tokens with room for the whole bag."""

import numpy as np

from ..compiling import Record, jit, record_type
from ..compiling.lanes import LANES, first_match, insert_in_order, remove_at

PILE_ROOM = 252
PILE = record_type(count=np.int32, tokens=(np.uint8, PILE_ROOM))


@jit
def put(pile: Record, token: int) -> None:
    if pile.count < LANES:
        insert_in_order(pile.tokens, pile.count, token)
    else:
        place = int(pile.count)
        while place > 0 and pile.tokens[place - 1] > token:
            pile.tokens[place] = pile.tokens[place - 1]
            place -= 1
        pile.tokens[place] = token
    pile.count += 1


@jit
def append(pile: Record, token: int) -> None:
    """Put a token on the end, where the order is known to be right or does not matter."""
    pile.tokens[pile.count] = token
    pile.count += 1


@jit
def place_of_token(pile: Record, token: int) -> int:
    """Where the first such token lies, or the pile's size if there is none."""
    place = first_match(pile.tokens, token)
    if place == LANES:
        while place < pile.count and pile.tokens[place] != token:
            place += 1
    return min(place, int(pile.count))


@jit
def holds(pile: Record, token: int) -> bool:
    return 0 <= token <= 255 and place_of_token(pile, token) < pile.count


@jit
def remove(pile: Record, token: int) -> bool:
    """Take one such token out. False if there is none."""
    place = place_of_token(pile, token)
    if place == pile.count:
        return False
    pile.count -= 1
    if pile.count < LANES:
        remove_at(pile.tokens, place)
    else:
        for later in range(place, pile.count):
            pile.tokens[later] = pile.tokens[later + 1]
    return True
