"""`--vary`: settings with their values, and the variants of a matchup that they make."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import islice, product
from typing import Any

from ...sim.errors import InputError, prefixed
from ...sim.inputs import parse_count
from ...sim.names import normalised
from ...sim.protocol import Matchup
from ...sim.rules import changed_rules, find_setting, list_settings
from ...sim.rules.keys import split_assignment
from ...sim.rules.shapes import plain
from ...sim.rules.values import toml_text, toml_value
from ..content import wording
from .parameters import find_parameter, parameters_of, with_parameters
from .playing import as_list, is_solo, players_at, reseated

PLAYERS = "players"
MOST_VARIANTS = 400
MOST_VALUES = 10_000

_NUMBER = r"\s*([-+]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_FORMS = "Write KEY=18..24, KEY=0.1..0.5:0.1 or KEY=a,b,c."

Changes = Mapping[str, Any]
Vary = str | Sequence[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Varied:
    """A setting, a strategy's parameter or `players`, with the values to try and its value now."""

    key: str
    values: tuple[Any, ...]
    current: Any

    @cached_property
    def is_numeric(self) -> bool:
        return all(type(value) in (int, float) for value in (self.current, *self.values))

    def as_numbers(self) -> "Varied":
        """With values that were typed one by one as numbers, in order, if the setting is a number."""
        if type(self.current) not in (int, float):
            return self
        numbers = [toml_value(value) if isinstance(value, str) else value for value in self.values]
        found = replace(self, values=tuple(numbers))
        return replace(self, values=tuple(sorted(set(numbers)))) if found.is_numeric else self


def read_varied(matchup: Matchup, vary: Vary, steps: int) -> list[Varied]:
    """A range of a decimal setting that names no step is cut into about `steps` parts."""
    found: dict[str, Varied] = {}
    for text in vary_texts(vary):
        name, _, values = split_assignment(text)
        if not name.strip() or not values.strip():
            raise InputError(f"--vary {text[:80]!r} needs a setting and its values. {_FORMS}")
        key, current = _setting(matchup, name.strip())
        if key in found:
            raise InputError(f"--vary names {key} twice. Give all its values at once: {key}=a,b,c")
        parts = _split(values)
        listed = [value for part in parts for value in _values(key, part, isinstance(current, float), steps)]
        found[key] = Varied(key, tuple(dict.fromkeys(listed)), current)
    if not found:
        raise InputError(f"Say what to change with --vary. {_FORMS}")
    return list(found.values())


def vary_texts(vary: Vary) -> list[str]:
    """`vary` as it would be typed. In Python it may also map each key to its values."""
    if not isinstance(vary, Mapping):
        return [str(text) for text in as_list(vary)]

    def typed(values: Any) -> str:
        if isinstance(values, str) or not isinstance(values, Iterable):
            return str(values)
        listed = [
            value.item() if hasattr(value, "item") else value for value in islice(values, MOST_VALUES + 1)
        ]
        return ",".join(map(value_text, listed))

    return [f"{key}={typed(values)}" for key, values in vary.items()]


def grid(varied: Sequence[Varied]) -> list[dict[str, Any]]:
    """Every combination of the values."""
    size = math.prod(len(one.values) for one in varied)
    if size > MOST_VARIANTS:
        sides = " x ".join(f"{len(one.values):,}" for one in varied)
        raise InputError(
            f"The grid has {size:,} variants{f' ({sides})' if len(varied) > 1 else ''}, and the limit is "
            f"{MOST_VARIANTS}. Narrow a range, or give it a larger step: KEY=10..100:10"
        )
    keys = [one.key for one in varied]
    return [dict(zip(keys, values, strict=True)) for values in product(*(one.values for one in varied))]


def changed(matchup: Matchup, changes: Changes) -> Matchup:
    """The matchup with these changes, on the same deals. If that is no valid game, the error names them."""
    settings = dict(changes)
    with prefixed(f"The variant {variant_name(changes)[:200]} is not a valid game. "):
        if is_player_count(matchup, PLAYERS) and PLAYERS in settings:
            matchup = with_players(matchup, parse_count(settings.pop(PLAYERS), PLAYERS))
        if parameters := {key: settings.pop(key) for key in parameters_among(matchup, changes)}:
            matchup = with_parameters(matchup, parameters)
        matchup = replace(matchup, rules=changed_rules(matchup.game, matchup.rules, settings))
        matchup.game.check(matchup)
    return matchup


