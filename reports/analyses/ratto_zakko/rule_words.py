"""The reaction rules in plain words. The rat in their names is the cup."""

from typing import Any

import polars as pl

#: For a plot or a table, and for a sentence.
_WORDS = {
    "food-own-colour": ("Food, own colour", "a food in its own colour"),
    "food-wrong-colour": ("Food, wrong colour", "a food in another's colour"),
    "food-with-fly": ("Food with the fly", "a food that the fly is on"),
    "food-under-rat": ("Food under the cup", "a food that the cup is on"),
    "food-under-rat-and-fly": ("Food, cup and fly", "a food that the cup and the fly are on"),
    "fly": ("Fly card, no cup", "a fly card with the fly in the open"),
    "fly-under-rat": ("Fly card, fly in cup", "a fly card with the fly under the cup"),
    "rat": ("Rat card, no fly", "a rat card with no fly under the cup"),
    "rat-with-fly": ("Rat card, fly in cup", "a rat card with the fly under the cup"),
    "knock": ("Dessert knock", "a food in its own colour that calls for a knock"),
}
SHORT = {rule: short for rule, (short, _) in _WORDS.items()}
SITUATIONS = {rule: situation for rule, (_, situation) in _WORDS.items()}
#: For a `Table` with a column `rule`.
LABELS: dict[str, dict[Any, str]] = {"rule": SHORT}


def with_short_names(table: pl.DataFrame) -> pl.DataFrame:
    """For a plot."""
    return table.with_columns(pl.col("rule").replace(SHORT))
