"""A playtest's observations: the rule, the time, whether the response was right, and who made it."""

import os
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from statistics import median

import polars as pl

from .....sim.errors import InputError
from .....sim.names import match_name
from .....sim.ratto_zakko.terms import COURSES, RULE_NAMES
from .....sim.sheets import Number
from .....sim.sheets.cells import NO, YES
from .sheet import UNITS, read_playtests

MIN_OBSERVATIONS = 20
#: In seconds. Outside these, a time is a slip of the stopwatch.
SHORTEST, LONGEST = 0.05, 30.0
_MOST_LEFT_OUT = 0.2

_RIGHT = {"right", "r", "correct", "ok", "richtig", "✓", "✔"}
_WRONG = {"wrong", "w", "incorrect", "error", "mistake", "✗", "✘"}
_MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "?"}
_TIME = re.compile(r"\+?(?:(?:0+:)?(\d{1,2}):)?([\d.,]+(?:e[+-]?\d{1,2})?)([a-z]*)\.?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:(?!\1)[.,](\d+))?")

_SCHEMA = {
    "line": pl.Int64(),
    "rule": pl.String(),
    "seconds": pl.Float64(),
    "right": pl.Boolean(),
    "player": pl.String(),
    "course": pl.String(),
}


@dataclass(frozen=True)
class Observations:
    #: The columns of `_SCHEMA`. `player` and `course` are empty text where the file does not say.
    frame: pl.DataFrame
    in_milliseconds: bool
    #: The lines without a time or a result, or with a time that cannot be a reaction.
    left_out: list[int]


def read_observations(path: str | os.PathLike[str]) -> Observations:
    sheet = read_playtests(path)
    unit = sheet.unit or _likely_unit([row["time"] for row in sheet.rows.values()])
    usable, left_out = [], []
    for line, row in sheet.rows.items():
        try:
            seconds, right = _seconds(row["time"], unit), _is_right(row)
            if seconds is None or right is None or not SHORTEST <= seconds <= LONGEST:
                left_out.append(line)
                continue
            course = row.get("course") and _named("course", row["course"], COURSES)
            player = " ".join(unicodedata.normalize("NFKC", row.get("player", "")).casefold().split())
            usable.append(
                (line, _named("rule", row["rule"], RULE_NAMES), seconds, right, player, course or "")
            )
        except InputError as error:
            raise InputError(f"{sheet.tab}, {'row' if sheet.tab.name else 'line'} {line}: {error}") from None
    if len(left_out) > max(_MOST_LEFT_OUT * len(sheet.rows), 5):
        raise InputError(
            f"{path}: {len(left_out):,} rows, from line {left_out[0]}, lack a result or a time of "
            f"{SHORTEST} to {LONGEST:g} s, reading times as {'seconds' if unit == 1 else 'milliseconds'}. "
            "Remove them, or head the column time_s or time_ms."
        )
    if len(usable) < MIN_OBSERVATIONS:
        raise InputError(
            f"{path} has {len(usable)} usable observations. A fit needs at least {MIN_OBSERVATIONS}."
        )
    return Observations(pl.DataFrame(usable, schema=_SCHEMA, orient="row"), unit != 1, left_out)


_named = lru_cache(maxsize=256)(match_name)


def _likely_unit(cells: list[str]) -> float:
    """No reaction takes 30 s or 30 ms, so size tells the unit. `1,250` is 1.25 s in either."""
    sizes = [size for cell in cells if not _GROUPED.fullmatch(cell) and (size := _size(cell)) is not None]
    return UNITS["ms"] if sizes and median(sizes) > LONGEST else UNITS["s"]


def _size(cell: str) -> float | None:
    try:
        return _seconds(cell, UNITS["s"])
    except InputError:
        return None


def _seconds(cell: str, unit: float) -> float | None:
    """`0.85`, `0,85`, `850 ms`, `1 250` or a stopwatch's `0:01.25`, in seconds."""
    text = re.sub(r"[\s'’_]", "", unicodedata.normalize("NFKC", cell).lower())
    if text in _MISSING:
        return None
    mistake = InputError(f"{cell[:40]!r} is not a time. Write seconds or milliseconds, such as 0.85 or 850.")
    found = _TIME.fullmatch(text)
    if found is None or (found[3] and found[3] not in UNITS):
        raise mistake
    minutes, digits, suffix = found.groups()
    unit = UNITS["s"] if minutes else UNITS.get(suffix, unit)
    grouped = None if isinstance(cell, Number) else _GROUPED.fullmatch(digits)
    if grouped and (unit != 1 or grouped[2]):
        digits = digits.replace(grouped[1], "")
    try:
        return round(60 * int(minutes or 0) + unit * float(digits.replace(",", ".")), 6)
    except ValueError:
        raise mistake from None


def _is_right(row: dict[str, str]) -> bool | None:
    column = "right" if "right" in row else "wrong"
    text = re.sub(r"(?<=^[01])[.,]0+$", "", row[column].casefold())
    if text in _RIGHT | _WRONG:
        return text in _RIGHT
    if text in YES | NO:
        return (text in YES) == (column == "right")
    if text in _MISSING:
        return None
    raise InputError(
        f"{row[column][:40]!r} is neither right nor wrong. Write right or wrong, yes or no, or 1 or 0."
    )
