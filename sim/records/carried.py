"""The changed settings that a record carries under `rules`."""

from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..protocol import Game
from ..rules.loading import RulesSource, SetOption, changed_rules, load_rules
from .files import Entry

MOST_RULE_SETS = 500


def difference(settings: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """The settings that differ from the defaults, shaped like a rules file."""
    changes = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            if inner := difference(value, defaults.get(key, {})):
                changes[key] = inner
        elif value != defaults.get(key):
            changes[key] = value
    return changes


class RulesOfRecords:
    """Each record's own `rules` are laid over `rules`, and `set` over both. Equal ones give one object."""

    def __init__(
        self, game: Game, rules: RulesSource, set: SetOption, vet: Callable[[Any, Any], Any] | None = None
    ) -> None:
        self._game, self._set, self._vet = game, set, vet
        self._base = load_rules(game, rules)
        self._known: dict[str, Any] = {}

    def of(self, entry: Entry) -> Any:
        carried = entry.value("rules")
        try:
            key = repr(carried)
            if key in self._known:
                return self._known[key]
            own = self._base if carried is None else self._with(carried)
        except InputError as error:
            raise entry.mistake(["rules"], str(error)) from None
        except RecursionError:
            raise entry.mistake([], "its rules are too deeply nested. Flatten them.") from None
        if len(self._known) == MOST_RULE_SETS:
            raise entry.mistake(["rules"], f"a file may hold {MOST_RULE_SETS} different sets. Split it.")
        self._known[key] = load_rules(self._game, own, self._set)
        return self._known[key]

    def _with(self, carried: Any) -> Any:
        if not isinstance(carried, dict):
            raise InputError("it must be an object in {braces}, shaped like a rules file.")
        return changed_rules(self._game, self._base, self._vet(carried, self._base) if self._vet else carried)
