"""What all that users see is made of: read-only objects whose attributes are worked out from a view.

Their public attributes and methods are written once, and run both as Python and compiled.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn, Self, TypeVar, cast

from ...compiling import Record
from ...names import nearest_name

Value = TypeVar("Value")


class Part:
    """Part number `_number` of its sort in the position `_view`. `_kit` has the names and the items."""

    __slots__ = ()
    _view: Record
    _kit: Any
    _number: int

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        known = public_names(type(self))
        near = nearest_name(name, known)
        hint = f"Did you mean {near!r}?" if near else f"It has: {', '.join(known)}"
        raise AttributeError(f"{type(self).__name__} has no {name!r}. {hint}")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Named(Part, str):
    """A part that equals its name, and prints as it."""

    __slots__ = ("_view", "_kit", "_number")

    def __new__(cls, source: Any, number: int, name: str) -> Self:
        named = str.__new__(cls, name)
        named._view, named._kit, named._number = source._view, source._kit, number
        return named

    def __reduce__(self) -> Any:
        return str, (str(self),)

    def __lt__(self, other: object) -> NoReturn:
        # The alphabet's order would pass silently for the order of worth.
        raise TypeError(f"{self} has no order. Say what to compare: max(items, key=lambda item: item.value)")

    __gt__ = __le__ = __ge__ = __lt__


def public_names(kind: type[Part]) -> list[str]:
    return [name for name in vars(kind) if not name.startswith("_")]


def name_at(source: Any, place: int) -> str:
    """One of `names.all_names`."""
    return source._kit.names[place]


def listing(getter: Callable[[Any], Value]) -> Value:
    """A property that is a list. It is worked out once for each view, and each reader gets a copy."""

    @wraps(getter)
    def copy(part: Part) -> Any:
        lists, key = part._view.lists, (getter, part._number)
        if key not in lists:
            lists[key] = getter(part)
        return lists[key][:]

    return cast(Value, property(copy))
