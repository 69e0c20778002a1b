"""The three forms of record: a game, an ending and a plate.

Every value is checked here, because the compiled engine checks no bounds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, cast

from pydantic import AfterValidator, PlainValidator, create_model, model_validator

from ...errors import InputError
from ...names import match_name, normalised
from ...records.parts import (
    MOST_ITEMS,
    Count,
    Flag,
    Form,
    Item,
    Items,
    Part,
    between,
    exactly,
    length,
    number,
    one_of,
    read_by,
    text,
    whole_number,
)
from ..rulebook.locations import location_names
from ..settings import Rules
from ..state.piles import PILE_ROOM
from ..state.structs import MOST_PLAYERS, STAR_SOURCES
from ..state.tokens import (
    BISQUE,
    FIRST_RUMOR,
    FOOD_NAMES,
    FOODS,
    RUMOR_SLOTS,
    SOUP,
    TOKEN_NAMES,
    WILD_RUMOR,
    ZOUS_CHEF,
    is_ingredient,
    is_rumor,
)
from ..text.notation import Serving, check_size, read_serving, read_token, tokens_in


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


ExpectedStars: Any = create_model(
    "ExpectedStars", __base__=Part, **dict.fromkeys(STAR_SOURCES, cast(Any, (Count, 0)))
)


class ExpectedPlayer(Part):
    """Here and in every `expect`, only the keys that a record gives are compared."""

    stars: ExpectedStars = ExpectedStars()
    by_rumor: dict[RumorName, Count] = {}
    quality: Count = 0
    total: Count = 0


class ExpectedResult(Part):
    players: PerPlayer[ExpectedPlayer] = []
    winner: Count = 0


class ExpectedPosition(Part):
    priority: PerPlayer[Count] = []
    stars: PerPlayer[Count] = []
    pantries: PerPlayer[Items[Held]] = []
    rumor_tokens: PerPlayer[RumorTokens] = []


class ExpectedPlate(Part):
    legal: Flag = False
    quality: Count | None = None
    stars: Count = 0


class Gift(Part):
    round: Count
    player: Seat


class Setup(Part):
    critic: CriticName
    challenges: Annotated[
        list[ChallengeName],
        exactly(lambda read: read.rules.cooking.cookings * read.rules.cooking.plates, "one for each plate"),
    ]
    rumors: Annotated[
        list[RumorName], exactly(lambda read: read.rules.setup.rumors_dealt, "one for each slot")
    ]
    zous_chefs: Annotated[
        list[ZousChefName],
        length(lambda _: 0, lambda read: read.rules.rounds - 1, ": the last round offers none"),
    ]
    priority: PerPlayer[Seat]
    restaurateurs: PerPlayer[RestaurateurName] | None = None
    extra_rumor: ExtraRumorName = None
    gift: Gift | None = None


class Plan(Part):
    mouse: Location
    lizard: Location
    boar: Location
    zous: Location | None = None


class Move(Part):
    """An entry in `picks`: a pick, a slot for a wild rumor, or a consolation that was chosen."""

    player: Seat
    location: Location | None = None
    take: Taken | None = None
    slot: Slot | None = None
    consolation: Consolation | None = None

    @model_validator(mode="after")
    def _check_keys(self) -> "Move":
        given = {key for key in ("location", "take", "slot", "consolation") if getattr(self, key) is not None}
        if self.take == WILD_RUMOR:
            given.discard("slot")
        if given not in ({"location", "take"}, {"slot"}, {"consolation"}):
            raise InputError(
                "beside player, give location and take (and slot, for rumor:wild), or slot, or consolation."
            )
        return self


Meal = Annotated[list[Plate | None], exactly(lambda read: read.rules.cooking.plates, "a plate or null each")]


class Round(Part):
    draws: Annotated[list[Drawn], between(0, PILE_ROOM)]
    plans: PerPlayer[Plan]
    picks: Items[Move]
    meals: PerPlayer[Meal] | None = None
    keep: PerPlayer[Annotated[list[Kept], between(0, PILE_ROOM)]] | None = None
    expect: ExpectedPosition | None = None


class GameForm(Form):
    players: Annotated[int, number(2, MOST_PLAYERS)]
    setup: Setup
    rounds: Annotated[list[Round], exactly(lambda read: read.rules.rounds, "one for each round")]
    menus: PerPlayer[Plate]
    expect: ExpectedResult | None = None


class Diner(Part):
    restaurateur: RestaurateurName = None
    menu: Plate
    leftovers: Items[Held] = []
    rumor_tokens: RumorTokens = [None, None, None]


class EndingForm(Form):
    critic: CriticName
    rumors: Annotated[
        list[RumorName],
        length(
            lambda read: read.rules.setup.rumors_dealt,
            lambda read: read.rules.setup.rumors_dealt + 1,
            ": one for each slot, and then any extra one",
        ),
    ]
    players: Annotated[list[Diner], between(2, MOST_PLAYERS)]
    expect: ExpectedResult | None = None


class PlateForm(Form):
    critic: CriticName
    restaurateur: RestaurateurName = None
    required: Annotated[list[Food], between(1, FOODS)]
    plate: Plate
    expect: ExpectedPlate | None = None
    #: A plate may break several rules, so the one that a record names is not compared.
    fault: str | None = None
