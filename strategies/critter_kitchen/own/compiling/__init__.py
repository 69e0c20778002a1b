"""Compiles a user's strategy class. Nothing here is imported unless one is marked `@compiled`."""

from .agent import CompiledAgent

__all__ = ["CompiledAgent"]
