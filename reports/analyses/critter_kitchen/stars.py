"""Star distributions: the totals, their sources, and who wins."""

from dataclasses import replace

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording
from ...content.document import Section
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
    levels = dict(summary.frame.select("statistic", "value").rows())
    middle = wording.span(levels["5th percentile"], levels["95th percentile"], ",g")
    checks = [star_check(main, second)] if second else []
    marks = [
        robust_mark(second, one.holds, wording.with_interval(*one.figure.with_ends, unit="stars"))
        for one in checks
    ]
    return replace(
        section,
        findings=[replace(first, text=" ".join([first.text, *marks]), importance=2.6), *rest],
        tables=[replace(summary, brief=brief), *others],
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
    return [replace(section, tables=[replace(table, note=note, brief=brief)])]


def priority_section(main: StoredTrial, second: StoredTrial | None) -> tuple[Section | None, list[Check]]:
    """None where seats cannot be compared."""
    section = seat_section(main, "stars")
    if section is None:
        return None, []
    (first, *rest), [verdict] = section.findings, section.verdicts
    verdict = replace(verdict, subject="Turn order")
    if second is None or verdict.status == "undecided":
        return replace(section, verdicts=[verdict]), []
    check = seat_check(section.tables[0].frame, verdict.status == "good", second)
    gap = wording.with_interval(*check.figure.with_ends, ".1f", wording.PERCENTAGE_POINTS)
    first = replace(first, text=f"{first.text} {robust_mark(second, check.holds, f'a gap of {gap}')}")
    verdict = replace(verdict, detail=verdict.detail + "; not shown to be robust" * (not check.holds))
    return replace(section, findings=[first, *rest], verdicts=[verdict]), [check]
