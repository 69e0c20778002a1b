"""Finds a game's analyses. Those of a built-in game are imported only for it, as they load its rules."""

from ...sim.protocol import Game
from .protocol import Analyses


def analyses_of(game: Game) -> Analyses:
    match game.name:
        case "critter-kitchen":
            from .critter_kitchen import KitchenAnalyses

            return KitchenAnalyses()
        case "ratto-zakko":
            from .ratto_zakko import RattoAnalyses

            return RattoAnalyses()
    return Analyses()
