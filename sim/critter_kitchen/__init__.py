"""Critter Kitchen: its settings, its rules and the state machine that plays them."""
