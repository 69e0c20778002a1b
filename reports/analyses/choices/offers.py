"""How often each choice is on offer, and taken, from the stored table `offers`."""

import polars as pl

from ....sim.protocol import STAGES
from ....sim.runs import StoredTrial
from ...measures.taken import taken_share
from ...statistics import estimate_table, mean

_GROUPING_NOTES = {
    "parts": (
        "The game has too many different options to list, so they are grouped by their parts. A choice is an "
        "option's first word and one other part, with * for anything. One option counts for each of its "
        "parts, and numbers past 20 go by ranges."
    ),
    "first word": "The game has too many different options to list, so they are grouped by their first word.",
}


def offer_table(offers: pl.LazyFrame) -> pl.DataFrame:
    """A row for each choice.

    It has `card`, the counts `offers` and `takes`, and the shares `taken`, `early`, `midway`, `late` and
    `by_chance`, which is what random play would take.
    """
    shares = {"taken": taken_share()} | {stage: taken_share(pl.col("stage") == stage) for stage in STAGES}
    table = estimate_table(offers, shares | {"by_chance": mean("by_chance", per="offered")}, "choice")
    totals = offers.group_by("choice").agg(
        pl.first("card"),
        offers=pl.col("offered").cast(pl.Int64).sum(),
        takes=pl.col("taken").cast(pl.Int64).sum(),
    )
    return totals.collect().join(table.drop("by_chance_low", "by_chance_high"), on="choice").sort("choice")


def grouping_note(trial: StoredTrial) -> str:
    """How options that name no card were grouped, if they were."""
    return _GROUPING_NOTES.get(trial.choices.grouping if trial.choices else "text", "")
