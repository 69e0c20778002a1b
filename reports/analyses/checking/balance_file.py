"""Reads `balance.toml`: which game to play, and the limits that it must keep."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....sim.errors import InputError, prefixed
from ....sim.inputs import parse_count, read_toml
from ....sim.names import find_name, match_name
from ....sim.plugins import split_file
from ....strategies.learning.learned import is_player_file
from ...experiments.playing import as_list

BALANCE_FORMAT = 1
MOST_LIMITS = 200

_TABLE_KEYS = ("players", "strategy", "set")
_FILE_KEYS = ("format", "game", "rules", *_TABLE_KEYS, "games", "seed", "baseline", "limit")
_LIMIT_KEYS = ("measure", "name", "min", "max", "drift", *_TABLE_KEYS)
_EXAMPLE = '[[limit]], and under it measure = "seat_gap" and max = "3 points"'


@dataclass(frozen=True)
class Limit:
    """One `[[limit]]`. Its amounts are as written, since their meaning depends on the measure."""

    #: Where it stands, for messages: `balance.toml, limit 2`.
    place: str
    measure: str
    name: str
    min: object
    max: object
    drift: object
    #: The `players`, `strategy` and `set` in which its games differ from the file's.
    table: Mapping[str, Any]


@dataclass(frozen=True)
class BalanceFile:
    """The file's content, with paths that work from the current folder."""

    path: str
    game: str
    #: The play options that it gives.
    options: Mapping[str, Any]
    baseline: Path | None
    limits: Sequence[Limit]


def read_balance_file(file: str | os.PathLike[str]) -> BalanceFile:
    """The file, checked as far as is possible without its game."""
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"check takes the name of a limits file, such as balance.toml, not {file!r:.40}.")
    path = Path(file).expanduser()
    if not path.exists():
        raise InputError(f"There is no file {path}. Name your limits file, or write one with: gamesim init")
    content, home = read_toml(path), path.parent
    with prefixed(f"{path}: "):
        # A newer file may have newer keys, so its format is the first thing to know.
        _check_format(content.get(find_name("format", content) or "", BALANCE_FORMAT))
        top = _by_key(content, _FILE_KEYS)
        if "game" not in top:
            raise InputError('It names no game. Start it with a line such as game = "critter-kitchen".')
        options = _table_options(top, home)
        if "rules" in top:
            rules = _text(top, "rules")
            nearby = _beside(home, rules)
            options["rules"] = str(nearby) if nearby.is_file() or nearby.suffix else rules
        if "games" in top:
            options["games"] = parse_count(top["games"], "games")
        if "seed" in top:
            options["seed"] = parse_count(top["seed"], "seed", lowest=0, highest=10**18)
        baseline = _beside(home, _text(top, "baseline")) if "baseline" in top else None
        game = _plugin_beside(home, _text(top, "game"))
        entries = as_list(top.get("limit"))
        if not all(isinstance(entry, Mapping) for entry in entries) or not (entries or baseline):
            raise InputError(f"Write each limit as {_EXAMPLE}.")
        if len(entries) > MOST_LIMITS:
            raise InputError(f"It has {len(entries):,} limits, and the most is {MOST_LIMITS}. Split it.")
    limits = [_limit(entry, f"{path}, limit {number}", home) for number, entry in enumerate(entries, 1)]
    return BalanceFile(str(path), game, options, baseline, limits)


def _check_format(given: object) -> None:
    if isinstance(given, int) and given > BALANCE_FORMAT:
        raise InputError(f"It is in a newer format ({given}) than this gamesim reads. Upgrade gamesim.")
    if given not in (BALANCE_FORMAT, str(BALANCE_FORMAT)):
        raise InputError(f"format must be {BALANCE_FORMAT}, not {str(given)[:40]!r}.")


def _limit(entry: Mapping[str, Any], place: str, home: Path) -> Limit:
    with prefixed(f"{place}: "):
        for key in entry:
            if find_name(key, _FILE_KEYS) and not find_name(key, _LIMIT_KEYS):
                raise InputError(f"{key} is for the whole file. Move it above the first [[limit]].")
        given = _by_key(entry, _LIMIT_KEYS)
        if "measure" not in given:
            raise InputError(f"It names no measure. Write a limit as {_EXAMPLE}.")
        if not given.keys() & {"min", "max", "drift"}:
            raise InputError("It allows anything. Give it min, max or drift.")
        table = _table_options(given, home)
        if table and "drift" in given:
            raise InputError(f"drift is measured on the file's own table. Remove {next(iter(table))} here.")
        name = _text(given, "name") if given.get("name", "") != "" else ""
        amounts = given.get("min"), given.get("max"), given.get("drift")
        return Limit(place, _text(given, "measure"), name, *amounts, table)


def _by_key(content: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """The content under the keys that it spells."""
    found: dict[str, Any] = {}
    for spelling, value in content.items():
        key = match_name("key", spelling, keys)
        if key == "limit" and key in found:
            value = [*as_list(found[key]), *as_list(value)]
        elif key in found:
            raise InputError(f"{key} is given twice. Keep one.")
        found[key] = value
    return found


def _table_options(given: Mapping[str, Any], home: Path) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if "players" in given:
        options["players"] = parse_count(given["players"], "players", highest=1000)
    if "strategy" in given:
        options["strategy"] = [_plugin_beside(home, text) for text in _texts(given, "strategy")]
    if "set" in given:
        options["set"] = _texts(given, "set")
    return options


def _text(given: Mapping[str, Any], key: str) -> str:
    value = given[key]
    if not isinstance(value, str) or not value.strip():
        raise InputError(f'{key} must be text in "quotes", not {value!r:.40}.')
    return value.strip()


def _texts(given: Mapping[str, Any], key: str) -> list[str]:
    values = as_list(given[key])
    if not all(isinstance(value, str) for value in values):
        example = '"KEY=VALUE"' if key == "set" else '"NAME"'
        raise InputError(f"{key} must be {example} or a list of those, not {given[key]!r:.40}.")
    return values


def _beside(home: Path, path: str) -> Path:
    """A path that was written relative to the file, perhaps on Windows."""
    return home / os.path.expanduser(path.replace("\\", "/"))


def _plugin_beside(home: Path, text: str) -> str:
    """A game or a strategy, as after `gamesim run` or `--strategy`."""
    if in_file := split_file(text.strip()):
        return ":".join(filter(None, [str(_beside(home, in_file[0])), in_file[1]]))
    name, equals, last = text.strip().rpartition("player=")
    if is_player_file(last):
        return f"{name}{equals}{_beside(home, last)}"
    return text
