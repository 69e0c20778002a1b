"""Least squares over the parameters, each held loosely to its start, with as few extras as will do."""

import math
from collections.abc import Callable, Collection

import numpy as np
from scipy.optimize import least_squares

from .parameters import FURTHEST, Space
from .targets import Floats

#: An extra must take this much from the sum of squares. One in twenty files has such a rule by chance.
_WORTHWHILE = 9.0
_NUDGE = 1e-4
_MOST_STEPS, _MOST_ROUNDS = 80, 6
_NO_EFFECT = 1e-6
_NEAR = 0.01


class Search:
    """The best point so far. Only its `free` and `corrected` places have moved.

    The first of a point's `misses` is a constraint: it steers the search, and is no evidence for an interval.
    """

    def __init__(self, space: Space, misses: Callable[[Floats], Floats]) -> None:
        self._space, self._misses = space, misses
        self.point = np.zeros(len(space.keys))
        self.point[0] = math.log(space.slowness)
        self._limits = np.add.outer([-FURTHEST, FURTHEST], self.point)
        effects = abs(self._slopes(self.point, list(range(len(space.keys))))[: -len(self.point)]).max(axis=0)
        bearing = {
            place: each for place, each in enumerate(space.parameters, 1) if effects[place] > _NO_EFFECT
        }
        self.free = [0, *(place for place, each in bearing.items() if not each.rule)]
        self._extras = [place for place, each in bearing.items() if each.rule]
        self.corrected: list[int] = []
        self.settled = False

    def choose_extras(self) -> None:
        """Free just the worthwhile extras. All start free, or one odd rule would bend the mechanisms far."""
        self.free = sorted(self.free + self._extras)
        tried: dict[tuple[int, ...], tuple[float, Floats]] = {}
        while tuple(self.free) not in tried and len(tried) < _MOST_ROUNDS:
            self.descend()
            tried[tuple(self.free)] = _cost(self._squares(self.point), self.free), self.point.copy()
            self.free = self._best_choice()
        best = min(tried, key=lambda free: tried[free][0])
        self.free, self.point = list(best), tried[best][1]

    def descend(self) -> None:
        self.point[np.isin(range(len(self.point)), self.free, invert=True)] = 0
        self.settled = self._move(self.free)

    def correct(self, keys: list[str]) -> bool:
        """Let the first of these that is not yet moving correct a miss. Returns whether there was one.

        The miss may be chance, so the other mechanisms stay: following it would bias them.
        """
        moving = sorted({*self.corrected, *set(self.free) & set(self._extras)})
        places = map(self._space.keys.index, keys)
        place = next(
            (each for each in places if each in self.free + self._extras and each not in moving), None
        )
        if place is not None:
            self.corrected.append(place)
            self._move([*moving, place])
        return place is not None

    def _move(self, places: list[int]) -> bool:
        """Go to the best point that differs only in these places. Returns whether it was reached."""

        def whole(moves: Floats) -> Floats:
            point = self.point.copy()
            point[places] = moves
            return point

        found = least_squares(
            lambda moves: self._squares(whole(moves)),
            self.point[places],
            lambda moves: self._slopes(whole(moves), places),
            self._limits[:, places],
            ftol=1e-5,
            max_nfev=_MOST_STEPS,
        )
        self.point = whole(found.x)
        # Where it ran out of steps, it may still be too close to the best point to matter.
        left = found.jac @ np.linalg.lstsq(found.jac, found.fun)[0]
        return bool(found.success or left @ left < 1)

    def covariance(self) -> Floats:
        """Of the free places."""
        slopes = self._slopes(self.point, self.free)[1:]
        return np.linalg.pinv(slopes.T @ slopes).astype(float)

    def on_limits(self) -> list[str]:
        ends = abs(self._limits - self.point).min(axis=0) < _NEAR
        values = self._space.values(self.point.tolist())
        held = {
            each.key
            for each in self._space.parameters
            if any(math.isclose(values[each.key], end, rel_tol=_NEAR) for end in (each.lowest, each.highest))
            and values[each.key] != self._space.starts[each.key]
        }
        return [key for key, at_end in zip(self._space.keys, ends, strict=True) if at_end or key in held]

    def _best_choice(self) -> list[int]:
        """One extra in or out at a time, judged as if the model were linear about this point."""
        places = sorted({*self.free, *self._extras})
        slopes = self._slopes(self.point, places)
        at_start = self._squares(self.point) - slopes @ self.point[places]

        def cost(chosen: set[int]) -> float:
            columns = slopes[:, np.isin(places, list(chosen))]
            return _cost(at_start - columns @ np.linalg.lstsq(columns, at_start)[0], chosen)

        def improved(chosen: set[int]) -> set[int]:
            best = min([chosen, *(chosen ^ {extra} for extra in self._extras)], key=cost)
            return chosen if best == chosen else improved(best)

        return sorted(min(improved(set(self.free)), improved(set(self.free) - set(self._extras)), key=cost))

    def _squares(self, point: Floats) -> Floats:
        """What is squared and summed: the misses, then the moves. The pace moves for nothing."""
        return np.concatenate([self._misses(point), [0], point[1:]])

    def _slopes(self, point: Floats, places: list[int]) -> Floats:
        here = self._squares(point)
        nudges = _NUDGE * np.eye(len(point))[places]
        return np.array([self._squares(point + nudge) - here for nudge in nudges]).T / _NUDGE


def _cost(squares: Floats, free: Collection[int]) -> float:
    return float(squares @ squares) + _WORTHWHILE * len(free)
