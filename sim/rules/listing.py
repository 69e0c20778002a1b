"""Every setting of a game, with its value, its default and how sure that default is."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ValidationError

from ..names import find_name
from ..protocol import Game
from ..settings import Provenance, Status, provenance
from .card_list import CardList
from .keys import Key, key_parts, unknown_setting
from .shapes import contents, fields_of


@dataclass(frozen=True)
class SettingInfo:
    """One setting. `default` is None for one that a rules file added."""

    key: str
    value: Any
    default: Any
    description: str
    status: Status | None
    other_readings: tuple[Any, ...]


@dataclass(frozen=True)
class Node:
    """A setting or a section, at its place in the rules."""

    key: Key
    value: Any
    default: Any
    description: str = ""
    mark: Provenance | None = None
    #: A sheet's card, whose blank cells are settings too.
    is_row: bool = False

    @property
    def is_section(self) -> bool:
        return isinstance(self.value, BaseModel | Mapping)

    def children(self) -> Iterator["Node"]:
        """What this section holds, without the settings that it does not use."""
        defaults = contents(self.default) or {}
        fields = fields_of(type(self.value)) if isinstance(self.value, BaseModel) else {}
        for name, value in (contents(self.value) or {}).items():
            info = fields.get(name)
            reverts_to = defaults.get(name) if name in defaults or info is None else info.default
            if value is not None or reverts_to is not None or self.is_row:
                mark = self._mark_for(name) or (provenance(info) if info else None)
                description = (info.description or "") if info else ""
                is_row = isinstance(self.value, CardList)
                yield Node((*self.key, name), value, defaults.get(name), description, mark, is_row)

    def _mark_for(self, name: str) -> Provenance | None:
        """A section's status falls on the keys that its other readings name, or on all if it has none."""
        if self.mark is None:
            return None
        readings = [contents(reading) or {} for reading in self.mark.other_readings]
        named = tuple(reading[name] for reading in readings if name in reading)
        if named:
            return Provenance(self.mark.status, named)
        own = fields_of(type(self.value)).get(name) if isinstance(self.value, BaseModel) else None
        return None if readings or (own and provenance(own)) else self.mark


def default_rules(game: Game) -> Any:
    """The game's defaults, or None if some setting has none."""
    try:
        return game.Rules()
    except ValidationError:
        return None


def rules_tree(game: Game, rules: Any) -> Node:
    return Node((), rules, default_rules(game))


def list_settings(game: Game, rules: Any) -> list[SettingInfo]:
    """Every setting in use, in the order of the model."""
    return list(_settings_under(rules_tree(game, rules), ""))


def _settings_under(node: Node, inherited: str) -> Iterator[SettingInfo]:
    description = node.description or inherited
    if node.is_section:
        for child in node.children():
            yield from _settings_under(child, description)
    else:
        status, readings = (node.mark.status, node.mark.other_readings) if node.mark else (None, ())
        yield SettingInfo(".".join(node.key), node.value, node.default, description, status, readings)


def find_setting(game: Game, rules: Any, key: str) -> SettingInfo:
    """The setting that `key` names, in any spelling. `thresholds.1` names one place in a list."""
    settings = {setting.key: setting for setting in list_settings(game, rules)}
    parts = key_parts(key)
    if found := find_name(key, settings) or find_name(".".join(parts), settings):
        return settings[found]
    if found := find_name(re.sub(r"(\.\s*\d+|\[\d+\])\s*$", "", key), settings) or find_name(
        ".".join(parts[:-1]), settings
    ):
        whole = settings[found]
        if isinstance(whole.value, list | tuple) and parts[-1] in map(str, range(len(whole.value))):
            place = int(parts[-1])
            default = whole.default[place] if place < len(whole.default or ()) else None
            return replace(
                whole, key=f"{found}.{place}", value=whole.value[place], default=default, other_readings=()
            )
    raise unknown_setting(tuple(parts), 0, (), list(settings))
