"""Searches for the likeliest parameters, together with each player's own speed.

It takes Newton steps, with the curvature estimated from the products of the observations' slopes (BHHH).
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import lsq_linear

from .....sim.ratto_zakko.rules import Rules
from ....statistics import CONFIDENCE, Estimate
from ....statistics.intervals import normal_quantile
from .likelihood import Floats, Likelihood
from .parameters import KEYS, PARAMETERS, value_of, with_values

EVERY_PARAMETER = list(range(len(PARAMETERS)))

_TOLERANCES = np.array([parameter.tolerance for parameter in PARAMETERS])
_LIMITS = np.array([(parameter.lowest, parameter.highest) for parameter in PARAMETERS]).T
#: How each setting changes with each parameter's shift.
_EFFECTS = (
    np.array([[key in (each.key, *each.followers) for each in PARAMETERS] for key in KEYS]) * _TOLERANCES
)
_NUDGE = 1e-4
_LEAST_SPREAD = 0.03
_MOST_STEPS, _LONGEST_STEP, _STEP_PARTS = 60, 3.0, (1.0, 0.5, 0.2, 0.05)
#: In log likelihood, where 0.5 is a standard error.
_NEGLIGIBLE_GAIN = 0.005
#: Makes a parameter without information very uncertain, instead of an error.
_RIDGE = 1e-6


class _Surface(NamedTuple):
    """The log likelihood near a point, if the players' speeds adjust to each change in the parameters."""

    rise: Floats
    information: Floats
    #: To the best speeds for these parameters, and how far back each parameter's shift moves those.
    speed_step: Floats
    speed_response: Floats


class Maximiser:
    """The best point so far: each parameter's shift from `rules`, in tolerances, and the players' speeds."""

    def __init__(self, rules: Rules, likelihood: Likelihood, speeds: Floats) -> None:
        self._rules, self._likelihood = rules, likelihood
        self._start = np.array([value_of(rules, key) for key in KEYS])
        # Players are drawn from people in general, which pulls their speeds towards 0.
        self._speed_pull = 1 / max(rules.people.spread, _LEAST_SPREAD) ** 2
        self.speeds = speeds
        # Far from the right overall speed the likelihood is flat, so that is found first.
        guesses = np.outer(np.arange(-4.0, 12.0), np.eye(len(PARAMETERS))[0])
        self._shifts = max(guesses, key=lambda shifts: self._logs(shifts, speeds).sum())

    def settings(self) -> dict[str, float]:
        return dict(zip(KEYS, np.clip(self._start + _EFFECTS @ self._shifts, *_LIMITS).tolist(), strict=True))

    def maximise(self, free: list[int], pull: float) -> None:
        """Climb to the best point, with every parameter but the `free` ones back at its start."""

        def height(shifts: Floats, speeds: Floats) -> float:
            pulled = pull * shifts @ shifts + self._speed_pull * speeds @ speeds
            return float(self._logs(shifts, speeds).sum() - pulled / 2)

        self._shifts = self._shifts * np.isin(EVERY_PARAMETER, free)
        reached = height(self._shifts, self.speeds)
        for _ in range(_MOST_STEPS):
            step, speed_step = self._newton_step(free, pull)
            points = [(self._shifts + part * step, self.speeds + part * speed_step) for part in _STEP_PARTS]
            heights = [height(*point) for point in points]
            best = int(np.argmax(heights))
            gain, reached = heights[best] - reached, heights[best]
            if gain > 0:
                self._shifts, self.speeds = points[best]
            if gain < _NEGLIGIBLE_GAIN:
                break

    def information(self) -> Floats:
        """What the observations tell about the parameters, less what the players' speeds could explain."""
        return self._surface(EVERY_PARAMETER).information

    def _newton_step(self, free: list[int], pull: float) -> tuple[Floats, Floats]:
        """The step to the top of the surface, within the limits, for the shifts and for the speeds."""
        surface = self._surface(free)
        root = np.linalg.cholesky(surface.information + (pull + _RIDGE) * np.eye(len(free)))
        rise = surface.rise - pull * self._shifts[free]
        room = ((_LIMITS - self._start) / _TOLERANCES - self._shifts)[:, free]
        bounds = np.clip(room[0], -_LONGEST_STEP, -1e-12), np.clip(room[1], 1e-12, _LONGEST_STEP)
        step = np.zeros(len(PARAMETERS))
        step[free] = lsq_linear(root.T, np.linalg.solve(root, rise), bounds, method="bvls").x
        return step, surface.speed_step - step[free] @ surface.speed_response

    def _surface(self, free: list[int]) -> _Surface:
        logs, by_player = self._logs(self._shifts, self.speeds), self._likelihood.by_player
        nudged = [self._logs(self._shifts + nudge, self.speeds) for nudge in _NUDGE * np.eye(len(KEYS))[free]]
        slopes = (np.array(nudged) - logs) / _NUDGE
        own = (self._logs(self._shifts, self.speeds + _NUDGE) - logs) / _NUDGE
        shared = np.array([by_player(slope * own) for slope in slopes])
        curvature = by_player(own**2) + self._speed_pull
        speed_step = (by_player(own) - self._speed_pull * self.speeds) / curvature
        return _Surface(
            rise=slopes.sum(axis=1) - shared @ speed_step,
            information=slopes @ slopes.T - shared / curvature @ shared.T,
            speed_step=speed_step,
            speed_response=shared / curvature,
        )

    def estimates(self, free: list[int]) -> dict[str, Estimate]:
        effects = _EFFECTS[:, free]
        errors = np.sqrt(np.diag(effects @ covariance(self.information(), free) @ effects.T))
        values, estimates = self.settings(), {}
        for place in free:
            key, reach = KEYS[place], normal_quantile(CONFIDENCE) * errors[place]
            low, high = np.clip([values[key] - reach, values[key] + reach], *_LIMITS[:, place]).tolist()
            estimates[key] = Estimate(values[key], low, high)
        return estimates

    def _logs(self, shifts: Floats, speeds: Floats) -> Floats:
        # Unclipped, so that a nudge past a limit still shows the slope.
        values = dict(zip(KEYS, self._start + _EFFECTS @ shifts, strict=True))
        return self._likelihood.logs(with_values(self._rules, values), speeds)


def covariance(information: Floats, free: list[int]) -> Floats:
    return np.linalg.inv(information[np.ix_(free, free)] + _RIDGE * np.eye(len(free)))
