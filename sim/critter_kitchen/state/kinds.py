"""The kinds of rumor, chef, decision and fault."""

from enum import IntEnum, auto
from typing import Self

#: The kind of a blank card (none dealt, or not yet seen), and of any other but a rumor.
NO_CARD, DEALT = 0, 1
NOBODY = -1


class Worded(IntEnum):
    """Its members are given as sentences, and numbered from 0 for compiled code."""

    words: str

    def __new__(cls, words: str) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.words = len(cls.__members__), words
        return member


class Rumor(IntEnum):
    FANATIC = auto()
    ODD_TASTES = auto()
    PICKY = auto()
    SHORTSIGHTED = auto()
    SPICE_LOVER = auto()
    SUPER_CHATTY = auto()
    TO_GO = auto()
    VARIED_SERVINGS = auto()
    BIG_CHEESE = auto()
    BIG_DIPPER = auto()
    EXTREMELY_PAMPERED = auto()
    HIBERNATOR = auto()
    MERCURIAL = auto()
    NOCTURNAL = auto()
    PSYCHEDELIC_FLAVOR = auto()
    SIMPLE_PALATE = auto()
    SOMMELIER = auto()
    SUBTLE_FLAVORS = auto()
    TENDER = auto()
    UNSOPHISTICATED = auto()
    VARIED_LEFTOVERS = auto()
    WINE_CELLAR = auto()
    PYTHON = auto()


CHEF_NAMES = ("mouse", "lizard", "boar", "zous")
CHEFS = len(CHEF_NAMES)
ZOUS = CHEF_NAMES.index("zous")

#: The kinds of location. There is one market per player.
PLACE_NAMES = ("soup-truck", "market", "midnight-merchant", "chef-academy")
TRUCK, MARKET, MERCHANT, ACADEMY = range(len(PLACE_NAMES))


class Due(IntEnum):
    """What the game is waiting for. The first eight are a player's decisions."""

    RESTAURATEUR = 0
    PLAN = auto()
    PICK = auto()
    RUMOR_SLOT = auto()
    CONSOLATION = auto()
    COOK = auto()
    KEEP = auto()
    MENU = auto()
    NEXT_ROUND = auto()
    GAME_OVER = auto()
    #: The machine moves on by itself. Only a replay pauses here.
    NOTHING = auto()


DECISIONS = int(Due.NEXT_ROUND)
CONSOLATION_SOUP, CONSOLATION_BAG = 0, 1


class Stage(IntEnum):
    """How far a chef has got at the open location."""

    HOME = 0
    WAITING = auto()
    PICKING = auto()
    DONE = auto()
    EXTRA_PICKS = auto()


class Fault(Worded):
    """Why a choice, or a draw in a record, is against the rules."""

    NONE = ""
    NO_SUCH_OPTION = "that is not one of the options"
    NO_SUCH_LOCATION = "every chef must go to one of the locations"
    SAME_LOCATION = "a player's chefs must all go to different locations"
    NOT_ON_OFFER = "a chef may take only what is at the location"
    RUMOR_SEEN = "a rumor token is only for a rumor that the player has not seen"
    CANNOT_LEAVE = "a chef may leave only before its first pick"
    NOT_HELD = "a player may use only tokens that they hold"
    TOO_MANY_SERVINGS = "that is more ingredients than gamesim allows on one plate or menu"
    NO_INGREDIENT = "a plate needs at least one ingredient"
    NOT_AN_INGREDIENT = "only an ingredient can be served"
    WRONG_TYPE = "an ingredient is served as its own type, which a plate must require"
    MISSING_TYPE = "each missing type needs a bowl of soup or bisque in its place"
    NOT_A_SPICE = "that token cannot act as a spice here"
    WRONG_SPICE = "a spice must match its ingredient"
    SHARED_SPICE = "a spice is shared only where a card allows it, on a plate and within one printed type"
    WRONG_PAIRING = "a pairing needs a card that allows it, is for the menu, and must equal the top"
    UNDER_THRESHOLD = "a plate under the lowest threshold cannot be served"
    SOUP_IN_MENU = "soup cannot fill a course"
    CROWDED_COURSE = "a course holds one ingredient, unless a card allows more"
    OVER_FRIDGE_LIMIT = "a player may keep no more than the fridge holds"
    DRAW_MISSING = "the round needs more draws than the record lists"
    DRAW_NOT_IN_BAG = "a drawn token must be in the bag"
    DRAW_NOT_ALLOWED = "that rumor token would have been put back or discarded, and another drawn"
    STRATEGY_RAISED = "the strategy raised an exception"
    RUMOR_RAISED = "a rumor's Python function raised an exception"
