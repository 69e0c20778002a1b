"""`gamesim audit`: is it fair, close, and a game of skill? Do the doubtful rules matter?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Unpack

from ...sim.errors import InputError
from ...sim.protocol import Matchup
from ...sim.rules import list_settings
from ...sim.rules.shapes import plain
from ...sim.runs import StoredRun, StoredTrial, Trial
from ...strategies.catalog import load_strategies, roster
from ..document import Section
from ..experiments.changes import tagged
from ..experiments.precision import play_sized, precision_findings, read_precision
from ..experiments.robustness import second_table
from ..experiments.variants import changed, variant_name, with_players
from ..own_analyses import own_analysis
from ..playing import (
    PlayOptions,
    games_wanted,
    is_solo,
    make_matchup,
    open_play,
    players_at,
    report_wanted,
    searches,
    share_of_time,
    whole_deals,
)
from ..result import Result, finish
from ..sections.closeness import closeness_section
from ..sections.doubts import doubts_section
from ..sections.fairness import fairness_section
from ..sections.skill import ladder_section, luck_section
from ..statistics import any_game_differs

_MINUTES = 3
_MOST_GAMES = 40_000
_MOST_PLAYER_COUNTS = 8
#: Luck, the ladder and the doubtful rules get this part of a table's games, but no fewer than the least.
_MINOR_PART, _LEAST_MINOR_GAMES = 0.2, 200
_MOST_SEARCH_GAMES = 400


@dataclass(frozen=True)
class _Part:
    """A trial before it has a size."""

    matchup: Matchup
    variant: str | None
    tags: dict[str, Any]

    def trial(self, table_games: int) -> Trial:
        games = table_games
        if self.tags["part"] != "table":
            games = min(games, max(int(games * _MINOR_PART), _LEAST_MINOR_GAMES))
        if self.tags["part"] == "ladder" and any(map(searches, self.matchup.strategies)):
            games = min(games, _MOST_SEARCH_GAMES)
        return Trial(self.matchup, whole_deals(games, self.matchup), self.variant, self.tags)


def audit(game: Any, deep: bool = False, **play: Unpack[PlayOptions]) -> Result:
    """Seat balance, closeness, skill and luck at every player count, and each doubtful rule's other reading.

    `players` keeps it to one count. `deep` adds the slow search players to the skill ladder.
    """
    main = make_matchup(game, play, paired=True)
    tables = _tables(main, every_count=play.get("players") is None)
    refused: list[str] = []
    parts = [part for table in tables for part in _table_parts(table, table is main)]
    parts += [part for table in tables for part in _ladder_parts(table, deep and table is main)]
    parts += [part for doubt in _doubts(main, refused) for part in _doubt_parts(main, doubt, is_main=True)]
    weight = sum(1 if part.tags["part"] == "table" else _MINOR_PART for part in parts)
    own = own_analysis(main.game, "audit_trials")
    [main_part] = (part for part in parts if part.variant is None)
    weight += len(own(main_part.trial(1))) if own else 0
    games = games_wanted(play, share_of_time(main, weight, _MOST_GAMES, _MINUTES))
    precision = read_precision(play, main, "seat_win_rate.first")
    for part in parts:
        part.trial(games).check()
    with open_play("audit", play, game=game, deep=deep or None) as run:
        run.notes.update(
            refused_readings=refused, deep_rungs_left=not deep and bool(roster(main.game).deep_ladder)
        )
        if precision:
            games = play_sized(run, [main_part.trial(games)], precision)[0].games
        own_trials = own(main_part.trial(games)) if own else []
        played = run.play([*(part.trial(games) for part in parts), *own_trials])
        ends = [table for table in (tables[0], tables[-1]) if table is not main]
        if elsewhere := [part for table in ends for part in _idle_doubt_parts(table, played)]:
            run.play([part.trial(games) for part in elsewhere])
    return finish(run.stored, report_wanted(play))


def analyse(stored: StoredRun) -> list[Section]:
    """The general sections, then the game's own."""
    main: StoredTrial = next(trial for trial in tagged(stored, part="table") if trial.variant is None)
    general = (fairness_section, closeness_section, ladder_section, luck_section, doubts_section)
    first, *rest = [section for part in general if (section := part(stored, main)) is not None]
    first = replace(first, findings=[*first.findings, *precision_findings(stored, main.game.name)])
    own = own_analysis(main.game, "audit_sections")
    return [first, *rest, *(own(stored) if own else [])]


