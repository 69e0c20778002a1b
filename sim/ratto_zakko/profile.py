"""A kind of player: the parameters of their reactions, and where they move the fly and the cup."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..strategy import Strategy
from .terms import FOODS

HABITS = ("usual", "random", "never", "stack", "apart")


@dataclass(frozen=True)
class View:
    """What a winner knows on moving a piece."""

    course: str
    #: The food with which this player believes the fly to be.
    fly: str
    cup: str
    #: This player's `moves`, with `usual` replaced by the rules' setting.
    habit: str
    foods: tuple[str, ...] = FOODS


class Profile(Strategy):
    """A player of Ratto Zakko. A subclass may change the parameters, `move_fly` and `move_cup`.

    The two methods are asked about every view before play, so they cost no time and must not roll dice.
    """

    age: float = 30.0
    #: Above 0 is slower and surer, below 0 quicker and rasher.
    caution: float = 0.0
    #: 2 misses half as many moves of the fly as 1 does, and 0 misses them all.
    memory: float = 1.0
    #: Seconds by which this player sees each card before the others.
    head_start: float = 0.0
    #: One of `HABITS`. `usual` follows the setting `moves`.
    moves: str = "usual"

    limits = {"age": (8, 120), "caution": (-5, 5), "memory": (0, 1000), "head_start": (0, 10)}
    choices = {"moves": HABITS}

    def move_fly(self, view: View) -> str | Sequence[str]:
        """The food to move the fly to, or several to pick from at random."""
        return _places(view, piece=view.fly, other_piece=view.cup)

    def move_cup(self, view: View) -> str | Sequence[str]:
        """The food to move the cup to, or several to pick from at random."""
        return _places(view, piece=view.cup, other_piece=view.fly)


def _places(view: View, piece: str, other_piece: str) -> list[str]:
    elsewhere = [food for food in view.foods if food != piece]
    return {
        "random": elsewhere,
        "never": [piece],
        "stack": [other_piece],
        "apart": [food for food in elsewhere if food != other_piece],
    }[view.habit]
