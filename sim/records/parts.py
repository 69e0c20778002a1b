"""Checks the objects, lists and numbers in a record, and says where a mistake is."""

import json
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from ..errors import InputError, unknown
from ..names import find_name, match_name
from .files import Entry

MOST_ITEMS = 10_000
MOST_TEXT = 1_000

Item = TypeVar("Item")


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


class Form(Part):
    """A whole record. These keys are checked first and apart, since the rest is read against them."""

    game: Any = None
    format: Any = None
    rules: Any = None


Model = TypeVar("Model", bound=Part)


def read_part(model: type[Model], entry: Entry, context: Any = None) -> Model:
    """The entry as this model, whose readers get `context`. A mistake names the file, line and key."""
    try:
        return model.model_validate(entry.content, context=context)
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
    return (json.dumps(value) if isinstance(value, bool | None) else repr(value))[:40]


def whole_number(value: Any, lowest: int, highest: int) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        value = int(value)
    if type(value) in (int, float) and lowest <= value <= highest and value == int(value):
        return int(value)
    raise InputError(f"it must be a whole number from {lowest:,} to {highest:,}, not {_shown(value)}.")


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f'it must be text in "quotes", not {_shown(value)}.')
    if len(value) > MOST_TEXT:
        raise InputError(f"it is over the limit of {MOST_TEXT:,} characters. Shorten it.")
    return value


def read_by(reader: Callable[[Any, Any], Any]) -> PlainValidator:
    def validate(value: Any, info: ValidationInfo) -> Any:
        return reader(value, info.context)

    return PlainValidator(validate)


def one_of(kind: str, names: Iterable[str]) -> PlainValidator:
    return read_by(lambda value, _: match_name(kind, text(value), names))


def length(lowest: Callable[[Any], int], highest: Callable[[Any], int], why: str) -> BeforeValidator:
    """A list's length, checked before its items so that a huge one is refused at once."""

    def validate(value: Any, info: ValidationInfo) -> Any:
        low, high = lowest(info.context), highest(info.context)
        if isinstance(value, list) and not low <= len(value) <= high:
            wanted = low if low == high else f"{low} to {high:,}"
            raise InputError(f"it lists {len(value):,}, and must list {wanted}{why}.")
        return value

    return BeforeValidator(validate)


def exactly(count: Callable[[Any], int], why: str) -> BeforeValidator:
    return length(count, count, f": {why}")


def between(lowest: int, highest: int) -> BeforeValidator:
    return length(lambda _: lowest, lambda _: highest, "")


def number(lowest: int, highest: int) -> PlainValidator:
    return read_by(lambda value, _: whole_number(value, lowest, highest))


Count = Annotated[int, number(-(2**31), 2**31)]
Flag = Annotated[bool, Field(strict=True)]
Items = Annotated[list[Item], between(0, MOST_ITEMS)]
