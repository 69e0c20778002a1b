"""Stored tables, read a block of deals at a time, so that memory does not grow with the run."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

ROWS_PER_BLOCK = 400_000


@dataclass(frozen=True)
class Derived:
    """Rows that `derive` makes from the same block of each of `tables`. They keep the column `deal`."""

    derive: Callable[..., pl.LazyFrame]
    tables: tuple[pl.LazyFrame, ...]


#: What every statistic reads. Put joins, windows and group-bys in `derived`, which keeps them small.
Rows = pl.LazyFrame | Derived


def derived(derive: Callable[..., pl.LazyFrame], *tables: pl.LazyFrame) -> Derived:
    """The rows of `derive(*tables)`, never all in memory at once."""
    return Derived(derive, tables)


def transformed(rows: Rows, transform: Callable[[pl.LazyFrame], pl.LazyFrame]) -> Derived:
    """These rows with a further step, which sees a block at a time."""
    source = rows if isinstance(rows, Derived) else derived(lambda table: table, rows)
    return derived(lambda *tables: transform(source.derive(*tables)), *source.tables)


def blocks(*sources: Rows, whole: bool = False) -> Iterator[list[pl.LazyFrame]]:
    """The same block of each source in turn, up to the last deal that all have or, if `whole`, that any has.

    There is always one block, even if it is empty.
    """
    views = [rows if isinstance(rows, Derived) else derived(lambda table: table, rows) for rows in sources]
    extents = [[_extent(table) for table in view.tables] for view in views]
    reached = [max(deals for deals, _ in tables) for tables in extents]
    deals = (max if whole else min)(filter(None, reached), default=1)
    rows_per_deal = max((rows / deals for tables in extents for deals, rows in tables if deals), default=1)
    step = math.ceil(ROWS_PER_BLOCK / rows_per_deal / len(sources))
    for start in range(0, deals, step):
        inside = (pl.col("deal") >= start) & (pl.col("deal") < min(start + step, deals))
        yield [view.derive(*(table.filter(inside) for table in view.tables)) for view in views]


def collect(block: pl.LazyFrame) -> pl.DataFrame:
    """Run a query on one block, which is small enough for the quicker, in-memory engine."""
    return block.collect(engine="in-memory")


def partitioned(rows: pl.DataFrame, by: Sequence[str]) -> dict[tuple[Any, ...], pl.DataFrame]:
    """The rows of each group, none of them empty."""
    if rows.is_empty():
        return {}
    return rows.partition_by(by, as_dict=True) if by else {(): rows}


def _extent(table: pl.LazyFrame) -> tuple[int, int]:
    last_deal, rows = table.select(pl.col("deal").max(), pl.len()).collect(engine="streaming").row(0)
    return (0 if last_deal is None else last_deal + 1), rows
