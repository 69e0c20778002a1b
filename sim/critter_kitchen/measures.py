"""Critter Kitchen's own named measures."""

from functools import partial

import polars as pl

from ..protocol import Measure
from .settings import Rules
from .state.structs import STAR_SOURCES
from .state.tokens import FOODS

#: The measure for the share of plates in each tier, from tier 0.
TIER_MEASURES = {
    "unscored_plates": "that miss the lowest threshold or are not served",
    "one_star_plates": "in the 1-star tier",
    "two_star_plates": "in the 2-star tier",
    "four_star_plates": "in the 4-star tier",
}

_SOURCE_WORDS = {
    "challenges": "challenge plates, with the bonuses that cards add to them",
    "zous_chefs": "zous-chefs",
    "soup": "having the most soup",
    "seven_courses": "serving all seven courses",
    "best_courses": "having the best of a course",
    "rumors": "rumors (a Fanatic pays through the quality track)",
    "critic": "what cards pay for the menu's ingredients",
    "restaurateur": "what is printed on the restaurateur",
    "quality_track": "the quality track",
}

#: A row of `players`: the win, less an even share of it.
WIN_EDGE = pl.col("win") - 1 / (pl.col("seat").max() + 1)

_share = partial(Measure, unit="share")


def kitchen_measures(rules: Rules) -> list[Measure]:
    return [*_plate_measures(), *_player_measures(), *_source_measures(), *_restaurateur_measures(rules)]


def _plate_measures() -> list[Measure]:
    tiers = [
        _share(name, f"Share of challenge plates {words}", "plates", pl.col("tier") == tier, headline=True)
        for tier, (name, words) in enumerate(TIER_MEASURES.items())
    ]
    quality = pl.col("quality")
    return [
        *tiers,
        Measure("plate_quality", "Quality of a served plate", "plates", quality, pl.col("served")),
    ]


def _player_measures() -> list[Measure]:
    courses, seen, hired = pl.col("courses"), pl.col("rumors_seen"), pl.col("zous_chefs_hired")
    return [
        Measure("menu_quality", "Quality of the critic's menu", "players", pl.col("menu_quality")),
        Measure("courses", "Courses served in a menu", "players", courses),
        _share("full_menus", "Share of menus with all seven courses", "players", courses == FOODS),
        Measure("rumors_seen", "Rumors that a player sees", "players", seen),
        Measure("zous_chefs_hired", "Zous-chefs that a player hires", "players", hired),
    ]


def _source_measures() -> list[Measure]:
    stars = {source: pl.col(f"stars_{source}") for source in STAR_SOURCES}
    return [
        *(
            Measure(
                f"stars.{source}", f"A player's stars from {words}", "players", stars[source], unit="score"
            )
            for source, words in _SOURCE_WORDS.items()
        ),
        *(
            _share(
                f"star_share.{source}",
                f"Share of all stars that come from {_SOURCE_WORDS[source]}",
                "players",
                stars[source],
                per=pl.col("score"),
            )
            for source in ("challenges", "best_courses", "rumors", "quality_track")
        ),
    ]


def _restaurateur_measures(rules: Rules) -> list[Measure]:
    dealt = rules.deck("restaurateurs").names
    if rules.setup.restaurateurs:
        absent = "that restaurateur is banned. Take it out of `setup.banned`."
    else:
        absent = "restaurateurs are off. Set `setup.restaurateurs = true`."
    return [
        _share(
            f"restaurateur_edge.{name}",
            f"Win rate of whoever is {name}, less an even share",
            "players",
            WIN_EDGE,
            pl.col("restaurateur") == name,
            unavailable="" if name in dealt else absent,
        )
        for name in rules.restaurateurs
    ]
