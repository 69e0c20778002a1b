"""The rules in order of their observed difficulty. It needs no model, so it stands when a fit does not."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table
from ..trials import NAME
from .cells import LONGEST, SHORTEST
from .groups import LEAST_FACTOR, QUICKEST_DECISION
from .observations import TABLE, TIMINGS

TIMED = {TABLE: "at the table", "keys": "with keys", "touch": "by touch"}

_DEFINITION = "Observed difficulty is the mean time of right responses, in seconds, divided by accuracy."
_UNITS = (
    "Where several people are named, the person is the unit of each interval. Rules are compared within the "
    "same people, so two can differ clearly although their intervals overlap."
)
_STRAYS = (
    f"A stray time is under {QUICKEST_DECISION} s, or is at least {LEAST_FACTOR:g} times quicker or slower "
    "than that person usually is at that rule, and far outside the scatter of the other times."
)
_AT_THE_TABLE = (
    "Times are taken to run from the card's turning to the end of a real grab, shout or knock, so a grab's "
    "longer movement counts in its observed difficulty. For key presses, add a column `timing` with `keys`. "
    "Noting only each card's winner makes everybody seem quicker and surer."
)
_NO_NAMES = (
    "No player is named, so each row counts as another person. If the same few people played, the intervals "
    "are too narrow: add a column `player`."
)
_ONE_PLAYER = "One person played, so the intervals are about that person, and say nothing of other people."
_FORMATS = {"difficulty": ".3f", "time": ".3f", "error_rate": ".1%"}


def ranking_section(summary: Mapping[str, Any]) -> Section:
    rows = sorted(summary["rules"], key=_hardest_first)
    timings = timings_of(summary)
    findings = [
        *(Finding(_hardest([row for row in rows if row["timing"] == each]), 2.9) for each in timings),
        *(
            Finding(text, 2.9)
            for each in timings
            for text in _slowest([row for row in rows if row["timing"] == each])
        ),
        *_set_aside(summary),
    ]
    table = (
        rules_frame(rows)
        .rename(lambda name: name.replace("observed_time", "time").replace("observed_errors", "error_rate"))
        .select(
            "timing",
            pl.int_range(1, pl.len() + 1).over("timing").alias("rank"),
            *("rule", "^difficulty.*$", "^time(_low|_high)?$", "^error_rate.*$", "observations"),
        )
    )
    brief = table.drop("^time(_low|_high)?$", *["timing"] * (len(timings) == 1))
    caveats = [
        *summary["readings"],
        *[_AT_THE_TABLE] * (TABLE in timings),
        *{0: [_NO_NAMES], 1: [_ONE_PLAYER]}.get(summary["players"], []),
    ]
    note = f"{_DEFINITION} {_UNITS} {_STRAYS}"
    return Section(
        NAME,
        "Which rules were hardest in your playtests?",
        basis(summary),
        findings,
        [Table("observed_ranking", "Rules as observed, hardest first", table, note, _FORMATS, brief)],
        [_plot(table, findings[0].text)],
        caveats,
    )


def basis(summary: Mapping[str, Any]) -> str:
    players = f", {wording.counted(summary['players'], 'named player')}" if summary["players"] else ""
    return wording.counted(summary["observations"], "observation") + players


def timings_of(summary: Mapping[str, Any]) -> list[str]:
    return list(dict.fromkeys(row["timing"] for row in summary["rules"]))


def rules_frame(rows: list[dict[str, Any]]) -> pl.DataFrame:
    """The stored rows' names and figures. A figure's column is a number even where all of it is empty."""
    frame = pl.DataFrame(rows, infer_schema_length=None).drop("rivals", "slower_than", "^.*_missed$")
    return frame.with_columns(pl.exclude("timing", "rule", "observations").cast(pl.Float64))


def _hardest_first(row: dict[str, Any]) -> tuple[int, float]:
    """A rule that nobody got right is hardest of all."""
    return TIMINGS.index(row["timing"]), -(row["difficulty"] or float("inf"))


def _hardest(rows: list[dict[str, Any]]) -> str:
    hardest, easiest = rows[0], rows[-1]
    timed = TIMED[hardest["timing"]].capitalize()
    if hardest["difficulty"] is None:
        tries = wording.counted(hardest["observations"], "try", "tries")
        return f"{timed}, nobody was right about {hardest['rule']}, in {tries}."
    figure = wording.figure_in(hardest, "difficulty", ".2f", "s")
    if len(rows) == 1:
        return f"{timed}, the only rule observed was {hardest['rule']}, with a difficulty of {figure}."
    rivals = hardest["rivals"] or []
    ends = f"{figure}, against {wording.figure_in(easiest, 'difficulty', '.2f', 's')} for {easiest['rule']}"
    if len(rivals) == len(rows) - 1:
        return f"{timed}, no rule was clearly harder than another. {hardest['rule']} came highest, at {ends}."
    text = f"{timed}, your players found {hardest['rule']} hardest, at {ends}, the easiest."
    if rivals:
        others = wording.listed(rivals, "or") if len(rivals) < 3 else f"{len(rivals)} other rules"
        text += f" These observations cannot tell it from {others}."
    return text


def _slowest(rows: list[dict[str, Any]]) -> list[str]:
    """Few responses leave the error rates in doubt long after they have settled the times."""
    slow = [row for row in rows if 2 * len(row["slower_than"]) >= len(rows)]
    told = [
        f"{row['rule']} at {wording.figure_in(row, 'observed_time', '.2f', 's')}"
        for row in sorted(slow, key=lambda row: -row["observed_time"])
    ]
    text = f"By time alone, clearly slower than most other rules {TIMED[rows[0]['timing']]}: {wording.listed(told)}."
    return [text] if told and rows[0]["rivals"] else []


def _set_aside(summary: Mapping[str, Any]) -> list[Finding]:
    count, places = summary["left_out"], summary["first_left_out"]
    where = "; ".join([*places, *["and more"] * (count > len(places))])
    parts = {
        f"{wording.counted(summary['too_quick'], 'stray quick time')}": summary["too_quick"],
        f"{wording.counted(summary['too_slow'], 'stray slow time')}": summary["too_slow"],
        f"{wording.counted(summary['not_counted'], 'row')} marked as practice or dropped": summary[
            "not_counted"
        ],
        f"{wording.counted(count, 'row')} without a rule, a result or a time from {SHORTEST} to {LONGEST:g} s "
        f"({where})": count,
    }
    said = [text for text, number in parts.items() if number]
    return [Finding(f"Left out: {wording.listed(said)}.", 2.6)] if said else []


def _plot(table: pl.DataFrame, summary: str) -> Plot:
    def draw(ax: style.Axes) -> None:
        style.dots(ax, table, "rule", "difficulty", by="timing" if table["timing"].n_unique() > 1 else None)
        ax.set(xlabel="Observed difficulty: seconds, divided by accuracy", ylabel="Rule")

    return Plot("observed_ranking", "How hard your players found each rule", f"A dot plot. {summary}", draw)
