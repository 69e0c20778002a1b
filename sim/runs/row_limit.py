"""Polars counts rows in 32 bits, unless its larger runtime is installed."""

import math
from pathlib import Path

import polars as pl

from ..errors import InputError

#: With fewer games than this, each would need over 4,000 rows to reach the limit.
WORTH_CHECKING_GAMES = 1_000_000


def most_rows() -> float:
    return math.inf if pl.get_index_type() == pl.UInt64 else 2**32 - 1


def check_rows(title: str, games: int, sample: Path | bytes, sampled_games: int) -> None:
    """Refuse a table of so many games if, going by a Parquet file of a few, it could not be analysed."""
    if games < WORTH_CHECKING_GAMES:
        return
    rows = pl.scan_parquet(sample, glob=False).select(pl.len()).collect().item()
    if games * rows > most_rows() * sampled_games:
        raise InputError(
            f"{games:,} games of {title} make a table of {games * rows // sampled_games:,} rows, and Polars "
            f"counts only to {most_rows():,}. Play at most {most_rows() * sampled_games // rows:,} games, "
            'or first run: pip install "polars[rt64]"'
        )
