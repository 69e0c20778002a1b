"""The batch layer of the game protocol: all that the runner and the general analyses know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import numpy as np
import polars as pl
from numpy.typing import NDArray
from pydantic import BaseModel

from .strategy import Strategy

Tables = dict[str, pl.DataFrame]
#: What makes one choice of the options that name no card.
Grouping = Literal["text", "parts", "first word"]
#: The thirds of a game, by its decisions.
STAGES = ("early", "midway", "late")


@dataclass(frozen=True)
class Measure:
    """A named figure: the mean of `value` over the rows of `table` that meet `where`.

    With `per`, it is the sum of `value` over the sum of `per`.
    """

    name: str
    description: str
    table: str
    value: pl.Expr
    where: pl.Expr | None = None
    per: pl.Expr | None = None
    #: A `share` lies between 0 and 1 and is shown in percent; a `score` is in the game's score unit.
    unit: Literal["share", "score", "seconds", "number"] = "number"
    #: Headline measures are the ones that a comparison reports without being asked.
    headline: bool = False
    #: Why these rules give no such figure, and what to set. Asking for the measure is then refused.
    unavailable: str = ""


@dataclass(frozen=True)
class Story:
    """One game, told in words and as a record that can be saved as JSON."""

    lines: list[str]
    record: dict[str, Any]


@dataclass(frozen=True)
class ChoiceStudy:
    """What to find out about the choices of a step game, such as `buy oracle`."""

    grouping: Grouping = "text"
    #: Whether to write the table `offers`: how often each choice was on offer, and taken.
    counted: bool = False
    #: The choices that the first strategy may not take, as it moves round the table.
    without: Sequence[str] = ()
    #: Whether `without` holds texts to look for in the options, and not names of choices.
    by_text: bool = False
    #: The ban ends after so many decisions, since a game without one of its choices may have no end.
    lifted_after: int | None = None
    #: Whether the players have no rivals. `without` then binds them all.
    together: bool = False
    #: For the table `tries`: the choices that are taken, and passed over, at one random offer in each game.
    tried: Sequence[str] = ()


@dataclass(frozen=True)
class Matchup:
    """Everything that decides how game number N goes."""

    game: "Game"
    rules: Any
    #: One for each seat, as seated in game 0.
    strategies: tuple[Strategy, ...]
    seed: int = 0
    #: Consecutive games that share one deal. With one per seat, every strategy meets a deal from every seat.
    games_per_deal: int = 1
    #: Changes the strategies' dice and nothing else.
    dice_seed: int = 0
    #: Whether everybody moves one seat on from each game to the next.
    rotate: bool = True
    #: Whether the different strategies go to whole teams, and move on by one team with each game.
    by_team: bool = False
    choices: ChoiceStudy | None = None

    @property
    def seats(self) -> int:
        return len(self.strategies)

    def deals(self, games: range) -> NDArray[np.int64]:
        """Each game's deal number. It keys the game's chance; the game number keys the strategies' dice."""
        return np.arange(games.start, games.stop) // self.games_per_deal

    def seating(self, games: range) -> NDArray[np.int64]:
        """For each game and seat, the index in `strategies` of who sits there."""
        moves = np.arange(games.start, games.stop) * self.rotate
        return (np.arange(self.seats) - moves[:, None]) % self.seats

    def game_columns(self, games: range, rows_per_game: int = 1) -> dict[str, Any]:
        """The columns `game` and `deal`, with which every table starts."""
        return {
            "game": np.repeat(np.arange(games.start, games.stop), rows_per_game),
            "deal": np.repeat(self.deals(games), rows_per_game),
        }

    def player_columns(self, games: range, rows_per_player: int = 1) -> dict[str, Any]:
        """The columns `game`, `deal`, `seat` and `strategy`, for rows in that order."""
        labels = pl.Series([strategy.label for strategy in self.strategies])
        return {
            **self.game_columns(games, self.seats * rows_per_player),
            "seat": np.repeat(np.tile(np.arange(self.seats, dtype=np.int32), len(games)), rows_per_player),
            "strategy": labels.gather(np.repeat(self.seating(games).ravel(), rows_per_player)),
        }


class Staging(TypedDict, total=False):
    """What it takes to see the effect of one setting."""

    #: The other settings without which it never comes into play, with their values.
    needs: dict[str, Any]
    #: The measures that it moves, beside the headline ones.
    measures: list[str]


class Game(ABC):
    """A game that can be played in batches."""

    #: In commands and folder names: `critter-kitchen`.
    name: str
    #: In sentences: `Critter Kitchen`.
    title: str
    #: The pydantic model of the game's settings.
    Rules: type[BaseModel]
    player_counts: range
    #: Without `--players`, the count that is nearest to this.
    usual_players: int = 4
    #: About what two cores get through, if it `runs_compiled`. Default sizes go by this.
    games_per_minute: int = 180_000
    #: The text that finds it again, if that is neither its name nor the place of its class.
    reference: str | None = None
    #: Its strategies, as a `Roster`, if it is neither built in nor a step game.
    roster: Any = None
    #: Goes up when the same rules, strategies and seed would give other games.
    version: int = 1
    #: What a score counts, in the plural.
    score_unit: str = "points"
    #: The column of `players` by which seat balance is judged, and its title. Only `seat` counts from 0.
    seat_column: str = "seat"
    seat_title: str = "seat"
    #: Changes to the default rules that `--rules NAME` selects, shaped like a rules file.
    presets: Mapping[str, Mapping[str, Any]] = {}
    #: How it departs from "the highest score wins, alone": `outcome`, `team`, `faction` and `cut_off`.
    features: frozenset[str] = frozenset()

    @abstractmethod
    def play(self, matchup: Matchup, games: range) -> Tables:
        """Play these games. Every table has the columns `game` and `deal`, and is in game order.

        - `players`, a row per player: `seat`, `strategy`, `score`, `rank` (from 1) and `win` (a share).
          Columns named after the score unit (`stars_soup`), if any, add up to `score`.
        - `games`, a row per game: `tie_break`, true if the highest score was shared.
        - `standings`, if the game has scoring points: `seat`, `point` (from 1; the last is the end), `score`.

        `features` add the columns `team` and `faction` to `players`, and `faction_chosen` and `cut_off` to
        `games`. With `outcome`, `win` is 1 or 0 whatever the scores.
        """

    @abstractmethod
    def tell(self, matchup: Matchup, game_number: int) -> Story:
        """Play one game again, exactly as `play` did, and tell it."""

    def check(self, matchup: Matchup) -> None:  # noqa: B027
        """Raise `InputError` if these rules, seats and strategies do not make a game."""

    def prepare(self, matchup: Matchup) -> None:  # noqa: B027
        """Compile or load whatever `play` needs, so that the first batch is as quick as the rest."""

    def runs_compiled(self, matchup: Matchup) -> bool:
        """Whether `play` releases the GIL, so that threads can share the work."""
        return False

    def measures(self, rules: Any) -> Sequence[Measure]:
        """The game's own measures. The general ones (score, margin, seat balance) come free."""
        return ()

    def staging(self, key: str, rules: Any) -> Staging:
        """For the setting with this dotted key."""
        return {}
