"""Critter Kitchen's settings. The limits keep every valid game inside the engine's structs."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from ..errors import InputError
from ..names import find_name, match_name, nearest_name, normalised
from ..settings import Settings, setting
from .cards.decks import DECK_NAMES, Deck, Setup, require_cards
from .cards.models import MOST_STARS, Card, Challenge, CriticCard, RestaurateurCard, RumorCard, ZousChefCard
from .cards.printed import (
    ADVANCED_RUMOR_KINDS,
    CHALLENGES,
    CRITIC_KINDS,
    INVENTED,
    RESTAURATEUR_KINDS,
    RESTAURATEUR_READINGS,
    RUMOR_KINDS,
    ZOUS_CHEF_KINDS,
)
from .state.structs import MOST_BAG_TOKENS, MOST_CARDS, MOST_COOKINGS, MOST_PLATES, MOST_PLAYERS
from .state.tokens import FOOD_NAMES, FOODS, MOST_PRINTED_VALUE, RUMOR_SLOTS

MOST_QUALITY = 9999
MOST_DRAWS = 50

Values = tuple[Annotated[int, Field(ge=1, le=MOST_PRINTED_VALUE)], ...]


def _number(default: int, description: str, low: int, high: int, **marks: Any) -> Any:
    return setting(default, description, ge=low, le=high, **{"status": "cross-checked", **marks})


def _disputed(default: Any, other: Any, description: str, **limits: Any) -> Any:
    return setting(default, description, status="disputed", other_readings=[other], **limits)


class Thresholds(Settings):
    """The quality that a plate needs for each tier, and the menu for each star."""

    one_star: int = _number(6, "The lowest tier of plate.", 1, MOST_QUALITY)
    two_stars: int = _disputed(12, 13, "The middle tier of plate.", ge=1, le=MOST_QUALITY)
    four_stars: int = _number(21, "The top tier of plate.", 1, MOST_QUALITY)
    quality_step: int = _number(7, "Menu quality per star on the quality track, rounded up.", 1, MOST_QUALITY)

    @model_validator(mode="after")
    def _check_order(self) -> "Thresholds":
        if not self.one_star < self.two_stars < self.four_stars:
            raise ValueError(
                "one_star, two_stars and four_stars must rise, "
                f"but they are {self.one_star}, {self.two_stars} and {self.four_stars}"
            )
        return self


class Cooking(Settings):
    """The challenge plates and the fridge. Each challenge is one round."""

    cookings: int = _number(2, "Cookings in a game.", 1, MOST_COOKINGS, status="published")
    plates: int = _number(3, "Challenges in a cooking.", 1, MOST_PLATES, status="published")
    closing_rounds: int = _number(
        1, "Rounds between the last cooking and the menu.", 1, 3, status="published"
    )
    last_plate_types: int = _number(2, "The types that a cooking's last challenge needs.", 1, FOODS)
    tier_stars: tuple[Annotated[int, Field(ge=0, le=MOST_STARS)], ...] = setting(
        (1, 2, 4), "Stars for the three tiers of plate.", status="cross-checked", min_length=3, max_length=3
    )
    serve_under_threshold: bool = _disputed(
        False, True, "Whether a plate under the lowest threshold may be served, for no star and no bonus."
    )
    fridge: tuple[Annotated[int, Field(ge=0, le=MOST_BAG_TOKENS)], ...] = setting(
        (5, 10),
        "Ingredients and spices kept after each cooking; the last number serves any later ones.",
        status="cross-checked",
        min_length=1,
        max_length=MOST_COOKINGS,
    )
    spice_factor: int = _number(2, "What a spice multiplies an ingredient by.", 1, 9)
    soup_worth: int = _number(1, "The quality of a soup.", 1, 99)
    bisque_worth: int = _number(3, "The quality of a bisque.", 1, 99)

    @model_validator(mode="after")
    def _check_order(self) -> "Cooking":
        if sorted(self.tier_stars) != list(self.tier_stars):
            raise ValueError(f"tier_stars must never fall, but they are {list(self.tier_stars)}")
        return self


class Shopping(Settings):
    """The locations and the chefs."""

    market_tokens: tuple[Annotated[int, Field(ge=0, le=MOST_DRAWS)], ...] = _disputed(
        (3,),
        (3, 4, 3, 4, 4),
        "Tokens drawn for each market, in order; the last number serves the rest.",
        min_length=1,
        max_length=MOST_PLAYERS,
    )
    merchant_tokens: int = _number(5, "Tokens at the Midnight Merchant.", 0, MOST_DRAWS)
    merchant_tokens_two_players: int = _disputed(3, 4, "The same with two players.", ge=0, le=MOST_DRAWS)
    academy_tokens_two_players: int = _number(
        2, "Tokens drawn for the Academy with two players.", 0, MOST_DRAWS
    )
    last_round_allspice: int = _number(1, "Extra allspice at the Academy in the last round.", 0, 9)
    truck_leftovers: Literal["academy", "stay"] = _disputed(
        "academy", "stay", "Where goods left on the Soup Truck go."
    )
    leftover_rumor_tokens: Literal["leave", "travel"] = _disputed(
        "leave", "travel", "Whether unclaimed rumor tokens leave the game or travel on with the goods."
    )
    mouse_carries: int = _number(1, "Items that the mouse carries.", 1, 20, status="published")
    lizard_carries: int = _number(2, "Items that the lizard carries.", 1, 20, status="published")
    boar_carries: int = _number(3, "Items that the boar carries.", 1, 20, status="published")
    starting_soup: int = _number(1, "Each player's soup at the start.", 0, 99)
    consolation_soup: int = _number(1, "Soup for a chef who comes home with nothing.", 0, 99)


class Menu(Settings):
    """Stars for the critic's menu."""

    soup_stars: int = _number(1, "For the most soup.", 0, MOST_STARS)
    seven_courses_stars: int = _number(1, "For serving every course.", 0, MOST_STARS)
    best_course_stars: int = _number(1, "For the best quality in a course.", 0, MOST_STARS)
    empty_contest: Literal["nobody", "everybody"] = _disputed(
        "nobody", "everybody", 'Who scores a contest for "the most" when all have none.'
    )


