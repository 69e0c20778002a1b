"""What a player loses without a choice, and gains by taking it once, from stored trials."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from ....sim.runs import StoredRun, StoredTrial
from ...content import wording
from ...experiments.changes import tagged
from ...measures import WIN_RATE, NamedMeasure, sides_of
from ...statistics import (
    CONFIDENCE,
    Estimate,
    Figure,
    Rows,
    derived,
    edge,
    estimate,
    figures,
    interval,
    mean,
    share,
    spread,
)
from ...statistics.intervals import SHARE_DIFFERENCE, UNLIMITED, student_interval, unseen_variance

#: A trial's tag `part`. One that is `WITHOUT` also has `choice` and `knows`.
PILOT, WITHOUT, CONTROL, TRIES = "pilot", "without", "control", "tries"

#: Wider than the usual 1 percentage point, to leave room for the luck of a player's training.
_WIN_MARGIN = 0.03
#: The margin is at most this part of the win rate, or else this part of the score's spread.
_OF_WIN_RATE, _OF_SPREAD = 0.2, 0.1


@dataclass(frozen=True)
class Scale:
    """What worth is measured in: win rate or, where a table plays only for its score, that score."""

    in_wins: bool
    together: bool
    score_unit: str
    #: A loss within this is too small to matter, and one past `vital` makes a choice essential.
    margin: float
    vital: float
    #: About how far apart the scores of two games lie.
    score_step: float

    @property
    def spec(self) -> str:
        return "+.1%" if self.in_wins else "+,.2f"

    @property
    def words(self) -> str:
        return "win rate" if self.in_wins else f"score ({self.score_unit})"

    @property
    def who(self) -> str:
        return "a table" if self.together else "a player"

    def amount(self, value: float) -> str:
        """`3.0 percentage points`."""
        return wording.points(value, signed=False) if self.in_wins else f"{value:,.2f} {self.score_unit}"

    @property
    def measure(self) -> NamedMeasure:
        """For wording a loss."""
        return WIN_RATE if self.in_wins else NamedMeasure("score", "", "score", self.score_unit)

    def says(self, found: Estimate) -> str:
        """`31.0 percentage points of win rate (27.9 to 34.1)`."""
        if not self.in_wins:
            return wording.with_interval(*found.with_ends, ",.2f", self.score_unit)
        value, low, high = (100 * end for end in found.with_ends)
        return wording.with_interval(value, low, high, ".1f", f"{wording.PERCENTAGE_POINTS} of win rate")


@dataclass(frozen=True)
class Worth:
    """What going without costs: in the scale's unit, and in lead over the best rival."""

    loss: Estimate = Estimate()
    score_loss: Estimate = Estimate()
    #: The win rate, or score, that is left.
    left: Estimate = Estimate()
    #: Whether the player had trained under the ban.
    knows: bool | None = None
    #: The share of games that went on so long that the ban was lifted.
    endless: float = 0.0


def scale_of(main: StoredTrial) -> Scale:
    sides, players = sides_of(main), main.table("players")
    step = estimate(players, spread("score")).value or 1.0
    if not sides.has_winners:
        return Scale(False, True, main.game.score_unit, _OF_SPREAD * step, step, step)
    rate = estimate(players, share("win")).value
    margin = min(_WIN_MARGIN, _OF_WIN_RATE * rate)
    return Scale(True, sides.together, main.game.score_unit, margin, rate / 2, step)


def worths(stored: StoredRun, main: StoredTrial, scale: Scale) -> dict[str, Worth]:
    """For each ban. Who trained under it is held against the controls, and any other against `main`."""
    controls = tagged(stored, part=CONTROL)
    noise = _training_noise(controls, scale)
    return {
        trial.tags["choice"]: worth_in(trial, controls, scale, noise)
        if trial.tags["knows"]
        else worth_in(trial, [main], scale)
        for trial in tagged(stored, part=WITHOUT)
    }


