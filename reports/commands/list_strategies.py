"""`gamesim strategies`: the strategies that can be asked for by name."""

from typing import Any

import polars as pl

from ...sim.catalog import BUILT_IN_GAMES, find_game
from ...sim.parameters import written
from ...sim.strategy import Strategy
from ...strategies.catalog import named_strategies, roster

_PARAMETERS_IN_OVERVIEW = 4
_COLUMNS = ("game", "strategy", "description", "parameters")


def list_strategies(game: Any = None) -> pl.DataFrame:
    """Each strategy's name, idea and parameters. Without a game: the built-in games', with long lists cut."""
    rows = []
    for found in map(find_game, BUILT_IN_GAMES if game is None else [game]):
        listed: dict[str, type[Strategy]] = {}
        for name, strategy in named_strategies(found).items():
            description = (strategy.__doc__ or "").strip().partition("\n")[0]
            if name == roster(found).default:
                description = f"{description} The default.".strip()
            rows.append((found.name, name, description, _parameters(strategy, listed, shorten=game is None)))
            listed[name] = strategy
    return pl.DataFrame(rows, schema=dict.fromkeys(_COLUMNS, pl.String), orient="row")


def _parameters(strategy: type[Strategy], listed: dict[str, type[Strategy]], shorten: bool) -> str:
    """Each default; or, where a strategy listed above has many of the same, only what differs from that."""
    defaults = strategy.checked({})
    like, differences = None, defaults
    for name, other in listed.items():
        theirs = other.checked({})
        differing = {key: value for key, value in defaults.items() if theirs.get(key) != value}
        comparable = len(theirs) > _PARAMETERS_IN_OVERVIEW and theirs.keys() <= defaults.keys()
        if comparable and len(differing) < len(differences):
            like, differences = name, differing
    parts = [
        _with_choices(strategy, key, value, like is None and not shorten)
        for key, value in differences.items()
    ]
    if shorten and len(parts) > _PARAMETERS_IN_OVERVIEW + 1:
        more = len(parts) - _PARAMETERS_IN_OVERVIEW
        parts[_PARAMETERS_IN_OVERVIEW:] = [f"and {more} more (name the game to see all)"]
    if like is None:
        return ", ".join(parts)
    return f"as {like}, but {', '.join(parts)}" if parts else f"as {like}"


def _with_choices(strategy: type[Strategy], key: str, value: Any, in_full: bool) -> str:
    others = [choice for choice in strategy.choices_of(key) if choice != value] if in_full else []
    return f"{key}={written(value)}" + (f" (or {', '.join(others)})" if others else "")
