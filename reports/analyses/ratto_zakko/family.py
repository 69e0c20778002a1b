"""One child or senior at a table of adults, and the head start that would make that table even."""

import math

import numpy as np
import polars as pl
from scipy.special import logit

from ....sim.ratto_zakko.profile import Profile
from ....sim.ratto_zakko.profile_packing import age_slowing
from ....sim.runs import StoredRun, StoredTrial, Trial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table, Verdict
from ...content.follow_up import follow_up
from ...experiments.changes import tagged
from ...statistics import (
    SHARE_MARGIN,
    Estimate,
    derived,
    estimate,
    estimate_in,
    may_be_small,
    quantiles,
    share,
    verdict,
)
from .trials import NAME, PROFILES, among_adults

#: The head starts to try, as parts of the time by which the child trails on a typical card.
_PARTS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.3, 1.6)


def family_trials(main: Trial) -> list[Trial]:
    rules = main.matchup.rules
    typical = rules.race.t0 + math.exp(rules.race.mu_conflict) + rules.delays.per_bit + rules.delays.override
    lag = max(age_slowing(rules, 8) - 1, 0.1) * typical
    longest = Profile.limits["head_start"][1]
    head_starts = sorted({min(round(part * lag, 2), longest) for part in _PARTS} - {0})
    return [
        *(among_adults(main, "family", profile) for profile in PROFILES if profile != "adult"),
        *(
            among_adults(main, "head-start", f"child-8:head_start={time}", seconds=time)
            for time in head_starts
        ),
    ]


def _guest_win_rate(trial: StoredTrial) -> Estimate:
    """The win rate of the trial's first profile."""
    return estimate(trial.table("players"), share("win", where=pl.col("strategy") == trial.strategies[0]))


def family_section(stored: StoredRun) -> Section:
    guests = tagged(stored, ratto="family")
    child, even = guests[0], 1 / guests[0].seats
    table = pl.DataFrame(
        {"profile": trial.strategies[0]}
        | _guest_win_rate(trial).columns("win_rate")
        | _extra_cards(trial).columns("extra_cards")
        | {"games": trial.games}
        for trial in guests
    )
    curve = pl.DataFrame(
        {"head_start": float(trial.tags.get("seconds", 0))}
        | _guest_win_rate(trial).columns("win_rate")
        | {"games": trial.games}
        for trial in (child, *tagged(stored, ratto="head-start"))
    )
    adults, first = wording.counted(child.seats - 1, "adult"), table.row(0, named=True)
    cards = wording.figure_in(first, "extra_cards", ".0f", "extra cards")
    findings = [
        Finding(
            f"An 8-year-old beats {adults} in {wording.share_in(first, 'win_rate')} of games, where "
            f"{wording.percent(even)} is even. {_head_start_in_words(curve, even)} Counting {cards} at the "
            "end would about even the table.",
            3,
            _with_head_start(child, even_head_start(curve, even)),
        )
    ]

    def draw(ax: style.Axes) -> None:
        style.curves(ax, curve, "head_start", "win_rate", spec=".0%", reference=even)
        ax.set(
            xlabel="Seconds by which the child sees each card first",
            ylabel="The child's win rate (dashed: even)",
        )

    formats = {"win_rate": ".1%", "extra_cards": ".0f", "head_start": ".2f"}
    note = (
        "With the extra cards, this player would end level with the best adult or ahead as often as is even."
    )
    tables = [
        Table("against_adults", f"One player against {adults}", table, note, formats, table.drop("games")),
        Table("head_start", "An 8-year-old's win rate with a head start", curve, formats=formats),
    ]
    plot = Plot(
        "head_start", f"An 8-year-old against {adults}, by head start", f"A curve. {findings[0].text}", draw
    )
    basis = (
        f"{wording.counted(child.games, 'game')} for each table, one player against {adults}, seats rotated"
    )
    verdicts = [_verdict(estimate_in(first, "win_rate"), even)]
    return Section(NAME, "Can a child beat adults?", basis, findings, tables, [plot], verdicts=verdicts)


def _with_head_start(child: StoredTrial, found: Estimate) -> str:
    """The command that plays the table with the head start that should even it."""
    if not found.known or found.value == 0:
        return ""
    return follow_up(
        child, "run", strategies=[f"child-8:head_start={found.value:.2f}", *child.strategies[1:]]
    )


def _verdict(wins: Estimate, even: float) -> Verdict:
    subject, figure = "Child against adults", f"wins {wording.percent(wins.value)}"
    detail = f"{wording.span(wins.low, wins.high, '.1%')} at age 8; even is {wording.percent(even)}"
    edge = wins.scaled(1, -even)
    judged = verdict(edge, SHARE_MARGIN)
    if judged == "imbalanced":
        detail += "; may be within the margin" * may_be_small(edge, SHARE_MARGIN)
        return Verdict(subject, "Uneven", figure, "problem", detail)
    if judged == "balanced":
        return Verdict(subject, "Even", figure, "good", detail)
    return Verdict(subject, "Undecided", figure, "undecided", detail)


def _extra_cards(trial: StoredTrial) -> Estimate:
    """The cards by which the guest trails the best adult, or less, in an even share of games."""

    def gaps(players: pl.LazyFrame) -> pl.LazyFrame:
        is_guest, score = pl.col("strategy") == trial.strategies[0], pl.col("score")
        return players.group_by("deal", "game").agg(
            gap=score.filter(~is_guest).max() - score.filter(is_guest).max()
        )

    return quantiles(derived(gaps, trial.table("players")), "gap", [1 / trial.seats])[0]


def even_head_start(curve: pl.DataFrame, even: float) -> Estimate:
    """Where the win rate, and each end of its interval, first reaches `even`. Unknown if it never does."""

    def crossing(column: str) -> float:
        rates = np.maximum.accumulate(curve[column].to_numpy().clip(1e-6, 1 - 1e-6))
        # Win rates follow an S-shaped curve, which is nearly straight in log odds.
        return float(np.interp(logit(even), logit(rates), curve["head_start"], right=math.inf))

    value = crossing("win_rate")
    return (
        Estimate(value, crossing("win_rate_high"), crossing("win_rate_low"))
        if value < math.inf
        else Estimate()
    )


def _head_start_in_words(curve: pl.DataFrame, even: float) -> str:
    found = even_head_start(curve, even)
    if not found.known:
        return (
            f"A head start of {curve['head_start'][-1]:.2f} s on each card, the longest tried, is not enough."
        )
    if found.value == 0:
        return "The child needs no head start."
    size = wording.with_interval(*found.with_ends, unit="s")
    return f"It takes a head start of {size} on each card to make that even."
