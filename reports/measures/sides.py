"""Who plays with whom, and as what. Only the rows can show it, since a game's code is not asked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from ...sim.protocol import Game
from ...sim.runs import StoredTrial
from ..statistics import SeatAdjusted
from ..statistics.blocks import blocks, collect

#: Past this many teams or factions, the rarest are counted as one.
MOST_NAMES = 50
OTHERS = "(all others)"

_seen: WeakKeyDictionary[StoredTrial, "Sides"] = WeakKeyDictionary()


@dataclass(frozen=True)
class Names:
    """The teams or factions that were seen. `cells` sums `count`, `win` and `score` by name and seat."""

    column: str
    cells: pl.DataFrame

    @cached_property
    def names(self) -> list[str]:
        totals = self.cells.group_by(self.column).agg(pl.sum("count"))
        common = totals.sort("count", self.column, descending=[True, False])[self.column]
        return sorted(common[:MOST_NAMES]) + [OTHERS] * (len(common) > MOST_NAMES)

    @property
    def name(self) -> pl.Expr:
        """Each row's entry of `names`."""
        column = pl.col(self.column)
        return pl.when(column.is_in(self.names)).then(column).otherwise(pl.lit(OTHERS)).alias(self.column)

    @property
    def keep_their_seats(self) -> bool:
        """Whether each seat always had the same one."""
        return self.cells["seat"].is_unique().all()

    @cached_property
    def wins(self) -> SeatAdjusted:
        return self._adjusted("win")

    @cached_property
    def scores(self) -> SeatAdjusted:
        return self._adjusted("score")

    def _adjusted(self, result: str) -> SeatAdjusted:
        places = {name: place for place, name in enumerate(self.names)}
        place = pl.col(self.column).replace_strict(places, default=len(places) - 1, return_dtype=pl.Int32)
        at = tuple(self.cells.select("seat", place).to_numpy().T)
        counts, sums = np.zeros((2, self.cells["seat"].n_unique(), len(places)))
        np.add.at(counts, at, self.cells["count"].to_numpy())
        np.add.at(sums, at, self.cells[result].to_numpy())
        return SeatAdjusted(place, result, counts, sums)


@dataclass(frozen=True)
class Sides:
    """What kind of table it is. Before any game is played, only what the game declares is known."""

    features: frozenset[str]
    #: Whether it is co-operative or solo: nobody had a rival.
    together: bool
    #: The highest score less the lowest, if that was looked at.
    score_range: float | None = None
    #: Whether some games had more winners than others.
    winners_vary: bool = True
    teams: Names | None = None
    factions: Names | None = None

    @property
    def has_winners(self) -> bool:
        """False where a table plays only for its score."""
        return "outcome" in self.features or not self.together

    @property
    def has_scores(self) -> bool:
        """False where the game says who won, and keeps no score."""
        return "outcome" not in self.features or self.score_range != 0

    @property
    def has_even_share(self) -> bool:
        """Whether each game's wins add up to 1, so that the even share is one in the number of players."""
        return self.features.isdisjoint({"outcome", "team"})


def may_be_together(game: Game) -> bool:
    """Whether the game declares what a co-operative one needs."""
    return not game.features.isdisjoint({"outcome", "team"})


def declared_sides(game: Game, seats: int) -> Sides:
    """Before play."""
    return Sides(game.features, together=seats == 1)


def sides_of(trial: StoredTrial) -> Sides:
    """As the trial's rows show them."""
    if trial not in _seen:
        played = "players" in trial.table_names
        sides = sides_in(trial.game, trial.seats, lambda: trial.table("players")) if played else None
        _seen[trial] = sides or declared_sides(trial.game, trial.seats)
    return _seen[trial]


def sides_in(game: Game, seats: int, players: Callable[[], pl.LazyFrame]) -> Sides:
    """As a table of `players` shows them. It is not read where the highest score wins, alone."""
    features = game.features
    if features <= {"cut_off"}:
        return declared_sides(game, seats)
    rows, win, score = players(), pl.col("win"), pl.col("score")
    split = win.min() != win.max()
    if "team" in features:
        split |= pl.col("team").n_unique() > 1
    ranges = []
    for [block] in blocks(rows):
        games = block.group_by("game").agg(split=split, winners=win.sum(), low=score.min(), high=score.max())
        fewest, most = pl.min("winners").alias("fewest"), pl.max("winners").alias("most")
        ranges.append(collect(games.select(pl.any("split"), fewest, most, pl.min("low"), pl.max("high"))))
    any_split, winners_vary, score_range = (
        pl.concat(ranges)
        .select(pl.any("split"), pl.max("most") > pl.min("fewest"), pl.max("high") - pl.min("low"))
        .row(0)
    )
    teams, factions = (
        names_in(rows, column) if column in features else None for column in ("team", "faction")
    )
    # A game that has teams at some tables only calls each seat by its number at the others.
    if teams and teams.keep_their_seats and set(teams.names) == {f"seat {seat}" for seat in range(seats)}:
        teams = None
    together = seats == 1 or (may_be_together(game) and not any_split)
    return Sides(features, together, score_range, winners_vary, teams, factions)


def names_in(players: pl.LazyFrame, column: str) -> Names:
    """The teams or factions in that column."""
    parts = [
        collect(block.group_by("seat", column).agg(pl.sum("win", "score"), count=pl.len().cast(pl.Int64)))
        for [block] in blocks(players)
    ]
    return Names(column, pl.concat(parts).group_by("seat", column).sum().sort("seat", column))


def team_results(players: pl.LazyFrame) -> pl.LazyFrame:
    """A row per game and team, as if the team were one player, with its `size`."""
    teams = players.group_by("deal", "game", "team", maintain_order=True)
    return teams.agg(pl.first("strategy"), pl.min("rank"), pl.mean("win", "score"), size=pl.len())


def played_by_team(trial: StoredTrial) -> bool:
    """Whether each team had one strategy. Teams that form during play cannot be given one."""
    if not trial.by_team:
        return False
    mixed = pl.col("strategy").n_unique().over("game", "team").max() > 1
    return not any(collect(block.select(mixed)).item() for [block] in blocks(trial.table("players")))
