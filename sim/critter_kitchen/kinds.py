"""The kinds of card, chef, decision and fault."""

from enum import IntEnum, auto

#: The kind of every blank card: none dealt, or not yet seen.
NO_CARD = 0
NOBODY = -1


class Critic(IntEnum):
    BADGER = auto()
    CAPYBARA = auto()
    COW = auto()
    FRUIT_BAT = auto()
    JERBOA = auto()
    KANGAROO = auto()
    MOUSE = auto()
    POODLE = auto()
    RABBIT = auto()
    RACCOON = auto()
    SAINT_BERNARD = auto()
    TREE_SHREW = auto()


class ZousChef(IntEnum):
    CHRISSY = auto()
    LILY = auto()
    MING = auto()
    NEWTON = auto()
    CAROL = auto()
    GINGER = auto()
    OTTO = auto()
    PENNY = auto()
    DASH = auto()
    GEOFFREY = auto()
    MANDY = auto()
    SNOOZE = auto()


class Restaurateur(IntEnum):
    ANTHONY = auto()
    BOBCAT = auto()
    FALCON = auto()
    GOAT = auto()
    GRAHAM = auto()
    HERON = auto()
    JAMIE = auto()
    JULIA = auto()
    MARCUS = auto()
    MARTHA = auto()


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


class Fault(IntEnum):
    """Why a choice, or a draw in a record, is against the rules."""

    NONE = 0
    NO_SUCH_OPTION = auto()
    NO_SUCH_LOCATION = auto()
    SAME_LOCATION = auto()
    NOT_ON_OFFER = auto()
    RUMOR_SEEN = auto()
    CANNOT_LEAVE = auto()
    NOT_HELD = auto()
    TOO_MANY_SERVINGS = auto()
    NO_INGREDIENT = auto()
    NOT_AN_INGREDIENT = auto()
    WRONG_TYPE = auto()
    MISSING_TYPE = auto()
    NOT_A_SPICE = auto()
    WRONG_SPICE = auto()
    SHARED_SPICE = auto()
    WRONG_PAIRING = auto()
    UNDER_THRESHOLD = auto()
    SOUP_IN_MENU = auto()
    CROWDED_COURSE = auto()
    OVER_FRIDGE_LIMIT = auto()
    DRAW_MISSING = auto()
    DRAW_NOT_IN_BAG = auto()
    DRAW_NOT_ALLOWED = auto()
    STRATEGY_RAISED = auto()
    RUMOR_RAISED = auto()


FAULT_RULES = {
    Fault.NO_SUCH_OPTION: "that is not one of the options",
    Fault.NO_SUCH_LOCATION: "every chef must go to one of the locations",
    Fault.SAME_LOCATION: "a player's chefs must all go to different locations",
    Fault.NOT_ON_OFFER: "a chef may take only what is at the location",
    Fault.RUMOR_SEEN: "a rumor token is only for a rumor that the player has not seen",
    Fault.CANNOT_LEAVE: "a chef may leave only before its first pick",
    Fault.NOT_HELD: "a player may use only tokens that they hold",
    Fault.TOO_MANY_SERVINGS: "that is more ingredients than gamesim allows on one plate or menu",
    Fault.NO_INGREDIENT: "a plate needs at least one ingredient",
    Fault.NOT_AN_INGREDIENT: "only an ingredient can be served",
    Fault.WRONG_TYPE: "an ingredient is served as its own type, which a plate must require",
    Fault.MISSING_TYPE: "each missing type needs a bowl of soup or bisque in its place",
    Fault.NOT_A_SPICE: "that token cannot act as a spice here",
    Fault.WRONG_SPICE: "a spice must match its ingredient",
    Fault.SHARED_SPICE: "only the Heron shares a spice, on a challenge plate and within one printed type",
    Fault.WRONG_PAIRING: "only the Fruit Bat pairs a wine with a menu course, and it must equal the top",
    Fault.UNDER_THRESHOLD: "a plate under the lowest threshold cannot be served",
    Fault.SOUP_IN_MENU: "soup cannot fill a course",
    Fault.CROWDED_COURSE: "a course holds one ingredient, unless the critic allows more",
    Fault.OVER_FRIDGE_LIMIT: "a player may keep no more than the fridge holds",
    Fault.DRAW_MISSING: "the round needs more draws than the record lists",
    Fault.DRAW_NOT_IN_BAG: "a drawn token must be in the bag",
    Fault.DRAW_NOT_ALLOWED: "that rumor token would have been put back or discarded, and another drawn",
    Fault.STRATEGY_RAISED: "the strategy raised an exception",
    Fault.RUMOR_RAISED: "a rumor's Python function raised an exception",
}
