"""A seat's dice. The built-in decisions that a strategy inherits roll the same ones."""

from collections.abc import Sequence
from typing import Any

from ...compiling import entry
from ...compiling.addresses import struct_at
from ...dice import DICE, uniform


class Dice:
    """The everyday methods of Python's `random`, and `roll`. They run both as Python and compiled."""

    __slots__ = ("_pointer",)

    def __init__(self, pointer: int) -> None:
        self._pointer = pointer

    def random(self) -> float:
        """A number between 0 and 1."""
        return next_uniform(self)

    def uniform(self, a: float, b: float) -> float:
        """A number between `a` and `b`."""
        return a + (b - a) * next_uniform(self)

    def randint(self, a: int, b: int) -> int:
        """A whole number from `a` to `b`, both included."""
        if b < a:
            raise ValueError("there is no number in that range")
        return a + int(next_uniform(self) * (b - a + 1))

    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        return self.randint(1, sides)

    def choice(self, seq: Sequence[Any]) -> Any:
        """One of these, each as likely."""
        if len(seq) == 0:
            raise IndexError("cannot choose from an empty list")
        return seq[int(next_uniform(self) * len(seq))]

    def shuffle(self, x: list[Any]) -> None:
        """Shuffle a list in place."""
        for last in range(len(x) - 1, 0, -1):
            other = int(next_uniform(self) * (last + 1))
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int) -> list[Any]:
        """`k` different ones of these."""
        if not 0 <= k <= len(population):
            raise ValueError("the sample must be no larger than the list")
        shuffled = [each for each in population]  # noqa: C416
        self.shuffle(shuffled)
        return shuffled[:k]


def next_uniform(dice: Dice) -> float:
    return _uniform_at(dice._pointer)


@entry
def _uniform_at(pointer: int) -> float:
    return uniform(struct_at(pointer, DICE))
