"""Star distributions: the totals, their sources, and who wins."""

from dataclasses import replace

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording
from ...content.document import Section, Verdict
from ...content.follow_up import follow_up
from ...experiments.robustness import robust_mark
from ...sections import score_section, seat_section, source_section
from .seats import without_rival
from .second_opinions import Check, seat_check, star_check

# Smaller sources stay in the full table.
_LEAST_BRIEF_STARS = 0.1
# The mean, the spread and the winner's score. The verdict has the range.
_BRIEF_ROWS = 3


def star_section(main: StoredTrial, second: StoredTrial | None) -> tuple[Section, list[Check]]:
    """In a solo game, the stars are the player's alone."""
    section = score_section(without_rival(main), "stars")
    (first, *rest), [plot] = section.findings, section.plots
    summary, *others = section.tables
    brief = None if summary.brief is None else summary.brief.head(_BRIEF_ROWS)
    rows = {row["statistic"]: row for row in summary.frame.to_dicts()}
    average, winners = rows["mean score"], rows.get("winner's score", {}).get("value")
    middle = wording.span(rows["5th percentile"]["value"], rows["95th percentile"]["value"], ",g")
    won = "" if winners is None else f"; winners {winners:,.1f}"
    ends = wording.span(average["value_low"], average["value_high"])
    verdict = Verdict("Mean score", f"{average['value']:,.1f} stars", ends, detail=f"90% score {middle}{won}")
    checks = [star_check(main, second)] if second else []
    marks = [
        robust_mark(second, one.holds, wording.with_interval(*one.figure.with_ends, unit="stars"))
        for one in checks
    ]
    return replace(
        section,
        findings=[replace(first, text=" ".join([first.text, *marks]), importance=2.6), *rest],
        tables=[replace(summary, brief=brief), *others],
        verdicts=[verdict],
        plots=[replace(plot, title=f"Most players score {middle} stars", headline=True)],
    ), checks


def source_sections(main: StoredTrial) -> list[Section]:
    section = source_section(without_rival(main), "stars")
    if section is None:
        return []
    [table] = section.tables
    note = (
        "Challenges include what cards add to a plate. A Fanatic, and most critics, raise quality: "
        "their stars are under the quality track, best courses or challenges."
    )
    brief = table.frame.filter(pl.col("all_players") >= _LEAST_BRIEF_STARS).drop("deals")
    return [replace(section, tables=[replace(table, note=note, brief=brief)], verdicts=())]


def priority_section(main: StoredTrial, second: StoredTrial | None) -> tuple[Section | None, list[Check]]:
    """None where seats cannot be compared."""
    section = seat_section(main, "stars")
    if section is None or not section.verdicts:
        return section, []
    (first, *rest), [verdict] = section.findings, section.verdicts
    checks = []
    if second and verdict.status != "undecided":
        checks = [check := seat_check(section.tables[0].frame, verdict.status == "good", second)]
        gap = wording.with_interval(*check.figure.with_ends, ".1f", wording.PERCENTAGE_POINTS)
        first = replace(first, text=f"{first.text} {robust_mark(second, check.holds, f'a gap of {gap}')}")
    if verdict.status == "problem":
        first = replace(first, command=first.command or follow_up(main, "audit", players=False))
    else:
        first = replace(first, importance=2.1)
    return replace(section, findings=[first, *rest]), checks
