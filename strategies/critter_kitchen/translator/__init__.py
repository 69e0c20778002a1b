"""Translates a user's `@compiled` strategy into machine code. Nothing built in depends on it."""
