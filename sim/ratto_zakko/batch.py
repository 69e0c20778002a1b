"""Plays a range of games, and turns the structs that they leave into tables."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..protocol import Matchup, Tables
from .answers import deck_size, rules_in_play
from .flow import play_games
from .packing import pack_rules
from .profile_packing import pack_profiles
from .rules import Rules
from .structs import PLAYER, SCORING_POINTS, TABLE, TALLY, TURN
from .terms import COURSES, RULE_NAMES, SLIP_COLUMNS

_SCORE_SOURCES = ("cards_won", "cards_from_penalties", "cards_from_jackpots", "cards_lost")


@dataclass(frozen=True)
class Batch:
    """Finished games. Each array's first axis is the game."""

    tables: NDArray[np.void]
    #: By seat.
    players: NDArray[np.void]
    #: By profile and rule.
    tallies: NDArray[np.void]
    #: By turn, if they were logged. A shorter deck leaves the last ones blank.
    turns: NDArray[np.void]


def courses_of(rules: Rules, deals: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each deal's course, as its place in `COURSES`."""
    if rules.course != "all":
        return np.full(len(deals), COURSES.index(rules.course))
    # Each three deals start one course later, or 3 or 6 rotating players would keep one seat per course.
    return (deals + deals // len(COURSES)) % len(COURSES)


def play_batch(matchup: Matchup, games: range, log_turns: bool = False) -> Batch:
    rules, deals = matchup.rules, matchup.deals(games)
    profiles = pack_profiles(matchup)
    batch = Batch(
        tables=np.zeros(len(games), TABLE),
        players=np.zeros((len(games), matchup.seats), PLAYER),
        tallies=np.zeros((len(games), profiles["group"].max() + 1, len(RULE_NAMES)), TALLY),
        turns=np.zeros((len(games), deck_size(rules, "dessert") * log_turns), TURN),
    )
    batch.tables["course"] = courses_of(rules, deals)
    batch.players["profile"] = matchup.seating(games)
    keys = matchup.seed, matchup.dice_seed, games.start, deals
    play_games(pack_rules(rules), profiles, *keys, batch.tables, batch.players, batch.tallies, batch.turns)
    return batch


def result_tables(matchup: Matchup, games: range, batch: Batch) -> Tables:
    return {
        "players": _players(matchup, games, batch),
        "games": _games(matchup, games, batch),
        "standings": _standings(matchup, games, batch),
        "reactions": _reactions(matchup, games, batch),
    }


def _named(names: tuple[str, ...], places: NDArray[np.int64]) -> pl.Series:
    return pl.Series(names, dtype=pl.Enum(names)).gather(places)


def _players(matchup: Matchup, games: range, batch: Batch) -> pl.DataFrame:
    players = batch.players.ravel()
    return pl.DataFrame(
        {
            **matchup.player_columns(games),
            "course": _named(COURSES, np.repeat(batch.tables["course"], matchup.seats)),
            **{column: players[column].astype(np.int32) for column in ("score", "rank")},
            "win": players["win"].copy(),
            **{column: players[column].astype(np.int32) for column in _SCORE_SOURCES},
        }
    )


def _games(matchup: Matchup, games: range, batch: Batch) -> pl.DataFrame:
    tables = batch.tables
    counts = {
        "turns": tables["cards_turned"],
        "decisions": tables["cards_turned"] * matchup.seats,
        "jackpots": tables["jackpot_turns"],
        "penalties": -batch.players["cards_lost"].sum(axis=1),
        "unclaimed": tables["jackpot"],
    }
    return pl.DataFrame(
        {
            **matchup.game_columns(games),
            "course": _named(COURSES, tables["course"].copy()),
            "tie_break": tables["tie_break"].copy(),
            **{column: values.astype(np.int32) for column, values in counts.items()},
            "seconds": tables["seconds"].copy(),
        }
    )


def _standings(matchup: Matchup, games: range, batch: Batch) -> pl.DataFrame:
    return pl.DataFrame(
        {
            **matchup.player_columns(games, SCORING_POINTS),
            "point": np.tile(np.arange(1, SCORING_POINTS + 1, dtype=np.int32), batch.players.size),
            "score": batch.players["standings"].astype(np.int32).ravel(),
        }
    )


def _reactions(matchup: Matchup, games: range, batch: Batch) -> pl.DataFrame:
    """A row per game, profile and rule of the game's course, also where the rule did not arise."""
    labels = list(dict.fromkeys(strategy.label for strategy in matchup.strategies))
    courses = batch.tables["course"]
    in_play = np.array([np.isin(RULE_NAMES, rules_in_play(matchup.rules, course)) for course in COURSES])
    rows = np.flatnonzero(np.broadcast_to(in_play[courses, None], batch.tallies.shape))
    game, group, rule = np.unravel_index(rows, batch.tallies.shape)
    tallies = batch.tallies.ravel()
    slips = {column: tallies["slips"][:, slip][rows] for slip, column in SLIP_COLUMNS.items()}
    return pl.DataFrame(
        {
            **{column: values[game] for column, values in matchup.game_columns(games).items()},
            "course": _named(COURSES, courses[game]),
            "strategy": pl.Series(labels).gather(group),
            "rule": _named(RULE_NAMES, rule),
            "responses": tallies["responses"][rows],
            "errors": sum(slips.values()),
            "jackpots": tallies["jackpots"][rows],
            "decision_time": tallies["decision_time"][rows].astype(np.float32),
            **slips,
        }
    )
