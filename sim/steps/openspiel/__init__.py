"""`openspiel:NAME`: a game of OpenSpiel's as a `State`. Its parameters are the settings."""

from .game import SpielGame, openspiel_game

__all__ = ["SpielGame", "openspiel_game"]
