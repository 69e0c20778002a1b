"""Text as numbers. A token's or a serving's name has a code that holds all its parts, a byte for each."""

import hashlib
import re
from functools import lru_cache

from ...compiling import jit
from ..state.tokens import FOOD_NAMES, TOKEN_NAMES, TOKENS_BY_NAME, food_of
from .mistakes import Refusal

#: The parts, by their shifts. `SERVED_AS` is 0 for an ingredient's own type, and else the type plus 1.
TOKEN, SERVED_AS, SPICE, SHARED, PAIRING = range(0, 40, 8)
#: The codes of all other text start here.
OTHER_TEXT = 1 << 62

_SERVING = re.compile(r"(\S+)(?: as (\S+))?(?: \+ (shared )?(\S+))?(?: with (\S+))?")


@jit
def part_of(code: int, part: int) -> int:
    return code >> part & 255


@jit
def with_part(code: int, part: int, value: int) -> int:
    return code & ~(255 << part) | value << part


@jit
def serving_code(token: int, food: int, spice: int, shared: bool, pairing: int) -> int:
    served_as = 0 if food == food_of(token) else food + 1
    return token | served_as << SERVED_AS | spice << SPICE | int(shared) << SHARED | pairing << PAIRING


def item_name(code: int) -> str:
    """`fish5`, or a whole serving: `mushroom4 as fish + allspice with wine4`."""
    name = TOKEN_NAMES[part_of(code, TOKEN)]
    if food := part_of(code, SERVED_AS):
        name += f" as {FOOD_NAMES[food - 1]}"
    if spice := part_of(code, SPICE):
        name += f" + {'shared ' * part_of(code, SHARED)}{TOKEN_NAMES[spice]}"
    if pairing := part_of(code, PAIRING):
        name += f" with {TOKEN_NAMES[pairing]}"
    return name


def code_of(text: str) -> int:
    """The number that stands for this text: 0 for none, an item's code, or else a hash."""
    if not isinstance(text, str):
        raise Refusal(f"{text!r:.60} is not an item, a location or a name")
    return _code_of(text)


@lru_cache(maxsize=4096)
def _code_of(text: str) -> int:
    if not text:
        return 0
    if parts := _SERVING.fullmatch(text):
        token, spice, pairing = (TOKENS_BY_NAME.get(parts[group], 0) for group in (1, 4, 5))
        food = FOOD_NAMES.index(parts[2]) if parts[2] in FOOD_NAMES else food_of(token)
        code = serving_code(token, food, spice, bool(parts[3]), pairing)
        if token and item_name(code) == text:
            return code
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest()
    return OTHER_TEXT | int.from_bytes(digest, "big")