def parameters_among(matchup: Matchup, keys: Iterable[str]) -> list[str]:
    """The keys that are strategies' parameters."""
    return [key for key in keys if key in parameters_of(matchup)]


def with_players(matchup: Matchup, players: int) -> Matchup:
    """The same strategy at a table of another size. A mixed table has only its own size."""
    if players == players_at(matchup):
        return matchup
    if len({strategy.label for strategy in matchup.strategies}) > 1 and not is_solo(matchup):
        raise InputError("A mixed table has one size. To vary the players, give --strategy only once.")
    return reseated(matchup, players, matchup.strategies[0])


def values_in(matchup: Matchup, keys: Iterable[str]) -> dict[str, Any]:
    """What these settings are in the matchup, as the rules hold them and not as they were typed."""
    return {key: _setting(matchup, key)[1] for key in keys}


def variant_name(changes: Changes) -> str:
    """`fridge=2, players=3`."""
    return ", ".join(f"{key}={value_text(value)}" for key, value in changes.items())


def variant_words(changes: Changes) -> str:
    """The same for a sentence: `fridge 2 and 3 players`."""
    return wording.listed(
        wording.counted(value, "player")
        if key == PLAYERS and type(value) is int
        else f"{key}={value_text(value)}"
        if ":" in key
        else f"{wording.readable(key)} {value_text(value)}"
        for key, value in changes.items()
    )


def value_text(value: Any) -> str:
    """A value as it is typed after `--set`."""
    return value if isinstance(value, str) else "none" if value is None else toml_text(value)


def is_player_count(matchup: Matchup, name: str) -> bool:
    """A game that has a setting called `players` keeps it."""
    return normalised(name) == PLAYERS and all(
        setting.key != PLAYERS for setting in list_settings(matchup.game, matchup.rules)
    )


def _setting(matchup: Matchup, name: str) -> tuple[str, Any]:
    if is_player_count(matchup, name):
        return PLAYERS, players_at(matchup)
    try:
        setting = find_setting(matchup.game, matchup.rules, name)
    except InputError as error:
        parameters = parameters_of(matchup)
        if key := find_parameter(matchup, name):
            return key, parameters[key]
        if not parameters:
            raise
        known = wording.some(parameters, conjunction="or")
        raise InputError(f"{error} Or vary a parameter of a --strategy at the table: {known}.") from None
    return setting.key, plain(setting.value)


def _split(text: str) -> list[str]:
    """Split at the commas that are outside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()] or [text]


def _values(key: str, text: str, is_decimal: bool, steps: int) -> list[Any]:
    match = _RANGE.fullmatch(text)
    if match is None:
        if re.match(rf"{_NUMBER}\.\.|\.\.{_NUMBER}$", text):
            raise InputError(f"--vary {key}: {text[:40]!r} is not a range. {_FORMS}")
        return [text]
    low, high = sorted(map(Decimal, match.group(1, 2)))
    step = Decimal(match[3]) if match[3] else _round_step((high - low) / steps) if is_decimal else Decimal(1)
    if step <= 0:
        raise InputError(f"--vary {key}: the step of {text} must be more than 0.")
    count = int((high - low) / step) + 1
    if count > MOST_VALUES:
        raise InputError(
            f"--vary {key}={text} has {count:,} values, past the limit of {MOST_VARIANTS} for a sweep and "
            f"{MOST_VALUES:,} for tune. Narrow it, or give it a larger step: KEY=10..100:10"
        )
    values = [low + step * place for place in range(count)]
    if is_decimal and not match[3] and values[-1] != high:
        values.append(high)
    return [float(value) if is_decimal or value % 1 else int(value) for value in values]


def _round_step(least: Decimal) -> Decimal:
    """1, 2 or 5 times a power of ten."""
    power = Decimal(10) ** least.adjusted()
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
