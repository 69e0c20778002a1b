"""Commands that carry on from a stored run, for `Finding.command`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...sim.plugins import split_file
from ...sim.rules.values import toml_text
from ...sim.runs import StoredTrial
from ...sim.runs.commands import command_line, pasteable

#: These take their rules from somewhere other than `--rules` and `--set`.
_OWN_RULES = ("compare", "check", "calibrate")


def follow_up(
    trial: StoredTrial,
    command: str,
    *words: object,
    players: bool = True,
    strategies: Sequence[str] | None = None,
) -> str:
    """`gamesim COMMAND GAME WORDS`, with the run's rules and the trial's players and strategies.

    `strategies` take the place of the trial's: `()` leaves them to the command. It is empty where the
    game or a strategy exists only in Python.
    """
    options = trial._run.options
    seated = trial.strategy_references
    is_mixed = len(set(trial.strategies)) > 1
    is_solo = is_mixed and not (trial.rotate or trial.by_team)
    if strategies is None:
        is_default = not options.get("strategy") and not (is_mixed and not is_solo)
        wanted = [] if is_default and trial.variant is None else seated if is_mixed else seated[:1]
        wanted = wanted[:1] if is_solo else wanted
    else:
        wanted = list(strategies)
    if trial.entry.game.reference is None or None in wanted:
        return ""
    game = _as_typed(trial.entry.game.reference, options, is_game=True)
    line = ["gamesim", command, game, *words, *_rules(trial)]
    if players:
        line += ["--players", 1 if is_solo else trial.seats]
    for strategy in wanted:
        line += ["--strategy", _as_typed(str(strategy), options)]
    return pasteable(*line)


def with_more_games(trial: StoredTrial, times: int = 4) -> str:
    """The run's own command again, with intervals about half as wide."""
    run = trial._run
    if run._manifest.needs_python:
        return ""
    games = max(times * int(run.options.get("games") or trial.games), 1000)
    options = {key: value for key, value in run.options.items() if key != "precision"}
    return command_line(run.command, options | {"games": games})


def _rules(trial: StoredTrial) -> list[str]:
    options = trial._run.options
    source, changes = options.get("rules"), options.get("set") or []
    if trial._run.command in _OWN_RULES or not isinstance(source, str | None):
        source, changes = None, {one.key: one.value for one in trial.settings if one.value != one.default}
    if isinstance(changes, Mapping):
        changes = [
            f"{key}={value if isinstance(value, str) else toml_text(value)}" for key, value in changes.items()
        ]
    assignments = [changes] if isinstance(changes, str) else changes
    return ["--rules", source] * bool(source) + [word for one in assignments for word in ("--set", one)]


def _as_typed(reference: str, options: Mapping[str, Any], is_game: bool = False) -> str:
    """A reference holds a file's whole path, which is long and means nothing on another machine."""
    path = (split_file(reference) or [reference])[0]
    given = options.get("strategy") or []
    typed = [options.get("game"), options.get("against"), *(given if isinstance(given, list) else [given])]
    for text in (text for text in typed if isinstance(text, str)):
        file = (split_file(text) or [text])[0]
        tail = [part for part in Path(os.path.normpath(file)).parts if part != ".."]
        if os.path.isabs(path) and tail and list(Path(path).parts[-len(tail) :]) == tail:
            return text if text is typed[0] and is_game else file + reference[len(path) :]
    return reference
