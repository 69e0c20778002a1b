"""Lays out a plain view, and words the change from one to the next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from ..output.text_tables import wrapped
from .views import NOTHING, YOU, Plain, is_flat

_WIDEST_LABEL = 24
_NARROWEST = 20
#: A longer list or dict is abridged: its zeros are counted, and a change names only what changed.
_MANY = 8
_SHORT_TEXT = 30


def laid_out(value: Plain, width: int) -> list[str]:
    """The lines that show it. The game's own drawings are never wrapped."""
    width = max(width, _NARROWEST)
    if isinstance(value, str):
        return value.split("\n") if "\n" in value else wrapped(value, width)
    if is_flat(value):
        return flowed(_items(value), width)
    if isinstance(value, dict):
        return labelled(value, width)
    if grid := _grid(value, width):
        return grid
    return labelled({f"[{place}]": item for place, item in enumerate(value)}, width)


def labelled(fields: dict[str, Plain], width: int) -> list[str]:
    """Each field on lines of its own, after its name."""
    room = min(max(map(cell_len, fields), default=0), _WIDEST_LABEL) + 2
    lines = []
    for label, value in fields.items():
        first, *rest = laid_out(value, width - room)
        lines += [padded(f"{label}  ", room) + first, *(" " * room + line for line in rest)]
    return [line.rstrip() for line in lines]


def flowed(items: Sequence[str], width: int, mark: str = ",") -> list[str]:
    """The items in as few lines as fit, broken between items where possible."""
    lines: list[str] = []
    for place, item in enumerate(items, 1):
        text = item + mark * (place < len(items))
        if lines and cell_len(f"{lines[-1]} {text}") <= width:
            lines[-1] += f" {text}"
        else:
            lines += wrapped(text, width)
    return lines or [""]


def padded(text: str, room: int) -> str:
    return text + " " * (room - cell_len(text))


def changes(before: Plain, after: Plain, path: tuple[str, ...] = ()) -> Iterator[str]:
    """What is different, a phrase for each field: `coins (seat 2): 3 -> 5`, `hand: + gem`."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from changes(before.get(key, NOTHING), after.get(key, NOTHING), (*path, key))
    elif not (isinstance(before, list) and isinstance(after, list)):
        yield _named(path) + _text_change(_inline(before), _inline(after))
    elif len(before) == len(after) and (not is_flat(after) or _is_spot_change(before, after)):
        *outer, last = path or ("",)
        for place, pair in enumerate(zip(before, after, strict=True)):
            yield from changes(*pair, (*outer, f"{last}[{place}]"))
    else:
        yield _named(path) + _list_change(before, after)


def _named(path: tuple[str, ...]) -> str:
    within = ", ".join("you" if key.endswith(YOU) else key for key in path[1:])
    return f"{path[0]}{within and f' ({within})'}: " if path else ""


def _is_spot_change(before: list[Plain], after: list[Plain]) -> bool:
    return len(after) > _MANY and sum(old != new for old, new in zip(before, after, strict=True)) <= 2


def _list_change(before: list[Plain], after: list[Plain]) -> str:
    old, new = Counter(map(_inline, before)), Counter(map(_inline, after))
    gained, lost = list((new - old).elements()), list((old - new).elements())
    if not gained and not after:
        return "emptied"
    if bool(gained) == bool(lost):
        return f"now {', '.join(_items(after))}"
    return f"{'+' if gained else '-'} {', '.join(gained or lost)}"


def _text_change(before: str, after: str) -> str:
    if "\n" in after:
        new_lines = Counter(map(str.strip, after.split("\n"))) - Counter(map(str.strip, before.split("\n")))
        return " / ".join(filter(None, new_lines)) or "changed"
    if max(len(before), len(after)) <= _SHORT_TEXT and "\n" not in before:
        return f"{before or NOTHING} -> {after or NOTHING}"
    return f"+ {after[len(before) :].strip()}" if after.startswith(before) else f"now {after}"


def _inline(value: Plain) -> str:
    return value if isinstance(value, str) else f"({', '.join(_items(value))})"


def _items(value: list[Plain] | dict[str, Plain]) -> list[str]:
    if isinstance(value, list):
        return [_inline(item).strip() or "." for item in value] or [NOTHING]
    zeros = [key for key, item in value.items() if item == "0"]
    if len(value) <= _MANY or len(zeros) < _MANY // 2:
        zeros = []
    items = [f"{key}: {_inline(item)}" for key, item in value.items() if key not in zeros]
    return items + [f"{'the other' if items else 'all'} {len(zeros)}: 0"] * bool(zeros) or [NOTHING]


def _grid(rows: list[Plain], width: int) -> list[str]:
    """Rows of equal length, in columns. Nothing if they are not such, or do not fit."""
    if not all(isinstance(row, list) and row and is_flat(row) and len(row) == len(rows[0]) for row in rows):
        return []
    cells = [["." if cell == NOTHING else str(cell).strip() or "." for cell in row] for row in rows]
    room = max(cell_len(cell) for row in cells for cell in row) + 1
    lines = ["".join(padded(cell, room) for cell in row).rstrip() for row in cells]
    return lines if max(map(cell_len, lines)) <= width else []
