"""The kinds of value in a record. Each is checked here, because the compiled engine checks no bounds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, PlainValidator

from ...errors import InputError
from ...names import match_name, normalised
from ...records.parts import MOST_ITEMS, Item, between, exactly, number, one_of, read_by, text, whole_number
from ..locations import location_names
from ..settings import Rules
from ..state import MOST_PLAYERS
from ..tokens import (
    BISQUE,
    FIRST_RUMOR,
    FOOD_NAMES,
    RUMOR_SLOTS,
    SOUP,
    TOKEN_NAMES,
    ZOUS_CHEF,
    is_ingredient,
    is_rumor,
)
from .notation import Serving, check_size, read_serving, read_token, tokens_in


@dataclass(frozen=True)
class Context:
    """What a record is read against."""

    rules: Rules
    #: Every token that the rules' bag holds.
    tokens: frozenset[int]
    seats: int = MOST_PLAYERS


def _card(kind: str, deck_name: str, optional: bool = False) -> PlainValidator:
    def read(value: Any, context: Context) -> str | None:
        if optional and (value is None or normalised(text(value)) == "none"):
            return None
        return match_name(kind, text(value), getattr(context.rules, deck_name))

    return read_by(read)


def _in_the_box(token: int, context: Context) -> int:
    if is_ingredient(token) and token not in context.tokens:
        raise InputError(f"the game has no {TOKEN_NAMES[token]}. Check its value, or change bag.values.")
    return token


def _token(allowed: Callable[[int], bool], what: str) -> PlainValidator:
    def read(value: Any, context: Context) -> int:
        token = _in_the_box(read_token(text(value)), context)
        if not allowed(token):
            raise InputError(f"it must be {what}, not {TOKEN_NAMES[token]!r}.")
        return token

    return read_by(read)


def _serving(value: Any, context: Context) -> Serving:
    serving = read_serving(text(value))
    for token in tokens_in([serving]):
        if _in_the_box(token, context) >= ZOUS_CHEF:
            raise InputError(f"{TOKEN_NAMES[token]!r} cannot be part of a serving. Remove it.")
    return serving


def _location(value: Any, _: Context) -> str:
    name = text(value)
    spelt = _LOCATIONS.get(normalised(name).replace("-", ""))
    return spelt or match_name("location", name, _LOCATIONS.values())


_LOCATIONS = {name.replace("-", ""): name for name in location_names(MOST_PLAYERS)}


Seat = Annotated[int, read_by(lambda value, context: whole_number(value, 0, context.seats - 1))]
Slot = Annotated[int, number(1, RUMOR_SLOTS)]
Location = Annotated[str, read_by(_location)]
Food = Annotated[str, one_of("type", FOOD_NAMES)]
Consolation = Annotated[str, one_of("consolation", ("soup", "bag"))]

CriticName = Annotated[str | None, _card("critic", "critics", optional=True)]
RestaurateurName = Annotated[str | None, _card("restaurateur", "restaurateurs", optional=True)]
ExtraRumorName = Annotated[str | None, _card("rumor", "rumors", optional=True)]
RumorName = Annotated[str, _card("rumor", "rumors")]
ChallengeName = Annotated[str, _card("challenge", "challenges")]
ZousChefName = Annotated[str, _card("zous-chef", "zous_chefs")]

Taken = Annotated[int, _token(lambda token: True, "a token")]
Drawn = Annotated[int, _token(lambda token: token < SOUP, "a token from the bag")]
Kept = Annotated[
    int, _token(lambda token: token < FIRST_RUMOR, "an ingredient or a spice (soup is not listed)")
]
Held = Annotated[
    int,
    _token(lambda token: token < FIRST_RUMOR or token in (SOUP, BISQUE), "an ingredient, a spice or soup"),
]
RumorToken = Annotated[int, _token(is_rumor, "a rumor token or null")]

PerPlayer = Annotated[list[Item], exactly(lambda context: context.seats, "one for each player")]
RumorTokens = Annotated[list[RumorToken | None], exactly(lambda _: RUMOR_SLOTS, "one for each slot")]
Plate = Annotated[
    list[Annotated[Serving, read_by(_serving)]], between(0, MOST_ITEMS), AfterValidator(check_size)
]
