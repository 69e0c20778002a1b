"""The kinds of value in a record. Each is checked here, because the compiled engine checks no bounds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from ...errors import InputError, unknown
from ...names import find_name, match_name, normalised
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
from .files import Entry
from .notation import Serving, check_size, read_serving, read_token, tokens_in

MOST_ITEMS = 10_000
MOST_TEXT = 1_000

Item = TypeVar("Item")


@dataclass(frozen=True)
class Setting:
    """What a record is read against."""

    rules: Rules
    #: Every token that the rules' bag holds.
    tokens: frozenset[int]
    seats: int = MOST_PLAYERS


class Part(BaseModel):
    """An object in a record. Its keys may have any spelling, and an unknown one is a mistake."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, given: Any) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(given, dict) or given.keys() <= fields.keys():
            return given
        respelt = {}
        for key, value in given.items():
            name = find_name(key[:MOST_TEXT], fields)
            if name is None:
                raise _KeyMistake(key, str(unknown("key", key, fields)))
            if name in respelt:
                raise _KeyMistake(key, "it is given twice. Remove one.")
            respelt[name] = value
        return respelt


class _KeyMistake(InputError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


Model = TypeVar("Model", bound=Part)


def read_part(model: type[Model], entry: Entry, setting: Setting | None = None) -> Model:
    """The entry as this model. Its first mistake is raised with the file, the line and the key."""
    try:
        return model.model_validate(entry.content, context=setting)
    except ValidationError as errors:
        error = errors.errors(include_url=False)[0]
    cause = error.get("ctx", {}).get("error")
    key = (*error["loc"], cause.key) if isinstance(cause, _KeyMistake) else error["loc"]
    messages = {
        "missing": "it is missing. Add it.",
        "model_type": f"it must be an object in {{braces}}, not {_shown(error['input'])}.",
        "dict_type": f"it must be an object in {{braces}}, not {_shown(error['input'])}.",
        "list_type": f"it must be a list in [brackets], not {_shown(error['input'])}.",
    }
    raise entry.mistake(key, str(cause or messages.get(error["type"], f"{error['msg']}.")))


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return (
        {None: "null", True: "true", False: "false"}[value]
        if isinstance(value, bool | None)
        else repr(value)[:40]
    )


def whole_number(value: Any, lowest: int, highest: int) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        value = int(value)
    if type(value) in (int, float) and lowest <= value <= highest and value == int(value):
        return int(value)
    raise InputError(f"it must be a whole number from {lowest:,} to {highest:,}, not {_shown(value)}.")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f'it must be text in "quotes", not {_shown(value)}.')
    if len(value) > MOST_TEXT:
        raise InputError(f"it is over the limit of {MOST_TEXT:,} characters. Shorten it.")
    return value


def _read(reader: Callable[[Any, Setting], Any]) -> PlainValidator:
    def validate(value: Any, info: ValidationInfo) -> Any:
        return reader(value, info.context)  # type: ignore[arg-type]

    return PlainValidator(validate)


def _one_of(kind: str, names: Iterable[str]) -> PlainValidator:
    return _read(lambda value, _: match_name(kind, _text(value), names))


def _card(kind: str, deck_name: str, optional: bool = False) -> PlainValidator:
    def read(value: Any, setting: Setting) -> str | None:
        if optional and (value is None or normalised(_text(value)) == "none"):
            return None
        return match_name(kind, _text(value), getattr(setting.rules, deck_name))

    return _read(read)


def _in_the_box(token: int, setting: Setting) -> int:
    if is_ingredient(token) and token not in setting.tokens:
        raise InputError(f"the game has no {TOKEN_NAMES[token]}. Check its value, or change bag.values.")
    return token


def _token(allowed: Callable[[int], bool], what: str) -> PlainValidator:
    def read(value: Any, setting: Setting) -> int:
        token = _in_the_box(read_token(_text(value)), setting)
        if not allowed(token):
            raise InputError(f"it must be {what}, not {TOKEN_NAMES[token]!r}.")
        return token

    return _read(read)


def _serving(value: Any, setting: Setting) -> Serving:
    serving = read_serving(_text(value))
    for token in tokens_in([serving]):
        if _in_the_box(token, setting) >= ZOUS_CHEF:
            raise InputError(f"{TOKEN_NAMES[token]!r} cannot be part of a serving. Remove it.")
    return serving


def _location(value: Any, _: Setting) -> str:
    text = _text(value)
    return _LOCATIONS.get(normalised(text).replace("-", "")) or match_name(
        "location", text, _LOCATIONS.values()
    )


_LOCATIONS = {name.replace("-", ""): name for name in location_names(MOST_PLAYERS)}


def length(lowest: Callable[[Setting], int], highest: Callable[[Setting], int], why: str) -> BeforeValidator:
    """A list's length, checked before its items so that a huge one is refused at once."""

    def validate(value: Any, info: ValidationInfo) -> Any:
        low, high = lowest(info.context), highest(info.context)  # type: ignore[arg-type]
        if isinstance(value, list) and not low <= len(value) <= high:
            wanted = low if low == high else f"{low} to {high:,}"
            raise InputError(f"it lists {len(value):,}, and must list {wanted}{why}.")
        return value

    return BeforeValidator(validate)


def exactly(count: Callable[[Setting], int], why: str) -> BeforeValidator:
    return length(count, count, f": {why}")


def between(lowest: int, highest: int) -> BeforeValidator:
    return length(lambda _: lowest, lambda _: highest, "")


def number(lowest: int, highest: int) -> PlainValidator:
    return _read(lambda value, _: whole_number(value, lowest, highest))


Count = Annotated[int, number(-(2**31), 2**31)]
Seat = Annotated[int, _read(lambda value, setting: whole_number(value, 0, setting.seats - 1))]
Slot = Annotated[int, number(1, RUMOR_SLOTS)]
Flag = Annotated[bool, Field(strict=True)]
Location = Annotated[str, _read(_location)]
Food = Annotated[str, _one_of("type", FOOD_NAMES)]
Consolation = Annotated[str, _one_of("consolation", ("soup", "bag"))]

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

Items = Annotated[list[Item], between(0, MOST_ITEMS)]
PerPlayer = Annotated[list[Item], exactly(lambda setting: setting.seats, "one for each player")]
RumorTokens = Annotated[list[RumorToken | None], exactly(lambda _: RUMOR_SLOTS, "one for each slot")]
Plate = Annotated[
    list[Annotated[Serving, _read(_serving)]], between(0, MOST_ITEMS), AfterValidator(check_size)
]
