"""Searches for the likeliest parameters, together with each player's own speed."""

import numpy as np
from scipy.optimize import minimize

from ....sim.ratto_zakko.rules import Rules
from ...statistics import CONFIDENCE, Estimate
from ...statistics.intervals import normal_quantile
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


class Search:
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
        """Move to the best point, with every parameter but the `free` ones back at its start."""
        _, slopes, own = self._slopes(free)
        # The search is quickest when a step of 1 matters about as much in every direction.
        curvatures = (slopes**2).sum(axis=1) + 1, self._likelihood.by_player(own**2) + self._speed_pull
        steps = np.concatenate(curvatures) ** -0.5
        pulls = np.repeat([pull, self._speed_pull], [len(free), len(self.speeds)])

        def move_to(place: Floats) -> Floats:
            point = place * steps
            self._shifts, self.speeds = np.zeros(len(PARAMETERS)), point[len(free) :]
            self._shifts[free] = point[: len(free)]
            return point

        def cost(place: Floats) -> tuple[float, Floats]:
            point = move_to(place)
            logs, slopes, own = self._slopes(free)
            rises = np.concatenate([slopes.sum(axis=1), self._likelihood.by_player(own)])
            return pulls @ point**2 / 2 - logs.sum(), (pulls * point - rises) * steps

        room = ((_LIMITS - self._start) / _TOLERANCES).T[free]
        bounds = np.vstack([room, np.tile([-5, 5], (len(self.speeds), 1))]) / steps[:, None]
        first = np.concatenate([self._shifts[free], self.speeds]) / steps
        options = {"gtol": 0.3 if pull else 0.03, "ftol": 1e-8, "maxfun": 150, "maxcor": 30}
        move_to(minimize(cost, first, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x)

    def information(self) -> Floats:
        """What the observations tell about the parameters, less what the players' speeds could explain."""
        _, slopes, own = self._slopes(EVERY_PARAMETER)
        shared = np.array([self._likelihood.by_player(slope * own) for slope in slopes])
        return slopes @ slopes.T - shared / (self._likelihood.by_player(own**2) + self._speed_pull) @ shared.T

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

    def _slopes(self, free: list[int]) -> tuple[Floats, Floats, Floats]:
        """Each observation's log density, and its slopes along the free parameters and its player's speed."""
        logs = self._logs(self._shifts, self.speeds)
        nudged = [self._logs(self._shifts + nudge, self.speeds) for nudge in _NUDGE * np.eye(len(KEYS))[free]]
        own = self._logs(self._shifts, self.speeds + _NUDGE)
        return logs, (np.array(nudged) - logs) / _NUDGE, (own - logs) / _NUDGE


def covariance(information: Floats, free: list[int]) -> Floats:
    # The small ridge makes a parameter without information very uncertain, instead of an error.
    return np.linalg.inv(information[np.ix_(free, free)] + 1e-6 * np.eye(len(free)))
