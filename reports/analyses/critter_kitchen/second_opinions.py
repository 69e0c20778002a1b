"""The main findings of `run`, tried on a second strategy."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording
from ...content.document import Finding, Section, Table, Verdict
from ...content.follow_up import with_more_games
from ...experiments.changes import frame_of
from ...experiments.robustness import robust_cell
from ...statistics import (
    SCORE_MARGIN,
    SHARE_MARGIN,
    Estimate,
    figures,
    interval,
    largest,
    mean,
    pairwise,
    share,
    verdict,
)
from .seats import NAME, basis, is_player

#: Mean scores agree if their difference is surely within so many stars.
_SAME_STARS = 1
_METHODS = (
    "A finding is robust if it holds for a second strategy that was made apart from the first, on the main "
    "run's first deals. The planner learned to plan in self-play, and the heuristic plans by hand-written "
    "rules. They cook alike, so a finding that both confirm may still rest on how they cook.",
    f"Stars hold if the interval of the two players' difference is within {_SAME_STARS} star. Uneven seats "
    "hold if the same seat is ahead of the same other, evidently and by more than 1 percentage point, and "
    "even seats if every gap is surely within that. A threshold holds if its largest move gets the same "
    f"verdict, in the same direction, against {SCORE_MARGIN} stars. Too few games also fail to confirm.",
)


@dataclass(frozen=True)
class Check:
    """One finding, tried on the second strategy."""

    #: In a list: `turn order`.
    subject: str
    claim: str
    #: The second strategy's figure, and what it is of.
    figure: Estimate
    measured: str
    holds: bool


def star_check(main: StoredTrial, second: StoredTrial) -> Check:
    """Whether the second strategy scores about as much."""
    stars = mean("score", is_player(main))
    [[first], [other]] = figures([main.table("players"), second.table("players")], [[stars], [stars]])[()]
    change = interval(other.minus(first))
    holds = verdict(change, _SAME_STARS) == "balanced"
    return Check("the mean score", "Players score about so much", interval(other), "stars a player", holds)


def seat_check(seats: pl.DataFrame, is_even: bool, second: StoredTrial) -> Check:
    """`seats` is the main run's table of win rates by starting priority."""
    priorities = seats.sort("win_rate", maintain_order=True)["priority"]
    wins = [share("win", pl.col("priority") == priority) for priority in priorities]
    [rates] = figures([second.table("players")], [wins])[()]
    if is_even:
        gap, claim, of = largest(pairwise(rates)), "Turn order is even", "the widest gap"
        holds = verdict(gap, SHARE_MARGIN) == "balanced"
    else:
        best, worst = (wording.seat(second.game, priorities[end]) for end in (-1, 0))
        gap, claim = (
            interval(rates[-1].minus(rates[0])),
            f"The {best} wins more than the {worst}",
        )
        of, holds = "that gap", gap.value > 0 and verdict(gap, SHARE_MARGIN) == "imbalanced"
    return Check("turn order", claim, gap.scaled(100), f"{wording.PERCENTAGE_POINTS}, {of}", holds)


def opinion_section(main: StoredTrial, second: StoredTrial, checks: Sequence[Check]) -> Section:
    """Which findings hold for the second strategy."""
    who, failed = second.strategies[0], [check.subject for check in checks if not check.holds]
    count = f"{len(checks) - len(failed)} of {wording.counted(len(checks), 'finding')}"
    text = f"The second strategy, {who}, confirms {count}."
    detail = f"{who}, {wording.counted(second.games, 'game')}"
    if failed:
        text += f" It does not confirm what is said of {wording.listed(failed, 'or')}."
        detail += f"; not {wording.listed(failed, 'or')}" if len(failed) < 3 else ""
    answer = "Agrees" if not failed else "Partly agrees" if len(failed) < len(checks) else "Does not confirm"
    rows = [
        {"finding": check.claim}
        | check.figure.columns("figure")
        | {"of": check.measured, "robust": robust_cell(check.holds), "deals": check.figure.deals}
        for check in checks
    ]
    frame = frame_of(rows)
    title = f"The main findings, tried on {who}"
    findings = [Finding(text, 1.9, with_more_games(main) if failed else "")]
    tables = [Table("second_opinion", title, frame, formats={"figure": ",.2f"}, brief=frame.drop("deals"))]
    return Section(
        NAME,
        "Does a second strategy agree?",
        basis(second),
        findings,
        tables,
        verdicts=[
            Verdict("Second opinion", answer, f"{count} hold", "undecided" if failed else "good", detail)
        ],
        methods=_METHODS,
    )


def untried_verdict(main: StoredTrial) -> Verdict:
    """For a run in which no second strategy played."""
    only = f"only {wording.listed(dict.fromkeys(main.strategies))} played"
    return Verdict("Second opinion", "Not tried", "0 findings checked", "undecided", only)
