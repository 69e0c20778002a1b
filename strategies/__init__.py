"""The built-in players, by game."""
