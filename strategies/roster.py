"""The built-in strategies of one game."""

from dataclasses import dataclass

from ..sim.strategy import Strategy


@dataclass(frozen=True)
class Roster:
    """A built-in game's folder under `strategies/` has one of these, named `ROSTER`."""

    #: The class from which any strategy for this game descends.
    base: type[Strategy]
    strategies: tuple[type[Strategy], ...]
    #: The rest are written as after `--strategy`.
    default: str
    #: The skill ladder, weakest first, and the slow rungs above it.
    ladder: tuple[str, ...]
    deep_ladder: tuple[str, ...] = ()
    #: A finding is robust when it holds for two of these that differ by more than their parameters.
    competent: tuple[str, ...] = ()
    #: Who takes the second seat when a game for several is played alone.
    solo_rival: str | None = None
