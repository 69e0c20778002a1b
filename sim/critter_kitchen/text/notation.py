"""Tokens and servings as records write them: `fish5 & fish3 + spice:fish`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...compiling import Struct, clear_struct
from ...errors import InputError
from ...names import match_name, nearest_name, normalised
from ..state.structs import MOST_SERVINGS
from ..state.tokens import BISQUE, FOOD_NAMES, NOTHING, SOUP, TOKEN_NAMES, food_of

_SERVING = re.compile(r"([^+]+?)(?:\+([^+]+?))?(?: with ([^+]+))?")


class Serving(NamedTuple):
    """One string of a plate or menu."""

    #: Each token, with the type that it is served as.
    tokens: tuple[tuple[int, int], ...]
    spice: int = NOTHING
    pairing: int = NOTHING

    @property
    def is_bowl(self) -> bool:
        return self in (_bowl(SOUP), _bowl(BISQUE))

    def __str__(self) -> str:
        text = " & ".join(
            TOKEN_NAMES[token] + (f" as {FOOD_NAMES[food]}" if food != food_of(token) else "")
            for token, food in self.tokens
        )
        text += f" + {TOKEN_NAMES[self.spice]}" if self.spice else ""
        return text + (f" with {TOKEN_NAMES[self.pairing]}" if self.pairing else "")


def _bowl(token: int) -> Serving:
    return Serving(((token, food_of(token)),))


def _squeezed(name: str) -> str:
    # A minus sign after a space, or a gap between digits, is no mere spelling.
    return re.sub(r"(?<!\d)[-:]+|[-:]+(?!\d)", "", normalised(name.replace(" -", "?")))


_TOKENS = {_squeezed(name): token for token, name in TOKEN_NAMES.items()}
_TOKENS |= {f"{food}spice": _TOKENS[f"spice{food}"] for food in FOOD_NAMES}


@lru_cache(maxsize=4096)
def read_token(text: str) -> int:
    token = _TOKENS.get(_squeezed(text))
    if token is None:
        near = nearest_name(text, TOKEN_NAMES.values())
        fix = f"Did you mean {near!r}?" if near else "Write it like fish5, spice:fish, allspice or rumor:2."
        raise InputError(f"{text.strip()[:40]!r} is not a token. {fix}")
    return token


def read_serving(text: str) -> Serving:
    found = _SERVING.fullmatch(" ".join(text.casefold().split()))
    if found is None:
        raise InputError(f"{text[:60]!r} is not a serving. Write it like 'fish5' or 'fish5 + spice:fish'.")
    tokens = []
    for part in found[1].split("&"):
        name, served_as, food = part.partition(" as ")
        token = read_token(name)
        tokens.append(
            (token, FOOD_NAMES.index(match_name("type", food, FOOD_NAMES)) if served_as else food_of(token))
        )
    spice, pairing = (read_token(name) if name else NOTHING for name in found.group(2, 3))
    return Serving(tuple(tokens), spice, pairing)


def tokens_in(servings: Iterable[Serving]) -> Iterator[int]:
    """Every physical token that these servings name."""
    for serving in servings:
        yield from (token for token, _ in serving.tokens)
        yield from (token for token in (serving.spice, serving.pairing) if token != NOTHING)


def check_size(servings: list[Serving]) -> list[Serving]:
    count = sum(len(serving.tokens) for serving in servings if not serving.is_bowl)
    if count > MOST_SERVINGS:
        raise InputError(f"it has {count} ingredients, and the limit is {MOST_SERVINGS}. List fewer.")
    return servings


def write_plate(servings: list[Serving], plate: Struct) -> None:
    """Fill in a `PLATE` struct, legal or not."""
    clear_struct(plate)
    plate.soup, plate.bisque = servings.count(_bowl(SOUP)), servings.count(_bowl(BISQUE))
    rows = [
        (
            token,
            food,
            serving.spice,
            place > 0 and serving.spice != NOTHING,
            serving.pairing if place == len(serving.tokens) - 1 else NOTHING,
        )
        for serving in check_size(servings)
        if not serving.is_bowl
        for place, (token, food) in enumerate(serving.tokens)
    ]
    plate.count = len(rows)
    plate.servings[: len(rows)] = rows


def servings_on(plate: Struct) -> list[Serving]:
    """What a legal `PLATE` struct holds."""
    servings: list[Serving] = []
    for token, food, spice, shares_spice, pairing in plate.servings[: plate.count].tolist():
        sharing = servings.pop().tokens if shares_spice else ()
        servings.append(Serving((*sharing, (token, food)), spice, pairing))
    return servings + [_bowl(BISQUE)] * int(plate.bisque) + [_bowl(SOUP)] * int(plate.soup)


def tokens_of(pile: Struct) -> list[int]:
    return list(pile["tokens"][: pile["count"]].tolist())


def write_pile(tokens: list[int], pile: Struct) -> None:
    pile.tokens[: len(tokens)] = tokens
    pile.count = len(tokens)


def sorted_names(tokens: Iterable[int]) -> list[str]:
    return sorted(TOKEN_NAMES[token] for token in tokens)
