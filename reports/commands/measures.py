"""`gamesim measures`: the names that `sweep`, `tune` and `check` accept."""

from typing import Any

import polars as pl

from ..experiments.playing import make_matchup
from ..experiments.sampling import sampled_measures


def measures(game: Any) -> pl.DataFrame:
    """The game's measures at its default table: `measure`, `unit`, `headline` and `description`."""
    rows = [
        (
            measure.name,
            measure.unit_name or measure.unit,
            measure.headline and not measure.idle,
            measure.description,
        )
        for measure in sampled_measures(make_matchup(game, {})).values()
    ]
    return pl.DataFrame(rows, schema=["measure", "unit", "headline", "description"], orient="row")
