"""Fits the reaction model, plays the fitted rules, and judges them by what they really give."""

import math
from dataclasses import dataclass

import numpy as np

from .....sim.ratto_zakko.game import GAME
from .....sim.ratto_zakko.rules import Rules
from .....sim.rules import changed_rules
from ....statistics import CONFIDENCE, Estimate, simultaneous
from ....statistics.intervals import normal_quantile
from .expectation import Expectation
from .groups import Groups
from .parameters import PRESSES, Space, extra_key, is_setting, with_values
from .search import Search
from .targets import Figures, Floats, Targets
from .tolerances import ERRORS_TOLERANCE, SCATTER_TOLERANCE, TIME_TOLERANCE

#: From so many observations a rule is brought within the tolerances, even if its miss could be chance.
_WELL_OBSERVED = 100
#: Inside the tolerances, to leave room for the games' own chance and for real times that pass for strays.
_TIME_AIM, _ERRORS_AIM = 0.5 * TIME_TOLERANCE, 0.75 * ERRORS_TOLERANCE
#: A parameter is pinned down if its doubt is below this part of what it was before the observations.
_PINNED = 0.7
_DIGITS = 4
_NUDGE = 1e-4


@dataclass(frozen=True)
class Fit:
    rules: Rules
    #: The people's mean time, as a multiple of what the rules gave before.
    slowness: float
    #: Every number that the fit may move, and the intervals of those that the observations bear on.
    values: dict[str, float]
    estimates: dict[str, Estimate]
    pinned: list[str]
    #: Those that only bring a rule within the tolerances.
    corrected: list[str]
    on_limits: list[str]
    settled: bool
    #: By cell: `predicted_time`, `predicted_errors`, both before the fit, and whether each is missed.
    cells: dict[str, list]
    #: How many times as widely as the people's the model's times scatter, if that is a miss.
    scatter_miss: float | None


def fit_model(rules: Rules, groups: Groups, seed: int) -> Fit:
    targets, expectation = Targets(groups), Expectation(rules, groups, seed)
    before = expectation.played(rules, PRESSES)
    slowness = float(targets.rights @ targets.observed.times / (targets.rights @ before[0]))
    space = Space(rules, groups.timings, slowness)
    model = _Model(rules, space, expectation, targets)
    search = Search(space, model.misses)
    search.choose_extras()
    model.align(search.point)
    search.descend()
    model.align(search.point)
    while search.correct(_wanting(groups, targets, model.at(search.point))):
        pass
    fitted, values, figures = model.played(search.point)
    estimates, pinned = _estimates(space, search)
    time_missed, errors_missed, scatter_miss = _missed(targets, figures)
    cells = {
        "predicted_time": figures.times,
        "time_before_fit": before[0],
        "predicted_errors": figures.errors,
        "errors_before_fit": before[1],
        "time_missed": time_missed,
        "errors_missed": errors_missed,
    }
    columns = {name: each.tolist() for name, each in cells.items()}
    corrected = [space.keys[place] for place in search.corrected]
    return Fit(
        fitted,
        slowness,
        values,
        estimates,
        pinned,
        corrected,
        search.on_limits(),
        search.settled,
        columns,
        scatter_miss,
    )


