"""The figures that a fit must match, and how far chance alone could move each.

They are means, not a likelihood of every response: people's times need not have the model's shape, and a
likelihood would then give up the means to match the quickest responses.
"""

import math
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.linalg import solve_triangular
from scipy.special import rel_entr

from .groups import Groups

Floats = NDArray[np.float64]

#: With fewer right responses than this, a player is a stranger of unknown speed.
MIN_RESPONSES = 5
_ROUNDS = 30
#: No figure counts as surer than this, so that a large file does not bend the settings to a trifle.
_LEAST_TIME_ERROR, _MOST_TRIALS = 0.003, 5_000
#: The SD of log time. No person is steadier, and a script that is counts as this steady.
_LEAST_SCATTER = 0.03
#: SDs of log time, within and between people, that count for two observations when the errors are judged.
_USUAL_SCATTER, _USUAL_SPREAD, _USUAL_WEIGHT = 0.25, 0.12, 2


class Shape(NamedTuple):
    """How log times lie about each person's mean for each rule."""

    #: The log of their SD, and their skewness, in right responses.
    scatter: float
    skew: float
    #: The mean of the wrong responses.
    error_lag: float
    #: The log of the variance between the people's own means.
    spread: float


class Figures(NamedTuple):
    """Observed or expected. The first two are by cell."""

    times: Floats
    errors: Floats
    shape: Shape


class Targets:
    def __init__(self, groups: Groups) -> None:
        rows, cells = _with_residuals(groups.rows), len(groups.cells)
        right, wrong = rows.filter("right"), rows.filter(~pl.col("right")).drop_nulls("rest")
        cell, rest = right["cell"].to_numpy(), right["rest"].to_numpy()
        people = right.drop_nulls("person").group_by("person").agg(pl.first("speed"), pl.len()).sort("person")
        self.people = people.height
        self.strangers = right["person"].null_count() / right.height
        self.counts = np.bincount(rows["cell"].to_numpy(), minlength=cells).astype(float)
        self.rights = np.bincount(cell, minlength=cells).astype(float)
        self.timed = self.rights > 0

        freedom = max(right.height - int(self.timed.sum()) - max(self.people - 1, 0), 1)
        variance = max(rest @ rest / freedom, _LEAST_SCATTER**2)
        #: What chance adds to the variance between the people's means.
        self.noise = variance * float(np.mean(1 / people["len"].to_numpy())) if self.people else variance
        between = float(people["speed"].to_numpy().var(ddof=1)) if self.people > 1 else self.noise
        shape = Shape(
            math.log(variance) / 2,
            float(np.mean(rest**3)) / variance**1.5,
            float(wrong["rest"].to_numpy().mean()) if wrong.height else 0.0,
            math.log(max(between, self.noise)),
        )
        #: Chance, and a little for the ways in which people are not a race.
        self.shape_errors = Shape(
            math.hypot(math.sqrt(0.7 / freedom), 0.02),
            math.hypot(math.sqrt(10 / freedom), 0.15),
            math.hypot(1.5 * math.sqrt(variance / wrong.height), 0.05) if wrong.height else math.inf,
            math.sqrt(2 / (self.people - 1)) if self.people > 1 else math.inf,
        )
        times = np.bincount(cell, right["seconds"].to_numpy(), cells) / np.maximum(self.rights, 1)
        self.observed = Figures(times, 1 - self.rights / self.counts, shape)

        within = _tempered(float(np.exp(rest).var()) * right.height / freedom, freedom, _USUAL_SCATTER)
        spread = _tempered(max(between - self.noise, 0), max(self.people - 1, 0), _USUAL_SPREAD)
        relative = _covariance(right, self.rights, within, spread)[np.ix_(self.timed, self.timed)]
        self._covariance = relative * np.outer(times[self.timed], times[self.timed])
        self._covariance += _LEAST_TIME_ERROR**2 * np.eye(len(relative))
        self._whitener = solve_triangular(
            np.linalg.cholesky(self._covariance), np.eye(len(relative)), lower=True
        )
        #: By cell, in seconds: the standard error of these people's mean time.
        self.time_errors = times * np.sqrt(within / np.maximum(self.rights, 1))
        self._trials = np.minimum(self.counts / _dispersion(rows), _MOST_TRIALS)

    def misses(self, expected: Figures) -> Floats:
        """Independent, and each in standard errors, so that the best fit has the least sum of squares."""
        times = self._whitener @ (expected.times - self.observed.times)[self.timed]
        return np.concatenate([times, self.error_misses(expected), self.shape_misses(expected)])

    def level_miss(self, expected: Figures) -> float:
        """Of the mean of all times. Other people's would differ, but the fit is of these people."""
        return float(
            self.rights @ (expected.times - self.observed.times) / self.rights.sum() / _LEAST_TIME_ERROR
        )

    def time_misses(self, expected: Figures) -> Floats:
        """By cell, in standard errors: alone or, if that is more, beside the same people's other rules."""
        gaps = (expected.times - self.observed.times)[self.timed]
        precision = self._whitener.T @ self._whitener
        alone, beside = (
            gaps / np.sqrt(np.diag(self._covariance)),
            precision @ gaps / np.sqrt(np.diag(precision)),
        )
        misses = np.zeros(len(self.timed))
        misses[self.timed] = np.maximum(abs(alone), abs(beside))
        return misses

    def error_misses(self, expected: Figures) -> Floats:
        """By cell: the binomial's deviance residuals, which also suit a rule without errors."""
        seen, chance = self.observed.errors, np.clip(expected.errors, 1e-9, 1 - 1e-9)
        deviance = 2 * self._trials * (rel_entr(seen, chance) + rel_entr(1 - seen, 1 - chance))
        return np.sign(chance - seen) * np.sqrt(np.maximum(deviance, 0))

    def shape_misses(self, expected: Figures) -> Floats:
        return np.subtract(expected.shape, self.observed.shape) / self.shape_errors


