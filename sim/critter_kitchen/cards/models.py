"""The cards as settings. A card's `kind` is a printed card's rule, and its `effects` are any others."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Literal

from pydantic import field_validator, model_validator

from ...errors import unknown
from ...names import find_name, normalised
from ...rules.shapes import plain
from ...settings import Settings, setting
from ..state.structs import MOST_EFFECTS
from ..state.tokens import MOST_PRINTED_VALUE
from .effects import EFFECT_KEYS, TABLE_EFFECTS, ZOUS_CHEF_EFFECTS, Effect
from .printed import CRITIC_KINDS, INVENTED, RESTAURATEUR_KINDS, RUMOR_KINDS, ZOUS_CHEF_KINDS, Kind
from .rumor_function import FunctionSetting

Food = Literal["bread", "carrot", "cheese", "fish", "meat", "mushroom", "wine"]
EffectKey: Any = Literal[tuple(EFFECT_KEYS)]

MOST_STARS = 999


class Numbers(Settings):
    """The numbers of a card, or of one effect. Each uses only a few."""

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

    @property
    def types(self) -> tuple[Food, ...] | None:
        """The types that an effect is narrowed to, if it is."""
        return (self.food, *(self.foods or ())) if self.food else self.foods


class _HasKind(Settings):
    """Apart from `Card`, so that `kind` comes before the numbers."""

    kind: str = setting(..., "Which rule the card follows.")


class Card(Numbers, _HasKind):
    """A new card names its kind, and takes any number that it leaves out from the printed card."""

    kinds: ClassVar[Mapping[str, Kind]]

    @model_validator(mode="before")
    @classmethod
    def _fill_in_printed_numbers(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        given = {key: value for key, value in fields.items() if value is not None}
        named = given.get("kind", INVENTED if "effects" in given else None)
        if not isinstance(named, str):
            return fields
        kind = cls._kind_named(named)
        if kind is None:
            raise unknown("kind", named, cls.kinds)
        if kind == "fanatic" != normalised(named):
            given.setdefault("food", normalised(named).split("-")[0])
        numbers = cls.kinds[kind].numbers
        _check_keys(f"a card of kind {kind!r}", given.keys() & cls._number_keys(), numbers)
        return {**numbers, **given, "kind": kind}

    @classmethod
    def _kind_named(cls, name: str) -> str | None:
        is_fanatic = normalised(name).endswith("-fanatic")
        return find_name("fanatic" if is_fanatic else name, cls.kinds)

    @classmethod
    def _number_keys(cls) -> set[str]:
        return cls.model_fields.keys() - {"kind", "advanced", "effects"}

    def _changed_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A card that changes its kind keeps the numbers that both kinds have, and drops the rest."""
        kind = self.kinds.get(self._kind_named(str(fields["kind"])) or self.kind, self.kinds[self.kind])
        dropped = self._number_keys() - kind.numbers.keys()
        same = plain(self)
        return {key: new for key, new in fields.items() if key not in dropped or plain(new) != same.get(key)}


class EffectCard(Card):
    """A critic, a restaurateur or a zous-chef."""

    allowed: ClassVar[list[Effect]] = TABLE_EFFECTS
    where: ClassVar[str] = ""

    effects: dict[EffectKey, Numbers | bool] | None = setting(
        None, "Effects beside its kind's, each with its numbers. `false` takes one away."
    )

    @field_validator("effects")
    @classmethod
    def _check_effects(cls, effects: Any) -> Any:
        checked = {}
        for key, numbers in (effects or {}).items():
            effect, given = EFFECT_KEYS[key], plain(numbers) if isinstance(numbers, Numbers) else {}
            if effect not in cls.allowed:
                choices = ", ".join(each.key for each in cls.allowed)
                raise ValueError(f"this sort of card cannot have the effect {key!r}. Choose from: {choices}")
            _check_keys(f"the effect {key!r}", given, effect.takes)
            if numbers and (missing := [name for name in effect.needs if name not in given]):
                raise ValueError(f"the effect {key!r} needs a value for: {', '.join(missing)}")
            # An empty table would be lost from a list of changes.
            checked[key] = numbers if given else bool(numbers)
        return checked or None

    @model_validator(mode="after")
    def _check_count(self) -> "EffectCard":
        if self.effects and len(self.all_effects) > MOST_EFFECTS:
            raise ValueError(f"a card may have {MOST_EFFECTS} effects, and this has {len(self.all_effects)}")
        return self

    @property
    def all_effects(self) -> dict[Effect, Numbers]:
        """Its kind's and its own, in the order in which they apply."""
        found = dict.fromkeys(self.kinds[self.kind].effects, self._shared_numbers())
        for key, numbers in (self.effects or {}).items():
            found.pop(EFFECT_KEYS[key], None)
            if numbers:
                found[EFFECT_KEYS[key]] = Numbers() if numbers is True else numbers
        return dict(sorted(found.items()))

    def _shared_numbers(self) -> Numbers:
        return self

    @property
    def summary(self) -> str:
        """What the card does, with its numbers."""
        sentences = []
        for effect, numbers in self.all_effects.items():
            types = "ingredient" if numbers.types is None else " or ".join(numbers.types) or "nothing"
            which = f"{types} printed {numbers.value}" if numbers.value else types
            at_least = f" if it is worth at least {numbers.value}" if numbers.value else ""
            words = {"types": types, "which": which, "at_least": at_least, "where": self.where}
            sentences.append(effect.words.format(**vars(numbers), **words))
        return " ".join(sentences) or "It has no effect."


class CriticCard(EffectCard):
    kinds = CRITIC_KINDS | {INVENTED: Kind()}


class ZousChefCard(EffectCard):
    kinds = ZOUS_CHEF_KINDS | {INVENTED: Kind(carries=2)}
    allowed = ZOUS_CHEF_EFFECTS


class RestaurateurCard(EffectCard):
    kinds = RESTAURATEUR_KINDS | {INVENTED: Kind(stars=0)}
    where = " on a plate"

    def _shared_numbers(self) -> Numbers:
        return self.model_copy(update={"stars": self.bonus})


class RumorCard(Card):
    kinds = RUMOR_KINDS

    advanced: bool = setting(False, "Whether `setup.advanced_rumors = false` leaves it out.")
    function: FunctionSetting | None = setting(None, 'For the kind "python": "my_rumors.py:name".')

    @model_validator(mode="after")
    def _check_function(self) -> "RumorCard":
        if self.kind == "python" and self.function is None:
            raise ValueError('a rumor of kind "python" needs a function, such as "my_rumors.py:name"')
        return self

    @property
    def summary(self) -> str:
        """What the card does, with its numbers."""
        words = {"foods": " and ".join(self.foods or ()), "function": self.function and self.function.short}
        return RUMOR_KINDS[self.kind].summary.format(**vars(self) | words)


class Challenge(Settings):
    foods: tuple[Food, ...] = setting(
        ..., "The types that it needs, in printed order.", min_length=1, max_length=7
    )

    @model_validator(mode="after")
    def _check_foods_differ(self) -> "Challenge":
        if len(set(self.foods)) < len(self.foods):
            raise ValueError("a challenge's foods must all differ")
        return self


def _check_keys(owner: str, given: Collection[str], allowed: Collection[str]) -> None:
    for key in sorted(set(given) - set(allowed)):
        has = f"It has: {', '.join(allowed)}" if allowed else "It has no numbers"
        raise ValueError(f"{owner} has no {key!r}. {has}")
