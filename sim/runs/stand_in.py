"""Stands in for a user's game and its rules, so that stored rows are analysed without running any of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NoReturn

import polars as pl
from pydantic import BaseModel, ConfigDict

from ..errors import InputError
from ..protocol import Game, Matchup, Measure
from ..rules import SettingInfo, list_settings
from ..rules.shapes import plain
from .manifest import GameEntry, MeasureEntry, SettingEntry, TrialEntry


class StoredRules(BaseModel):
    """Rules as they were stored, without the model that checked them."""

    model_config = ConfigDict(extra="allow", frozen=True)


class StandInGame(Game):
    Rules = StoredRules

    def __init__(self, entry: GameEntry, seats: int) -> None:
        self.name, self.title, self.version = entry.name, entry.title, entry.version
        self.score_unit, self.seat_column, self.seat_title = (
            entry.score_unit,
            entry.seat_column,
            entry.seat_title,
        )
        self.player_counts = range(seats, seats + 1)
        self.features = frozenset(entry.features)
        self._measures = [_restored(stored) for stored in entry.measures]

    def measures(self, rules: Any) -> Sequence[Measure]:
        return self._measures

    def play(self, matchup: Matchup, games: range) -> NoReturn:
        raise InputError(f"Stored results cannot play {self.title}. Name the game itself.")

    def tell(self, matchup: Matchup, game_number: int) -> NoReturn:
        self.play(matchup, range(game_number, game_number + 1))


def notable_settings(game: Game, rules: Any) -> dict[str, SettingEntry]:
    """The settings of which a report gives more than the value."""
    return {
        setting.key: SettingEntry(**{key: plain(getattr(setting, key)) for key in SettingEntry.model_fields})
        for setting in list_settings(game, rules)
        if setting.value != setting.default or setting.status in ("assumed", "disputed")
    }


def stored_settings(entry: TrialEntry) -> list[SettingInfo]:
    """A trial's settings, as `list_settings` gives them. Only the notable ones have a description."""
    settings = []
    for key, value in _values_by_key(entry.rules):
        if known := (entry.settings or {}).get(key):
            readings = tuple(known.other_readings)
            settings.append(SettingInfo(key, value, known.default, known.description, known.status, readings))
        else:
            settings.append(SettingInfo(key, value, value, "", None, ()))
    return settings


def _values_by_key(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in section.items():
        if isinstance(value, Mapping):
            yield from _values_by_key(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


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