def worth_in(
    trial: StoredTrial, free: Sequence[StoredTrial], scale: Scale, noise: Sequence[float] = (0, 0)
) -> Worth:
    """The mean of the `free` trials less this one, deal by deal. `noise` adds to the figures' variances."""
    own, *others = _figures([trial, *free], scale)
    loss, score_loss = (
        _widened(_mean([each[place] for each in others]).minus(own[place]), noise[place]) for place in (0, 1)
    )
    lifted_after = trial.choices and trial.choices.lifted_after
    endless = (
        estimate(trial.table("games"), share(pl.col("decisions") > lifted_after)).value if lifted_after else 0
    )
    return Worth(loss, score_loss, interval(own[0]), trial.tags.get("knows"), endless)


def never_taken(main: StoredTrial, scale: Scale) -> Worth:
    """A ban on what nobody takes leaves every game as it was."""
    deals = main.games // main.games_per_deal
    steps = 1 if scale.in_wins else scale.score_step, scale.score_step
    loss, score_loss = (
        student_interval(0.0, unseen_variance(step, deals), deals, CONFIDENCE) for step in steps
    )
    return Worth(loss.within(SHARE_DIFFERENCE) if scale.in_wins else loss, score_loss)


def edges(stored: StoredRun, scale: Scale) -> dict[str, tuple[Estimate, Estimate]]:
    """For each choice that was tried: taking it less passing it over, in the scale's unit and in lead."""
    lead = edge(pl.col("lead_change"), step=scale.score_step)
    wanted = [edge(pl.col("win_change")) if scale.in_wins else lead, lead]
    return {
        name: (interval(first), interval(second))
        for trial in tagged(stored, part=TRIES)
        for (name,), [[first, second]] in figures([trial.table("tries")], [wanted], ["choice"]).items()
    }


def _figures(trials: Sequence[StoredTrial], scale: Scale) -> list[list[Figure]]:
    lead = mean("lead", limits=UNLIMITED)
    wanted = [share("win") if scale.in_wins else lead, lead]
    return figures([_restricted_player(trial, scale) for trial in trials], [wanted] * len(trials))[()]


def _restricted_player(trial: StoredTrial, scale: Scale) -> Rows:
    rows = partial(_results, trial.seats, scale.together, "team" in trial.game.features)
    return derived(rows, trial.table("players"))


def _results(seats: int, together: bool, has_teams: bool, players: pl.LazyFrame) -> pl.LazyFrame:
    """A row per game, with the `win` and the `lead` of the first strategy, which moves one seat a game."""
    games, score = players.group_by("deal", "game", maintain_order=True), pl.col("score")
    if together:
        return games.agg(pl.mean("win"), lead=score.mean())
    seated = pl.col("seat") == pl.col("game") % seats
    own = pl.col("team") == pl.col("team").filter(seated).first() if has_teams else seated
    lead = score.filter(own).mean() - score.filter(~own).max().fill_null(0)
    return games.agg(pl.col("win").filter(seated).first(), lead=lead)


def _training_noise(controls: Sequence[StoredTrial], scale: Scale) -> list[float]:
    """The variance that training on adds: what the two controls differ by, beyond the luck of the deals."""
    if len(controls) != 2:
        return [0.0, 0.0]
    gaps = (one.minus(other) for one, other in zip(*_figures(controls, scale), strict=True))
    # One training has half the variance of that gap. A worth rests on one, and on the mean of two.
    return [max(0.0, gap.value**2 - gap.variance) / 2 * 1.5 for gap in gaps]


def _mean(found: Sequence[Figure]) -> Figure:
    gradient = np.mean([one.gradient for one in found], axis=0)
    return replace(found[0], value=sum(one.value for one in found) / len(found), gradient=gradient)


def _widened(loss: Figure, noise: float) -> Estimate:
    variance = loss.variance + unseen_variance(loss.scale, loss.deals) + noise
    return student_interval(loss.value, variance, loss.deals, CONFIDENCE).within(loss.limits)
