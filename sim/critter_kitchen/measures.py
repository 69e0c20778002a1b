"""Critter Kitchen's own named measures."""

import polars as pl

from ..protocol import Measure
from .settings import Rules
from .tokens import FOODS

_TIERS = {
    "unscored_plates": "that miss the lowest threshold",
    "one_star_plates": "in the 1-star tier",
    "two_star_plates": "in the 2-star tier",
    "four_star_plates": "in the 4-star tier",
}


def kitchen_measures(rules: Rules) -> list[Measure]:
    tier = pl.col("tier")
    return [
        *(
            Measure(
                name,
                f"Share of challenge plates {words}",
                "plates",
                tier == number,
                unit="share",
                headline=True,
            )
            for number, (name, words) in enumerate(_TIERS.items())
        ),
        Measure("plate_quality", "Quality of a served plate", "plates", pl.col("quality"), pl.col("served")),
        Measure("menu_quality", "Quality of the critic's menu", "players", pl.col("menu_quality")),
        Measure(
            "full_menus",
            "Share of menus with all seven courses",
            "players",
            pl.col("courses") == FOODS,
            unit="share",
        ),
        Measure("rumors_seen", "Rumors that a player sees", "players", pl.col("rumors_seen")),
        Measure("zous_chefs_hired", "Zous-chefs that a player hires", "players", pl.col("zous_chefs_hired")),
    ]
