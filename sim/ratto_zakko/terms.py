"""The game's vocabulary: foods, cards, responses and the names of its rules."""

from enum import IntEnum
from typing import NamedTuple

FOODS = ("apple", "egg", "cheese", "fish", "chili")
#: Each food's own colour, which is also the colour of its cloche.
COLOURS = ("green", "white", "yellow", "blue", "red")
COURSES = ("starter", "main", "dessert")
CLOCHES = len(FOODS)
MAX_PLAYERS = 8


class Card(NamedTuple):
    """A food in some colour, or the fly or the rat, which have none."""

    picture: str
    colour: str | None = None

    def __str__(self) -> str:
        return f"{self.colour} {self.picture}" if self.colour else self.picture


CARDS = (*(Card(food, colour) for food in FOODS for colour in COLOURS), Card("fly"), Card("rat"))

RESPONSES = (
    *(f"grab:{food}" for food in FOODS),
    *(f"shout:{word}" for word in (*FOODS, "fly", "rat")),
    "knock",
)

RULE_NAMES = (
    "food-own-colour",
    "food-wrong-colour",
    "food-with-fly",
    "food-under-rat",
    "food-under-rat-and-fly",
    "fly",
    "fly-under-rat",
    "rat",
    "rat-with-fly",
    "knock",
)


class Action(IntEnum):
    GRAB = 0
    SHOUT = 1
    KNOCK = 2


class Piece(IntEnum):
    """What a winner may move."""

    FLY = 0
    CUP = 1
    NOTHING = 2


class Slip(IntEnum):
    """Why a response was wrong: one of the six lures, a missed move of the fly, or no reason."""

    COLOUR = 0
    GRAB = 1
    FLY = 2
    RAT = 3
    NAME = 4
    KNOCK = 5
    MEMORY = 6
    OTHER = 7


SLIP_WORDS = {
    Slip.COLOUR: "grabs the card's colour",
    Slip.GRAB: "grabs what the card shows",
    Slip.FLY: 'shouts "fly"',
    Slip.RAT: 'shouts "rat"',
    Slip.NAME: "names the food",
    Slip.KNOCK: "knocks",
    Slip.MEMORY: "goes by the fly's old place",
    Slip.OTHER: "any other response",
}
#: The column of the table `reactions` that counts each kind of slip.
SLIP_COLUMNS = {slip: f"errors_{slip.name.lower()}" for slip in Slip}


def action_of(response: str) -> Action:
    return Action[response.partition(":")[0].upper()]
