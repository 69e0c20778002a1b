"""What to estimate from a table's rows: a mean, a share, a ratio or a standard deviation."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .intervals import SHARE_DIFFERENCE, UNLIMITED, Limits


@dataclass(frozen=True)
class Quantity:
    """Made by `mean`, `share`, `spread` or `edge`. Rows whose value is missing are left out."""

    kind: Literal["mean", "share", "spread", "edge"]
    value: pl.Expr
    where: pl.Expr | None = None
    per: pl.Expr | None = None
    #: For an edge: about how far apart two rows can lie.
    step: float = 0.0
    #: Without these, a mean is held at zero or above if no deal was below it.
    limits: Limits | None = None

    @property
    def totals(self) -> int:
        """A deal's totals are its weight, its value and, for a spread, its squares."""
        return 3 if self.kind == "spread" else 2

    def columns(self, name: str) -> dict[str, pl.Expr]:
        """What it needs of each row."""
        parts = {"value": self.value, "where": self.where, "per": self.per}
        return {
            f"{name} {part}": column.fill_null(False) if part == "where" else column.cast(pl.Float64)
            for part, column in parts.items()
            if column is not None
        }

    def per_deal(
        self, rows: pl.DataFrame, name: str, deal: NDArray[np.intp], deals: int
    ) -> list[NDArray[Any]]:
        """The totals of each of so many deals, from rows with its `columns`. `deal` numbers them from 0."""
        value = rows[f"{name} value"].to_numpy()
        weight = None if self.per is None else rows[f"{name} per"].to_numpy()
        counts = np.isfinite(value if weight is None else value + weight)
        if self.where is not None:
            counts &= rows[f"{name} where"].to_numpy()
        if not counts.all():
            kept = np.flatnonzero(counts)
            deal, value, weight = deal[kept], value[kept], None if weight is None else weight[kept]
        terms = [weight, value, value * value] if self.kind == "spread" else [weight, value]
        # Several times as quick as a group-by, and it adds in a fixed order, so figures repeat exactly.
        return [np.bincount(deal, term, deals) for term in terms]


def mean(
    value: str | pl.Expr,
    where: pl.Expr | None = None,
    per: str | pl.Expr | None = None,
    limits: Limits | None = None,
) -> Quantity:
    """The mean of `value` over the rows that meet `where`; with `per`, its sum over the sum of `per`.

    A value that may be negative even if none of these rows is, such as a lead, needs its `limits`.
    """
    weight = None if per is None else _column(per)
    return Quantity("mean", _column(value), where, weight, limits=limits)


def share(value: str | pl.Expr, where: pl.Expr | None = None, per: str | pl.Expr | None = None) -> Quantity:
    """A `mean` that lies between 0 and 1."""
    return Quantity("share", _column(value), where, None if per is None else _column(per))


def spread(value: str | pl.Expr, where: pl.Expr | None = None) -> Quantity:
    """The standard deviation of `value`."""
    return Quantity("spread", _column(value), where)


def edge(
    value: pl.Expr, where: pl.Expr | None = None, per: pl.Expr | None = None, step: float | None = None
) -> Quantity:
    """A `mean` of differences. Its interval leaves room for rare rows that lie `step` from the rest.

    Without a `step`, they are differences of shares.
    """
    if step is None:
        return Quantity("edge", value, where, per, 1, SHARE_DIFFERENCE)
    return Quantity("edge", value, where, per, step, UNLIMITED)


def _column(value: str | pl.Expr) -> pl.Expr:
    return pl.col(value) if isinstance(value, str) else value
