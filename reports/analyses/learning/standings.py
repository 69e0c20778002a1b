"""How well the first strategy of a trial does, at any kind of table."""

from dataclasses import dataclass, replace

import polars as pl

from ....sim.runs import StoredTrial
from ...content import wording
from ...content.document import Verdict
from ...measures import NamedMeasure, sides_of
from ...sections.skill import stronger_side
from ...statistics import (
    SHARE_MARGIN,
    Estimate,
    Quantity,
    difference,
    edge,
    estimate,
    mean,
    share,
    spread,
    verdict,
)


@dataclass(frozen=True)
class Aim:
    """What the players play for: the win, or the score."""

    by_score: bool
    together: bool
    score_unit: str
    has_winners: bool
    has_scores: bool

    @classmethod
    def of(cls, trial: StoredTrial, by_score: bool) -> "Aim":
        sides = sides_of(trial)
        by_score = (by_score and sides.has_scores) or not sides.has_winners
        return cls(by_score, sides.together, trial.game.score_unit, sides.has_winners, sides.has_scores)

    @property
    def measure(self) -> NamedMeasure:
        if self.by_score:
            return NamedMeasure("score", "", "score", self.score_unit, "mean score")
        return NamedMeasure("win_rate", "", "share", words="win rate")

    def cells(self, trial: StoredTrial) -> dict[str, float | None]:
        """The columns `win_rate`, `even` and `score`, as far as they mean something here."""
        rows, cells = trial.table("players"), dict[str, float | None]()
        if self.together and self.has_winners:
            cells |= estimate(rows, share("win")).columns("win_rate")
        elif self.has_winners:
            wins, even, _ = stronger_side(trial)
            cells |= wins.columns("win_rate") | {"even": even}
        if self.has_scores:
            cells |= estimate(self._own_rows(trial), mean("score")).columns("score")
        return cells

    def value(self, trial: StoredTrial) -> Estimate:
        if self.by_score or self.together:
            return estimate(self._own_rows(trial), self._quantity)
        return stronger_side(trial)[0]

    def lead(self, trial: StoredTrial) -> Estimate:
        """At a table of rivals: how far it is above an even share, or above the table's mean score."""
        if not self.by_score:
            wins, even, lead = stronger_side(trial)
            # Where the even share is exact, the two intervals in one sentence must agree.
            shifted = replace(lead, low=wins.low - even, high=wins.high - even)
            return shifted if sides_of(trial).has_even_share else lead
        rows, score = trial.table("players"), pl.col("score")
        step = estimate(rows, spread("score")).value or 1
        return estimate(rows, edge(score - score.mean().over("deal"), _is_first(trial), step=step))

    def gain(self, before: StoredTrial, after: StoredTrial) -> Estimate:
        """From one trial to another on the same deals."""
        return difference(self._own_rows(before), self._own_rows(after), self._quantity)

    def is_ahead(self, lead: Estimate) -> bool:
        """Scores have no common scale, so any lead in them that is evident counts."""
        return lead.value > 0 and verdict(lead, 0 if self.by_score else SHARE_MARGIN) == "imbalanced"

    def says(self, trial: StoredTrial) -> str:
        """`wins 61.0% (58.1% to 63.8%)`, and the score where that is the aim."""
        if not self.by_score:
            return f"wins {self.measure.says(self.value(trial))}"
        wins = f"wins {wording.percent(self.cells(trial)['win_rate'])} and " if self.has_winners else ""
        return f"{wins}scores {self.measure.says(self.value(trial))} a game"

    def says_lead(self, trial: StoredTrial) -> str:
        """`+11.0 percentage points (+8.1 to +13.8) over an even share of 50.0%`."""
        even = (
            "the table's mean"
            if self.by_score
            else f"an even share of {wording.percent(stronger_side(trial)[1])}"
        )
        return f"{self.measure.says_change(self.lead(trial))} over {even}"

    def at_a_glance(self, subject: str, lead: Estimate, answers: tuple[str, str, str], of: str) -> Verdict:
        """`answers` are for a clear lead, for none, and for being clearly behind."""
        if self.is_ahead(lead) or lead.high < 0:
            return self.measure.change_verdict(subject, answers[0 if lead.value > 0 else 2], lead, of=of)
        return self.measure.change_verdict(subject, answers[1], lead, "undecided", of)

    @property
    def _quantity(self) -> Quantity:
        return mean("score") if self.by_score else share("win")

    def _own_rows(self, trial: StoredTrial) -> pl.LazyFrame:
        return trial.table("players") if self.together else trial.table("players").filter(_is_first(trial))


def _is_first(trial: StoredTrial) -> pl.Expr:
    return pl.col("strategy") == trial.strategies[0]
