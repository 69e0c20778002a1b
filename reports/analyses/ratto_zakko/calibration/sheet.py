"""Finds the columns of a playtest's observations in a sheet."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from .....sim.errors import InputError
from .....sim.sheets import Row, Tab, Unsaved, heading_words, read_sheet

MAX_ROWS = 200_000
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")

#: The headings by which each column is known. `wrong` is `right` the other way round.
_HEADINGS = {
    "rule": ("rule", "rule-name"),
    "time": ("time", "rt", "reaction-time", "response-time", "duration", ""),
    "right": (
        "right",
        "correct",
        "right-or-wrong",
        "right-wrong",
        "is-correct",
        "ok",
        "result",
        "outcome",
        "accuracy",
    ),
    "wrong": ("wrong", "error", "mistake", "incorrect"),
    "player": ("player", "name", "player-name", "player-id", "person", "subject", "participant", "tester"),
    "course": ("course",),
}
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "millis", "millisecond", "milliseconds"), 0.001),
}


@dataclass(frozen=True)
class Playtests:
    tab: Tab
    #: Each row's cells by column, under its line number.
    rows: dict[int, dict[str, str]]
    #: Seconds per unit of time, if the heading names a unit.
    unit: float | None


def read_playtests(path: str | os.PathLike[str]) -> Playtests:
    tab, heading = _find_heading(path)
    places = _places(tab, heading.cells)
    rows: dict[int, dict[str, str]] = {}
    for row in tab.body(heading):
        cells = {column: _unmarked(row.cell(place)) for column, place in places.items()}
        if not any(cells.values()) or _is_remark(row.cells):
            continue
        for place in places.values():
            if isinstance(row.cell(place), Unsaved):
                raise tab.mistake(heading, row, place, Unsaved.explained(row.cell(place)))
        rows[row.line] = cells
        if len(rows) > MAX_ROWS:
            raise InputError(f"{tab} has over {MAX_ROWS:,} rows, which is the limit. Use a sample of them.")
    return Playtests(tab, rows, _column(heading.cells[places["time"]])[1])


def _unmarked(cell: str) -> str:
    """Spreadsheets mark text with a ' before it."""
    return cell[1:] if cell.startswith("'") else cell


def _is_remark(cells: list[str]) -> bool:
    """A comment, or a row of totals."""
    first = cells[0].casefold().rstrip(":")
    return first in _SUMMARIES or (first.startswith("#") and not any(cells[2:]))


def _column(heading: str) -> tuple[str | None, float | None]:
    """The column that a heading such as `Time (ms)` names, and its unit."""
    words = heading_words(heading)
    unit = UNITS.get(words[-1]) if words else None
    if unit:
        name = "-".join(word for word in words[:-1] if word != "in")
        return ("time", unit) if name in _HEADINGS["time"] else (None, None)
    name = "-".join(words)
    column = next((column for column, names in _HEADINGS.items() if name and name in names), None)
    # A heading may explain its values: `correct (1/0)`.
    return _column(heading.partition("(")[0]) if column is None and "(" in heading else (column, None)


def _known(cells: Sequence[str]) -> int:
    return len({_column(cell)[0] for cell in cells if cell} - {None})


def _find_heading(path: str | os.PathLike[str]) -> tuple[Tab, Row]:
    """The tab and the row that have the most known headings."""
    headed = [(tab, heading) for tab in read_sheet(path).tabs(_known) if (heading := tab.heading(_known))]
    if not headed:
        raise InputError(f"{path} has no row of headings. Start it with: rule,time,correct,player")
    headed = [(tab, heading) for tab, heading in headed if not tab.hidden] or headed
    if len(full := [repr(tab.name) for tab, heading in headed if _known(heading.cells) >= 3]) > 1:
        raise InputError(f"{path} has observations in the tabs {', '.join(full[:8])}. Put them in one.")
    return max(headed, key=lambda found: _known(found[1].cells))


def _places(path: object, heading: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, cell in enumerate(heading):
        column, _ = _column(cell)
        if column in places:
            raise InputError(
                f"{path}: the columns {heading[places[column]]!r} and {cell!r} mean the same. Rename or "
                "remove one."
            )
        if column:
            places[column] = place
    needed = {"rule": {"rule"}, "time": {"time"}, "correct": {"right", "wrong"}}
    if missing := [name for name, columns in needed.items() if columns.isdisjoint(places)]:
        raise InputError(
            f"{path} has no column {missing[0]!r}; its headings are {heading!r:.200}. "
            "It needs rule, time and correct, and may have player and course."
        )
    return places