class Bag(Settings):
    """The tokens in the bag."""

    values: Values = setting(
        (2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7),
        "The ingredients of each type.",
        status="cross-checked",
        max_length=MOST_BAG_TOKENS,
    )
    values_by_type: dict[str, Values] = setting({}, "Other ingredients for some types: `wine = [2, 4, 6]`.")
    spices: int = _number(2, "Spices of each type.", 0, 30)
    allspice: int = _number(2, "Allspice tokens.", 0, 99)
    numbered_rumors: int = _number(3, "Rumor tokens of each number.", 0, 30)
    wild_rumors: int = _number(3, "Wild rumor tokens.", 0, 99)

    def values_of(self, food: str) -> Values:
        return self.values_by_type.get(find_name(food, self.values_by_type) or food, self.values)

    @property
    def size(self) -> int:
        ingredients = sum(len(self.values_of(food)) for food in FOOD_NAMES)
        rumors = RUMOR_SLOTS * self.numbered_rumors + self.wild_rumors
        return ingredients + FOODS * self.spices + self.allspice + rumors

    @model_validator(mode="after")
    def _check_types(self) -> "Bag":
        for food in self.values_by_type:
            match_name("type", food, FOOD_NAMES)
        return self


def _printed(kinds: Iterable[str]) -> dict[str, Any]:
    return {kind: {"kind": kind} for kind in kinds}


def _printed_rumors() -> dict[str, Any]:
    fanatics = {f"{food}-fanatic": {"kind": "fanatic", "food": food} for food in FOOD_NAMES}
    others = [kind for kind in RUMOR_KINDS if kind not in ("fanatic", "python")]
    return fanatics | {kind: {"kind": kind, "advanced": kind in ADVANCED_RUMOR_KINDS} for kind in others}


