"""The cards in the box: each kind's numbers, and what it does in this project's words."""

from typing import Any


class Kind:
    def __init__(self, summary: str, **numbers: Any) -> None:
        self.summary = summary
        self.numbers = numbers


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
    "badger": Kind("Any {food} can stand in for any type, with any spice.", food="mushroom"),
    "capybara": Kind("Every challenge plate that scores gets {stars} more.", stars=1),
    "cow": Kind("A single course of the menu has room for {amount} ingredients.", amount=4),
    "fruit-bat": Kind(
        "Pair a course with a {food} of the same value, for {stars} more.", food="wine", stars=1
    ),
    "jerboa": Kind("Rumor tokens can spice anything in the menu."),
    "kangaroo": Kind("Every printed {value} counts as {worth}.", value=6, worth=9),
    "mouse": Kind(
        "The {food} course has no limit, and the best one gets {stars} more.", food="cheese", stars=2
    ),
    "poodle": Kind("Pays {stars} per menu ingredient worth at least {value}.", stars=1, value=6),
    "rabbit": Kind("Every {food} counts {factor} times.", food="carrot", factor=2),
    "raccoon": Kind("A {value} needs no fridge, and joins its course however full that is.", value=2),
    "saint-bernard": Kind("Any {food} can be spent as an allspice.", food="wine"),
    "tree-shrew": Kind("A spice multiplies by {factor}.", factor=3),
}

ZOUS_CHEF_KINDS = {
    "chrissy": Kind("Has room for {amount} when no other chef comes.", carries=1, amount=3),
    "lily": Kind("When done, brings the truck's bisque, or else a soup.", carries=1),
    "ming": Kind("Goes first, and nobody loses priority there.", carries=1),
    "newton": Kind("Gets {amount} soup for taking a lowest ingredient.", carries=1, amount=3),
    "carol": Kind("When done, pays {stars} if her player is at the back in priority.", carries=2, stars=1),
    "ginger": Kind("When done, draws {amount} from the bag.", carries=2, amount=1),
    "otto": Kind("If he meets chefs of his own size, they and he each draw {amount}.", carries=2, amount=1),
    "penny": Kind("When done, picks {amount} more at the Soup Truck.", carries=2, amount=1),
    "dash": Kind("On arrival, takes his player to the front in priority.", carries=3),
    "geoffrey": Kind("Adds {amount} from the bag to the location just before his turn.", carries=3, amount=1),
    "mandy": Kind("When done, picks {amount} more, from the bag if nothing is left.", carries=3, amount=1),
    "snooze": Kind("On arrival, adds {amount} from the bag to the location.", carries=3, amount=2),
}

RESTAURATEUR_KINDS = {
    "anthony": Kind("May draw from the bag instead of taking a consolation.", stars=3),
    "bobcat": Kind("Adds {bonus} to each {foods} on a plate.", stars=2, bonus=3, foods=("meat", "fish")),
    "falcon": Kind("Gets {bonus} more for a soupless plate with one of each type.", stars=2, bonus=1),
    "goat": Kind("Adds {bonus} to each printed {value} on a plate.", stars=2, bonus=2, value=2),
    "graham": Kind("Gets {bonus} more for a plate that reaches {quality}.", stars=2, bonus=1, quality=25),
    "heron": Kind("On a plate, one spice serves all ingredients of a printed type.", stars=3),
    "jamie": Kind("Adds a rumor to the game, and is the only one to see it.", stars=2),
    "julia": Kind("Any spice fits any ingredient.", stars=1),
    "marcus": Kind(
        "Moves up {amount} in priority each round; in front, draws {bonus}.", stars=2, amount=1, bonus=1
    ),
    "martha": Kind("Gets {bonus} more for a cooking in which every plate scores.", stars=3, bonus=2),
}

BASIC_RUMOR_KINDS = {
    "fanatic": Kind("The quality track counts the {food} course {factor} times.", food="bread", factor=2),
    "odd-tastes": Kind("Pays {stars} when no course has an even top.", stars=3),
    "picky": Kind("For a full menu, pays {stars} per point of its lowest value.", stars=1),
    "shortsighted": Kind(
        "Pays {stars} per point of the {food} top above {amount}.", stars=1, food="carrot", amount=2
    ),
    "spice-lover": Kind("Pays {bonus} to whoever spiced most ingredients.", bonus=2),
    "super-chatty": Kind("Pays {stars} per rumor token.", stars=1),
    "to-go": Kind(
        "Pays {stars} per {amount} leftovers, and {bonus} to the leader.", stars=1, amount=2, bonus=1
    ),
    "varied-servings": Kind(
        "Pays {stars} per distinct value served, and {bonus} to the leader.", stars=1, bonus=1
    ),
}

ADVANCED_RUMOR_KINDS = {
    "big-cheese": Kind(
        "Pays {stars} when the {food} top reaches the count of courses.", stars=3, food="cheese"
    ),
    "big-dipper": Kind("Pays {stars} when one's soup reaches the {food} top.", stars=2, food="bread"),
    "extremely-pampered": Kind(
        "Pays {stars} for a printed {value} or better in every course.", stars=2, value=5
    ),
    "hibernator": Kind("Pays {stars} when the last course served is a best one.", stars=2),
    "mercurial": Kind("Pays {stars} per point between the lowest and highest value served.", stars=1),
    "nocturnal": Kind("Pays {stars} when no course has a lower top than an earlier one.", stars=5),
    "psychedelic-flavor": Kind(
        "Pays {stars} when the {food} course is a best one.", stars=2, food="mushroom"
    ),
    "simple-palate": Kind("Pays {bonus} to whoever served most of a single value.", bonus=3),
    "sommelier": Kind(
        "Pays {stars} for each of {foods} whose top matches the {food} top.",
        stars=2,
        food="wine",
        foods=("fish", "meat"),
    ),
    "subtle-flavors": Kind(
        "Pays {bonus} to whoever served most of their {food} top's value.", bonus=3, food="bread"
    ),
    "tender": Kind("Pays {stars} when the first and last tops sum to {value}.", stars=3, value=10),
    "unsophisticated": Kind(
        "Pays {stars} per course of one plain ingredient, and {bonus} to the leader.", stars=1, bonus=1
    ),
    "varied-leftovers": Kind(
        "Pays {stars} per distinct value left over, and {bonus} to the leader.", stars=1, bonus=1
    ),
    "wine-cellar": Kind("Pays {stars} per {food} left over.", stars=1, food="wine"),
}

PYTHON_RUMOR = Kind("Pays {stars} per point that {function} gives.", stars=1, function=None)

RUMOR_KINDS = BASIC_RUMOR_KINDS | ADVANCED_RUMOR_KINDS | {"python": PYTHON_RUMOR}
