"""The largest of several figures, such as the widest gap between seats, by simultaneous intervals."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from .estimates import interval
from .intervals import CONFIDENCE, Estimate, simultaneous, unseen_variance
from .totals import ROUNDING, Figure

Key = TypeVar("Key")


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
        low=max(found.size().low for found in each),
        high=max(found.size().high for found in each),
        deals=max(found.deals for found in each),
        p_value=min(1.0, len(each) * min(found.p_value for found in each)),
    )


def change_in_largest(
    before: Sequence[Figure], after: Sequence[Figure], confidence: float = CONFIDENCE
) -> Estimate:
    """`largest(after)` less `largest(before)`, for members from a paired pass.

    The change is some new member less some old one, each with either sign, so its interval comes from ones
    that hold for all such contrasts at once.
    """
    olds, news = ([member for member in side if member.deals] for side in (before, after))
    if not (olds and news):
        return Estimate()
    was, now = (np.array([member.value for member in side]) for side in (olds, news))
    value = float(abs(now).max() - abs(was).max())
    value = value if abs(value) > ROUNDING * abs(was).max() else 0.0
    deals = min(member.deals for member in (*olds, *news))
    if deals < 2:
        return Estimate(value, deals=deals)
    # A row for each old member and its negative, and a column for each new one and its negative.
    contrasts = np.concatenate([now, -now]) - np.concatenate([was, -was])[:, None]
    unseen = unseen_variance(max(member.scale for member in (*olds, *news)), deals)
    errors = np.sqrt((_contrast_variances(olds, news) + unseen) * deals / (deals - 1))
    distinct = contrasts.size // 2
    reach = -stdtrit(deals - 1, (1 - simultaneous(confidence, distinct)) / 2) * errors
    low, high = (contrasts - reach).max(axis=1).min(), (contrasts + reach).min(axis=0).max()
    evidence = max((contrasts / errors).max(axis=1).min(), -(contrasts / errors).min(axis=0).max(), 0)
    p_value = min(1.0, distinct * 2 * float(stdtr(deals - 1, -evidence)))
    return Estimate(value, float(low), float(high), deals, p_value).within((-_reach(olds), _reach(news)))


def rivals_of_best(found: Mapping[Key, Estimate], best: Key) -> list[Key]:
    """Those that the highest, or the lowest, cannot be told from, as their intervals meet. Nearest first.

    That is stricter than a test of each pair, which leaves room for `best` having been picked from many.
    To go by distance from zero, give each estimate's `size()`.
    """
    top = found[best]
    near = [
        key
        for key, other in found.items()
        if key != best and other.known and other.high >= top.low and other.low <= top.high
    ]
    return sorted(near, key=lambda key: abs(found[key].value - top.value))


def _reach(members: Sequence[Figure]) -> float:
    """How far from zero any of them could be."""
    return max(abs(limit) for member in members for limit in member.limits)


def _contrast_variances(olds: list[Figure], news: list[Figure]) -> NDArray[np.float64]:
    was, now = (np.array([member.variance for member in side]) for side in (olds, news))
    covariances = np.array(
        [
            [
                old.gradient @ old.products @ new.gradient if old.products is new.products else np.nan
                for new in news
            ]
            for old in olds
        ]
    )
    signed = np.block([[covariances, -covariances], [-covariances, covariances]])
    was, now = np.tile(was, 2)[:, None], np.tile(now, 2)
    # How members of different passes vary together is not known, so the worst is assumed.
    signed = np.where(np.isnan(signed), -np.sqrt(was * now), signed)
    return (was + now - 2 * signed).clip(min=0)
