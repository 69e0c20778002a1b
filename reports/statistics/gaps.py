"""The largest of several figures, such as the widest gap between seats, by simultaneous intervals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from .estimates import interval
from .intervals import CONFIDENCE, Estimate, simultaneous
from .totals import Figure


def pairwise(members: Sequence[Figure]) -> list[Figure]:
    """The difference within each pair of members."""
    return [first.minus(second) for first, second in combinations(members, 2)]


def largest(members: Sequence[Figure], confidence: float = CONFIDENCE) -> Estimate:
    """The largest distance from zero among the members that have data.

    Chance alone makes some member look large, so the interval comes from ones that hold for all at once.
    """
    present = [member for member in members if member.deals]
    if not present:
        return Estimate()
    each = [interval(member, simultaneous(confidence, len(present))) for member in present]
    return Estimate(
        value=max(abs(found.value) for found in each),
        low=max(max(found.low, -found.high, 0.0) for found in each),
        high=max(max(found.high, -found.low) for found in each),
        deals=max(found.deals for found in each),
        p_value=min(1.0, len(each) * min(found.p_value for found in each)),
    )


def change_in_largest(
    before: Sequence[Figure], after: Sequence[Figure], confidence: float = CONFIDENCE
) -> Estimate:
    """`largest(after)` less `largest(before)`, for members from one paired pass."""
    old, new = largest(before), largest(after)
    if not (old.known and new.known):
        return Estimate()
    low, high = _change_bounds(before, after, confidence)

    # The p-value is the level at which the interval first leaves out zero, found by halving its logarithm.
    excluding, including = 0.0, -12.0
    for _ in range(12):
        middle = (excluding + including) / 2
        ends = _change_bounds(before, after, 1 - 10**middle)
        excluding, including = (middle, including) if ends[0] > 0 or ends[1] < 0 else (excluding, middle)
    value = new.value - old.value
    value = value if abs(value) > 1e-12 * old.value else 0.0
    return Estimate(value, min(low, value), max(high, value), min(old.deals, new.deals), 10**excluding)


def _change_bounds(
    before: Sequence[Figure], after: Sequence[Figure], confidence: float
) -> tuple[float, float]:
    old, new = largest(before, confidence), largest(after, confidence)
    low, high = new.low - old.high, new.high - old.low
    if [bool(member.deals) for member in before] != [bool(member.deals) for member in after]:
        return low, high
    # The change is at least that of the member that was largest, and at most that of the one that now is.
    pairs = [pair for pair in zip(before, after, strict=True) if pair[0].deals]
    level = simultaneous(confidence, len(pairs))
    lows, highs = [], []
    for first, second in pairs:
        sides = [interval(figure, level) for figure in (first, second, second.minus(first))]
        for was, now, change in (sides, map(_negated, sides)):
            if was.high >= old.low:
                lows.append(change.low)
            if now.high >= new.low:
                highs.append(change.high)
    return max(low, min(lows)), min(high, max(highs))


def _negated(found: Estimate) -> Estimate:
    return replace(found, value=-found.value, low=-found.high, high=-found.low)
