"""Turns the entries of a file into checked forms, each with the rules that it is played under."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from ...compiling import Struct
from ...errors import InputError
from ...names import find_name
from ...protocol import Game
from ...records.carried import RulesOfRecords
from ...records.files import Entry
from ...records.parts import Form, read_part, whole_number
from ...rules.loading import RulesSource, SetOption
from ..engine.packing import bag_tokens
from ..engine.playing import new_match
from ..settings import Rules
from ..state.structs import MOST_PLAYERS
from .carried_rules import safe_changes
from .forms import Context, EndingForm, GameForm, PlateForm

_TELLING_KEYS: dict[type[Form], tuple[str, ...]] = {
    GameForm: ("rounds", "setup", "menus"),
    PlateForm: ("plate", "required"),
    EndingForm: ("players", "rumors"),
}


class RuleSet:
    """The rules, with what is costly to work out from them for each record."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._matches: dict[int, Struct] = {}

    @cached_property
    def tokens(self) -> Counter[int]:
        return Counter(bag_tokens(self.rules))

    def match(self, seats: int) -> Struct:
        """A match for this many players. The next record uses it again."""
        if seats not in self._matches:
            self._matches[seats] = new_match(self.rules, seats)
        return self._matches[seats]


class RuleSets:
    """The rules of each record in a file."""

    def __init__(self, game: Game, rules: RulesSource, set: SetOption) -> None:
        self._rules = RulesOfRecords(game, rules, set, vet=safe_changes)
        self._sets: dict[int, RuleSet] = {}

    def of(self, entry: Entry) -> RuleSet:
        rules = self._rules.of(entry)
        return self._sets.setdefault(id(rules), RuleSet(rules))


def read_form(entry: Entry, rule_set: RuleSet) -> Form:
    model = _model_of(entry)
    context = Context(rule_set.rules, frozenset(rule_set.tokens))
    players = entry.value("players")
    if model is GameForm and players is not None:
        try:
            context = replace(context, seats=whole_number(players, 2, MOST_PLAYERS))
        except InputError as error:
            raise entry.mistake(["players"], f"{error} Count a solo game's rival.") from None
    elif isinstance(players, list):
        context = replace(context, seats=len(players))
    form = read_part(model, entry, context)
    if isinstance(form, GameForm):
        _check_cookings(entry, form, rule_set.rules)
    if isinstance(form, PlateForm) and len({*form.required}) < len(form.required):
        raise entry.mistake(["required"], "it lists a type twice. Remove one.")
    return form


def _model_of(entry: Entry) -> type[Form]:
    for model, keys in _TELLING_KEYS.items():
        if any(find_name(key, entry.content) for key in keys):
            return model
    raise entry.mistake(
        [], "add the key 'rounds' for a game, 'players' for an ending or 'plate' for a plate."
    )


def _check_cookings(entry: Entry, game: GameForm, rules: Rules) -> None:
    cookings = [rules.cooking.plates * (number + 1) for number in range(rules.cooking.cookings)]
    for place, played in enumerate(game.rounds):
        for key in ("meals", "keep"):
            if (getattr(played, key) is not None) != (place + 1 in cookings):
                fix = "ends in a cooking. Add it." if place + 1 in cookings else "has no cooking. Remove it."
                raise entry.mistake(["rounds", place, key], f"round {place + 1} {fix}")
