"""Finds the rows of a playtest's timings in a sheet or a JSON file."""

import os
from dataclasses import dataclass
from itertools import pairwise

from .....sim.errors import InputError
from .....sim.sheets import Row, Tab, Unsaved, read_sheet
from .....sim.sheets.records import is_json, records_tab
from .cells import MISSING
from .headings import is_export, known, missing_column, places_of, unit_of

MAX_ROWS = 200_000
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")
#: The columns that people write once for a block of rows.
_HEAD_BLOCKS = ("player", "course", "timing", "rule")
_DITTO = {'"', "''", "〃", "”", "ditto"}


class NoTimingsError(InputError):
    """The file is about something else, which is no mistake if it only lies in the same folder."""


@dataclass(frozen=True)
class Playtests:
    tab: Tab
    #: What a row's number counts: `line`, `row` or `record`.
    counts: str
    #: Each row's cells by column, under its number.
    rows: dict[int, dict[str, str]]
    #: Seconds per unit of time, if the heading names a unit.
    unit: float | None
    by_hand: bool
    #: The columns whose blank cells were filled from above.
    filled: list[str]

    def place(self, number: int) -> str:
        return f"{self.tab}, {self.counts} {number}"


def read_playtests(path: str | os.PathLike[str]) -> Playtests:
    file = read_sheet(path)
    has_records = file.kind == "text" and (file.name.lower().endswith(".json") or is_json(file.text))
    tab, heading = _find_heading(
        path, [records_tab(file.name, file.text)] if has_records else file.tabs(known)
    )
    places = places_of(tab, heading.cells)
    if missing := missing_column(places):
        raise NoTimingsError(
            f"{tab} has no column {missing!r}; its headings are {heading.cells!r:.200}. "
            "It needs rule, time and correct, and may have player, course and timing."
        )
    rows: dict[int, dict[str, str]] = {}
    for row in tab.body(heading):
        if not _is_remark(row.cells):
            cells = {column: _cell(tab, heading, row, column, each) for column, each in places.items()}
            if any(cells.values()):
                rows[row.line] = cells
        if len(rows) > MAX_ROWS:
            raise InputError(f"{tab} has over {MAX_ROWS:,} rows, which is the limit. Use a sample of them.")
    by_hand = not (has_records or is_export(heading.cells))
    filled = [each for each in _HEAD_BLOCKS if by_hand and each in places and _fill_down(rows, each)]
    counts = "record" if has_records else "row" if tab.name else "line"
    return Playtests(tab, counts, rows, unit_of(heading.cells[places["time"][0]]), by_hand, filled)


def _cell(tab: Tab, heading: Row, row: Row, column: str, places: list[int]) -> str:
    for place in places:
        if isinstance(row.cell(place), Unsaved):
            raise tab.mistake(heading, row, place, Unsaved.explained(row.cell(place)))
    if len(places) == 1:
        return _unmarked(row.cell(places[0]))
    used = [place for place in places if row.cell(place).casefold() not in MISSING]
    if len(used) > 1 and column == "time":
        raise InputError(
            f"{tab}, line {row.line}: {heading.cells[used[0]]!r} and {heading.cells[used[1]]!r} both hold a "
            "time. Head the one that you mean 'time', and its result 'correct'."
        )
    return " ".join(row.cell(place) for place in used) if column != "right" else row.cell([*used, *places][0])


def _unmarked(cell: str) -> str:
    """Spreadsheets mark text with a ' before it."""
    return cell[1:] if cell.startswith("'") and cell not in _DITTO else cell


def _is_remark(cells: list[str]) -> bool:
    """A comment, or a row of totals."""
    first = cells[0].casefold().rstrip(":")
    return first in _SUMMARIES or (first.startswith("#") and not any(cells[2:]))


def _fill_down(rows: dict[int, dict[str, str]], column: str) -> bool:
    """Fill in ditto marks, and blanks too if they are half of all and no value is written twice running."""
    cells = ["" if row[column] in _DITTO else row[column].casefold() for row in rows.values()]
    is_sparse = any(cells[:1]) and 2 * cells.count("") >= len(cells)
    heads_blocks = is_sparse and not any(cell and cell == below for cell, below in pairwise(cells))
    above = ""
    for row in rows.values():
        if row[column] in _DITTO or (heads_blocks and not row[column]):
            row[column] = above
        above = row[column]
    return heads_blocks


def _find_heading(path: str | os.PathLike[str], tabs: list[Tab]) -> tuple[Tab, Row]:
    """The tab and the row that have the most known headings."""
    headed = [(tab, heading) for tab in tabs if (heading := tab.heading(known))]
    if not headed:
        raise NoTimingsError(f"{path} has no row of headings. Start it with: rule,time,correct,player")
    headed = [(tab, heading) for tab, heading in headed if not tab.hidden] or headed
    if len(full := [repr(tab.name) for tab, heading in headed if known(heading.cells) >= 3]) > 1:
        raise InputError(f"{path} has observations in the tabs {', '.join(full[:8])}. Put them in one.")
    return max(headed, key=lambda found: known(found[1].cells))
