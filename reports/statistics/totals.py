"""One pass over the rows: totals for each deal, boiled down to their sums and cross products."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .blocks import Rows, blocks, collect, partitioned
from .intervals import SHARE_DIFFERENCE, UNLIMITED, Limits
from .quantities import Quantity

#: What is left of a number below this part of it is only floating-point error.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Figure:
    """A quantity's value, and how it moves with each total (the delta method), which gives its variance."""

    kind: str
    value: float
    deals: int
    gradient: NDArray[np.float64]
    products: NDArray[np.float64]
    #: For a difference: about how far one deal that went otherwise would move it.
    step: float = 0.0
    limits: Limits = UNLIMITED

    @property
    def variance(self) -> float:
        """The variance of `value`, with the deal as the unit."""
        variance = float(self.gradient @ self.products @ self.gradient)
        size = float(abs(self.gradient) @ abs(self.products) @ abs(self.gradient))
        return variance if variance > ROUNDING * size else 0.0

    def minus(self, other: "Figure") -> "Figure":
        """The difference of two figures from one pass. What they share deal by deal cancels."""
        value = self.value - other.value
        if abs(value) <= ROUNDING * max(abs(self.value), abs(other.value)):
            value = 0.0
        deals, gradient = min(self.deals, other.deals), self.gradient - other.gradient
        limits = self.limits[0] - other.limits[1], self.limits[1] - other.limits[0]
        step = max(self.scale, other.scale)
        return Figure("difference", value, deals, gradient, self.products, step, limits)

    def less(self, fair: float) -> "Figure":
        """The difference from a known value, such as an even share."""
        limits = self.limits[0] - fair, self.limits[1] - fair
        return replace(self, kind="difference", value=self.value - fair, step=self.scale, limits=limits)

    @property
    def scale(self) -> float:
        """How much deals differ in this figure; if they never did, a guess on the large side."""
        if self.kind == "share":
            return 1.0
        return self.step or math.sqrt(self.variance * self.deals) or max(abs(self.value), 1.0)


class _Totals:
    """The running sums of one group."""

    def __init__(self, columns: int) -> None:
        self.sums = np.zeros(columns)
        self.products = np.zeros((columns, columns))
        self.deals = np.zeros(columns, dtype=np.int64)
        self.negative = np.zeros(columns, dtype=bool)

    def add(self, per_deal: NDArray[np.float64]) -> None:
        self.sums += per_deal.sum(axis=1)
        # Not `@`, which wakes BLAS threads that then spin for longer than the work takes.
        self.products += np.einsum("ij,kj->ik", per_deal, per_deal)
        self.deals += np.count_nonzero(per_deal, axis=1)
        self.negative |= (per_deal < 0).any(axis=1)

    def figure(self, quantity: Quantity, start: int) -> Figure:
        kind = "difference" if quantity.kind == "edge" else quantity.kind
        gradient = np.zeros_like(self.sums)
        weight = self.sums[start]
        if weight == 0:
            return Figure(kind, math.nan, 0, gradient, self.products)
        value = average = self.sums[start + 1] / weight
        if kind == "spread":
            square = self.sums[start + 2] / weight
            value = math.sqrt(square - average**2) if square - average**2 > ROUNDING * square else 0.0
            if value:
                slopes = np.array([2 * average**2 - square, -2 * average, 1.0])
                gradient[start : start + 3] = slopes / (2 * value * weight)
        else:
            gradient[start : start + 2] = -average / weight, 1 / weight
        is_negative = self.negative[start + 1] and kind != "spread"
        limits = quantity.limits or (UNLIMITED if is_negative else (0.0, math.inf))
        # A share less its even value is shown in percent too, but is not held between 0 and 1.
        if kind == "share" and (is_negative or value > 1 + ROUNDING):
            kind, limits = "mean", SHARE_DIFFERENCE if abs(value) <= 1 else limits
        elif kind == "share":
            limits = 0.0, 1.0
        deals = int(self.deals[start])
        return Figure(kind, float(value), deals, gradient, self.products, quantity.step, limits)


def figures(
    sources: Sequence[Rows],
    quantities: Sequence[Sequence[Quantity]],
    by: Sequence[str] = (),
    whole: bool = False,
) -> dict[tuple[Any, ...], list[list[Figure]]]:
    """For each group, each source's figures for its own list of quantities. Sources are paired by deal."""
    flat = [quantity for wanted in quantities for quantity in wanted]
    *starts, columns = accumulate((quantity.totals for quantity in flat), initial=0)
    groups: dict[tuple[Any, ...], _Totals] = {} if by else {(): _Totals(columns)}

    # A function, so that one block's rows are let go before the next is read.
    def add(block: list[pl.LazyFrame]) -> None:
        sides = [_collected(rows, wanted, by) for rows, wanted in zip(block, quantities, strict=True)]
        for key in dict.fromkeys(key for side in sides for key in side):
            per_deal = _per_deal([side.get(key) for side in sides], quantities)
            groups.setdefault(key, _Totals(columns)).add(per_deal)

    for block in blocks(*sources, whole=whole):
        add(block)

    def by_source(totals: _Totals) -> list[list[Figure]]:
        places = iter(starts)
        return [[totals.figure(quantity, next(places)) for quantity in wanted] for wanted in quantities]

    return {key: by_source(totals) for key, totals in groups.items()}


def _collected(
    rows: pl.LazyFrame, quantities: Sequence[Quantity], by: Sequence[str]
) -> dict[tuple[Any, ...], pl.DataFrame]:
    needed = {
        key: column for place, one in enumerate(quantities) for key, column in one.columns(str(place)).items()
    }
    return partitioned(collect(rows.select(*dict.fromkeys([*by, "deal"]), **needed)), by)


def _per_deal(
    parts: list[pl.DataFrame | None], quantities: Sequence[Sequence[Quantity]]
) -> NDArray[np.float64]:
    """A row for each total of each source, and a column for each deal."""
    numbers = {
        side: part["deal"].to_numpy().astype(np.intp) for side, part in enumerate(parts) if part is not None
    }
    first = min(deal.min() for deal in numbers.values())
    deals = max(deal.max() for deal in numbers.values()) - first + 1
    totals = []
    for side, (part, wanted) in enumerate(zip(parts, quantities, strict=True)):
        if part is None:
            totals += [np.zeros(deals)] * sum(quantity.totals for quantity in wanted)
            continue
        deal = numbers[side] - first
        for place, quantity in enumerate(wanted):
            totals += quantity.per_deal(part, str(place), deal, int(deals))
    return np.array(totals, dtype=np.float64).reshape(-1, deals)
