"""Turns the engine's results into the tables that are stored."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..protocol import Matchup, Tables
from .settings import Rules
from .state.kinds import CHEF_NAMES, PLACE_NAMES
from .state.structs import STAR_SOURCES
from .state.tokens import RUMOR_SLOTS

RUMOR_COLUMNS = (*(f"rumor_{slot + 1}" for slot in range(RUMOR_SLOTS)), "extra_rumor")


def result_tables(matchup: Matchup, games: range, results: NDArray[np.void]) -> Tables:
    players = results["players"][:, : matchup.seats]
    return {
        "players": _players(matchup, games, results, players),
        "games": _games(matchup, games, results, players),
        "plates": _plates(matchup, games, results, players),
        "standings": _standings(matchup, games, players),
        "visits": _visits(matchup, games, results),
    }


def visit_column(count: str, chef: str, place: str) -> str:
    """The column of `visits` for a chef's `visits` to a kind of location, or the `items` gained there."""
    return f"{count}_{chef}_{place.replace('-', '_')}"


def _players(matchup: Matchup, games: range, results: NDArray[Any], players: NDArray[Any]) -> pl.DataFrame:
    def column(field: str) -> NDArray[Any]:
        return players[field].ravel()

    rules: Rules = matchup.rules
    gifts = results["zous_chefs"][np.arange(len(games)), results["gift_round"] - 1]
    got_gift = results["gift_seat"][:, None] == np.arange(matchup.seats)
    return pl.DataFrame(
        {
            **matchup.player_columns(games),
            "score": column("total"),
            "rank": column("rank"),
            "win": (column("rank") == 1).astype(np.float64),
            "priority": column("starting_priority"),
            **{f"stars_{source}": players["stars"][source].ravel() for source in STAR_SOURCES},
            **{
                f"from_{name}": players["by_rumor"][..., slot].ravel()
                for slot, name in enumerate(RUMOR_COLUMNS)
            },
            **{
                f"quality_from_{name}": players["quality_by_rumor"][..., slot].ravel()
                for slot, name in enumerate(RUMOR_COLUMNS)
            },
            **{name: column(name) for name in ("menu_quality", "courses", "rumors_seen", "zous_chefs_hired")},
            "restaurateur": _named(rules.restaurateurs, column("restaurateur")),
            "zous_chef_gift": _named(rules.zous_chefs, np.where(got_gift, gifts[:, None], -1).ravel()),
        }
    )


def _games(matchup: Matchup, games: range, results: NDArray[Any], players: NDArray[Any]) -> pl.DataFrame:
    rules: Rules = matchup.rules
    totals = players["total"]
    return pl.DataFrame(
        {
            **matchup.game_columns(games),
            "tie_break": (totals == totals.max(axis=1, keepdims=True)).sum(axis=1) > 1,
            "decisions": results["decisions"].copy(),
            "critic": _named(rules.critics, results["critic"]),
            **{
                name: _named(rules.rumors, results["rumors"][:, slot])
                for slot, name in enumerate(RUMOR_COLUMNS)
            },
            **{
                f"zous_chef_{place + 1}": _named(rules.zous_chefs, results["zous_chefs"][:, place])
                for place in range(rules.rounds - 1)
            },
        }
    )


def _plates(matchup: Matchup, games: range, results: NDArray[Any], players: NDArray[Any]) -> pl.DataFrame:
    rules: Rules = matchup.rules
    count = rules.cooking.cookings * rules.cooking.plates
    quality = players["plate_quality"][..., :count].ravel()
    places = np.tile(np.arange(count, dtype=np.int32), players.size)
    thresholds = (rules.thresholds.one_star, rules.thresholds.two_stars, rules.thresholds.four_stars)
    challenges = np.repeat(results["challenges"][:, :count], matchup.seats, axis=0).ravel()
    return pl.DataFrame(
        {
            **matchup.player_columns(games, count),
            "cooking": places // rules.cooking.plates + 1,
            "plate": places % rules.cooking.plates + 1,
            "challenge": _named(rules.challenges, challenges),
            "served": quality > 0,
            "quality": quality,
            "tier": sum((quality >= threshold).astype(np.int32) for threshold in thresholds),
            "stars": players["plate_stars"][..., :count].ravel(),
        }
    )


def _standings(matchup: Matchup, games: range, players: NDArray[Any]) -> pl.DataFrame:
    cookings = matchup.rules.cooking.cookings
    scores = np.dstack([players["stars_after_cooking"][..., :cookings], players["total"]])
    return pl.DataFrame(
        {
            **matchup.player_columns(games, cookings + 1),
            "point": np.tile(np.arange(1, cookings + 2, dtype=np.int32), players.size),
            "score": scores.ravel(),
        }
    )


def _visits(matchup: Matchup, games: range, results: NDArray[Any]) -> pl.DataFrame:
    counts = {
        visit_column(count, chef, place): results[count][:, chef_number, place_number].copy()
        for count in ("visits", "items")
        for chef_number, chef in enumerate(CHEF_NAMES)
        for place_number, place in enumerate(PLACE_NAMES)
    }
    return pl.DataFrame({**matchup.game_columns(games), **counts})


def _named(cards: Iterable[str], numbers: NDArray[Any]) -> pl.Series:
    """The cards' names; null for -1."""
    return pl.Series([None, *cards], dtype=pl.String).gather(numbers + 1)
