"""All that users' own strategies and rumors see of the game, as ordinary Python objects."""
