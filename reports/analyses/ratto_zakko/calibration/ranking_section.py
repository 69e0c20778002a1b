"""The rules in order of their observed difficulty. It needs no model, so it stands when a fit does not."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table, Verdict
from ..rule_words import LABELS, SHORT, SITUATIONS, with_short_names
from ..trials import NAME
from .cells import LONGEST, SHORTEST
from .groups import LEAST_FACTOR, QUICKEST_DECISION
from .observations import TABLE, TIMINGS

TIMED = {TABLE: "at the table", "keys": "with keys", "touch": "by touch"}

_METHODS = (
    "Observed difficulty is the mean time of right responses, in seconds, divided by accuracy. It uses no "
    "model. At a table it includes the movement, which is longer for a grab.",
    "Where several people are named, the person is the unit of each interval. Rules are compared within the "
    "same people, with a correction for the number of pairs, so two can differ clearly although their "
    "intervals overlap.",
    f"A stray time is under {QUICKEST_DECISION} s, or is at least {LEAST_FACTOR:g} times quicker or slower "
    "than that person usually is at that rule, and far outside the scatter of the other times.",
)
_AT_THE_TABLE = (
    "Times are taken to run from the card's turning to the end of a real grab, shout or knock. For key "
    "presses, add a column `timing` with `keys`. Noting only each card's winner makes everybody seem quicker "
    "and surer."
)
_NO_NAMES = (
    "No player is named, so each row counts as another person. If the same few people played, the intervals "
    "are too narrow: add a column `player`."
)
_ONE_PLAYER = "One person played, so the observed figures are that person's, and say nothing of other people."
_FORMATS = {"difficulty": ".3f", "time": ".3f", "error_rate": ".1%"}
_MOST_RIVALS_NAMED = 2


def ranking_section(summary: Mapping[str, Any]) -> Section:
    rows = sorted(summary["rules"], key=_hardest_first)
    timings = timings_of(summary)
    rankings = [[row for row in rows if row["timing"] == each] for each in timings]
    findings = [
        Finding(text, 2.9) for ranking in rankings for text in (_hardest(ranking), *_slowest(ranking))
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
    ranked = Table(
        "observed_ranking",
        "Rules as observed, hardest first",
        table,
        formats=_FORMATS,
        brief=table.select(*["timing"] * (len(timings) > 1), "rule", "^difficulty.*$", "^error_rate.*$"),
        headings={"difficulty": "Difficulty (s)", "time": "Time (s)"},
        labels=LABELS,
    )
    caveats = [
        *summary["readings"],
        *[_AT_THE_TABLE] * (TABLE in timings),
        *{0: [_NO_NAMES], 1: [_ONE_PLAYER]}.get(summary["players"], []),
    ]
    return Section(
        NAME,
        "Which rules were hardest in your playtests?",
        basis(summary),
        [*findings, *_set_aside(summary)],
        [ranked],
        [_plot(table, findings[0].text)],
        caveats,
        verdicts=[_verdict(ranking) for ranking in rankings],
        methods=_METHODS,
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


def _difficulty(row: dict[str, Any]) -> str:
    return wording.figure_in(row, "difficulty", ".2f", "s")


def _hardest(rows: list[dict[str, Any]]) -> str:
    top, last = rows[0], rows[-1]
    timed, situation = TIMED[top["timing"]].capitalize(), SITUATIONS[top["rule"]]
    if top["difficulty"] is None:
        tries = wording.counted(top["observations"], "try", "tries")
        return f"{timed}, nobody was right about {situation}, in {tries}."
    if len(rows) == 1:
        return f"{timed}, the only rule observed was {situation}: a difficulty of {_difficulty(top)}."
    rivals = top["rivals"]
    ends = f"a difficulty of {_difficulty(top)}, against {_difficulty(last)} for {SITUATIONS[last['rule']]}"
    if rivals and len(rivals) == len(rows) - 1:
        return f"{timed}, no rule was clearly the hardest. Highest came {situation}: {ends}."
    verb = "was" if rivals == [] else "may be"
    text = f"{timed}, the hardest rule for your players {verb} {situation}: {ends}."
    if not rivals:
        return text
    few = len(rivals) <= _MOST_RIVALS_NAMED
    others = wording.listed(map(SITUATIONS.get, rivals), "or") if few else f"{len(rivals)} other rules"
    return f"{text} These observations cannot tell it from {others}."


def _slowest(rows: list[dict[str, Any]]) -> list[str]:
    """Few responses leave the error rates in doubt long after they have settled the times."""
    slow = [row for row in rows if 2 * len(row["slower_than"]) >= len(rows)]
    told = [
        f"{SITUATIONS[row['rule']]} at {wording.figure_in(row, 'observed_time', '.2f', 's')}"
        for row in sorted(slow, key=lambda row: -row["observed_time"])
    ]
    start = f"By time alone, clearly slower than most other rules {TIMED[rows[0]['timing']]}"
    return [f"{start}: {wording.listed(told)}."] if told and rows[0]["rivals"] else []


def _verdict(rows: list[dict[str, Any]]) -> Verdict:
    top = rows[0]
    subject, name, rivals = f"Hardest {TIMED[top['timing']]}", SHORT[top["rule"]], top["rivals"]
    if top["difficulty"] is None:
        return Verdict(
            subject, name, "never right", "undecided", wording.counted(top["observations"], "try", "tries")
        )
    figure = f"difficulty {top['difficulty']:.2f}\xa0s"
    ends = f"{wording.span(top['difficulty_low'], top['difficulty_high'], '.2f')}, as observed"
    if rivals and len(rivals) > 1:
        return Verdict(
            subject, "No clear leader", figure, "undecided", f"{ends}; {len(rivals) + 1} are close"
        )
    level = "".join(f"; level with {SHORT[rule].lower()}" for rule in rivals or ())
    return Verdict(subject, name, figure, "info", ends + level)


def _set_aside(summary: Mapping[str, Any]) -> list[Finding]:
    places = summary["first_left_out"]
    where = "; ".join([*places, *["and more"] * (summary["left_out"] > len(places))])
    kinds = {
        "too_quick": ("stray quick time", ""),
        "too_slow": ("stray slow time", ""),
        "not_counted": ("row", " marked as practice or dropped"),
        "left_out": (
            "row",
            f" without a rule, a result or a time from {SHORTEST} to {LONGEST:g} s ({where})",
        ),
    }
    said = [wording.counted(summary[key], noun) + rest for key, (noun, rest) in kinds.items() if summary[key]]
    return [Finding(f"Left out: {wording.listed(said)}.", 2.6)] if said else []


def _plot(table: pl.DataFrame, summary: str) -> Plot:
    def draw(ax: style.Axes) -> None:
        by = "timing" if table["timing"].n_unique() > 1 else None
        style.dots(ax, with_short_names(table), "rule", "difficulty", by=by)
        ax.set(xlabel="Observed difficulty: seconds, divided by accuracy", ylabel="Rule")

    title = "How hard your players found each rule"
    return Plot("observed_ranking", title, f"A dot plot. {summary}", draw, headline=True)
