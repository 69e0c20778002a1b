"""Learns a player for any step game from its rules alone, by playing it against itself."""
