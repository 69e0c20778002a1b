"""What a setting's annotation allows, and what a section holds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo


@dataclass
class Shape:
    """The alternatives of one annotation, sorted by kind."""

    models: list[type[BaseModel]] = field(default_factory=list)
    #: The annotations of a dict's keys and values.
    entries: tuple[Any, Any] | None = None
    #: The annotations of a list's items. The last one stands for all that follow.
    items: tuple[Any, ...] | None = None
    #: The values of a `Literal` or an `Enum`, by the name that people type.
    choices: dict[str, Any] = field(default_factory=dict)
    scalars: list[Any] = field(default_factory=list)
    optional: bool = False

    def item(self, place: int) -> Any:
        return self.items[min(place, len(self.items) - 1)] if self.items else Any

    @property
    def is_section(self) -> bool:
        return bool(self.models or self.entries)


def shape_of(annotation: Any) -> Shape:
    shape = Shape()
    waiting = [annotation]
    while waiting:
        option = waiting.pop(0)
        kind, arguments = get_origin(option) or option, get_args(option)
        if kind is Annotated:
            waiting.append(arguments[0])
        elif kind in (Union, UnionType):
            waiting += arguments
        elif hasattr(option, "__value__"):  # a `type` alias
            waiting.append(option.__value__)
        elif kind is Literal:
            shape.choices |= {str(plain(value)): value for value in arguments}
        elif kind in (None, NoneType):
            shape.optional = True
        elif not isinstance(kind, type) or (issubclass(kind, str | bytes) and not issubclass(kind, Enum)):
            shape.scalars.append(kind)
        elif issubclass(kind, BaseModel):
            shape.models.append(kind)
        elif issubclass(kind, Enum):
            shape.choices |= {str(plain(member)): member for member in kind}
        elif issubclass(kind, Mapping):
            shape.entries = (arguments[0], arguments[1]) if len(arguments) == 2 else (Any, Any)
        elif issubclass(kind, Collection):
            shape.items = tuple(argument for argument in arguments if argument is not ...) or (Any,)
        else:
            shape.scalars.append(kind)
    return shape


@lru_cache(maxsize=256)
def fields_of(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """A model's fields, by the key that they have in a file."""
    return {_file_key(name, info): info for name, info in model.model_fields.items()}


def _file_key(name: str, info: FieldInfo) -> str:
    return info.validation_alias if isinstance(info.validation_alias, str) else name


def contents(section: Any) -> dict[str, Any] | None:
    """What a model or a dict holds, by key. None for any other value."""
    if isinstance(section, BaseModel):
        model = type(section)
        return {
            key: getattr(section, name)
            for key, name in zip(fields_of(model), model.model_fields, strict=True)
        }
    if isinstance(section, Mapping):
        return {str(plain(key)): value for key, value in section.items()}
    return None


def plain(value: Any) -> Any:
    """A value as a file holds it: dicts, lists, text, numbers, booleans and None."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name.lower()
    if isinstance(value, str):
        return str(value)
    if value is None or isinstance(value, bool | int | float):
        return value
    if (held := contents(value)) is not None:
        fields = fields_of(type(value)) if isinstance(value, BaseModel) else {}
        unused = {key for key, info in fields.items() if held[key] is None and info.default is None}
        return {key: plain(item) for key, item in held.items() if key not in unused}
    if isinstance(value, set | frozenset):
        return sorted((plain(item) for item in value), key=str)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    return str(value)
