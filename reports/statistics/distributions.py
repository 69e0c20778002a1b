"""How often each value occurs, and quantiles."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from .blocks import Rows, blocks, collect, transformed
from .estimates import estimate_table
from .intervals import CONFIDENCE, Estimate, share_interval
from .quantities import share

_MOST_BARS = 150


def binned(rows: Rows, column: str) -> tuple[Rows, float]:
    """The rows, with `column` rounded so that a histogram of it has few enough bars, and a bar's width."""
    seen = pl.concat(collect(block.select(pl.col(column).unique())) for [block] in blocks(rows))
    values = seen[column].unique().sort()
    reach, width = values[-1] - values[0], min(values.diff().drop_nulls(), default=1)
    if reach <= _MOST_BARS * width:
        return rows, width
    power = 10.0 ** math.floor(math.log10(reach / _MOST_BARS))
    width = next(step * power for step in (1, 2, 5, 10) if reach <= _MOST_BARS * step * power)
    rounded = ((pl.col(column) / width + 0.5).floor() * width).round_sig_figs(10)
    return transformed(rows, lambda block: block.with_columns(rounded)), width


def distribution(rows: Rows, column: str) -> pl.DataFrame:
    """Each value's `count` and `share`, with its interval. For columns of few values."""
    parts = [
        _value_sums(collect(block.select("deal", column).drop_nulls()), column) for [block] in blocks(rows)
    ]
    summed = pl.concat(parts).group_by(column).sum().sort(column)
    summed = summed.with_columns(pl.col("count", "products", "deals").sum().name.prefix("all_"))

    cells = []
    for row in summed.iter_rows(named=True):
        value, deals = row["count"] / row["all_count"], round(row["all_deals"])
        residual = row["squares"] - 2 * value * row["products"] + value**2 * row["all_products"]
        found = share_interval(value, max(residual, 0.0) / row["all_count"] ** 2, deals, CONFIDENCE)
        cells.append((found.value, found.low, found.high, deals))
    schema = dict.fromkeys(Estimate().columns("share"), pl.Float64()) | {"deals": pl.Int64()}
    return summed.select(column, "count").hstack(pl.DataFrame(cells, schema=schema, orient="row"))


def _value_sums(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    """For each value: the sums over deals that give its share and that share's variance."""
    values = rows.select(column).unique(column).sort(column)
    kinds = max(values.height, 1)
    places = rows[column].rank("dense").to_numpy().astype(np.int64) - 1
    cells, count = np.unique(rows["deal"].to_numpy().astype(np.int64) * kinds + places, return_counts=True)
    deal, place = np.divmod(cells, kinds)
    deal -= deal[:1]
    size = np.bincount(deal, count)[deal]
    # Each value takes its part of the deal, so that the parts add up to the number of deals.
    terms: dict[str, Any] = {
        "count": count,
        "squares": count * count,
        "products": count * size,
        "deals": count / size,
    }
    sums = (pl.Series(name, np.bincount(place, term), pl.Float64) for name, term in terms.items())
    return values.with_columns(sums).cast({"count": pl.Int64})


def quantiles(rows: Rows, column: str, levels: Sequence[float]) -> list[Estimate]:
    """The lowest value that each share of the rows does not exceed, with Woodruff's interval."""
    parts = [collect(block.drop_nulls(column).group_by(column).len("count")) for [block] in blocks(rows)]
    counts = pl.concat(parts).group_by(column).sum().sort(column)
    if counts.is_empty():
        return [Estimate() for _ in levels]
    reached = counts["count"].cum_sum() / counts["count"].sum()

    def at(level: float) -> float:
        return counts[column][min(int((reached < level - 1e-12).sum()), len(counts) - 1)]

    below = {str(place): share(pl.col(column) <= at(level)) for place, level in enumerate(levels)}
    row = estimate_table(rows, below).row(0, named=True)
    found = []
    for name, level in zip(below, levels, strict=True):
        reach = (row[f"{name}_high"] - row[f"{name}_low"]) / 2
        # Past either end of the sample, the data say nothing.
        low = at(level - reach) if level > reach else Estimate.low
        high = at(level + reach) if level + reach < 1 else Estimate.high
        found.append(Estimate(at(level), low, high, row["deals"]))
    return found