def _deck(cards: dict[str, Any], description: str) -> Any:
    return setting(cards, description, status="cross-checked", max_length=MOST_CARDS)


class Rules(Settings):
    """Critter Kitchen."""

    setup: Setup = Setup()
    thresholds: Thresholds = Thresholds()
    cooking: Cooking = Cooking()
    shopping: Shopping = Shopping()
    menu: Menu = Menu()
    bag: Bag = Bag()
    challenges: dict[str, Challenge] = _deck(
        {name: {"foods": foods} for name, foods in CHALLENGES.items()}, "The challenges. A new name adds one."
    )
    critics: dict[str, CriticCard] = _deck(
        _printed(CRITIC_KINDS),
        "The critics. In any deck, a new name adds a card, and `setup.banned` leaves one out.",
    )
    rumors: dict[str, RumorCard] = _deck(_printed_rumors(), "The rumors.")
    zous_chefs: dict[str, ZousChefCard] = _deck(_printed(ZOUS_CHEF_KINDS), "The zous-chefs.")
    restaurateurs: dict[str, RestaurateurCard] = setting(
        _printed(RESTAURATEUR_KINDS),
        "The restaurateurs. Their `stars` are the printed ones.",
        status="disputed",
        other_readings=RESTAURATEUR_READINGS,
        max_length=MOST_CARDS,
    )

    @field_validator("critics", "zous_chefs", "restaurateurs", mode="before")
    @classmethod
    def _refuse_misspelt_names(cls, cards: Any) -> Any:
        """Effects given to a misspelt card would add a new one, and leave the one that was meant alone."""
        for name, card in cards.items() if isinstance(cards, dict) else ():
            if isinstance(card, dict) and "effects" in card and "kind" not in card:
                older = [other for other in cards if isinstance(cards[other], Card)]
                if near := nearest_name(name, older, likeness=0.75):
                    fix = f'To add a card, give it kind = "{INVENTED}"'
                    raise ValueError(f"there is no card {name!r}. Did you mean {near!r}? {fix}")
        return cards

    @property
    def rounds(self) -> int:
        return self.cooking.cookings * self.cooking.plates + self.cooking.closing_rounds

    @model_validator(mode="after")
    def _check_pieces(self) -> "Rules":
        tokens = self.bag.size + self.shopping.last_round_allspice
        if tokens > MOST_BAG_TOKENS:
            raise ValueError(
                f"bag: with the last round's allspice it has {tokens} tokens; the limit is {MOST_BAG_TOKENS}"
            )
        return self

    def deck(self, deck_name: str) -> Deck:
        """The cards of one sort that can be dealt."""
        return self.setup.deck(deck_name, getattr(self, deck_name))

    @model_validator(mode="after")
    def _check_decks(self) -> "Rules":
        """Every named card exists, and each deck has enough cards, whatever the number of players."""
        setup, challenges = self.setup, self.cooking.cookings * self.cooking.plates
        every_card = [name for deck_name in DECK_NAMES for name in getattr(self, deck_name)]
        for name in setup.banned:
            match_name("card in setup.banned:", name, every_card)
        decks = {deck_name: self.deck(deck_name) for deck_name in DECK_NAMES}
        needed = {
            "challenges": challenges,
            "critics": int(normalised(setup.critic) != "none"),
            "rumors": setup.rumors_dealt,
            "zous_chefs": int(setup.zous_chef_gift),
        }
        for deck_name, count in needed.items():
            require_cards(deck_name, count, len(decks[deck_name].names))
        # The extra rumor may be fixed too.
        places = {"challenges": challenges, "rumors": setup.rumors_dealt + 1, "zous_chefs": self.rounds - 1}
        for deck_name, count in places.items():
            if len(decks[deck_name].fixed) > count:
                raise InputError(f"setup.fixed_{deck_name}: a game deals at most {count}. List fewer.")
        return self


PRESETS = {
    "summary": {"shopping": {"leftover_rumor_tokens": "travel"}, "cooking": {"serve_under_threshold": True}},
}
