"""Simulate tabletop games and analyse their balance."""
