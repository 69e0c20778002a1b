"""An estimate with its interval, and the formulas for intervals."""

import math
from dataclasses import dataclass, replace

from scipy.special import ndtri, stdtr, stdtrit

CONFIDENCE = 0.95

#: The lowest and the highest value that a figure could have.
Limits = tuple[float, float]
UNLIMITED: Limits = (-math.inf, math.inf)
SHARE_DIFFERENCE: Limits = (-1.0, 1.0)


@dataclass(frozen=True)
class Estimate:
    """With no data `value` is NaN, and an end that the data cannot give is infinite."""

    value: float = math.nan
    low: float = -math.inf
    high: float = math.inf
    #: The sample size: the deals that had something to count.
    deals: int = 0
    #: For a difference, the chance of one so large if there were none.
    p_value: float = 1.0

    @property
    def known(self) -> bool:
        return not math.isnan(self.value)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def with_ends(self) -> tuple[float, float, float]:
        """As the phrases in `wording` take it."""
        return self.value, self.low, self.high

    def scaled(self, factor: float, plus: float = 0.0) -> "Estimate":
        """The same for `plus + factor * value`."""
        low, high = sorted(plus + factor * end for end in (self.low, self.high))
        return replace(self, value=plus + factor * self.value, low=low, high=high)

    def within(self, limits: Limits) -> "Estimate":
        """Held to what is possible. An end that the data cannot give stays unknown."""
        lowest, highest = limits
        value, low, high = (min(max(x, lowest), highest) if math.isfinite(x) else x for x in self.with_ends)
        return replace(self, value=value, low=low, high=high)

    def size(self) -> "Estimate":
        """The same for the distance from zero."""
        low, high = max(self.low, -self.high, 0.0), max(self.high, -self.low)
        return replace(self, value=abs(self.value), low=low, high=high)

    def as_share(self) -> "Estimate":
        """Held between 0 and 1."""
        value, low, high = (min(max(end, 0.0), 1.0) for end in self.with_ends)
        return replace(self, value=value, low=low, high=high) if self.known else self

    def columns(self, name: str) -> dict[str, float | None]:
        """The cells `name`, `name_low` and `name_high` of a table, empty where unknown."""
        cells = {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}
        return {key: cell if math.isfinite(cell) else None for key, cell in cells.items()}


def simultaneous(confidence: float, intervals: int) -> float:
    """The level at which to draw each of several intervals so that all hold together (Bonferroni)."""
    return 1 - (1 - confidence) / max(intervals, 1)


def normal_quantile(confidence: float) -> float:
    """How many standard errors an interval reaches to each side: 1.96 at 95%."""
    return float(-ndtri((1 - confidence) / 2))


def share_interval(value: float, variance: float, deals: int, confidence: float) -> Estimate:
    """Wilson's interval, for the number of independent rows that would give this variance."""
    low = high = value
    if variance > 0 and 0 < value < 1:
        low, high = _wilson_ends(value, value * (1 - value) / variance, confidence)
    # However alike the deals were, this part of all deals might be of a kind not seen yet.
    unseen = _wilson_ends(0, deals, confidence)[1]
    return Estimate(value, min(low, value * (1 - unseen)), max(high, value + (1 - value) * unseen), deals)


def _wilson_ends(value: float, size: float, confidence: float) -> tuple[float, float]:
    z = normal_quantile(confidence)
    centre = (size * value + z * z / 2) / (size + z * z)
    reach = z * math.sqrt(size * value * (1 - value) + z * z / 4) / (size + z * z)
    return min(value, max(centre - reach, 0.0)), max(value, min(centre + reach, 1.0))


def student_interval(value: float, variance: float, deals: int, confidence: float) -> Estimate:
    """Student's interval, and the test against zero. One deal gives neither."""
    if deals < 2:
        return Estimate(value, deals=deals)
    error = math.sqrt(variance * deals / (deals - 1))
    reach = float(-stdtrit(deals - 1, (1 - confidence) / 2)) * error
    p_value = float(2 * stdtr(deals - 1, -abs(value) / error))
    return Estimate(value, value - reach, value + reach, deals, p_value)


def unseen_variance(step: float, deals: int) -> float:
    """Room for a kind of deal, `step` away from the rest, that is too rare to have turned up yet.

    It is as wide as Wilson's interval for no successes, so a sample without variety never looks exact.
    """
    z = normal_quantile(CONFIDENCE)
    return (step * z / (deals + z * z)) ** 2