def _tables(main: Matchup, every_count: bool) -> list[Matchup]:
    """The main table's strategy at each player count. Of very many counts, an even spread."""
    if not every_count or main.rotate:
        return [main]
    counts = [count for count in main.game.player_counts if count > 1] or [players_at(main)]
    last = _MOST_PLAYER_COUNTS - 1
    chosen = {counts[round(step * (len(counts) - 1) / last)] for step in range(last + 1)} | {players_at(main)}
    return [with_players(main, count) for count in sorted(chosen)]


def _table_parts(table: Matchup, is_main: bool) -> Iterator[_Part]:
    players = players_at(table)
    for opinion, matchup in enumerate([table, second_table(table)], start=1):
        if matchup is not None:
            name = f"players={players}" + f", {matchup.strategies[0].label}" * (opinion == 2)
            tags = {"players": players, "opinion": opinion}
            yield _Part(matchup, None if is_main and opinion == 1 else name, {"part": "table", **tags})
            if matchup.seats > 1:
                yield _Part(replace(matchup, dice_seed=1), f"{name}, other dice", {"part": "luck", **tags})


def _ladder_parts(table: Matchup, deep: bool) -> Iterator[_Part]:
    """One player of each rung at a table of the rung below."""
    if table.seats < 2 or is_solo(table):
        return
    own = roster(table.game)
    rungs = load_strategies(table.game, [*own.ladder, *(own.deep_ladder if deep else ())])
    for weaker, stronger in pairwise({rung.label: rung for rung in rungs}.values()):
        strategies = (stronger, *[weaker] * (table.seats - 1))
        matchup = replace(table, strategies=strategies, rotate=True, games_per_deal=table.seats)
        name = f"players={table.seats}, {stronger.label} v {weaker.label}"
        yield _Part(matchup, name, {"part": "ladder", "players": table.seats})


def _doubts(main: Matchup, refused: list[str]) -> Iterator[dict[str, Any]]:
    """Each other reading of each doubtful setting. One that is no valid game joins `refused`."""
    stage_for = own_analysis(main.game, "stage_for_reading")
    for setting in list_settings(main.game, main.rules):
        if setting.status not in ("assumed", "disputed") or not setting.other_readings:
            continue
        seen = [plain(setting.value)]
        default = [] if setting.default is None else [setting.default]
        for reading in map(plain, [*setting.other_readings, *default]):
            if reading not in seen:
                seen.append(reading)
                stage = stage_for(setting.key, main.rules) if stage_for else {}
                try:
                    changed(main, stage.get("needs", {}) | {setting.key: reading})
                    yield {"key": setting.key, "reading": reading, "status": setting.status, **stage}
                except InputError as error:
                    refused.append(str(error))


def _doubt_parts(table: Matchup, doubt: dict[str, Any], is_main: bool) -> Iterator[_Part]:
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
            yield _Part(matchup, f"reading {name}", tags)
            if needs:
                staged = replace(matchup, rules=changed(table, needs).rules)
                tags = {"part": "stage", "stage_of": doubt, "players": players, "opinion": opinion}
                yield _Part(staged, f"before reading {name}", tags)


def _idle_doubt_parts(table: Matchup, played: list[StoredTrial]) -> Iterator[_Part]:
    """A reading that changed no game at the main table may be a rule for this player count."""
    main = next(trial for trial in played if trial.variant is None).table("players")
    for trial in played:
        is_reading = trial.tags.get("part") == "doubt" and trial.tags["opinion"] == 1
        if is_reading and not any_game_differs(main, trial.table("players")):
            with suppress(InputError):
                yield from _doubt_parts(table, trial.tags["doubt"], is_main=False)
