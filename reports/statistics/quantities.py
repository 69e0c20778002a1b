"""What to estimate from a table's rows: a mean, a share, a ratio or a standard deviation."""

from dataclasses import dataclass
from typing import Literal

import polars as pl


@dataclass(frozen=True)
class Quantity:
    """Made by `mean`, `share` or `spread`. Rows whose value is missing are left out."""

    kind: Literal["mean", "share", "spread"]
    value: pl.Expr
    where: pl.Expr | None = None
    per: pl.Expr | None = None

    def terms(self) -> list[pl.Expr]:
        """What each row adds to its deal's totals: its weight, its value and, for a spread, the square."""
        value = self.value.cast(pl.Float64)
        weight = pl.lit(1.0) if self.per is None else self.per.cast(pl.Float64)
        counts = value.is_finite() & weight.is_finite()
        if self.where is not None:
            counts = counts & self.where
        terms = [weight, value, value * value] if self.kind == "spread" else [weight, value]
        return [pl.when(counts).then(term).otherwise(0.0) for term in terms]


def mean(value: str | pl.Expr, where: pl.Expr | None = None, per: str | pl.Expr | None = None) -> Quantity:
    """The mean of `value` over the rows that meet `where`; with `per`, its sum over the sum of `per`."""
    return Quantity("mean", _column(value), where, None if per is None else _column(per))


def share(value: str | pl.Expr, where: pl.Expr | None = None, per: str | pl.Expr | None = None) -> Quantity:
    """A `mean` that lies between 0 and 1."""
    return Quantity("share", _column(value), where, None if per is None else _column(per))


def spread(value: str | pl.Expr, where: pl.Expr | None = None) -> Quantity:
    """The standard deviation of `value`."""
    return Quantity("spread", _column(value), where)


def _column(value: str | pl.Expr) -> pl.Expr:
    return pl.col(value) if isinstance(value, str) else value
