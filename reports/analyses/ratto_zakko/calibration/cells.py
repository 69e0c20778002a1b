"""Times and results as people type them and programs export them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import median

from .....sim.errors import InputError
from .....sim.sheets import Number
from .....sim.sheets.cells import NO, YES

#: In seconds. Outside these, a time is a slip of the stopwatch.
SHORTEST, LONGEST = 0.05, 30.0
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "millis", "millisecond", "milliseconds"), 0.001),
}
MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "undefined", "[]", "?"}

_RIGHT = {"right", "r", "correct", "ok", "richtig"}
_WRONG = {"wrong", "w", "incorrect", "error", "mistake", "✗", "✘", "❌", "×"}
_TICKS = {"✓", "✔", "✅", "☑", "√"}
_TIME = re.compile(r"([+\-−]?)(?:(?:0+:)?(\d{1,2}):)?([\d.,]+(?:e[+-]?\d{1,2})?)([a-z]*)\.?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:(?!\1)[.,](\d+))?")
#: PsychoPy may keep every key of a trial. The first is the response.
_LIST = re.compile(r"\[\s*([\d.]+)\s*(?:,[^\]]*)?\]")


def likely_unit(cells: Sequence[str]) -> float:
    """No reaction takes 30 s or 30 ms, so size tells the unit. `1,250` is 1.25 s in either."""
    sizes = [size for cell in cells if not _GROUPED.fullmatch(cell) and (size := _size(cell)) is not None]
    return UNITS["ms"] if sizes and median(sizes) > LONGEST else UNITS["s"]


def _size(cell: str) -> float | None:
    try:
        return seconds_in(cell, UNITS["s"])
    except InputError:
        return None


def seconds_in(cell: str, unit: float) -> float | None:
    """`0.85`, `0,85`, `850 ms`, `1 250` or a stopwatch's `0:01.25`, in seconds."""
    if listed := _LIST.fullmatch(cell):
        cell = Number(listed[1])
    text = re.sub(r"[\s'’_]", "", unicodedata.normalize("NFKC", cell).lower())
    if text in MISSING:
        return None
    found = _TIME.fullmatch(text)
    if found is None or (found[4] and found[4] not in UNITS):
        raise _not_a_time(cell)
    sign, minutes, digits, suffix = found.groups()
    unit = UNITS["s"] if minutes else UNITS.get(suffix, unit)
    grouped = None if isinstance(cell, Number) else _GROUPED.fullmatch(digits)
    if grouped and (unit != 1 or grouped[2]):
        digits = digits.replace(grouped[1], "")
    try:
        size = round(60 * int(minutes or 0) + unit * float(digits.replace(",", ".")), 6)
    except ValueError:
        raise _not_a_time(cell) from None
    return size if sign in ("", "+") else -size


def _not_a_time(cell: str) -> InputError:
    return InputError(f"{cell[:40]!r} is not a time. Write seconds or milliseconds, such as 0.85 or 850.")


class Results:
    """What the marks of a column `right`, or of a column `wrong`, mean. That can depend on all of them."""

    def __init__(self, column: str, cells: Sequence[str], blank_is_a_mark: bool) -> None:
        marks = Counter(map(_mark, cells))
        yes = column == "right"
        self._meanings: dict[str, bool | None] = {
            **dict.fromkeys(MISSING),
            **dict.fromkeys(_RIGHT, True),
            **dict.fromkeys(_WRONG, False),
            **dict.fromkeys(YES | _TICKS, yes),
            **dict.fromkeys(NO, not yes),
            # Under `correct`, an x is a tick where it is the usual mark, since most responses are right.
            "x": yes and marks["x"] > marks[""] > 0 and not marks.keys() - {"x", *MISSING},
        }
        said = {self._meanings.get(mark) for mark in marks} - {None}
        if blank_is_a_mark and marks[""] and (len(said) == 1 or not (said or yes)):
            self._meanings[""] = True not in said
        #: Where only one kind of result is ever marked, a blank is the other.
        self.blank = self._meanings[""]

    def is_right(self, cell: str) -> bool | None:
        if (mark := _mark(cell)) not in self._meanings:
            raise InputError(
                f"{cell[:40]!r} is neither right nor wrong. Write right or wrong, yes or no, or 1 or 0."
            )
        return self._meanings[mark]


def _mark(cell: str) -> str:
    return re.sub(r"(?<=^[01])[.,]0+$", "", cell.casefold().removesuffix("\ufe0f"))
