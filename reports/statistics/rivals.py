"""Which figures the highest cannot be told from, deal by deal."""

from collections.abc import Mapping
from dataclasses import replace
from math import comb
from typing import TypeVar

from .estimates import interval
from .intervals import CONFIDENCE, simultaneous
from .totals import Figure

Key = TypeVar("Key")


def paired_rivals(
    members: Mapping[Key, Figure], best: Key, by_size: bool = False, among: int = 0
) -> list[Key]:
    """Those that `best` is not shown to exceed, nearest first. The figures come from one pass.

    As `best` was picked from the data, the correction is for all pairs, `among` so many if the members
    are only some of them. `by_size` goes by distance from zero.
    """
    present = {key: member for key, member in members.items() if member.deals}
    level = simultaneous(CONFIDENCE, comb(among or len(present), 2))
    top = negated(members[best]) if by_size and members[best].value < 0 else members[best]
    sides = {key: [one, negated(one)] if by_size else [one] for key, one in present.items() if key != best}
    near = [key for key in sides if any(interval(top.minus(side), level).low <= 0 for side in sides[key])]
    return sorted(near, key=lambda key: -max(side.value for side in sides[key]))


def negated(figure: Figure) -> Figure:
    """For finding the rivals of a lowest."""
    limits = -figure.limits[1], -figure.limits[0]
    return replace(figure, value=-figure.value, gradient=-figure.gradient, limits=limits)
