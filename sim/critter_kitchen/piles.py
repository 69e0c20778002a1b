"""A pile is a sorted list of tokens with room for the whole bag."""

import numpy as np

from ..compiling import Record, jit, record_type

PILE_ROOM = 252
PILE = record_type(count=np.int32, tokens=(np.uint8, PILE_ROOM))


@jit
def put(pile: Record, token: int) -> None:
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
def remove(pile: Record, token: int) -> bool:
    """Take one such token out. False if there is none."""
    for place in range(pile.count):
        if pile.tokens[place] == token:
            pile.count -= 1
            # The gap moves to the end, so that no trace of the token stays in the pile.
            for later in range(place, pile.count):
                pile.tokens[later] = pile.tokens[later + 1]
                pile.tokens[later + 1] = 0
            pile.tokens[pile.count] = 0
            return True
    return False


@jit
def count_of(pile: Record, token: int) -> int:
    count = 0
    for place in range(pile.count):
        count += int(pile.tokens[place] == token)
    return count
