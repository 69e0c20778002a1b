"""Sorts the observations by rule and by person, and sets stray times aside."""

import math
from dataclasses import dataclass

import polars as pl

from .....sim.ratto_zakko.terms import RULE_NAMES
from .observations import TIMINGS

#: In seconds. Nobody tells cards apart so soon.
QUICKEST_DECISION = 0.15
#: A stray lies further than both of these from its person's usual time for its rule: so many robust standard
#: deviations of log time, which leans to the slow side, and this factor.
_QUICK_REACH, _SLOW_REACH, LEAST_FACTOR = 3.5, 5.0, 2.5
#: A median of fewer could itself be a stray.
_LEAST_FOR_MEDIAN = 3
_SDS_PER_MAD = 1.4826
_ROUNDS = 3


@dataclass(frozen=True)
class Groups:
    #: `timing` and `rule`: a row for each pair that was observed, numbered by `cell`.
    cells: pl.DataFrame
    #: The observations but the strays, with their `cell`.
    rows: pl.DataFrame
    too_quick: int
    too_slow: int

    @property
    def timings(self) -> list[str]:
        return self.cells["timing"].unique(maintain_order=True).to_list()

    @property
    def players(self) -> int:
        return self.rows.filter(pl.col("player") != "")["player"].n_unique()


def grouped(observed: pl.DataFrame) -> Groups:
    sides = _stray_sides(observed)
    rows = observed.filter(sides == 0)
    cells = (
        rows.select("timing", "rule")
        .unique()
        .sort(pl.col("timing").cast(pl.Enum(TIMINGS)), pl.col("rule").cast(pl.Enum(RULE_NAMES)))
        .with_row_index("cell")
    )
    rows = rows.join(cells, on=["timing", "rule"], maintain_order="left")
    return Groups(cells, rows, int((sides < 0).sum()), int((sides > 0).sum()))


def _stray_sides(observed: pl.DataFrame) -> pl.Series:
    """-1 for a stray quick time, 1 for a slow one, and otherwise 0. Medians keep strays from hiding."""
    rest, too_soon = pl.col("rest"), pl.col("seconds") < QUICKEST_DECISION
    rows = observed.with_columns(rest=pl.when(~too_soon).then(pl.col("seconds").log()))
    rows = rows.with_columns(rest - rest.median().over("timing"))
    centred = rest - pl.when(rest.count() >= _LEAST_FOR_MEDIAN).then(rest.median()).otherwise(0)
    for group in ["player", "rule"] * _ROUNDS:
        rows = rows.with_columns(centred.over("timing", group))
    spread = _SDS_PER_MAD * rest.abs().median().over("timing")
    quick, slow = ((reach * spread).clip(math.log(LEAST_FACTOR)) for reach in (_QUICK_REACH, _SLOW_REACH))
    return rows.select(pl.when(too_soon | (rest < -quick)).then(-1).when(rest > slow).then(1).otherwise(0))[
        :, 0
    ]
