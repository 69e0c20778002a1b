"""Plays the rulebook: packs the settings, asks the strategies, and checks and applies their choices."""
