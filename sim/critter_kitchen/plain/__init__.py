"""The game in plain names, for users' own strategies and rumors."""
