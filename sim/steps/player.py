"""The base of every strategy for a game written as a `State`."""

from typing import Any, ClassVar

from ..copying import clone
from ..strategy import Strategy
from .dice import Dice
from .state import State


class Player(Strategy):
    """A strategy. Write `choose`. Each seat gets a new copy for each game, so `self` can hold its memory."""

    #: Both are set before the first decision.
    seat: int
    rules: Any

    #: Whether a game that hides something must have a `redeal`, so that it is refused before it starts.
    _imagines: ClassVar[bool] = False
    #: Without this, a misspelt `choose` would play at random unnoticed.
    _means_to_be_random: ClassVar[bool] = False
    _state: State
    _seats: int
    _offered: list[Any]

    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        """Return one of `options`. `view` is this seat's own copy of what it may know."""
        return dice.choice(options)

    @classmethod
    def _can_choose(cls) -> bool:
        return cls.choose is not Player.choose or cls._means_to_be_random

    def imagine(self, dice: Dice) -> Any:
        """A copy of the game to try moves on, with all that this seat cannot see dealt again."""
        world = clone(self._state)
        world.redeal(self.seat, dice)
        return world
