"""The base of every strategy for a game written as a `State`."""

from contextvars import ContextVar
from typing import Any, ClassVar, NoReturn, Protocol

from ..copying import clone
from ..strategy import Strategy
from .dice import Dice
from .state import Method


class Position(Protocol):
    """A game in progress, at a moment when one seat is choosing."""

    matchup: Any
    state: Any
    seats: int
    steps: int
    max_steps: int
    deciding: Any


#: Kept here and not on the player, so that no attribute of a strategy leads to what its view hides.
position: ContextVar[Position] = ContextVar("position")


class _OutOfReach:
    """Explains a missing attribute. A strategy may still set one of this name for itself."""

    def __get__(self, player: Any, kind: Any = None) -> NoReturn:
        raise AttributeError("a strategy cannot reach the game's state. Use its view, or self.imagine(dice)")


def without_view(choose: Method) -> Method:
    """Mark a built-in `choose` that changes no option and needs no copy of the view, which it is spared."""
    vars(choose)["needs_view"] = False
    return choose


class Player(Strategy):
    """A strategy. Write `choose`. Each seat gets a new copy for each game, so `self` can hold its memory."""

    #: Both are set before the first decision.
    seat: int
    rules: Any

    #: Whether a game that hides something must have a `redeal`, so that it is refused before it starts.
    _imagines: ClassVar[bool] = False
    #: Without this, a misspelt `choose` would play at random unnoticed.
    _means_to_be_random: ClassVar[bool] = False
    _seats: int
    _needs_view: bool
    _state: Any = _OutOfReach()

    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        """Return one of `options`. `view` is this seat's own copy of what it may know."""
        return dice.choice(options)

    @classmethod
    def _can_choose(cls) -> bool:
        return cls.choose is not Player.choose or cls._means_to_be_random

    def imagine(self, dice: Dice) -> Any:
        """A copy of the game to try moves on, with all that this seat cannot see dealt again."""
        now = position.get(None)
        if now is None or now.deciding is None:
            raise RuntimeError("imagine() works only within choose(), while gamesim is playing a game")
        world = clone(now.state, {id(now.state.rules): self.rules})
        world.redeal(now.deciding, dice)
        return world
