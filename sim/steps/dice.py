"""Dice for games and strategies written in ordinary Python."""

import random
from collections.abc import MutableSequence
from typing import Any, NoReturn


class Dice(random.Random):
    """A `random.Random` that can also `roll`. The same key always gives the same rolls."""

    # Python promises only that `random()` stays the same between its versions, so the everyday
    # methods are built on that here. They are also quicker than the inherited ones.

    def __init__(self, *key: int | str) -> None:
        super().__init__(",".join(map(str, key)))

    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        if sides < 1:
            raise ValueError(f"a die cannot have {sides} sides")
        return int(self.random() * sides) + 1

    def randint(self, a: int, b: int) -> int:
        """A whole number from `a` to `b`, both included."""
        if b < a:
            raise ValueError(f"there is no number from {a} to {b}")
        return a + int(self.random() * (b - a + 1))

    def choice(self, seq: Any) -> Any:
        """One of these, each as likely."""
        if not len(seq):
            raise IndexError("cannot choose from an empty sequence")
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Shuffle a list in place."""
        for last in range(len(x) - 1, 0, -1):
            other = int(self.random() * (last + 1))
            x[last], x[other] = x[other], x[last]

    def __deepcopy__(self, memo: Any) -> NoReturn:
        raise TypeError(
            "dice cannot be kept in the state, where a copy would foretell the rolls. "
            "Use the dice that each method is given"
        )


class LazyDice(Dice):
    """Dice that are seeded when first rolled. Seeding is slow, and many are never rolled."""

    def __init__(self, *key: int | str) -> None:
        self._key = key
        self.gauss_next = None

    def _seeded(self) -> Dice:
        if type(self) is LazyDice:
            self.__class__ = Dice  # type: ignore[assignment]
            Dice.__init__(self, *self._key)
        return self

    # Every other method is built on these.

    def random(self) -> float:
        return LazyDice._seeded(self).random()

    def getrandbits(self, k: int, /) -> int:
        return LazyDice._seeded(self).getrandbits(k)

    def getstate(self) -> tuple[Any, ...]:
        return LazyDice._seeded(self).getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        LazyDice._seeded(self).setstate(state)

    def seed(self, *arguments: Any, **keywords: Any) -> None:
        LazyDice._seeded(self).seed(*arguments, **keywords)
