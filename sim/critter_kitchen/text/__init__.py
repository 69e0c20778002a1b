"""Tokens, servings and positions, as notation and in words."""