class _Model:
    """The figures at a point: worked out, and corrected by what games near it have shown."""

    def __init__(self, rules: Rules, space: Space, expectation: Expectation, targets: Targets) -> None:
        self._rules, self._space, self._expectation, self._targets = rules, space, expectation, targets
        self._time_gaps, self._error_factors = np.zeros(len(targets.counts)), np.ones(len(targets.counts))

    def at(self, point: Floats) -> Figures:
        times, errors, shape = self._worked_out(point)
        return Figures(times + self._time_gaps, errors * self._error_factors, shape)

    def misses(self, point: Floats) -> Floats:
        figures = self.at(point)
        return np.append(self._targets.level_miss(figures), self._targets.misses(figures))

    def align(self, point: Floats) -> None:
        worked_out, played = self._worked_out(point), self.played(point)[2]
        self._time_gaps = played.times - worked_out.times
        # Games show too few errors to correct a rate that is near 0.
        self._error_factors = (played.errors + 0.005) / (worked_out.errors + 0.005)

    def played(self, point: Floats) -> tuple[Rules, dict[str, float], Figures]:
        """The rules as they would be written, all of the values, and what those give."""
        values = {key: round(value, _DIGITS) for key, value in self._space.values(point.tolist()).items()}
        rules = changed_rules(GAME, self._rules, {key: values[key] for key in filter(is_setting, values)})
        return rules, values, Figures(*self._expectation.played(rules, values), self._worked_out(point).shape)

    def _worked_out(self, point: Floats) -> Figures:
        values = self._space.values(point.tolist())
        return self._expectation.worked_out(with_values(self._rules, values), values, self._targets)


def _wanting(groups: Groups, targets: Targets, figures: Figures) -> list[str]:
    """What could bring each well-observed rule safely within the tolerances, in the order to try."""
    seen, many = targets.observed, targets.counts >= _WELL_OBSERVED
    well_timed = targets.timed & (many | (targets.time_errors < _TIME_AIM))
    gaps = {
        "extra_time": abs(figures.times - seen.times) * well_timed / _TIME_AIM,
        "extra_risk": abs(figures.errors - seen.errors) * many / _ERRORS_AIM,
    }
    wanting = [
        (gap, extra_key(section, rule))
        for section, sizes in gaps.items()
        for rule, gap in zip(groups.cells["rule"], sizes, strict=True)
        if gap > 1
    ]
    keys = [key for _, key in sorted(wanting, reverse=True)]
    if (gaps["extra_risk"] > 1).any():
        # No extra removes the errors of a player who has lost the fly. If those must go, others make them up.
        keys += ["people.missed_move", *(extra_key("extra_risk", rule) for rule in groups.cells["rule"])]
    return keys


def _missed(targets: Targets, figures: Figures) -> tuple[np.ndarray, np.ndarray, float | None]:
    """A miss is beyond both its tolerance and chance, with all of the figures tested together."""
    seen = targets.observed
    chance = normal_quantile(simultaneous(CONFIDENCE, 2 * len(seen.times) + 1))
    scatter = figures.shape.scatter - seen.shape.scatter
    scatter_missed = abs(scatter) > max(math.log(SCATTER_TOLERANCE), chance * targets.shape_errors.scatter)
    return (
        (abs(figures.times - seen.times) > TIME_TOLERANCE) & (targets.time_misses(figures) > chance),
        (abs(figures.errors - seen.errors) > ERRORS_TOLERANCE)
        & (abs(targets.error_misses(figures)) > chance),
        math.exp(scatter) if scatter_missed else None,
    )


def _estimates(space: Space, search: Search) -> tuple[dict[str, Estimate], list[str]]:
    """Each free number's interval, which allows for the doubt in the others, and which are pinned down."""

    def values(point: Floats) -> Floats:
        return np.array(list(space.values(point.tolist()).values()))

    here = values(search.point)
    slopes = np.array(
        [values(search.point + each) - here for each in _NUDGE * np.eye(len(here))[search.free]]
    )
    errors = np.sqrt(np.einsum("ik,ij,jk->k", slopes, search.covariance(), slopes)) / _NUDGE
    estimates, pinned = {}, []
    for place in sorted(set(search.free[1:]) - set(search.corrected)):
        parameter, value, error = space.parameters[place - 1], float(here[place]), float(errors[place])
        reach = normal_quantile(CONFIDENCE) * error
        if parameter.kind == "size":
            factor = math.exp(min(reach / value, 10))
            low, high, error = value / factor, value * factor, error / value
        else:
            low, high = value - reach, value + reach
        estimates[parameter.key] = Estimate(value, max(low, parameter.lowest), min(high, parameter.highest))
        if error < _PINNED * parameter.width:
            pinned.append(parameter.key)
    return estimates, pinned
