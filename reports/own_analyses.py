"""The analyses that a built-in game adds to a command, from the folder that is named after it."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ..sim.catalog import BUILT_IN_GAMES
from ..sim.protocol import Game


def own_analysis(game: Game, name: str) -> Any:
    """What the game's folder defines under this name, or None.

    The names are the functions `run_trials`, `run_sections`, `audit_trials`, `audit_sections` and
    `stage_for_setting`, and the number `GAMES_PER_MINUTE`.
    """
    module = f"{__package__}.analyses.{game.name.replace('-', '_')}"
    if game.name not in BUILT_IN_GAMES or find_spec(module) is None:
        return None
    return getattr(import_module(module), name, None)
