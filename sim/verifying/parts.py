"""The parts of a state, such as `hands[1]` or `table.secret`, to compare and to swap."""

from collections import deque
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from ..copying import clone
from ..steps import State
from ..steps.state import in_words

_DEPTH = 4
_UNCHANGING = (Enum, BaseModel, type)


class Part(NamedTuple):
    #: The attribute names, indices and keys that lead to it.
    path: tuple[Any, ...]
    name: str
    #: What a list holds, in whatever order.
    unordered: bool = False
    #: The path of a list around it that differs in order alone. Swapping less would change what that holds.
    reordered: tuple[Any, ...] = ()

    def words(self, state: State) -> str | None:
        """None if this state has no such part."""
        try:
            value = _reach(state, self.path)
            return str(sorted(map(_words, value))) if self.unordered else _words(value)
        except (LookupError, TypeError):
            return None

    def has_length(self, length: int, state: State) -> bool:
        value = _reach(state, self.path)
        return isinstance(value, list | dict) and len(value) == length

    def copy(self, source: State, target: State) -> None:
        path = self.reordered or self.path
        _members(_reach(target, path[:-1]))[path[-1]] = clone(_reach(source, path))

    def lies_within(self, other: "Part") -> bool:
        return len(other.path) < len(self.path) and self.path[: len(other.path)] == other.path


def differing_parts(one: Any, other: Any, around: Part | None = None) -> Iterator[Part]:
    """The parts that two states both have and that differ, each before the parts within it."""
    path, name, _, reordered = around or Part((), "")
    mine, theirs = _members(one), _members(other)
    if mine is None or theirs is None or type(one) is not type(other):
        return
    keys = (
        [key for key in mine if key in theirs]
        if isinstance(mine, dict)
        else range(min(len(mine), len(theirs)))
    )
    for key in keys:
        if (
            mine[key] is theirs[key]
            or (not path and key == "rules")
            or _words(mine[key]) == _words(theirs[key])
        ):
            continue
        part = Part((*path, key), f"{name}[{key!r}]" if mine is one else f"{name}.{key}".lstrip("."))
        part = part._replace(reordered=reordered)
        yield part
        if all(isinstance(side[key], list | deque) for side in (mine, theirs)):
            if sorted(map(_words, mine[key])) != sorted(map(_words, theirs[key])):
                yield part._replace(unordered=True)
            elif not reordered:
                part = part._replace(reordered=part.path)
        if len(part.path) < _DEPTH:
            yield from differing_parts(mine[key], theirs[key], part)


def _members(value: Any) -> Any:
    """The list or dict through which a value can be changed in place, if any."""
    if isinstance(value, list | dict | deque) or (isinstance(value, np.ndarray) and value.ndim):
        return value
    frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    return None if frozen or isinstance(value, _UNCHANGING) else getattr(value, "__dict__", None)


def _reach(state: State, path: tuple[Any, ...]) -> Any:
    value: Any = state
    for key in path:
        value = _members(value)[key]
    return value


def _words(value: Any) -> str:
    return in_words(value.tolist() if isinstance(value, np.ndarray) else value)
