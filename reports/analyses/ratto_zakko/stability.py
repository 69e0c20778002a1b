"""Which parts of the ranking of rules hold when each assumption takes its other plausible values."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

import polars as pl

from ....sim.rules.values import toml_text
from ....sim.runs import StoredRun, StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table, Verdict
from ...content.follow_up import follow_up
from .difficulty import clearly_harder, difficulties, ranked
from .overview import in_plot_order
from .rule_words import LABELS, SITUATIONS
from .trials import NAME

#: A course, a rule, and a rule that the main run ranks as easier.
Pair = tuple[str, str, str]

_METHOD = (
    "Two rules count as swapped only if the other reading reverses them and their intervals are apart. "
    "Assumptions change one at a time, so two together could move a rule further."
)


def stability_section(stored: StoredRun) -> Section:
    main = stored.main(NAME)
    ranking = ranked(difficulties(main.table("reactions")))
    pairs = _pairs(ranking, lambda one, other: one["rank"] < other["rank"])
    others = {
        _reading(trial): difficulties(trial.table("reactions"))
        for trial in stored.trials_of(NAME)
        if "setting" in trial.tags and trial.strategies == main.strategies
    }
    swaps = {
        reading: pairs & _pairs(table, lambda one, other: clearly_harder(other, one))
        for reading, table in others.items()
    }
    ranges = pl.DataFrame([_rank_range(row, swaps) for row in ranking.iter_rows(named=True)])
    readings = pl.DataFrame(
        [(reading, len(found), _pairs_in_words(found)) for reading, found in swaps.items()],
        schema={"reading": pl.String, "pairs_swapped": pl.Int64, "now_harder": pl.String},
        orient="row",
    ).sort("pairs_swapped", descending=True, maintain_order=True)
    swapped = set().union(*swaps.values())
    overall = (
        f"Of the {wording.counted(len(pairs), 'pair')} of rules that share a course, {len(swapped)} swap "
        f"places under at least one of {wording.counted(len(swaps), 'other reading')} of the assumptions."
    )
    if swapped:
        overall += f" The most, {readings['pairs_swapped'][0]}, swap with {readings['reading'][0]}."
    hardest = ranges.filter(rank=1).to_dicts()
    findings = [Finding(overall, 2.1), *(_about_hardest(main, row, swaps) for row in hardest)]
    figure = f"{len(swapped)} of {wording.counted(len(pairs), 'pair')} swap"
    verdict = _verdict(hardest, [ranking, *others.values()], figure)
    brief = readings.filter(pl.col("pairs_swapped") > 0).head(5).drop("now_harder")
    tables = [
        Table(
            "rank_ranges",
            "Each rule's rank, and the ranks that other readings give it",
            ranges,
            labels=LABELS,
        ),
        Table(
            "ranking_stability",
            "Pairs of rules that each reading swaps",
            readings,
            brief=brief if brief.height else None,
        ),
    ]
    question = "Does the ranking of rules rest on assumptions?"
    plots = [_plot(ranges, overall)]
    return Section(NAME, question, wording.basis(main), findings, tables, plots, [], [verdict], [_METHOD])


def _verdict(hardest: list[dict[str, Any]], rankings: list[pl.DataFrame], figure: str) -> Verdict:
    """It is good only if each course's hardest rule is clearly so under every reading."""
    subject, tops = "Ranking of rules", {(row["course"], row["rule"]) for row in hardest}
    if shaky := [row["course"] for row in hardest if row["easiest_rank"] > 1]:
        detail = f"another rule may be hardest in the {wording.listed(shaky)}"
        return Verdict(subject, "Rests on assumptions", figure, "undecided", detail)

    def is_open(one: dict[str, Any], other: dict[str, Any]) -> bool:
        return (one["course"], one["rule"]) in tops and not clearly_harder(one, other)

    if any(_pairs(table, is_open) for table in rankings):
        return Verdict(subject, "Undecided", figure, "undecided", "too few games to be sure of the hardest")
    return Verdict(subject, "Hardest stays hardest", figure, "good", "under other readings, one at a time")


def _pairs(table: pl.DataFrame, holds: Callable[[dict, dict], bool]) -> set[Pair]:
    return {
        (one["course"], one["rule"], other["rule"])
        for one, other in permutations(table.to_dicts(), 2)
        if one["course"] == other["course"] and holds(one, other)
    }


def _reading(trial: StoredTrial) -> str:
    return f"{trial.tags['setting']} = {toml_text(trial.tags['reading'])}"


def _pairs_in_words(pairs: set[Pair]) -> str:
    return "; ".join(sorted({f"{easy} than {hard}" for _, hard, easy in pairs}))


def _moves(row: dict[str, Any], pairs: set[Pair]) -> tuple[int, int]:
    """How many rules overtake this one, and how many it overtakes."""
    own = [pair for pair in pairs if pair[0] == row["course"]]
    return sum(pair[1] == row["rule"] for pair in own), sum(pair[2] == row["rule"] for pair in own)


def _rank_range(row: dict[str, Any], swaps: dict[str, set[Pair]]) -> dict[str, Any]:
    moves = {reading: _moves(row, pairs) for reading, pairs in swaps.items()}
    ranks = [row["rank"], *(row["rank"] + down - up for down, up in moves.values())]
    settings = dict.fromkeys(reading.partition(" = ")[0] for reading, moved in moves.items() if any(moved))
    return {key: row[key] for key in ("course", "rule", "rank")} | {
        "hardest_rank": min(ranks),
        "easiest_rank": max(ranks),
        "rests_on": ", ".join(settings),
    }


def _about_hardest(main: StoredTrial, row: dict[str, Any], swaps: dict[str, set[Pair]]) -> Finding:
    overturning = [reading for reading, pairs in swaps.items() if _moves(row, pairs)[0]]
    course, rule = row["course"], SITUATIONS[row["rule"]]
    if not overturning:
        return Finding(f"In the {course} course no other reading puts a rule clearly above {rule}.", 1.5)
    return Finding(
        f"That the {course} course's hardest rule is {rule} rests on an assumption: another "
        f"rule is harder with {wording.listed(overturning, 'or')}.",
        2.4,
        follow_up(main, "run", "--set", overturning[0].replace(" = ", "=", 1)),
    )


def _plot(ranges: pl.DataFrame, summary: str) -> Plot:
    def draw(ax: style.Axes) -> None:
        frame = ranges.rename({"hardest_rank": "rank_low", "easiest_rank": "rank_high"})
        style.dots(ax, in_plot_order(frame, pl.col("rank")), "rule", "rank", by="course")
        ax.locator_params(axis="x", integer=True)
        ax.set(xlabel="Rank (1 is hardest), and its range over the other readings", ylabel="Rule")

    return Plot(
        "rank_ranges", "How far assumptions move each rule's rank", f"A dot plot. {summary}", draw, (7.5, 4.8)
    )
