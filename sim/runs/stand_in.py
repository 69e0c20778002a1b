"""Stands in for a stored game whose code cannot be loaded again, so that its rows can still be analysed."""

from collections.abc import Sequence
from typing import Any, NoReturn

import polars as pl
from pydantic import BaseModel, ConfigDict

from ..errors import InputError
from ..protocol import Game, Matchup, Measure
from .manifest import GameEntry, MeasureEntry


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
        self._measures = [_restored(stored) for stored in entry.measures]

    def measures(self, rules: Any) -> Sequence[Measure]:
        return self._measures

    def refuse(self) -> NoReturn:
        raise InputError(f"{self.title} cannot be played again. {self._reason}")

    def play(self, matchup: Matchup, games: range) -> Any:
        self.refuse()

    def tell(self, matchup: Matchup, game_number: int) -> Any:
        self.refuse()


def lasting_measures(measures: Sequence[Measure]) -> list[MeasureEntry]:
    """Those measures that a stand-in can give: each is the mean of a column, where that has a value."""
    return [
        MeasureEntry.model_validate({key: getattr(measure, key) for key in MeasureEntry.model_fields})
        for measure in measures
        if measure.value.meta.eq(pl.col(measure.name))
        and (measure.where is None or measure.where.meta.eq(pl.col(measure.name).is_not_null()))
        and measure.per is None
        and not measure.unavailable
    ]


def _restored(stored: MeasureEntry) -> Measure:
    column = pl.col(stored.name)
    return Measure(
        stored.name,
        stored.description,
        stored.table,
        column,
        where=column.is_not_null(),
        unit=stored.unit,
        headline=stored.headline,
    )
