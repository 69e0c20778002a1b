"""Builds a game's rules from its defaults, a file or a preset, and single changes."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeGuard

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..inputs import read_toml
from ..memo import once_per_object
from ..names import find_name, nearest_name, normalised
from ..notices import say
from ..plugins import failure_in_words
from ..protocol import Game
from ..sheets import SHEET_ENDINGS, read_sheet
from .card_list import card_lists
from .keys import dotted, split_assignment
from .listing import default_rules, list_settings
from .merging import Changes, Merge
from .mistakes import explained
from .shapes import fields_of, plain
from .sheet_rules import check_own_tabs, with_sheet
from .values import Typed, retyped, toml_value

RULES_FORMAT = 1

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | BaseModel | None
SetOption = str | Iterable[str] | Mapping[str, Any] | None


def load_rules(game: Game, rules: RulesSource = None, set: SetOption = ()) -> Any:
    """The defaults, changed by `rules` (a file, sheet, preset, mapping or model) and then by `set`."""
    changes = _set_changes(set)
    if isinstance(rules, game.Rules):
        loaded = rules
    elif rules is None:
        loaded = default_rules(game)
    elif _is_sheet(rules, game):
        loaded = with_sheet(default_rules(game), read_sheet(rules), game.title)
    else:
        content, source, folder = _read(game, rules)
        content = _without_heading(game, content, source)
        loaded = _applied(game, default_rules(game), Changes(content.items()), source, folder)
    check_own_tabs(loaded)
    return _applied(game, loaded, changes, "--set" if changes else "") if changes or not loaded else loaded


def changed_rules(game: Game, rules: Any, changes: Mapping[str, Any]) -> Any:
    """These rules with some settings changed, each named by its dotted key."""
    return _applied(game, rules, _set_changes(changes), "")


def restored_rules(game: Game, stored: Mapping[str, Any]) -> Any:
    """Rules from `plain(rules)`. Unlike a file, that is whole: a card that it lacks was not there."""
    try:
        return game.Rules.model_validate(retyped(game.Rules, stored), context={"folder": Path.cwd()})
    except (ValidationError, InputError) as error:
        raise InputError(
            f"The stored rules no longer fit {game.title}. Restore its code, or run again."
        ) from error


@once_per_object
def warnings_about(rules: Any) -> list[str]:
    """What looked like a slip as these very rules were made. The user has been told."""
    return []


def _is_sheet(rules: RulesSource, game: Game) -> TypeGuard[str | os.PathLike[str]]:
    """Whether this is the path of a sheet. Notepad gives a TOML file the ending .txt too."""
    if not isinstance(rules, str | os.PathLike) or Path(rules).suffix.lower() not in (*SHEET_ENDINGS, ".xls"):
        return False
    if Path(rules).suffix.lower() == ".txt" and not card_lists(default_rules(game)):
        return False
    with suppress(InputError):
        return not read_toml(rules)
    return True


def _read(game: Game, rules: RulesSource) -> tuple[Mapping[str, Any], str, Path | None]:
    """The changes that `rules` stands for, what to call it in a message, and the folder that it is in."""
    if isinstance(rules, Mapping):
        return rules, "rules", None
    if isinstance(rules, BaseModel):
        return (
            plain(rules) | {key: cards for key, cards in card_lists(rules).items() if "." not in key},
            "rules",
            None,
        )
    if not isinstance(rules, str | os.PathLike):
        raise InputError(
            f"--rules takes one file or preset, not {type(rules).__name__}. Add changes with --set."
        )
    name = os.fspath(rules)
    path = os.path.expanduser(name)
    presets: dict[str, Mapping[str, Any]] = {"default": {}, **game.presets}
    if isinstance(rules, str) and not os.path.isfile(path):
        if preset := find_name(name, presets):
            return presets[preset], f"preset {preset}", None
        if isinstance(inline := toml_value(name), dict):
            return inline, "--rules", None
    if not os.path.exists(path):
        near = f"{name}.toml" if os.path.isfile(f"{path}.toml") else nearest_name(name, presets)
        guess = f" Did you mean {near!r}?" if near else ""
        raise InputError(
            f"There is no rules file or preset {name[:200]!r}.{guess} Presets: {', '.join(presets)}."
        )
    return read_toml(name), name, Path(path).absolute().parent


def heading_keys(game: Game) -> list[str]:
    """The keys that say what a file is. A game that has a setting of the same name keeps it."""
    return [key for key in ("format", "game") if find_name(key, fields_of(game.Rules)) is None]


def _without_heading(game: Game, content: Mapping[str, Any], source: str) -> dict[str, Any]:
    heading = heading_keys(game)
    settings = {}
    for key, value in content.items():
        match find_name(str(key), heading):
            case None:
                settings[str(key)] = value
            case "format" if isinstance(value, int) and value > RULES_FORMAT:
                raise InputError(
                    f"{source} is in a newer format ({value}) than this gamesim reads. Upgrade gamesim."
                )
            case "format" if value not in (RULES_FORMAT, str(RULES_FORMAT)):
                raise InputError(f"{source}: format must be {RULES_FORMAT}, not {str(value)[:40]!r}.")
            case "game" if normalised(str(value)) not in (normalised(game.name), normalised(game.title)):
                raise InputError(
                    f"{source} holds rules for {str(value)[:80]!r}, not {game.name}. "
                    "Name that game, or another file."
                )
    return settings


def _set_changes(given: SetOption) -> Changes:
    if isinstance(given, Mapping):
        return Changes((str(key), Typed(item) if type(item) is str else item) for key, item in given.items())
    if not isinstance(given, Iterable | None):
        raise InputError(f"--set takes KEY=VALUE, a list of such or a mapping, not {given!r:.40}.")
    changes = Changes()
    for text in [given] if isinstance(given, str) else given or ():
        key, equals, value = split_assignment(str(text))
        if not equals or not key.strip():
            raise InputError(
                f"--set {str(text)[:80]!r} is not KEY=VALUE. Join the two with =, without spaces."
            )
        changes.append((key, Typed(value)))
    return changes


def _applied(game: Game, rules: Any, changes: Changes, source: str, folder: Path | None = None) -> Any:
    merge = Merge(
        known=lambda: [setting.key for setting in list_settings(game, rules)] if rules else [], folder=folder
    )
    prefix = f"{source}: " if source else ""
    try:
        data = merge.value(game.Rules, rules, changes)
        changed = game.Rules.model_validate(data, context={"folder": folder or Path.cwd()})
    except ValidationError as error:
        raise InputError(prefix + explained(error, data, merge)) from None
    except InputError as error:
        raise InputError(f"{prefix}{error}") from None
    except Exception as error:
        raise InputError(f"{prefix}checking the settings failed: {failure_in_words(error)}") from error
    # A built-in game's new card needs its `kind`, and a file is where new entries are meant to go.
    if not game.Rules.__module__.startswith("gamesim.sim."):
        warnings = warnings_about(changed)
        warnings += warnings_about(rules) if isinstance(rules, BaseModel) else []
        for key, nearest in merge.added.items():
            if source == "--set" or key in merge.resembles:
                guess = dotted((*key[:-1], nearest))
                warnings.append(f"{prefix}{dotted(key)!r} is new, and was added. Did you mean {guess!r}?")
                say(f"Warning: {warnings[-1]}")
    return changed
