"""Each choice with its figures, and the flag that they earn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ....sim.protocol import STAGES
from ...statistics import CONFIDENCE, Estimate, estimate_in, holm
from .worth import Scale, Worth

ESSENTIAL, STRONG, SITUATIONAL, DEAD, UNDECIDED = "essential", "strong", "situational", "dead", "undecided"
FLAGS = (ESSENTIAL, STRONG, SITUATIONAL, DEAD, UNDECIDED)
#: A dead choice is taken at under the first share of its offers, and in each third at under the second.
SELDOM, SELDOM_IN_A_STAGE = 0.10, 0.20
#: With the ban lifted in more of its games than this, a choice has no worth to measure.
MOST_ENDLESS = 0.1


@dataclass(frozen=True)
class Rated:
    """One choice."""

    #: Its row of `offers.offer_table`.
    offers: Mapping[str, Any]
    #: Whether it is the way in which its card is first met.
    is_main: bool
    worth: Worth
    edge: Estimate = Estimate()
    score_edge: Estimate = Estimate()
    flag: str = UNDECIDED
    #: Whether a player is shown to do better without it.
    is_overrated: bool = False

    @property
    def choice(self) -> str:
        return self.offers["choice"]

    @property
    def name(self) -> str:
        """In sentences and plots, a card's main choice goes by the card."""
        return self.offers["card"] if self.is_main else self.choice

    @property
    def taken(self) -> Estimate:
        return estimate_in(self.offers, "taken")


def flagged(choices: Sequence[Rated], scale: Scale) -> list[Rated]:
    """With their flags. Holm's correction covers all that were played without."""
    tested = [one for one in choices if one.worth.knows is not None]
    p_values = holm([one.worth.loss.p_value for one in tested])
    evident = {one.choice for one, p_value in zip(tested, p_values, strict=True) if p_value < 1 - CONFIDENCE}
    return [
        replace(
            one,
            flag=_flag(one, one.choice in evident, scale),
            is_overrated=one.choice in evident and one.worth.loss.value < -scale.margin,
        )
        for one in choices
    ]


def _flag(one: Rated, is_evident: bool, scale: Scale) -> str:
    loss, taken = one.worth.loss, one.taken
    if one.worth.endless > MOST_ENDLESS:
        return ESSENTIAL
    if is_evident and loss.value > scale.margin:
        return ESSENTIAL if loss.value >= scale.vital else SITUATIONAL if taken.value < SELDOM else STRONG
    if not (scale.margin and loss.high < scale.margin):
        return UNDECIDED
    has_its_time = any((one.offers[stage] or 0) >= SELDOM_IN_A_STAGE for stage in STAGES)
    if taken.high < SELDOM and not has_its_time and not one.worth.score_loss.low > 0:
        return DEAD
    is_used = taken.low >= SELDOM or any((one.offers[f"{stage}_low"] or 0) >= SELDOM for stage in STAGES)
    return SITUATIONAL if is_used or one.worth.score_loss.low > 0 else UNDECIDED
