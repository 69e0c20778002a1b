"""Quantities over the rows of `players` that several analyses use."""

import polars as pl

from ...statistics import Quantity, mean, spread


def score_quantities(where: pl.Expr, side: str = "") -> dict[str, Quantity]:
    """The mean and spread of stars in the rows that meet `where`. `side` ends the names of the columns."""
    return {f"score{side}": mean(f"score{side}", where), f"score_spread{side}": spread(f"score{side}", where)}


def margin_quantities(where: pl.Expr | None = None, side: str = "") -> dict[str, Quantity]:
    """The winning margin. `where` must keep or drop a game's rows together."""
    score, rank = pl.col(f"score{side}"), pl.col(f"rank{side}")
    # No two players share a rank, so a game's rows add up to the winner's lead.
    lead = pl.when(rank == 1).then(score).when(rank == 2).then(-score).otherwise(0)
    return {f"margin{side}": mean(lead, where, per=rank == 1)}
