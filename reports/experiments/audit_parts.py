"""What an audit plays: tables, replays with other dice, rungs of the ladder and doubtful readings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ...sim.errors import InputError
from ...sim.protocol import Matchup
from ...sim.rules import list_settings
from ...sim.rules.shapes import plain
from ...sim.runs import StoredTrial, Trial
from ...strategies.catalog import load_strategies, roster
from ..statistics import any_game_differs
from .playing import is_solo, players_at, searches, whole_deals
from .robustness import second_table
from .seating import mixed_table, whole_table
from .variants import changed, variant_name, with_players

_MOST_PLAYER_COUNTS = 8
#: Luck, the ladder and the doubtful rules get this part of a table's games, but no fewer than the least.
_MINOR_PART, _LEAST_MINOR_GAMES = 0.2, 200
_MOST_SEARCH_GAMES = 400


@dataclass(frozen=True)
class Part:
    """A trial before it has a size."""

    matchup: Matchup
    variant: str | None
    tags: dict[str, Any]

    @property
    def weight(self) -> float:
        """About what part of a table's games it gets."""
        return 1 if self.tags["part"] == "table" else _MINOR_PART

    def trial(self, table_games: int) -> Trial:
        games = table_games
        if self.tags["part"] != "table":
            games = min(games, max(int(games * _MINOR_PART), _LEAST_MINOR_GAMES))
        if self.tags["part"] in ("ladder", "whole table") and any(map(searches, self.matchup.strategies)):
            games = min(games, _MOST_SEARCH_GAMES)
        return Trial(self.matchup, whole_deals(games, self.matchup), self.variant, self.tags)


def tables_by_count(main: Matchup, every_count: bool, together: bool = False) -> list[Matchup]:
    """The main table's strategy at each player count. Of very many counts, an even spread.

    Where the players are `together`, one alone is among them, and a count that makes no valid game is not.
    """
    if not every_count or main.rotate:
        return [main]
    counts = [count for count in main.game.player_counts if count > 1 or together] or [players_at(main)]
    last = _MOST_PLAYER_COUNTS - 1
    chosen = {counts[round(step * (len(counts) - 1) / last)] for step in range(last + 1)} | {players_at(main)}
    tables = [with_players(main, count) for count in sorted(chosen)]
    return [table for table in tables if not together or _is_valid(table)]


def _is_valid(table: Matchup) -> bool:
    try:
        table.game.check(table)
    except InputError:
        return False
    return True


def table_parts(table: Matchup, is_main: bool) -> Iterator[Part]:
    players = players_at(table)
    for opinion, matchup in enumerate([table, second_table(table)], start=1):
        if matchup is not None:
            name = f"players={players}" + f", {matchup.strategies[0].label}" * (opinion == 2)
            tags = {"players": players, "opinion": opinion}
            yield Part(matchup, None if is_main and opinion == 1 else name, {"part": "table", **tags})
            if matchup.seats > 1 or "outcome" in matchup.game.features:
                yield Part(replace(matchup, dice_seed=1), f"{name}, other dice", {"part": "luck", **tags})


def ladder_parts(table: Matchup, deep: bool, together: bool) -> Iterator[Part]:
    """One player or team of each rung against the rung below or, `together`, a whole table of each rung."""
    if is_solo(table):
        return
    own = roster(table.game)
    rungs = load_strategies(table.game, [*own.ladder, *(own.deep_ladder if deep else ())])
    rungs = tuple({rung.label: rung for rung in rungs}.values())
    if together:
        for rung in rungs if len(rungs) > 1 else ():
            name, tags = f"players={table.seats}, all {rung.label}", {"players": table.seats}
            yield Part(whole_table(table, rung), name, {"part": "whole table", **tags})
        return
    for weaker, stronger in pairwise(rungs if table.seats > 1 else ()):
        matchup = mixed_table(table, (stronger, *[weaker] * (table.seats - 1)))
        name = f"players={table.seats}, {stronger.label} v {weaker.label}"
        yield Part(matchup, name, {"part": "ladder", "players": table.seats})


def doubts(main: Matchup, refused: list[str]) -> Iterator[dict[str, Any]]:
    """Each other reading of each doubtful setting. One that is no valid game joins `refused`."""
    for setting in list_settings(main.game, main.rules):
        if setting.status not in ("assumed", "disputed") or not setting.other_readings:
            continue
        seen = [plain(setting.value)]
        default = [] if setting.default is None else [setting.default]
        for reading in map(plain, [*setting.other_readings, *default]):
            if reading not in seen:
                seen.append(reading)
                stage = main.game.staging(setting.key, main.rules)
                try:
                    changed(main, stage.get("needs", {}) | {setting.key: reading})
                    yield {"key": setting.key, "reading": reading, "status": setting.status, **stage}
                except InputError as error:
                    refused.append(str(error))


def doubt_parts(table: Matchup, doubt: dict[str, Any], is_main: bool) -> Iterator[Part]:
    """The reading for each strategy. One that `needs` other settings brings its own games to compare with."""
    changes, players, needs = {doubt["key"]: doubt["reading"]}, players_at(table), doubt.get("needs", {})
    first = changed(table, needs | changes)
    for opinion, matchup in enumerate([first, second_table(first)], start=1):
        if matchup is not None:
            name = variant_name(changes) + f", players={players}" * (not is_main)
            name += f", {matchup.strategies[0].label}" * (opinion == 2)
            tags = {"part": "doubt", "doubt": doubt, "players": players, "opinion": opinion}
            # A game's own analyses find the readings at the main table by these.
            if is_main and opinion == 1:
                tags |= {"setting": doubt["key"], "reading": doubt["reading"]}
            yield Part(matchup, f"reading {name}", tags)
            if needs:
                staged = replace(matchup, rules=changed(table, needs).rules)
                tags = {"part": "stage", "stage_of": doubt, "players": players, "opinion": opinion}
                yield Part(staged, f"before reading {name}", tags)


def idle_doubt_parts(table: Matchup, played: list[StoredTrial]) -> Iterator[Part]:
    """A reading that changed no game at the main table may be a rule for this player count."""
    main = next(trial for trial in played if trial.variant is None).table("players")
    for trial in played:
        is_reading = trial.tags.get("part") == "doubt" and trial.tags["opinion"] == 1
        if is_reading and not any_game_differs(main, trial.table("players")):
            with suppress(InputError):
                yield from doubt_parts(table, trial.tags["doubt"], is_main=False)
