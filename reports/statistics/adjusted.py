"""What a faction adds to a result, allowing for seat: least squares for `result = seat + faction`."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from .quantities import Quantity, edge


class SeatAdjusted:
    """The fit of the column `result`, from its `counts` and `sums` by seat (rows) and faction (columns).

    Factions can be compared only through seats that they share, directly or by way of others. Those that are
    so linked form a pool, and an edge is measured from the pool's mean.
    """

    def __init__(
        self,
        faction: pl.Expr,
        result: str,
        counts: NDArray[np.float64],
        sums: NDArray[np.float64],
    ) -> None:
        """`faction` gives each row's column in `counts`."""
        self._faction, self._result = faction, pl.col(result)
        self._sizes, by_seat = counts.sum(axis=0), counts.sum(axis=1)
        self._mix = counts / by_seat[:, None]
        self.pools: NDArray[np.int32] = connected_components(counts.T @ counts > 0, directed=False)[1]
        in_pool = self.pools[:, None] == self.pools
        self._pool_sizes = in_pool @ self._sizes
        self._pool_means = in_pool @ sums.sum(axis=0) / self._pool_sizes
        # The added term fixes each pool's mean effect at zero, which makes the equations solvable.
        centring = in_pool * np.outer(self._sizes / self._pool_sizes, self._sizes)
        self._response = np.linalg.inv(np.diag(self._sizes) - counts.T @ self._mix + centring)
        self._effects = self._response @ (sums.sum(axis=0) - self._mix.T @ sums.sum(axis=1))
        self._seat_effects = sums.sum(axis=1) / by_seat - self._mix @ self._effects

    def is_tied(self, faction: int) -> bool:
        """Whether no other faction ever had its seats, so that it cannot be told from them."""
        return int((self.pools == self.pools[faction]).sum()) == 1

    def edge(self, faction: int, step: float | None) -> Quantity:
        """How much more than its pool the faction gets from the same seat. `step` is a score's range."""
        return self._quantity(faction, self._effects[faction], self._influence(faction), step)

    def level(self, faction: int, step: float | None) -> Quantity:
        """The faction's mean result, had it sat in each seat as often as the rest of its pool."""
        mean = self._pool_means[faction]
        weights = (self.pools == self.pools[faction]) / self._pool_sizes[faction]
        influence = self._influence(faction) + _at(weights, self._faction) * (self._result - mean)
        return self._quantity(faction, mean + self._effects[faction], influence, step)

    def _influence(self, faction: int) -> pl.Expr:
        """How far each row moves the faction's effect. The rows add up to zero."""
        seat, response = pl.col("seat"), self._response[faction]
        residual = self._result - _at(self._seat_effects, seat) - _at(self._effects, self._faction)
        weight = _at(response, self._faction) - _at(self._mix @ response, seat)
        on_the_mean = self._effects * (self.pools == self.pools[faction]) / self._pool_sizes[faction]
        return weight * residual - _at(on_the_mean, self._faction)

    def _quantity(self, faction: int, value: float, influence: pl.Expr, step: float | None) -> Quantity:
        """A ratio whose value is `value`, and whose variance between deals is that of `influence`."""
        own = (self._faction == faction).cast(pl.Float64)
        return edge(own * float(value) + influence * float(self._sizes[faction]), per=own, step=step)


def _at(values: Sequence[float] | NDArray[np.float64], place: pl.Expr) -> pl.Expr:
    return pl.lit(pl.Series(values, dtype=pl.Float64)).gather(place)
