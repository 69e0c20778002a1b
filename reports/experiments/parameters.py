"""A strategy's parameter as something to vary. Its key is `hold:at`, as in `--strategy hold:at=20`."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from ...sim.errors import InputError
from ...sim.names import find_name
from ...sim.protocol import Matchup
from ...sim.strategy import Strategy
from ...strategies.catalog import _made, load_strategy


def parameters_of(matchup: Matchup) -> dict[str, Any]:
    """Those of every strategy at the table, with their values."""
    return {
        f"{strategy.name}:{name}": value
        for strategy in matchup.strategies
        for name, value in strategy.parameters.items()
    }


def find_parameter(matchup: Matchup, typed: str) -> str | None:
    """The key that `hold:at`, `hold.at`, `strategy.at` or `at` stands for, if any."""
    owner, _, name = typed.replace(":", ".").rpartition(".")
    found = {
        strategy.label: f"{strategy.name}:{parameter}"
        for strategy in matchup.strategies
        if not owner or find_name(owner, [strategy.name, type(strategy).__name__, "strategy"])
        if (parameter := find_name(name, strategy.parameters))
    }
    keys = list(dict.fromkeys(found.values()))
    if len(keys) > 1:
        raise InputError(f"Several strategies have the parameter {name}. Name one: {' or '.join(keys)}")
    if len(found) > 1:
        raise InputError(
            f"Varying {keys[0]} would make {' and '.join(found)} the same player. "
            "To play its values against each other, give each to `gamesim tournament`."
        )
    return next(iter(keys), None)


def with_parameters(matchup: Matchup, changes: Mapping[str, Any]) -> Matchup:
    """The same table, with these changes in every seat that has the strategy."""
    changed = {one.label: one for one in matchup.strategies}
    for label, strategy in changed.items():
        parts = ((*key.rpartition(":")[::2], value) for key, value in changes.items())
        if own := {name: value for owner, name, value in parts if owner == strategy.name}:
            changed[label] = _remade(matchup, strategy, own)
    return replace(matchup, strategies=tuple(changed[one.label] for one in matchup.strategies))


def _remade(matchup: Matchup, strategy: Strategy, changes: Mapping[str, Any]) -> Strategy:
    """Made anew where it can be, as its `__init__` may work from the parameters."""
    values = strategy.checked({**strategy.parameters, **changes})
    altered = copy(strategy)
    vars(altered).update(values)
    if altered.reference:
        return load_strategy(matchup.game, altered.reference)
    if strategy._has_own_state:
        return load_strategy(matchup.game, altered)
    return _made(type(strategy), values)
