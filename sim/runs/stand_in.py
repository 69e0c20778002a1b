"""Stands in for a stored game whose code cannot be loaded again, so that its rows can still be analysed."""

from typing import Any, NoReturn

from pydantic import BaseModel, ConfigDict

from ..errors import InputError
from ..protocol import Game, Matchup
from .manifest import GameEntry


class StoredRules(BaseModel):
    """Rules as they were stored, without the model that checked them."""

    model_config = ConfigDict(extra="allow", frozen=True)


class StandInGame(Game):
    Rules = StoredRules

    def __init__(self, entry: GameEntry, seats: int, reason: str) -> None:
        self.name, self.title, self.version = entry.name, entry.title, entry.version
        self.score_unit, self.seat_column, self.seat_title = (
            entry.score_unit,
            entry.seat_column,
            entry.seat_title,
        )
        self.player_counts = range(seats, seats + 1)
        self._reason = reason

    def refuse(self) -> NoReturn:
        raise InputError(f"{self.title} cannot be played again. {self._reason}")

    def play(self, matchup: Matchup, games: range) -> Any:
        self.refuse()

    def tell(self, matchup: Matchup, game_number: int) -> Any:
        self.refuse()
