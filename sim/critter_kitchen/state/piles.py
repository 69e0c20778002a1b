"""A pile is a sorted list of tokens with room for the whole bag."""

import numpy as np

from ...compiling import Struct, jit, struct_type
from ...compiling.byte_vectors import VECTOR_BYTES, first_match, insert_in_order, remove_at

PILE_ROOM = 252
PILE = struct_type(count=np.int32, tokens=(np.uint8, PILE_ROOM))


@jit
def put(pile: Struct, token: int) -> None:
    if pile.count < VECTOR_BYTES:
        insert_in_order(pile.tokens, pile.count, token)
    else:
        place = int(pile.count)
        while place > 0 and pile.tokens[place - 1] > token:
            pile.tokens[place] = pile.tokens[place - 1]
            place -= 1
        pile.tokens[place] = token
    pile.count += 1


@jit
def append(pile: Struct, token: int) -> None:
    """Put a token on the end, where the order is known to be right or does not matter."""
    pile.tokens[pile.count] = token
    pile.count += 1


@jit
def copy_kinds(target: Struct, source: Struct) -> None:
    """Make `target` one of each different token in `source`."""
    count, previous = 0, -1
    for place in range(source.count):
        token = int(source.tokens[place])
        target.tokens[count] = token
        count, previous = count + int(token != previous), token
    target.count = count


@jit
def place_of_token(pile: Struct, token: int) -> int:
    """Where the first such token lies, or the pile's size if there is none."""
    place = first_match(pile.tokens, token)
    if place == VECTOR_BYTES:
        while place < pile.count and pile.tokens[place] != token:
            place += 1
    return min(place, int(pile.count))


@jit
def holds(pile: Struct, token: int) -> bool:
    return 0 <= token <= 255 and place_of_token(pile, token) < pile.count


@jit
def remove(pile: Struct, token: int) -> bool:
    """Take one such token out. False if there is none."""
    place = place_of_token(pile, token)
    if place == pile.count:
        return False
    pile.count -= 1
    if pile.count < VECTOR_BYTES:
        remove_at(pile.tokens, place)
    else:
        for later in range(place, pile.count):
            pile.tokens[later] = pile.tokens[later + 1]
    return True
