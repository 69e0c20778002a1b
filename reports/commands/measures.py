"""`gamesim measures`: the names that `sweep`, `tune` and `check` accept."""

from typing import Any

import polars as pl

from ..experiments.playing import make_matchup
from ..experiments.sampling import sampled_measures


def measures(game: Any) -> pl.DataFrame:
    """The game's measures at its default table: `measure`, `unit`, `headline` and `description`."""
    rows = [
        (one.name, one.unit_cell, one.headline and not one.idle, one.description)
        for one in sampled_measures(make_matchup(game, {})).values()
    ]
    return pl.DataFrame(rows, schema=["measure", "unit", "headline", "description"], orient="row")