def _with_residuals(rows: pl.DataFrame) -> pl.DataFrame:
    """Splits each log time into a part for its cell, its `person`'s `speed`, and the `rest`."""
    time, speed, usual, right = pl.col("seconds").log(), pl.col("speed"), pl.col("usual"), pl.col("right")
    is_known = (pl.col("player") != "") & (right.sum().over("player") >= MIN_RESPONSES)
    rows = rows.with_columns(player=pl.when(is_known).then("player"), speed=0.0)
    rows = rows.with_columns(person=pl.col("player").rank("dense"))
    for _ in range(_ROUNDS):
        rows = rows.with_columns(usual=pl.when(right).then(time - speed).mean().over("cell"))
        rows = rows.with_columns(speed=pl.when(right).then(time - usual).mean().over("person"))
    return rows.with_columns(rest=time - usual - speed)


def _tempered(variance: float, freedom: int, usual: float) -> float:
    return (freedom * variance + _USUAL_WEIGHT * usual**2) / (freedom + _USUAL_WEIGHT)


def _covariance(right: pl.DataFrame, counts: Floats, within: float, spread: float) -> Floats:
    """Of the cells' relative mean times: from the responses, the people, and people's own hard rules."""
    counts = np.maximum(counts, 1)
    own = right.drop_nulls("person").group_by("person", "cell").agg(pl.len(), pl.mean("rest"))
    if not own.height:
        return np.diag(within / counts)
    own = own.sort("person", "cell")
    sizes, means = own["len"].to_numpy(), own["rest"].to_numpy()
    shares = np.zeros((len(counts), own["person"].n_unique()))
    shares[own["cell"].to_numpy(), own["person"].to_numpy() - 1] = sizes
    shares /= counts[:, None]
    freedom = own.height - own["cell"].n_unique() - shares.shape[1] + 1
    quirks = max(float(sizes @ means**2) / freedom - within, 0) / sizes.mean() if freedom > 0 else 0.0
    return np.diag(within / counts + quirks * (shares**2).sum(axis=1)) + spread * shares @ shares.T


def _dispersion(rows: pl.DataFrame) -> float:
    """How many times the binomial's variance the people's counts of errors have."""
    wrong, rate = ~pl.col("right"), pl.col("rate")
    own = (
        rows.with_columns(rate=wrong.mean().over("cell"))
        .filter(pl.col("person").is_not_null(), rate > 0, rate < 1)
        .group_by("person", "cell", maintain_order=True)
        .agg(square=(wrong - rate).sum() ** 2 / (rate * (1 - rate)).sum())
    )
    freedom = own.height - own["cell"].n_unique()
    return max(float(own["square"].to_numpy().sum()) / freedom, 1.0) if freedom else 1.0
