"""The cards in the box. No other source file names a critic, a restaurateur or a zous-chef."""

from typing import Any

from .effects import Effect


class Kind:
    """A printed card: its effects, and the numbers that they share. Each number is a setting."""

    def __init__(self, *effects: Effect, **numbers: Any) -> None:
        self.effects = effects
        self.numbers = numbers


class RumorKind(Kind):
    """A rumor's rule is in `rulebook/rumors.py`."""

    def __init__(self, summary: str, **numbers: Any) -> None:
        super().__init__(**numbers)
        self.summary = summary


#: The kind of a card that has only the effects that a rules file lists.
INVENTED = "invented"


CHALLENGES = {
    "coastal-fusion": ("fish", "cheese", "carrot"),
    "savory-stack": ("cheese", "meat", "mushroom"),
    "wine-dine": ("mushroom", "wine", "fish"),
    "street-eats": ("meat", "carrot", "wine"),
    "ultimate-melt": ("bread", "fish", "cheese"),
    "comfort-food": ("wine", "bread", "meat"),
    "tasty-tapas": ("carrot", "mushroom", "bread"),
}

CRITIC_KINDS = {
    "badger": Kind(Effect.ANY_TYPE, food="mushroom"),
    "capybara": Kind(Effect.PLATE_STARS, stars=1),
    "cow": Kind(Effect.LARGE_COURSE, amount=4),
    "fruit-bat": Kind(Effect.PAIRING, food="wine", stars=1),
    "jerboa": Kind(Effect.RUMOR_SPICES),
    "kangaroo": Kind(Effect.NEW_VALUE, value=6, worth=9),
    "mouse": Kind(Effect.JOINS_COURSE, Effect.BEST_COURSE_STARS, food="cheese", stars=2),
    "poodle": Kind(Effect.INGREDIENT_STARS, stars=1, value=6),
    "rabbit": Kind(Effect.MULTIPLY_VALUE, food="carrot", factor=2),
    "raccoon": Kind(Effect.JOINS_COURSE, Effect.NO_FRIDGE, value=2),
    "saint-bernard": Kind(Effect.ACTS_AS_SPICE, food="wine"),
    "tree-shrew": Kind(Effect.SPICE_FACTOR, factor=3),
}

ZOUS_CHEF_KINDS = {
    "chrissy": Kind(Effect.ROOM_ALONE, carries=1, amount=3),
    "lily": Kind(Effect.BRINGS_BOWL, carries=1),
    "ming": Kind(Effect.GOES_FIRST, carries=1),
    "newton": Kind(Effect.SOUP_FOR_LOWEST, carries=1, amount=3),
    "carol": Kind(Effect.STARS_IF_LAST, carries=2, stars=1),
    "ginger": Kind(Effect.DRAW_WHEN_DONE, carries=2, amount=1),
    "otto": Kind(Effect.DRAW_WITH_EQUALS, carries=2, amount=1),
    "penny": Kind(Effect.TRUCK_PICKS, carries=2, amount=1),
    "dash": Kind(Effect.TO_THE_FRONT, carries=3),
    "geoffrey": Kind(Effect.STOCK_ON_TURN, carries=3, amount=1),
    "mandy": Kind(Effect.EXTRA_PICKS, carries=3, amount=1),
    "snooze": Kind(Effect.STOCK_ON_ARRIVAL, carries=3, amount=2),
}

# Their `stars` are the printed ones, so an effect that pays stars pays their `bonus`.
RESTAURATEUR_KINDS = {
    "anthony": Kind(Effect.CONSOLATION_DRAW, stars=3),
    "bobcat": Kind(Effect.ADD_VALUE, stars=2, bonus=3, foods=("meat", "fish")),
    "falcon": Kind(Effect.PLAIN_PLATE_STARS, stars=2, bonus=1),
    "goat": Kind(Effect.ADD_VALUE, stars=2, bonus=2, value=2),
    "graham": Kind(Effect.QUALITY_STARS, stars=2, bonus=1, quality=25),
    "heron": Kind(Effect.SHARED_SPICES, stars=3),
    "jamie": Kind(Effect.EXTRA_RUMOR, stars=2),
    "julia": Kind(Effect.WILD_SPICES, stars=1),
    "marcus": Kind(Effect.MOVE_UP, Effect.DRAW_IN_FRONT, stars=2, amount=1, bonus=1),
    "martha": Kind(Effect.FULL_COOKING_STARS, stars=3, bonus=2),
}
RESTAURATEUR_READINGS = [{"martha": {"stars": 2}}]

BASIC_RUMOR_KINDS = {
    "fanatic": RumorKind(
        "The quality track counts the {food} course {factor} times.", food="bread", factor=2
    ),
    "odd-tastes": RumorKind("Pays {stars} when no course has an even top.", stars=3),
    "picky": RumorKind("For a full menu, pays {stars} per point of its lowest value.", stars=1),
    "shortsighted": RumorKind(
        "Pays {stars} per point of the {food} top above {amount}.", stars=1, food="carrot", amount=2
    ),
    "spice-lover": RumorKind("Pays {bonus} to whoever spiced most ingredients.", bonus=2),
    "super-chatty": RumorKind("Pays {stars} per rumor token.", stars=1),
    "to-go": RumorKind(
        "Pays {stars} per {amount} leftovers, and {bonus} to the leader.", stars=1, amount=2, bonus=1
    ),
    "varied-servings": RumorKind(
        "Pays {stars} per distinct value served, and {bonus} to the leader.", stars=1, bonus=1
    ),
}

ADVANCED_RUMOR_KINDS = {
    "big-cheese": RumorKind(
        "Pays {stars} when the {food} top reaches the count of courses.", stars=3, food="cheese"
    ),
    "big-dipper": RumorKind("Pays {stars} when one's soup reaches the {food} top.", stars=2, food="bread"),
    "extremely-pampered": RumorKind(
        "Pays {stars} for a printed {value} or better in every course.", stars=2, value=5
    ),
    "hibernator": RumorKind("Pays {stars} when the last course served is a best one.", stars=2),
    "mercurial": RumorKind("Pays {stars} per point between the lowest and highest value served.", stars=1),
    "nocturnal": RumorKind("Pays {stars} when no course has a lower top than an earlier one.", stars=5),
    "psychedelic-flavor": RumorKind(
        "Pays {stars} when the {food} course is a best one.", stars=2, food="mushroom"
    ),
    "simple-palate": RumorKind("Pays {bonus} to whoever served most of a single value.", bonus=3),
    "sommelier": RumorKind(
        "Pays {stars} for each of {foods} whose top matches the {food} top.",
        stars=2,
        food="wine",
        foods=("fish", "meat"),
    ),
    "subtle-flavors": RumorKind(
        "Pays {bonus} to whoever served most of their {food} top's value.", bonus=3, food="bread"
    ),
    "tender": RumorKind("Pays {stars} when the first and last tops sum to {value}.", stars=3, value=10),
    "unsophisticated": RumorKind(
        "Pays {stars} per course of one plain ingredient, and {bonus} to the leader.", stars=1, bonus=1
    ),
    "varied-leftovers": RumorKind(
        "Pays {stars} per distinct value left over, and {bonus} to the leader.", stars=1, bonus=1
    ),
    "wine-cellar": RumorKind("Pays {stars} per {food} left over.", stars=1, food="wine"),
}

PYTHON_RUMOR = RumorKind("Pays {stars} per point that {function} gives.", stars=1, function=None)

RUMOR_KINDS = BASIC_RUMOR_KINDS | ADVANCED_RUMOR_KINDS | {"python": PYTHON_RUMOR}
