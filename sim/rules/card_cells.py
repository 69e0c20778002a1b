"""A cell's text as the value of one of a card's fields."""

import re
from decimal import Decimal
from typing import Any

from pydantic.fields import FieldInfo

from ..errors import InputError, unknown
from ..names import find_name, normalised
from ..sheets import Unsaved
from ..sheets.cells import DASHES, NO, YES, cell_number
from .shapes import Shape, shape_of
from .values import Typed, from_text

#: Stands for a cell that leaves the field at its default.
DEFAULT: Any = object()

_TICKS = {"x", "on", "✓", "✔", "☑"}
_FAILED = re.compile(r"#(N/A|NV|[A-ZÀ-Ý/0]{3,10}[!?])|Err:\d{3}")


def cell_value(info: FieldInfo, cell: str, mark: str | None) -> Any:
    """`mark` is the sheet's decimal mark, if that is known."""
    shape = shape_of(info.annotation)
    if isinstance(cell, Unsaved) or (
        cell.startswith("=") and not _takes_text(shape_of(shape.item(0)) if shape.items else shape)
    ):
        raise InputError(Unsaved.explained(cell))
    if _FAILED.fullmatch(cell):
        raise InputError(f"its formula gave {cell}. Correct the formula.")
    # A dash says "none", which a default such as one copy would contradict.
    is_dash = cell in DASHES and not _takes_text(shape) and cell not in shape.choices
    if is_dash and not info.is_required() and not info.get_default(call_default_factory=True):
        return DEFAULT
    if cell:
        return _value(shape, cell, mark)
    if not info.is_required():
        return DEFAULT
    if shape.optional or shape.items or str in shape.scalars:
        return None if shape.optional else [] if shape.items else ""
    raise InputError("it is blank. Fill it in, or give the field a default in the card's class.")


def holds_numbers(info: FieldInfo) -> bool:
    return any(kind in (int, float, Decimal) for kind in shape_of(info.annotation).scalars)


def _takes_text(shape: Shape) -> bool:
    return str in shape.scalars or Any in shape.scalars


def _value(shape: Shape, cell: str, mark: str | None) -> Any:
    if (choice := find_name(cell, shape.choices)) is not None:
        return shape.choices[choice]
    is_numeric = any(kind in (int, float, Decimal, Any) for kind in shape.scalars)
    if is_numeric and (number := cell_number(cell, mark, shape.scalars == [int])) is not None:
        return number
    if _takes_text(shape):
        return str(cell)
    word = normalised(cell)
    if shape.optional and word in ("none", "null", "n/a", *DASHES):
        return None
    if bool in shape.scalars:
        if word in YES | _TICKS or word in NO | {"off"}:
            return word in YES | _TICKS
        raise InputError(f"{cell[:40]!r} is neither yes nor no. Write yes or no, or 1 or 0.")
    if shape.items and not cell.startswith("["):
        parts = [] if word == "none" else re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else ",", cell)
        filled = [part.strip() for part in parts if part.strip()]
        return [_value(shape_of(shape.item(place)), part, mark) for place, part in enumerate(filled)]
    if is_numeric:
        raise InputError(f"{cell[:40]!r} is not a number. Write one, or leave the cell blank.")
    if shape.choices and not shape.scalars:
        raise unknown("value", cell, shape.choices)
    return from_text(shape, Typed(cell))
