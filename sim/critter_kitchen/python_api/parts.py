"""What all that users see is made of: read-only objects whose attributes are worked out from a view.

Their public attributes and methods are written once, and run both as Python and compiled.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn, Self, TypeVar, cast

from ...compiling import Struct
from ...names import nearest_name
from ...plugins import failure_in_words
from .mistakes import Refusal

Value = TypeVar("Value")


class Part:
    """Part number `_number` of its sort in the position `_view`. `_context` has the names and the items."""

    __slots__ = ()
    _view: Struct
    _context: Any
    _number: int

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Named(Part, str):
    """A part that equals its name, and prints as it."""

    __slots__ = ("_view", "_context", "_number")

    def __new__(cls, source: Any, number: int, name: str) -> Self:
        named = str.__new__(cls, name)
        named._view, named._context, named._number = source._view, source._context, number
        return named

    def __reduce__(self) -> Any:
        return str, (str(self),)

    def __lt__(self, other: object) -> NoReturn:
        # The alphabet's order would pass silently for the order of worth.
        raise TypeError(f"{self} has no order. Say what to compare: max(items, key=lambda item: item.value)")

    __gt__ = __le__ = __ge__ = __lt__


def public_names(kind: type[Part]) -> list[str]:
    return [name for name in vars(kind) if not name.startswith("_")]


def failure_with_hint(error: BaseException) -> str:
    """A user's failure in words, and what a misspelt attribute meant. `__getattr__` would slow every read."""
    words = failure_in_words(error).replace(f"{Refusal.__name__}: ", "", 1)
    if not isinstance(error, AttributeError) or not isinstance(error.obj, Part) or not error.name:
        return words
    known = public_names(type(error.obj))
    near = nearest_name(error.name, known)
    return f"{words}. " + (f"Did you mean {near!r}?" if near else f"It has: {', '.join(known)}")


def name_at(source: Any, place: int) -> str:
    """One of `names.all_names`."""
    return source._context.names[place]


def listing(getter: Callable[[Any], Value]) -> Value:
    """A property that is a list. It is worked out once for each view, and each reader gets a copy."""

    @wraps(getter)
    def copy(part: Part) -> Any:
        lists, key = part._view.lists, (getter, part._number)
        if key not in lists:
            lists[key] = getter(part)
        return lists[key][:]

    return cast(Value, property(copy))
