"""Presents a `State` class as a `Game` of the batch layer."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

import numpy as np
import polars as pl

from ..errors import InputError
from ..protocol import Game, Matchup, Measure, Story, Tables
from .choice_play import ChoiceRows, StudiedPlaythrough, playthrough_class
from .declaration import (
    FEATURE_COLUMNS,
    OwnMeasure,
    check_declaration,
    features_of,
    name_of,
    own_measures,
    player_counts_of,
    title_of,
)
from .ending import names_of
from .player import Player
from .playthrough import Playthrough
from .reading import number, scores_by_source
from .state import State
from .telling import tell

Columns = defaultdict[str, list[Any]]


class StepGame(Game):
    """A game whose rules are a subclass of `State`."""

    def __init__(self, state_class: type[State]) -> None:
        check_declaration(state_class)
        self.state_class = state_class
        self.name = name_of(state_class)
        self.title = title_of(state_class)
        self.Rules = state_class.Rules
        self.player_counts = player_counts_of(state_class)
        self.score_unit = state_class.score_unit
        self.presets = state_class.presets
        self.features = features_of(state_class)
        self._measures = own_measures(state_class)
        self._source_columns = [f"{self.score_unit}_{source}" for source in state_class.score_sources]
        for own in self._measures:
            if own.per_player and own.name.startswith(f"{self.score_unit}_"):
                raise InputError(
                    f"{self.title}: the measure {own.name} would pass for a score source. Rename it."
                )

    @property
    def hides_information(self) -> bool:
        """Whether players see less than the whole state."""
        return self.state_class.view is not State.view

    def why_no_search(self, matchup: Matchup | None = None) -> str | None:
        """Why a player cannot imagine how this game might go on; None if one can."""
        if self.hides_information and self.state_class.redeal is State.redeal:
            return (
                "it has a view() but no redeal(). Add redeal(self, seat, dice), which deals again what "
                "that seat cannot see, or remove view() if nothing is hidden"
            )
        return None

    def check(self, matchup: Matchup) -> None:
        for strategy in matchup.strategies:
            if not isinstance(strategy, Player):
                raise InputError(f"Strategy {strategy.label} cannot play {self.title}: it is not a Player.")
            if not strategy._can_choose():
                raise InputError(
                    f"Strategy {strategy.label} needs a method choose(self, view, options, dice)."
                )
            if strategy._imagines and (reason := self.why_no_search(matchup)):
                raise InputError(f"Strategy {strategy.label} cannot play {self.title}: {reason}.")

    def measures(self, rules: Any) -> Sequence[Measure]:
        length = Measure("decisions", "Decisions made in a game", "games", pl.col("decisions"), headline=True)
        return [length, *(own.measure for own in self._measures)]

    def tell(self, matchup: Matchup, game_number: int) -> Story:
        return tell(self.state_class, matchup, game_number)

    def play(self, matchup: Matchup, games: range) -> Tables:
        rows: dict[str, Columns] = {name: defaultdict(list) for name in ("players", "games", "standings")}
        play_one, choices = playthrough_class(matchup), matchup.choices and ChoiceRows(matchup.choices)
        for game_number in games:
            playthrough = play_one(self.state_class, matchup, game_number)
            playthrough.finish()
            try:
                self._add_rows(playthrough, **rows)
                if choices:
                    choices.add(cast(StudiedPlaythrough, playthrough))
            except Exception as error:
                raise playthrough.failure(error) from error
        return self._tables(matchup, games, rows) | (choices.tables() if choices else {})

    def _add_rows(self, played: Playthrough, players: Columns, games: Columns, standings: Columns) -> None:
        state, seats = played.state, played.seats
        ending = played.ending()
        scores = ending.scores
        players["score"] += scores
        players["rank"] += ending.ranks
        players["win"] += ending.wins
        if self._source_columns:
            by_source = scores_by_source(state, seats)
            for index, column in enumerate(self._source_columns):
                players[column] += [row[index] for row in by_source]
        games["tie_break"].append(ending.tie_break)
        games["decisions"].append(played.decisions)
        if played.matchup.by_team:
            players["strategy"] += [strategy.label for strategy in played.strategies]
        if ending.teams is not None:
            players["team"] += ending.teams
        if "faction" in self.features:
            factions = names_of(state, seats, "faction")
            players["faction"] += factions or []
            games["faction_chosen"].append(played.decisions > 0 and factions != played.dealt_factions)
        if "cut_off" in self.features:
            games["cut_off"].append(played.cut_off)
        for own in self._measures:
            if own.per_player:
                players[own.name] += [_measured(own, state, seat) for seat in range(seats)]
            else:
                games[own.name].append(_measured(own, state))
        if played.standings is not None:
            points = len(played.standings) + 1
            standings["game"] += [played.number] * (seats * points)
            standings["seat"] += [*range(seats)] * points
            standings["point"] += sorted([*range(1, points + 1)] * seats)
            standings["score"] += chain(*played.standings, scores)

    def _tables(self, matchup: Matchup, games: range, rows: dict[str, Columns]) -> Tables:
        tables = {
            "players": pl.DataFrame(matchup.player_columns(games) | _typed(rows["players"], self.features)),
            "games": pl.DataFrame(matchup.game_columns(games) | _typed(rows["games"], self.features)),
        }
        if standings := rows["standings"]:
            numbers = np.array(standings.pop("game"), np.int64)
            keys = {"game": numbers, "deal": numbers // matchup.games_per_deal}
            tables["standings"] = pl.DataFrame(keys | _typed(standings))
        return tables


def _measured(own: OwnMeasure, *arguments: Any) -> float | None:
    value = own.read(*arguments)
    return None if value is None else number(value, f"the measure {own.name}")


def _typed(columns: Columns, features: frozenset[str] = frozenset()) -> dict[str, Any]:
    """Types go by name, never by value, so that every batch has the same ones."""
    types: dict[str, Any] = {
        "strategy": pl.String,
        "rank": pl.Int32,
        "seat": pl.Int32,
        "point": pl.Int32,
        "decisions": pl.Int64,
        "tie_break": pl.Boolean,
    }
    for feature in features:
        types |= FEATURE_COLUMNS.get(feature, {})
    return {name: pl.Series(name, values, types.get(name, pl.Float64)) for name, values in columns.items()}
