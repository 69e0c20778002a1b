"""The search behind `tune`: Optuna explores, then single steps close in on the smallest change."""

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .variants import Varied

#: A candidate, as a place in each varied setting's values.
Point = tuple[int, ...]

EXPLORING, CLOSING_IN = 28, 12
# Optuna may suggest a candidate again, or one that is no valid game; neither is played.
_MOST_SUGGESTIONS = 400
# Optuna's defaults differ between its releases, and the same command must try the same candidates.
_TPE: dict[str, Any] = {
    "n_startup_trials": 10,
    "n_ei_candidates": 24,
    "multivariate": True,
    "group": False,
    "constant_liar": True,
}


@dataclass(frozen=True)
class Outcome:
    """How one candidate did."""

    #: The distance from the targets, in tolerances.
    miss: float
    seems_met: bool


def change_size(varied: Sequence[Varied], values: Sequence[Any]) -> float:
    """How far these values are from the current ones. A whole range counts 1, as does any other choice."""
    total = 0.0
    for setting, value in zip(varied, values, strict=True):
        if setting.is_numeric:
            reach = max(setting.values[-1], setting.current) - min(setting.values[0], setting.current)
            total += abs(value - setting.current) / (reach or 1)
        else:
            total += value != setting.current
    return total


class Tuner:
    """Looks for the smallest change that meets the targets or, failing that, for the nearest miss."""

    def __init__(self, varied: Sequence[Varied], play: Callable[[dict[str, Any]], Outcome | None]) -> None:
        """Numbers must be in order. `play` tries a candidate, and gives None if that is no valid game."""
        self._varied = varied
        self._play = play
        self._outcomes: dict[Point, Outcome | None] = {}
        self.size = math.prod(len(setting.values) for setting in varied)

    @property
    def exhausted(self) -> bool:
        """Whether every candidate was tried."""
        return len(self._outcomes) == self.size

    def best(self, seed: int) -> dict[str, Any] | None:
        """Search, and return the chosen values. None if no candidate was a valid game."""
        self._explore(seed)
        while self._played < EXPLORING + CLOSING_IN and (point := next(self._next_to_best(), None)):
            self._try(point)
        return self._changes(self._best) if self._played else None

    @property
    def _played(self) -> int:
        return sum(outcome is not None for outcome in self._outcomes.values())

    @property
    def _best(self) -> Point:
        return min(self._outcomes, key=lambda point: (self._cost(point), self._distance(point), point))

    def _explore(self, seed: int) -> None:
        import optuna

        samplers, seed = optuna.samplers, seed % 2**32
        places = {setting.key: range(len(setting.values)) for setting in self._varied}
        few = self.size <= EXPLORING
        with _quiet(optuna):
            grid = {key: list(values) for key, values in places.items()}
            study = optuna.create_study(
                sampler=samplers.GridSampler(grid, seed) if few else samplers.TPESampler(seed=seed, **_TPE)
            )
            if not few:
                for first in (
                    self._nearest_to_current(),
                    *zip(*((0, len(one) - 1) for one in places.values()), strict=True),
                ):
                    study.enqueue_trial(dict(zip(places, first, strict=True)))

            def objective(trial: Any) -> float:
                point = tuple(
                    trial.suggest_int(one.key, 0, len(one.values) - 1)
                    if one.is_numeric
                    else trial.suggest_categorical(one.key, list(places[one.key]))
                    for one in self._varied
                )
                self._try(point)
                if self._played >= EXPLORING:
                    study.stop()
                return self._cost(point)

            study.optimize(objective, n_trials=_MOST_SUGGESTIONS)

    def _next_to_best(self) -> Iterator[Point]:
        """Untried candidates that differ from the best in one setting: halfway to the next one tried."""
        if not self._played:
            return
        best = self._best
        for axis, (setting, home) in enumerate(zip(self._varied, self._nearest_to_current(), strict=True)):
            line = [point[axis] for point in self._outcomes if _moved(point, axis, best[axis]) == best]
            below = max((place for place in line if place < best[axis]), default=-1)
            above = min((place for place in line if place > best[axis]), default=len(setting.values))
            halfway = sorted(
                [(below + best[axis]) // 2, (best[axis] + above + 1) // 2], key=lambda p: abs(p - home)
            )
            for place in (home, *halfway):
                if 0 <= place < len(setting.values) and _moved(best, axis, place) not in self._outcomes:
                    yield _moved(best, axis, place)

    def _nearest_to_current(self) -> Point:
        sizes = ([change_size([one], [value]) for value in one.values] for one in self._varied)
        return tuple(each.index(min(each)) for each in sizes)

    def _try(self, point: Point) -> None:
        if point not in self._outcomes:
            self._outcomes[point] = self._play(self._changes(point))

    def _cost(self, point: Point) -> float:
        """Any candidate that meets the targets costs less than any that misses them."""
        outcome = self._outcomes[point]
        if outcome is None:
            return math.inf
        size = self._distance(point) / len(self._varied)
        return size if outcome.seems_met else 1 + min(outcome.miss, 1e9) + size / 10

    def _distance(self, point: Point) -> float:
        return change_size(self._varied, list(self._changes(point).values()))

    def _changes(self, point: Point) -> dict[str, Any]:
        return {one.key: one.values[place] for one, place in zip(self._varied, point, strict=True)}


def _moved(point: Point, axis: int, place: int) -> Point:
    return (*point[:axis], place, *point[axis + 1 :])


@contextmanager
def _quiet(optuna: Any) -> Iterator[None]:
    """Optuna logs every trial, and the traceback of an error that is about to reach the user anyway."""
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            # Optuna 4 calls two of the options in `_TPE` experimental.
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            yield
    finally:
        optuna.logging.set_verbosity(verbosity)
