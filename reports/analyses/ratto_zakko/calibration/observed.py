"""Each rule's observed time, errors and difficulty, which need no model. The person is the unit."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import stdtrit

from ....statistics import CONFIDENCE, Estimate, simultaneous
from ....statistics.intervals import normal_quantile, share_interval, student_interval
from .groups import Groups

#: In seconds.
_ROUNDING = 0.005


@dataclass(frozen=True)
class _Figure:
    value: float
    #: What each unit adds to the figure's error, and whether it had anything to count.
    influence: NDArray[np.float64]
    counted: NDArray[np.bool_]
    #: Variance that the units cannot show, as when none of them erred.
    unseen: float = 0.0

    @property
    def variance(self) -> float:
        return float(self.influence @ self.influence) + self.unseen

    def interval(self, confidence: float = CONFIDENCE) -> Estimate:
        if math.isnan(self.value):
            return Estimate()
        # Times that are all alike were rounded, so they are not exact.
        variance = self.variance or _ROUNDING**2
        return student_interval(self.value, variance, int(self.counted.sum()), confidence)

    def minus(self, other: "_Figure") -> "_Figure":
        fewer = min(self.counted, other.counted, key=np.sum)
        return _Figure(
            self.value - other.value, self.influence - other.influence, fewer, self.unseen + other.unseen
        )


def observed_rules(groups: Groups) -> list[dict[str, Any]]:
    """A row for each cell.

    `rivals` are the easier rules that cannot be told from it, and `slower_than` the clearly quicker ones.
    """
    return [row for timing in groups.timings for row in _of_timing(groups.rows.filter(timing=timing))]


def _of_timing(rows: pl.DataFrame) -> list[dict[str, Any]]:
    units = _units(rows["player"])
    right, seconds = rows["right"].to_numpy(), rows["seconds"].fill_null(0).to_numpy()
    found, times, difficulties = {}, {}, {}
    for timing, rule in rows.sort("cell")["timing", "rule"].unique(maintain_order=True).rows():
        own = (rows["rule"] == rule).to_numpy()
        count = int(own.sum())
        time, errors = _mean(seconds, own & right, units), _mean(1.0 - right, own, units)
        times[rule], difficulties[rule] = time, _time_over_accuracy(time, errors, count)
        found[rule] = {
            "timing": timing,
            "rule": rule,
            "observations": count,
            **_positive(time.interval()).columns("observed_time"),
            **_share(errors, count).columns("observed_errors"),
            **_positive(difficulties[rule].interval()).columns("difficulty"),
        }
    for rule, row in found.items():
        if not row["observed_errors"]:
            # Errors that did not turn up could only make it harder.
            row["difficulty_low"] = row["observed_time_low"]
        row["rivals"] = [
            other for other, gap in _gaps(difficulties, rule).items() if gap.value >= 0 >= gap.low
        ]
        row["slower_than"] = [other for other, gap in _gaps(times, rule).items() if gap.low > 0]
    return list(found.values())


def _gaps(figures: dict[str, _Figure], rule: str) -> dict[str, Estimate]:
    """How far this rule's figure lies above each other's, with intervals that hold for all pairs at once."""
    level = simultaneous(CONFIDENCE, math.comb(len(figures), 2))
    return {
        other: figures[rule].minus(each).interval(level) for other, each in figures.items() if other != rule
    }


def _units(players: pl.Series) -> NDArray[np.int64]:
    """Numbers each row's person. A row stands alone if it has no name, or if only one person played."""
    alone = np.arange(len(players))
    if players.n_unique() == 1:
        return alone
    names = players.rank("dense").to_numpy().astype(int)
    return np.unique(np.where((players == "").to_numpy(), -alone, names), return_inverse=True)[1]


def _mean(values: NDArray[np.float64], where: NDArray[np.bool_], units: NDArray[np.int64]) -> _Figure:
    value = float(values[where].mean()) if where.any() else math.nan
    influence = np.bincount(units, np.where(where, values - value, 0)) / max(where.sum(), 1)
    return _Figure(value, influence.astype(float), np.bincount(units, where) > 0)


def _time_over_accuracy(time: _Figure, errors: _Figure, count: int) -> _Figure:
    if math.isnan(time.value):
        return time
    accuracy = 1 - errors.value
    influence = time.influence / accuracy + errors.influence * time.value / accuracy**2
    unseen = 0.0 if errors.value else (time.value / (count + 2)) ** 2
    return _Figure(time.value / accuracy, influence, time.counted, unseen)


def _share(errors: _Figure, count: int) -> Estimate:
    """Wilson's interval, wider where people differ and as far as few people leave that in doubt."""
    units, variance = int(errors.counted.sum()), errors.value * (1 - errors.value) / count
    if units > 1:
        doubt = stdtrit(units - 1, (1 + CONFIDENCE) / 2) / normal_quantile(CONFIDENCE)
        variance = max(variance, float(errors.variance * units / (units - 1) * doubt**2))
    return share_interval(errors.value, variance, count, CONFIDENCE)


def _positive(found: Estimate) -> Estimate:
    return Estimate(found.value, max(found.low, 0.0), found.high) if math.isfinite(found.low) else found
