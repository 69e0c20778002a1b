"""The analyses that a built-in game adds to a command, from the folder that is named after it."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ..sim.catalog import BUILT_IN_GAMES
from ..sim.protocol import Game


def own_analysis(game: Game, name: str) -> Callable[..., Any] | None:
    """The game's function of this name, if it has one.

    The names are `run_trials`, `run_sections`, `audit_trials`, `audit_sections` and `stage_for_reading`.
    """
    module = f"{__package__}.{game.name.replace('-', '_')}"
    if game.name not in BUILT_IN_GAMES or find_spec(module) is None:
        return None
    return getattr(import_module(module), name, None)
