"""The cheap part of `verify`, which every command makes before it plays a user's game.

It plays only in other processes, so a faulty game can neither change the run's rows nor hang or end it.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import process_time
from typing import Any

from ..catalog import game_files, game_fingerprint, game_reference, is_built_in
from ..isolation import in_other_processes
from ..plugins import user_files
from ..protocol import Game, Matchup, Tables
from ..steps import Player, StepGame
from ..steps.openspiel import SpielGame
from ..strategy import Strategy
from .batches import SET_ORDER, difference
from .secrecy import secrecy_warnings
from .steps import step_problems

_BATCHES = (range(1), range(1, 4), range(4, 12), range(12, 40))
_GAMES_STEP_BY_STEP = 12
#: Of processor time: after the first, a check starts no new game; at the second, all are stopped.
_SECONDS_PER_CHECK = 0.15
_MOST_SECONDS = 1.0

_remembered: dict[Hashable, list[str]] = {}


class QuickChecks:
    """The checks of one run. Each game and each strategy is checked once, at the first table that has it."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, str]] = set()
        self._given: set[str] = set()

    def new_warnings(self, matchups: Sequence[Matchup]) -> list[str]:
        """What is wrong with the users' games among these, and has not been said yet."""
        by_game: dict[str, list[Matchup]] = {}
        for matchup in matchups:
            game = matchup.game
            seated = {(game.name, strategy.name) for strategy in matchup.strategies}
            if not is_built_in(game) and not isinstance(game, SpielGame) and not seated <= self._seen:
                self._seen |= seated
                by_game.setdefault(game.name, []).append(matchup)
        warnings = [text for tables in by_game.values() for text in _warnings(tables)]
        warnings = [text for text in warnings if text not in self._given]
        self._given.update(warnings)
        return warnings


def _warnings(matchups: list[Matchup]) -> list[str]:
    try:
        key = tuple(map(_identity, matchups))
        if key not in _remembered:
            _remembered[key] = _check(matchups)
    except Exception:  # Such as a game that cannot be pickled. If that hinders the run, the run says so.
        return []
    return [f"{text} {_advice(matchups[0].game)}" for text in _remembered[key]]


def _identity(matchup: Matchup) -> Hashable:
    strategies = tuple((strategy.label, strategy.fingerprint) for strategy in matchup.strategies)
    files = game_files(matchup.game) | user_files(*map(type, matchup.strategies))
    game = matchup.game.title, game_fingerprint(matchup.game), frozenset(files.items())
    return game, repr(matchup.rules), strategies


def _advice(game: Game) -> str:
    command = "gamesim verify" if game_reference(game) else "gamesim.verify()"
    return f"The results of {game.title} may be wrong. Check it with {command}."


def _check(matchups: list[Matchup]) -> list[str]:
    tables = _cheap_tables(matchups)
    searched = any(imagines(strategy) for matchup in matchups for strategy in matchup.strategies)
    replies = in_other_processes(
        [partial(_repeat, tables), partial(_repeat_elsewhere, tables, searched)], _MOST_SECONDS
    )
    first, second = (dict(reply.items) for reply in replies)
    faults = [first["fault"]] if "fault" in first else []
    faults += [
        _with_strategies(tables[key[0]], SET_ORDER.format(differs))
        for key in first
        if key in second and (differs := difference(first[key], second[key]))
    ]
    return faults[:1] + second.get("secrets", [])


def _cheap_tables(matchups: list[Matchup]) -> list[Matchup]:
    """Random play first, as it is quick. Then the user's strategies, with random play in place of ours."""
    if not isinstance(matchups[0].game, StepGame):
        return matchups
    tables = [replace(matchups[0], strategies=(Player(),) * matchups[0].seats)]
    for matchup in matchups:
        if any(map(_is_users, matchup.strategies)):
            seated = tuple(each if _is_users(each) else Player() for each in matchup.strategies)
            tables.append(replace(matchup, strategies=seated))
    return tables


def _is_users(strategy: Strategy) -> bool:
    return not type(strategy).__module__.startswith("gamesim.")


def imagines(strategy: Strategy) -> bool:
    """Whether it calls `imagine`, as far as its methods show."""
    methods = (value for base in type(strategy).__mro__ for value in vars(base).values())
    names = (method.__code__.co_names for method in methods if hasattr(method, "__code__"))
    return strategy._searches or any("imagine" in used for used in names)


def _repeat(tables: list[Matchup]) -> Iterator[tuple[Any, Any]]:
    """The rows of a few games, and the first fault that playing those games again shows."""
    seconds = _SECONDS_PER_CHECK / max(len(tables) - 1, 1)
    for index, matchup in enumerate(tables):
        game, played, faults = matchup.game, 0, []
        for games, rows in _rows(matchup, seconds):
            yield (index, games), rows
            played = games.stop
            if not isinstance(game, StepGame) and (differs := difference(rows, game.play(matchup, games))):
                faults.append(f"The same seed gives other results the second time: {differs}.")
        if isinstance(game, StepGame):
            faults = step_problems(game, matchup, min(played, _GAMES_STEP_BY_STEP), seconds)
        if faults:
            first, *more = faults[0].splitlines()
            causes = [line for line in more if line.startswith("Likely cause")]
            yield "fault", _with_strategies(matchup, " ".join([first, *causes]))
            return


def _repeat_elsewhere(tables: list[Matchup], searched: bool) -> Iterator[tuple[Any, Any]]:
    """The same rows, and the secrets that a search would see."""
    seconds = _SECONDS_PER_CHECK / max(len(tables) - 1, 1)
    for index, matchup in enumerate(tables):
        for games, rows in _rows(matchup, seconds):
            yield (index, games), rows
        if not index and searched and isinstance(game := matchup.game, StepGame):
            with suppress(Exception):
                if not game.why_no_search():
                    yield "secrets", secrecy_warnings(game, matchup, seconds=2 * _SECONDS_PER_CHECK)


def _rows(matchup: Matchup, seconds: float) -> Iterator[tuple[range, Tables]]:
    """A game that fails ends them without a word, since the run itself names such a failure."""
    matchup.game.prepare(matchup)
    start = process_time()
    for games in _BATCHES:
        if games.start and (process_time() - start) * games.stop / games.start > seconds:
            return
        try:
            rows = matchup.game.play(matchup, games)
        except Exception:
            return
        yield games, rows


def _with_strategies(matchup: Matchup, text: str) -> str:
    labels = dict.fromkeys(strategy.label for strategy in matchup.strategies if _is_users(strategy))
    return f"With strategy {' and '.join(labels)}: {text}" if labels else text
