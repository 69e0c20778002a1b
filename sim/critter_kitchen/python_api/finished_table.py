"""The finished table, as a rumor written in Python sees it."""

from dataclasses import dataclass
from functools import cached_property

from ...compiling import Struct
from ..state.tokens import FOOD_NAMES
from .items import Item, Items


@dataclass(frozen=True)
class Course:
    """One served course of a menu."""

    food: str
    #: With its spices.
    quality: int
    #: Its highest value, before spice.
    top: int
    #: How many ingredients it holds, and how many of them are spiced.
    ingredients: int
    spiced: int


class Meal:
    """One player's end of the finished table."""

    def __init__(self, meal: Struct, items: Items) -> None:
        self._meal = meal
        self._items = items

    @property
    def courses(self) -> list[Course]:
        """The courses served, in course order."""
        return [
            Course(food, course.quality, course.top, course.ingredients, course.spiced)
            for food, course in zip(FOOD_NAMES, self._meal.courses, strict=True)
            if course.ingredients
        ]

    @property
    def served(self) -> list[Item]:
        """The ingredients in the menu."""
        return self._sorted(self._meal.served)

    @property
    def leftovers(self) -> list[Item]:
        """The ingredients and spices that were not used."""
        return self._sorted(self._meal.leftovers)

    @property
    def soup(self) -> int:
        """The worth of the soup and bisque left."""
        return self._meal.soup

    @property
    def rumor_tokens(self) -> int:
        return self._meal.rumor_tokens

    def _sorted(self, pile: Struct) -> list[Item]:
        return [self._items[token] for token in sorted(pile.tokens[: pile.count])]

    def __repr__(self) -> str:
        served, left = (", ".join(items) or "nothing" for items in (self.served, self.leftovers))
        return f"served {served}; left {left}; soup {self.soup}; rumor tokens {self.rumor_tokens}"


class FinishedTable:
    """Everybody's meal, from the seat of the player who is being scored."""

    def __init__(self, ending: Struct, seat: int, critic: str, items: Items) -> None:
        self._ending = ending
        self._seat = seat
        self._items = items
        self.critic = critic

    @cached_property
    def me(self) -> Meal:
        return Meal(self._ending.meals[self._seat], self._items)

    @cached_property
    def others(self) -> list[Meal]:
        seats = [seat for seat in range(self._ending.seats) if seat != self._seat]
        return [Meal(self._ending.meals[seat], self._items) for seat in seats]

    def __repr__(self) -> str:
        others = [f"Another: {meal}" for meal in self.others]
        return "\n".join([f"Critic: {self.critic or 'none'}", f"Me: {self.me}", *others])
