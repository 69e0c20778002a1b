"""Estimates and paired differences, singly or as tables, with intervals clustered by deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from .blocks import Rows, blocks
from .intervals import CONFIDENCE, Estimate, share_interval, simultaneous, student_interval, unseen_variance
from .quantities import Quantity
from .totals import Figure, figures


def interval(figure: Figure, confidence: float = CONFIDENCE) -> Estimate:
    """The interval that suits this kind of figure."""
    if figure.deals == 0:
        return Estimate()
    variance = figure.variance
    if figure.kind == "share":
        return share_interval(min(figure.value, 1.0), variance, figure.deals, confidence)
    # Paired deals often differ only now and then, so a difference always gets the extra room.
    if figure.kind == "difference" or variance == 0:
        variance += unseen_variance(figure.scale, figure.deals)
    found = student_interval(figure.value, variance, figure.deals, confidence).within(figure.limits)
    return replace(found, low=max(found.low, 0.0)) if figure.kind == "spread" else found


def estimate(rows: Rows, quantity: Quantity, confidence: float = CONFIDENCE) -> Estimate:
    """One figure: `estimate(players, mean("score"))`."""
    [[figure]] = figures([rows], [[quantity]])[()]
    return interval(figure, confidence)


def difference(before: Rows, after: Rows, quantity: Quantity, confidence: float = CONFIDENCE) -> Estimate:
    """`after` less `before`, on the deals that both have reached. Select rows with the quantity's `where`."""
    [[old], [new]] = figures([before, after], [[quantity], [quantity]])[()]
    return interval(new.minus(old), confidence)


def estimate_table(
    rows: Rows,
    quantities: Mapping[str, Quantity],
    by: str | Sequence[str] = (),
    *,
    confidence: float = CONFIDENCE,
    together: bool = False,
) -> pl.DataFrame:
    """A row for each group, in order: `by`, then `NAME`, `NAME_low`, `NAME_high` of each quantity, `deals`.

    With `together`, a column's intervals hold for all of the groups at once.
    """
    keys = [by] if isinstance(by, str) else list(by)
    groups = figures([rows], [list(quantities.values())], keys)
    level = simultaneous(confidence, len(groups) if together else 1)
    cells = []
    for key, [found] in groups.items():
        row = dict(zip(keys, key, strict=True)) | {"deals": max(figure.deals for figure in found)}
        for name, figure in zip(quantities, found, strict=True):
            row |= interval(figure, level).columns(name)
        cells.append(row)
    columns = [column for name in quantities for column in Estimate().columns(name)]
    types = (rows if isinstance(rows, pl.LazyFrame) else next(blocks(rows))[0]).collect_schema()
    schema = {key: types[key] for key in keys} | dict.fromkeys(columns, pl.Float64()) | {"deals": pl.Int64()}
    frame = pl.DataFrame(cells, schema=schema)
    return frame.sort(keys) if keys else frame


def estimate_in(row: Mapping[str, Any], name: str) -> Estimate:
    """The estimate in the cells `name`, `name_low` and `name_high` of a table's row."""
    cells = {"value": row[name], "low": row[f"{name}_low"], "high": row[f"{name}_high"]}
    return Estimate(
        **{key: cell for key, cell in cells.items() if cell is not None}, deals=row.get("deals", 0)
    )
