"""A seat's view as plain text, lists and dicts, whatever the game made it of."""

import dataclasses
from collections import deque
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

import numpy as np
from pydantic import BaseModel

from ...sim.steps import State
from ...sim.steps.choice_names import ChoiceNames, choice_names
from ..content.text import one_line, printable

Plain: TypeAlias = str | list["Plain"] | dict[str, "Plain"]

NOTHING = "none"
YOU = " (you)"
_DEEPEST = 6


def seat_name(seat: int, person: int) -> str:
    return f"seat {seat + 1}" + YOU * (seat == person)


def plain_view(state: State, seat: int, by_seat: Collection[str] = ()) -> Plain:
    """What `seat` may know. The fields named in `by_seat` have an entry for each seat, and get labels."""
    view = state.view(seat)
    parts = _parts(view)
    if parts is None:
        return plain(view, state.rules)
    if isinstance(view, State):
        if hasattr(type(view), "scores") and view is state:
            parts["scores"] = view.scores
        parts = {key: value for key, value in parts.items() if key not in ("turn", "players", "rules")}
    parts = {key: value for key, value in parts.items() if value is not state.rules}
    # The screen names the seat already, and counts it from 1.
    if type(parts.get("seat")) is int and parts["seat"] == seat:
        del parts["seat"]
    fields = plain(parts, state.rules)
    assert isinstance(fields, dict)
    for key in by_seat:
        if isinstance(entries := fields.get(key), list) and len(entries) == state.players > 1:
            fields[key] = {seat_name(other, seat): entry for other, entry in enumerate(entries)}
    return fields


def plain(value: Any, rules: Any) -> Plain:
    """A card of the rules' card lists becomes its name."""
    return _plain(value, choice_names(rules), ())


def is_flat(value: Plain) -> bool:
    """Whether it is text, or holds only single lines of text."""
    items = value.values() if isinstance(value, dict) else value
    return isinstance(value, str) or all(isinstance(item, str) and "\n" not in item for item in items)


def _plain(value: Any, names: ChoiceNames, within: tuple[Any, ...]) -> Plain:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None:
        return NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, str | int):
        return printable(names.text(value)).expandtabs().strip("\n")
    if len(within) >= _DEEPEST or any(value is outer for outer in within):
        return "..."
    inside = (*within, value)
    if isinstance(value, set | frozenset):
        return sorted((_plain(item, names, inside) for item in value), key=lambda x: (len(x), str(x)))
    is_card = isinstance(value, BaseModel) and names.text(value) in names.cards
    if not is_card and (parts := _parts(value)) is not None:
        return {one_line(names.text(key)): _plain(item, names, inside) for key, item in parts.items()}
    if isinstance(value, list | tuple | deque | range):
        items = [_plain(item, names, inside) for item in value]
        # In a list, a tuple is one thing, such as a card or a square.
        if isinstance(value, tuple) and within and isinstance(within[-1], list | set) and is_flat(items):
            return f"({', '.join(map(str, items))})"
        return items
    return printable(names.text(value)).expandtabs().strip("\n")


def _parts(value: Any) -> dict[Any, Any] | None:
    """The named parts of a dict or an object. None if it has none, or has its own way to be written."""
    kind = type(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, BaseModel) and kind.__str__ is BaseModel.__str__:
        return dict(value)
    if kind.__str__ not in (object.__str__, State.__str__):
        return None
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.repr]
    elif kind.__repr__ is object.__repr__ or kind.__name__ == "SimpleNamespace":
        names = list(getattr(value, "__dict__", None) or getattr(value, "__slots__", ()))
    else:
        return None
    return {name: getattr(value, name, None) for name in names if not name.startswith("_")}
