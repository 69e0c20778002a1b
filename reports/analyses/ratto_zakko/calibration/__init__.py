"""Fits the reaction model to observations from playtests."""
