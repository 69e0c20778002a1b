"""Simulate tabletop games and analyse their balance.

    import gamesim

    result = gamesim.run("critter-kitchen", games=10_000)
    result.table("stars")

Each command of the `gamesim` program is a function here, with the same options.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from .sim.errors import GamesimError as GamesimError
from .sim.errors import InputError as InputError
from .sim.errors import PlayError as PlayError
from .sim.version import VERSION as _VERSION

__version__ = _VERSION

_COMMANDS = """
    audit calibrate cards check compare init learn list_strategies load measures new play replay
    report restrict rules run score show sweep tournament tune verify
""".split()
#: The module of each name that is imported on first use, so that importing gamesim costs nothing.
_HOMES = {
    **{name: f".reports.commands.{name}" for name in _COMMANDS},
    **dict.fromkeys(["Dice", "Player", "State", "faction", "measure", "outcome", "team"], ".sim.steps"),
    **dict.fromkeys(["Settings", "setting"], ".sim.settings"),
    "card_list": ".sim.rules.card_list",
    "searches": ".sim.strategy",
    "Result": ".reports.result",
}

if TYPE_CHECKING:
    from .reports.commands.audit import audit as audit
    from .reports.commands.calibrate import calibrate as calibrate
    from .reports.commands.cards import cards as cards
    from .reports.commands.check import check as check
    from .reports.commands.compare import compare as compare
    from .reports.commands.init import init as init
    from .reports.commands.learn import learn as learn
    from .reports.commands.list_strategies import list_strategies as list_strategies
    from .reports.commands.load import load as load
    from .reports.commands.measures import measures as measures
    from .reports.commands.new import new as new
    from .reports.commands.play import play as play
    from .reports.commands.replay import replay as replay
    from .reports.commands.report import report as report
    from .reports.commands.restrict import restrict as restrict
    from .reports.commands.rules import rules as rules
    from .reports.commands.run import run as run
    from .reports.commands.score import score as score
    from .reports.commands.show import show as show
    from .reports.commands.sweep import sweep as sweep
    from .reports.commands.tournament import tournament as tournament
    from .reports.commands.tune import tune as tune
    from .reports.commands.verify import verify as verify
    from .reports.result import Result as Result
    from .sim.rules.card_list import card_list as card_list
    from .sim.settings import Settings as Settings
    from .sim.settings import setting as setting
    from .sim.steps import Dice as Dice
    from .sim.steps import Player as Player
    from .sim.steps import State as State
    from .sim.steps import faction as faction
    from .sim.steps import measure as measure
    from .sim.steps import outcome as outcome
    from .sim.steps import team as team
    from .sim.strategy import searches as searches
else:
    __all__ = ["GamesimError", "InputError", "PlayError", *_HOMES]

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
