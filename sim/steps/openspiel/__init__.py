"""`openspiel:NAME`: a game of OpenSpiel's as a `State`. Its parameters are the settings."""

from .game import openspiel_game

__all__ = ["openspiel_game"]
