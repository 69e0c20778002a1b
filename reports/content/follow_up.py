"""Commands that carry on from a stored run, for `Finding.command`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...sim.plugins import split_file
from ...sim.rules.values import toml_text
from ...sim.runs import StoredTrial
from ...sim.runs.commands import command_line, pasteable

#: Four times the games halve an interval.
_MORE, _FEWEST_GAMES = 4, 1000


def follow_up(
    trial: StoredTrial,
    command: str,
    *words: object,
    players: bool = True,
    strategies: Sequence[str | None] | None = None,
) -> str:
    """`gamesim COMMAND GAME WORDS`, with the run's rules and the trial's players and strategies.

    `strategies` take the place of the trial's: `()` leaves them to the command. It is empty where the
    game or a strategy exists only in Python.
    """
    # A check has its options from a file.
    options = {**trial._run.options, **trial._run.notes.get("played_with", {})}
    is_mixed = len(set(trial.strategies)) > 1
    is_solo = is_mixed and not (trial.rotate or trial.by_team)
    if strategies is None:
        is_default = not options.get("strategy") and trial.variant is None and is_mixed == is_solo
        seats = 0 if is_default else trial.seats if is_mixed and not is_solo else 1
        strategies = trial.strategy_references[:seats]
    if trial.entry.game.reference is None or None in strategies:
        return ""
    game = _as_typed(trial.entry.game.reference, options, is_game=True)
    line = ["gamesim", command, game, *_rules(options), *words]
    if players:
        line += ["--players", 1 if is_solo else trial.seats]
    for strategy in strategies:
        line += ["--strategy", _as_typed(str(strategy), options)]
    return pasteable(*line)


def strategy_option(trial: StoredTrial, reference: str) -> list[str]:
    """`--strategy`, with its file as it was typed."""
    return ["--strategy", _as_typed(reference, trial._run.options)]


def again(trial: StoredTrial, **changes: Any) -> str:
    """The run's own command, with these options changed."""
    run = trial._run
    return (
        ""
        if run._manifest.needs_python
        else command_line(run.command, run.options | {"report": None} | changes)
    )


def with_more_games(trial: StoredTrial, games: int | None = None) -> str:
    """The run's own command, with intervals half as wide. `games` is its size, if not the trial's."""
    size = games or trial._run.options.get("games") or trial.games
    return again(trial, games=max(_MORE * int(size), _FEWEST_GAMES), precision=None)


def show_game(trial: StoredTrial, number: int) -> str:
    """The command that tells one game of the trial."""
    run = trial._run
    variant = ["--variant", trial.variant] if trial.variant else []
    words = ["gamesim", "show", run.folder, "--game-number", number, *variant]
    return "" if run._manifest.needs_python else pasteable(*words)


def to_rebalance(trial: StoredTrial, measure: str) -> str:
    """For a gap that should be zero: an audit or, after that, the way to a setting that closes it."""
    run = trial._run
    if run.command != "audit":
        return follow_up(trial, "audit", players=len(set(trial.strategies)) > 1)
    if vary := run.notes.get("levers", {}).get(measure):
        return follow_up(trial, "tune", "--vary", vary, "--target", f"{measure}=0")
    return follow_up(trial, "rules", players=False, strategies=())


def can_be_learned(trial: StoredTrial) -> bool:
    """Whether the game is played step by step, as `learn`, `cards` and `learned` need."""
    return not trial.is_built_in and "decisions" in trial.table("games").collect_schema()


def assignments(changes: Any) -> list[str]:
    """The option `set` as it would be typed."""
    if isinstance(changes, Mapping):
        return [f"{key}={_text(value)}" for key, value in changes.items()]
    return [changes] if isinstance(changes, str) else list(changes or ())


def _rules(options: Mapping[str, Any]) -> list[str]:
    rules = ["--rules", _text(options["rules"])] if options.get("rules") else []
    return rules + [word for one in assignments(options.get("set")) for word in ("--set", one)]


def _text(value: Any) -> str:
    return value if isinstance(value, str) else toml_text(value)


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
