"""Finds the observations in a CSV file as spreadsheets save it: any separator, titles, blank rows."""

import csv
import io
import os
import re
from dataclasses import dataclass

from ....sim.errors import InputError
from ....sim.inputs import read_text
from ....sim.names import normalised

MAX_BYTES = 20_000_000
MAX_ROWS = 200_000
_MAX_TITLE_ROWS = 50
_SEPARATORS = ",;\t|"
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
class Sheet:
    #: Each row's cells by column, under its line number.
    rows: dict[int, dict[str, str]]
    #: Seconds per unit of time, if the heading names a unit.
    unit: float | None


def read_sheet(path: str | os.PathLike[str]) -> Sheet:
    text = read_text(path, MAX_BYTES)
    separator, heading_line = _find_heading(path, text)
    reader = csv.reader(
        io.StringIO(text.split("\n", heading_line)[-1]), delimiter=separator, skipinitialspace=True
    )
    rows: dict[int, dict[str, str]] = {}
    try:
        heading = _tidied(next(reader))
        places = _places(path, heading)
        for cells in map(_tidied, reader):
            line = heading_line + reader.line_num
            if any(cells[len(heading) :]):
                raise InputError(
                    f"{path}, line {line}: there are more cells than headings. "
                    'Put a decimal comma in quotes ("0,85"), or save the file with semicolons.'
                )
            row = {column: cells[place] if place < len(cells) else "" for column, place in places.items()}
            if any(row.values()) and cells != heading and not _is_remark(cells):
                rows[line] = row
            if len(rows) > MAX_ROWS:
                raise InputError(
                    f"{path} has over {MAX_ROWS:,} rows, which is the limit. Use a sample of them."
                )
    except csv.Error as error:
        raise InputError(
            f"{path}, line {heading_line + reader.line_num}: {error}. Look for an unclosed quote."
        ) from None
    return Sheet(rows, _column(heading[places["time"]])[1])


def _tidied(cells: list[str]) -> list[str]:
    # Spreadsheets mark text as 'text or ="text".
    return [re.sub(r"""^'|^="(.*)"$""", r"\1", cell.replace("\u200b", "").strip()) for cell in cells]


def _is_remark(cells: list[str]) -> bool:
    """A comment, or a row of totals."""
    first = cells[0].casefold().rstrip(":")
    return first in _SUMMARIES or (first.startswith("#") and not any(cells[2:]))


def _column(heading: str) -> tuple[str | None, float | None]:
    """The column that a heading such as `Time (ms)` names, and its unit."""
    words = re.findall(r"[^\W_]+", normalised(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))
    unit = UNITS.get(words[-1]) if words else None
    if unit:
        name = "-".join(word for word in words[:-1] if word != "in")
        return ("time", unit) if name in _HEADINGS["time"] else (None, None)
    name = "-".join(words)
    column = next((column for column, names in _HEADINGS.items() if name and name in names), None)
    # A heading may explain its values: `correct (1/0)`.
    return _column(heading.partition("(")[0]) if column is None and "(" in heading else (column, None)


def _find_heading(path: object, text: str) -> tuple[str, int]:
    """The separator, and the number of lines above the row that has the most known headings."""
    best = (0, ",", 0)
    for above, line in enumerate(text.split("\n", _MAX_TITLE_ROWS)[:_MAX_TITLE_ROWS]):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            known = len({_column(cell)[0] for cell in _tidied(cells)} - {None})
            best = max(best, (known, separator, above), key=lambda found: found[0])
    if not best[0]:
        raise InputError(f"{path} has no row of headings. Start it with: rule,time,correct,player")
    return best[1:]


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
