"""What a learner plays for."""

from typing import Any, NamedTuple

from .recipe import RECIPE

_FARTHEST = 3.0


class Reward(NamedTuple):
    """The win, with some of the score's lead, which gets the learning started."""

    per_win: float
    per_deviation: float
    mean_lead: float
    deviation: float
    #: Leads count up to so many deviations from the mean.
    farthest: float

    def of(self, wins: Any, leads: Any) -> Any:
        """For arrays of shares of the win, and of leads."""
        deviations = ((leads - self.mean_lead) / self.deviation).clip(-self.farthest, self.farthest)
        return self.per_win * (2 * wins - 1) + self.per_deviation * deviations


def reward_for(wins: Any, leads: Any, progress: float, by_score: bool, together: bool) -> Reward:
    """In proportion to these results. With `by_score`, as in poker, the score is all that counts."""
    scale = float(leads.mean()), float(leads.std()) or 1.0
    if by_score:
        return Reward(0.0, 1.0, *scale, 1e9)
    # Without rivals the score is nearer to the aim, or is the aim, so it fades less.
    return Reward(1.0, RECIPE.lead_reward.at(progress / 3 if together else progress), *scale, _FARTHEST)
