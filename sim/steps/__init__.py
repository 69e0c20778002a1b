"""The step layer of the game protocol: a game of decisions in ordinary Python becomes a batch `Game`."""

from .dice import Dice
from .game import StepGame
from .player import Player
from .state import State, faction, measure, outcome, team

__all__ = ["Dice", "Player", "State", "StepGame", "faction", "measure", "outcome", "team"]
