"""The cards as settings. A card's `kind` is its rule; its other fields are that rule's numbers."""

from typing import Any, ClassVar, Literal

from pydantic import model_validator

from ..errors import unknown
from ..names import find_name, normalised
from ..settings import Settings, setting
from .printed_cards import CRITIC_KINDS, RESTAURATEUR_KINDS, RUMOR_KINDS, ZOUS_CHEF_KINDS, Kind
from .rumor_function import FunctionSetting
from .tokens import MOST_PRINTED_VALUE

Food = Literal["bread", "carrot", "cheese", "fish", "meat", "mushroom", "wine"]

MOST_STARS = 999


class Card(Settings):
    """A new card names its kind, and takes any number that it leaves out from the printed card."""

    kinds: ClassVar[dict[str, Kind]]

    kind: str = setting(..., "Which rule the card follows.")
    stars: int | None = setting(None, "The stars that it pays.", ge=0, le=MOST_STARS)
    bonus: int | None = setting(None, "The size of its bonus.", ge=0, le=99)
    food: Food | None = setting(None, "The type that it is about.")
    foods: tuple[Food, ...] | None = setting(None, "The other types that it is about.", max_length=7)
    value: int | None = setting(None, "The value that it looks for.", ge=1, le=4 * MOST_PRINTED_VALUE)
    worth: int | None = setting(None, "What that value is worth instead.", ge=1, le=99)
    factor: int | None = setting(None, "What it multiplies by.", ge=1, le=9)
    amount: int | None = setting(None, "How many.", ge=1, le=20)
    carries: int | None = setting(None, "How many items it carries.", ge=1, le=20)
    quality: int | None = setting(None, "The quality that it asks for.", ge=1, le=999)

    @model_validator(mode="before")
    @classmethod
    def _fill_in_printed_numbers(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or not isinstance(fields.get("kind"), str):
            return fields
        kind = find_name(fields["kind"], cls.kinds)
        if kind is None and normalised(fields["kind"]).endswith("-fanatic"):
            kind = find_name("fanatic", cls.kinds)
            fields = {**fields, "food": fields.get("food") or normalised(fields["kind"]).split("-")[0]}
        if kind is None:
            raise unknown("kind", fields["kind"], cls.kinds)
        numbers = cls.kinds[kind].numbers
        given = {key: value for key, value in fields.items() if value is not None}
        for key in given.keys() & cls.model_fields.keys() - numbers.keys() - {"kind", "advanced"}:
            has = f"It has: {', '.join(numbers)}" if numbers else "It has no numbers"
            raise ValueError(f"a card of kind {kind!r} has no {key!r}. {has}")
        return {**numbers, **given, "kind": kind}

    @property
    def summary(self) -> str:
        """What the card does, with its numbers."""
        return self.kinds[self.kind].summary.format(**self._in_words())

    def _in_words(self) -> dict[str, Any]:
        return {**self.model_dump(), "foods": " and ".join(self.foods or ())}


class CriticCard(Card):
    kinds = CRITIC_KINDS


class ZousChefCard(Card):
    kinds = ZOUS_CHEF_KINDS


class RestaurateurCard(Card):
    kinds = RESTAURATEUR_KINDS


class RumorCard(Card):
    kinds = RUMOR_KINDS

    advanced: bool = setting(False, "Whether `setup.advanced_rumors = false` leaves it out.")
    function: FunctionSetting | None = setting(None, 'For the kind "python": "my_rumors.py:name".')

    @model_validator(mode="after")
    def _check_function(self) -> "RumorCard":
        if self.kind == "python" and self.function is None:
            raise ValueError('a rumor of kind "python" needs a function, such as "my_rumors.py:name"')
        return self

    def _in_words(self) -> dict[str, Any]:
        return {**super()._in_words(), "function": self.function and self.function.short}


class Challenge(Settings):
    foods: tuple[Food, ...] = setting(
        ..., "The types that it needs, in printed order.", min_length=1, max_length=7
    )

    @model_validator(mode="after")
    def _check_foods_differ(self) -> "Challenge":
        if len(set(self.foods)) < len(self.foods):
            raise ValueError("a challenge's foods must all differ")
        return self
