"""Limits on a game's measures: read them, play until each is decided, and say what came of it."""
