"""Turns the entries of a file into checked forms, each with the rules that it is played under."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...compiling import Record
from ...errors import InputError
from ...names import find_name, normalised
from ...rules.loading import RulesSource, SetOption, changed_rules, load_rules
from ..game import GAME
from ..match import new_match
from ..packing import bag_tokens
from ..settings import Rules
from ..state import MOST_PLAYERS
from .carried_rules import safe_changes
from .fields import Setting, read_part, whole_number
from .files import Entry, read_entries
from .forms import FORMAT, GAME_NAME, EndingForm, Form, GameForm, PlateForm

_TELLING_KEYS: dict[type[Form], tuple[str, ...]] = {
    GameForm: ("rounds", "setup", "menus"),
    PlateForm: ("plate", "required"),
    EndingForm: ("players", "rumors"),
}


class Box:
    """One set of rules, with what is costly to work out from them for each record."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._matches: dict[int, Record] = {}

    @cached_property
    def tokens(self) -> Counter[int]:
        return Counter(bag_tokens(self.rules))

    def match(self, seats: int) -> Record:
        """A match for this many players. The next record uses it again."""
        if seats not in self._matches:
            self._matches[seats] = new_match(self.rules, seats)
        return self._matches[seats]


@dataclass(frozen=True)
class Reading:
    place: str
    form: Form
    box: Box


def read_records(file: str | os.PathLike[str], rules: RulesSource, set: SetOption) -> Iterator[Reading]:
    """Each record's own `rules` are laid over `rules`, and `set` over both."""
    base = load_rules(GAME, rules)
    boxes: dict[str, Box] = {}
    for entry in read_entries(file):
        _check_heading(entry)
        carried = _value(entry, "rules")
        try:
            key = json.dumps(carried)
            if key not in boxes:
                own = base if carried is None else changed_rules(GAME, base, safe_changes(carried, base))
        except InputError as error:
            raise entry.mistake(["rules"], str(error)) from None
        except RecursionError:
            raise entry.mistake([], "its rules are too deeply nested. Flatten them.") from None
        if key not in boxes:
            boxes[key] = Box(load_rules(GAME, own, set))
        yield Reading(entry.place, read_form(entry, boxes[key]), boxes[key])


def read_form(entry: Entry, box: Box) -> Form:
    model = next(
        (model for model, keys in _TELLING_KEYS.items() if any(_has(entry, key) for key in keys)), None
    )
    if model is None:
        raise entry.mistake([], "a game needs the key rounds, an ending players, and a plate plate. Add it.")
    setting = Setting(box.rules, frozenset(box.tokens))
    players = _value(entry, "players")
    if model is GameForm and players is not None:
        try:
            setting = replace(setting, seats=whole_number(players, 2, MOST_PLAYERS))
        except InputError as error:
            raise entry.mistake(
                ["players"], f"{error} A solo game has two: the player and the rival."
            ) from None
    elif isinstance(players, list):
        setting = replace(setting, seats=len(players))
    form = read_part(model, entry, setting)
    if isinstance(form, GameForm):
        _check_cookings(entry, form, box.rules)
    if isinstance(form, PlateForm) and len({*form.required}) < len(form.required):
        raise entry.mistake(["required"], "it lists a type twice. Remove one.")
    return form


def _has(entry: Entry, key: str) -> bool:
    return find_name(key, entry.content) is not None


def _value(entry: Entry, key: str, default: Any = None) -> Any:
    return entry.content.get(find_name(key, entry.content) or key, default)


def _check_heading(entry: Entry) -> None:
    game, version = _value(entry, "game", GAME_NAME), _value(entry, "format", FORMAT)
    if not isinstance(game, str) or normalised(game) != GAME_NAME:
        shown = repr(game[:40]) if isinstance(game, str) else "that"
        raise entry.mistake(["game"], f"only records of {GAME_NAME} can be checked, not {shown}.")
    if type(version) is int and version > FORMAT:
        raise entry.mistake(["format"], "it is newer than this gamesim reads. Upgrade gamesim.")
    if version not in (FORMAT, str(FORMAT)) or version is True:
        raise entry.mistake(["format"], f"it must be {FORMAT}.")


def _check_cookings(entry: Entry, game: GameForm, rules: Rules) -> None:
    cookings = [rules.cooking.plates * (number + 1) for number in range(rules.cooking.cookings)]
    for place, played in enumerate(game.rounds):
        for key in ("meals", "keep"):
            if (getattr(played, key) is not None) != (place + 1 in cookings):
                fix = "ends in a cooking. Add it." if place + 1 in cookings else "has no cooking. Remove it."
                raise entry.mistake(["rounds", place, key], f"round {place + 1} {fix}")
