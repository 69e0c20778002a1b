"""Which column of a sheet of timings is which, under the headings of people and of experiment programs."""

from collections.abc import Sequence

from .....sim.errors import InputError
from .....sim.sheets import heading_words
from .cells import UNITS

#: For each column: its own headings, then those that count only where none of the first is there.
#: `wrong` is `right` the other way round, and `stage` may say that a row is practice.
_HEADINGS = {
    "rule": ("rule rule-name", "condition"),
    "time": ("time rt reaction-time response-time", "duration latency"),
    "right": ("right correct corr right-or-wrong right-wrong is-correct", "ok result outcome accuracy acc"),
    "wrong": ("wrong error mistake incorrect", "errors mistakes"),
    "player": (
        "player player-name player-id person tester subject subject-nr subject-id participant participant-id",
        "name subj pid prolific-pid",
    ),
    "course": ("course", ""),
    "timing": ("timing", ""),
    "practice": ("practice is-practice", ""),
    "stage": ("status phase task block", ""),
    "format": ("gamesim-timings", ""),
    "rules": ("rules", ""),
    "surprise": ("surprise", ""),
}
_COLUMNS = {
    name: (column, rank)
    for column, ranks in _HEADINGS.items()
    for rank, names in enumerate(ranks)
    for name in names.split()
}
#: PsychoPy heads its columns `key_resp.rt`, and OpenSesame `response_time_keyboard_response`.
_ENDINGS = {".rt": "time", ".time": "time", ".corr": "right"}
_STARTS = {"response_time_": "time", "correct_": "right"}
#: Only programs write these.
_OF_PROGRAMS = {"trial-type", "trial-index", "subject-nr", "gamesim-timings", "psychopy-version"}


def known(cells: Sequence[str]) -> int:
    """How many of the columns that matter most these headings name."""
    found = {_column(cell)[0] or _component(cell)[0] for cell in cells if cell}
    return len(found & {"rule", "time", "right", "wrong", "player", "course"})


def is_export(cells: Sequence[str]) -> bool:
    """Whether a program wrote the sheet, so that a blank cell is no shorthand."""
    return any("-".join(heading_words(cell)) in _OF_PROGRAMS or cell.endswith(".corr") for cell in cells)


def unit_of(heading: str) -> float | None:
    """Seconds per unit, if a heading such as `Time (ms)` names one."""
    words = heading_words(heading)
    return UNITS.get(words[-1]) if words else None


def places_of(file: object, cells: Sequence[str]) -> dict[str, list[int]]:
    """Where each column stands. One that a program spreads over its screens has several places."""
    named = [(*_column(cell), place) for place, cell in enumerate(cells)]
    places = _scored_components(cells)
    for column in _HEADINGS:
        # OpenSesame's `acc` is a running figure, so a part's own result comes before a doubtful heading.
        ranks = {
            place: rank for each, rank, place in named if each == column and not (rank and column in places)
        }
        best = [place for place, rank in ranks.items() if rank == min(ranks.values())]
        if len(best) > 1 and column != "stage" and not (column == "player" and is_export(cells)):
            raise InputError(
                f"{file}: the columns {cells[best[0]]!r} and {cells[best[1]]!r} mean the same. Rename or "
                "remove one."
            )
        if best:
            places[column] = best
    return places


def missing_column(places: dict[str, list[int]]) -> str | None:
    needed = {"rule": {"rule"}, "time": {"time"}, "correct": {"right", "wrong"}}
    return next((name for name, columns in needed.items() if columns.isdisjoint(places)), None)


def _column(heading: str) -> tuple[str | None, int]:
    words = heading_words(heading)
    if unit_of(heading):
        column, rank = _COLUMNS.get("-".join(word for word in words[:-1] if word != "in") or "time", ("", 0))
        return (column, rank) if column == "time" else (None, 0)
    if (name := "-".join(words)) in _COLUMNS:
        return _COLUMNS[name]
    # A heading may explain its values: `correct (1/0)`.
    return _column(heading.partition("(")[0]) if "(" in heading else (None, 0)


def _component(heading: str) -> tuple[str | None, str]:
    """The column, and the part of the experiment that it belongs to."""
    text = heading.casefold()
    for ending, column in _ENDINGS.items():
        if text.endswith(ending):
            return column, text.removesuffix(ending)
    for start, column in _STARTS.items():
        if text.startswith(start):
            return column, text.removeprefix(start)
    return None, ""


def _scored_components(cells: Sequence[str]) -> dict[str, list[int]]:
    """The times and results of the parts that have both, which a screen of instructions does not."""
    found = {_component(cell): place for place, cell in enumerate(cells)}
    timed = [part for column, part in found if column == "time"]
    parts = [part for part in timed if ("right", part) in found] or timed[: len(timed) == 1]
    parts = [part for part in parts if "prac" not in part and "train" not in part] or parts
    places = {
        column: [found[column, part] for part in parts if (column, part) in found]
        for column in ("time", "right")
    }
    return {column: each for column, each in places.items() if each}
