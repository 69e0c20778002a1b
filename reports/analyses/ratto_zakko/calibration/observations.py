"""One file's observations: the rule, the time, whether the response was right, who made it, and on what."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from .....sim.errors import InputError
from .....sim.names import match_name, normalised
from .....sim.ratto_zakko.terms import COURSES, RULE_NAMES
from .....sim.sheets.cells import YES
from .cells import LONGEST, MISSING, SHORTEST, Results, likely_unit, seconds_in
from .sheet import Playtests, read_playtests

#: The version of the file that the playable page saves.
TIMINGS_FORMAT = 1
#: What ended a response's time: a real grab, shout or knock, a key, or a touch or click.
TABLE = "table"
TIMINGS = (TABLE, "keys", "touch")

_TIMING_WORDS = {"": TABLE, "key": "keys", "keyboard": "keys", "mouse": "touch", "click": "touch"}
_NOT_COUNTED = re.compile(r"\b(practi[cs]e|training|warm-?up|dropped)")
_MOST_LEFT_OUT = 0.2
_MOST_SURPRISE = 20

#: `seconds` is empty where the player never responded, which is an error. `player` and `course` are empty
#: text where the file does not say. `surprise` is in bits, where the cards were not dealt from the deck.
SCHEMA = {
    "place": pl.String(),
    "identity": pl.String(),
    "rule": pl.String(),
    "seconds": pl.Float64(),
    "right": pl.Boolean(),
    "player": pl.String(),
    "course": pl.String(),
    "timing": pl.String(),
    "surprise": pl.Float64(),
}


@dataclass(frozen=True)
class Observations:
    #: The columns of `SCHEMA`.
    frame: pl.DataFrame
    #: The places of the rows that lack a result or a time, or have a time that cannot be a reaction.
    left_out: list[str]
    #: The identities of the rows that are marked as practice, or as dropped.
    not_counted: set[str]
    #: Each `key=value` that the file says it was played under.
    settings: set[str]
    #: How whatever could be read in two ways was read.
    readings: list[str]


def read_observations(path: str | os.PathLike[str]) -> Observations:
    sheet = read_playtests(path)
    _check_format(sheet)
    responses = {number: row for number, row in sheet.rows.items() if _is_response(row, sheet.by_hand)}
    rows = {number: row for number, row in responses.items() if _is_counted(row)}
    unit = sheet.unit or likely_unit([row["time"] for row in rows.values()])
    results = _results(list(rows.values()), sheet.by_hand)
    usable, left_out = [], []
    for number, row in rows.items():
        place = sheet.place(number)
        try:
            seconds, right = seconds_in(row["time"], unit), _is_right(row, results)
            # A player who never responded is marked wrong, and has no time.
            is_timed = _has_result(row) and not right if seconds is None else SHORTEST <= seconds <= LONGEST
            if right is None or not is_timed or not (row["rule"] or _has_result(row)):
                left_out.append(place)
            else:
                rule = _named("rule", row["rule"], RULE_NAMES)
                usable.append((place, _identity(row, place), rule, seconds, right, *_circumstances(row)))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    if len(left_out) > max(_MOST_LEFT_OUT * len(rows), 5):
        raise InputError(
            f"{left_out[0]}: this and {len(left_out) - 1:,} more rows lack a rule, a result or a time of "
            f"{SHORTEST} to {LONGEST:g} s, reading times as {'seconds' if unit == 1 else 'milliseconds'}. "
            "Remove them, or head the column time_s or time_ms."
        )
    return Observations(
        pl.DataFrame(usable, schema=SCHEMA, orient="row"),
        left_out,
        {_identity(row, sheet.place(number)) for number, row in responses.items() if number not in rows},
        {pair for row in rows.values() for pair in row.get("rules", "").split()},
        _readings(sheet, results.values()),
    )


_named = lru_cache(maxsize=256)(match_name)


def _check_format(sheet: Playtests) -> None:
    for found in {row.get("gamesim_timings", "") for row in sheet.rows.values()} - {""}:
        if not re.fullmatch(rf"{TIMINGS_FORMAT}([.,]0+)?", found):
            raise InputError(
                f"{sheet.tab} has timings in format {found[:20]!r}, and this gamesim reads format "
                f"{TIMINGS_FORMAT}. Upgrade gamesim."
            )


def _identity(row: dict[str, str], place: str) -> str:
    """The same for a response in each file that the page saved it in."""
    return f"{row['game_id']} {row['trial']}" if row.get("game_id") and row.get("trial") else place


def _has_result(row: dict[str, str]) -> bool:
    return any(row.get(column, "").casefold() not in MISSING for column in ("right", "wrong"))


def _is_response(row: dict[str, str], by_hand: bool) -> bool:
    """Programs also write rows for their instructions and pauses, and people write remarks."""
    if by_hand:
        return bool(row["rule"]) or row["time"].casefold() not in MISSING or _has_result(row)
    return row["rule"].casefold() not in MISSING and (_has_result(row) or not _is_counted(row))


def _is_counted(row: dict[str, str]) -> bool:
    return row.get("practice", "").casefold() not in YES and not _NOT_COUNTED.search(
        row.get("stage", "").casefold()
    )


def _results(rows: list[dict[str, str]], by_hand: bool) -> dict[str, Results]:
    columns = [column for column in ("right", "wrong") if rows and column in rows[0]]
    # With a column for each result, a row that has neither mark has no result.
    blank_is_a_mark = by_hand and len(columns) == 1
    return {column: Results(column, [row[column] for row in rows], blank_is_a_mark) for column in columns}


def _is_right(row: dict[str, str], results: dict[str, Results]) -> bool | None:
    said = (marks.is_right(row[column]) for column, marks in results.items())
    return next((each for each in said if each is not None), None)


def _circumstances(row: dict[str, str]) -> tuple[str, str, str, float | None]:
    """The player, the course, the timing and the surprise."""
    player = " ".join(unicodedata.normalize("NFKC", row.get("player", "")).casefold().split())
    course = row.get("course") and _named("course", row["course"], COURSES)
    return re.sub(r"^(\d+)\.0$", r"\1", player), course or "", _timing(row.get("timing", "")), _surprise(row)


@lru_cache(maxsize=16)
def _timing(cell: str) -> str:
    return _TIMING_WORDS.get(normalised(cell)) or match_name("timing", cell, TIMINGS)


def _surprise(row: dict[str, str]) -> float | None:
    cell = row.get("surprise", "")
    if re.fullmatch(r"\d+([.,]\d*)?", cell) and (bits := float(cell.replace(",", "."))) <= _MOST_SURPRISE:
        return bits
    if cell.casefold() in MISSING:
        return None
    raise InputError(
        f"the surprise {cell[:40]!r} is not a number of bits. Use the file as the page saved it."
    )


def _readings(sheet: Playtests, results: Iterable[Results]) -> list[str]:
    blanks = [each.blank for each in results if each.blank is not None]
    return [
        *(f"A blank {column} is read as the one above it." for column in sheet.filled),
        *(
            f"Only {'wrong' if blank else 'right'} responses are marked, so a blank is read as "
            f"{'right' if blank else 'wrong'}."
            for blank in blanks
        ),
    ]
