"""The main findings of `run`, tried on a second strategy and beside the strongest."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording
from ...content.document import Finding, Section, Table, Verdict
from ...content.follow_up import follow_up, with_more_games
from ...experiments.changes import frame_of
from ...experiments.robustness import robust_cell
from ...statistics import (
    SCORE_MARGIN,
    SHARE_MARGIN,
    Estimate,
    derived,
    figures,
    interval,
    largest,
    mean,
    pairwise,
    share,
    verdict,
)
from .seats import NAME, basis, is_player
from .threshold_moves import PLATE_THRESHOLDS

#: Mean scores agree if their difference is surely within so many stars.
_SAME_STARS = 1
_SEARCH_GAMES = 200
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
            f"{wording.capitalised(best)} wins more than {worst}",
        )
        of, holds = "that gap", gap.value > 0 and verdict(gap, SHARE_MARGIN) == "imbalanced"
    return Check("turn order", claim, gap.scaled(100), f"{wording.PERCENTAGE_POINTS}, {of}", holds)


def opinion_section(
    main: StoredTrial, second: StoredTrial, checks: Sequence[Check], strongest: StoredTrial | None
) -> Section:
    """Which findings hold for the second strategy, and how the strongest player's figures differ."""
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
    if strongest:
        finding, table = _strongest(main, strongest)
        findings, tables = [*findings, finding], [*tables, table]
    return Section(
        NAME,
        "Does it hold for other players?",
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


def _strongest(main: StoredTrial, trial: StoredTrial) -> tuple[Finding, Table]:
    """The searcher, against the main run's player of the same seat and deal."""
    who, usual = trial.strategies[0], main.strategies[0]

    def same_seats(theirs: pl.LazyFrame, rows: pl.LazyFrame) -> pl.LazyFrame:
        seats = theirs.filter(strategy=who).select("game", "seat").unique()
        return rows.join(seats, on=["game", "seat"], maintain_order="left")

    top_tier = share(pl.col("tier") == len(PLATE_THRESHOLDS))
    changes, rows = {}, []
    for name, wanted in (("players", {"stars": mean("score")}), ("plates", {"top-tier plates, %": top_tier})):
        first_games = (each.table(name).filter(pl.col("game") < trial.games) for each in (main, trial))
        sources = [derived(same_seats, trial.table("players"), table) for table in first_games]
        [(figure, quantity)] = wanted.items()
        [[old], [new]] = figures(sources, [[quantity], [quantity]])[()]
        changes[name], scale = interval(new.minus(old)), 100 if quantity.kind == "share" else 1
        cells = {"usual": interval(old), "strongest": interval(new), "difference": changes[name]}
        columns = (found.scaled(scale).columns(column) for column, found in cells.items())
        rows.append(
            {"figure": figure, **{k: v for each in columns for k, v in each.items()}, "deals": trial.games}
        )
    stars, plates = changes["players"], changes["plates"]
    text = (
        f"In a {usual}'s seat, the strongest player, {who}, scores "
        f"{wording.with_interval(*stars.with_ends, '+.1f', 'stars')} and changes the share of "
        f"top-tier plates by {wording.points(*plates.with_ends)}."
    )
    if all(found.low <= 0 <= found.high for found in (stars, plates)):
        text += f" Its {trial.games:,} games are too few to show a difference, or to rule one out."
    else:
        text += f" That is from {trial.games:,} games."
    command = follow_up(main, "tournament", "--games", _SEARCH_GAMES, strategies=[who, usual])
    note = (
        f"One {who} player took a {usual}'s place, on the same deals. It is too slow for many games, so turn "
        "order and the thresholds were not tried with it."
    )
    formats = {"usual": ".1f", "strongest": ".1f", "difference": "+.1f"}
    headings = {"usual": wording.capitalised(usual), "strongest": wording.capitalised(who)}
    title = "The strongest player beside the usual one"
    return Finding(text, 2.2, command), Table(
        "strongest_player", title, frame_of(rows), note, formats, headings=headings
    )
