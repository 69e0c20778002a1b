"""Every token is one byte. In their order, ingredients come first: by course, then by printed value."""

from ...compiling import jit

FOOD_NAMES = ("bread", "carrot", "cheese", "fish", "meat", "mushroom", "wine")
FOODS = len(FOOD_NAMES)
RUMOR_SLOTS = 3
MOST_PRINTED_VALUE = 31
_CODES_PER_FOOD = MOST_PRINTED_VALUE + 1

NOTHING = 0
FIRST_SPICE = FOODS * _CODES_PER_FOOD
ALLSPICE = FIRST_SPICE + FOODS
FIRST_RUMOR = ALLSPICE + 1
WILD_RUMOR = FIRST_RUMOR + RUMOR_SLOTS
# These are never in the bag, but a chef can pick them.
SOUP = WILD_RUMOR + 1
BISQUE = SOUP + 1
ZOUS_CHEF = BISQUE + 1
LEAVE = ZOUS_CHEF + 1
TOKEN_CODES = 256


@jit
def ingredient(food: int, value: int) -> int:
    return int(food) * _CODES_PER_FOOD + int(value)


@jit
def spice_for(food: int) -> int:
    return FIRST_SPICE + int(food)


@jit
def food_of(token: int) -> int:
    """An ingredient's printed type."""
    return int(token) // _CODES_PER_FOOD


@jit
def printed_value(token: int) -> int:
    return int(token) % _CODES_PER_FOOD


@jit
def is_ingredient(token: int) -> bool:
    return NOTHING < token < FIRST_SPICE


@jit
def is_spice(token: int) -> bool:
    return FIRST_SPICE <= token <= ALLSPICE


@jit
def is_rumor(token: int) -> bool:
    return FIRST_RUMOR <= token <= WILD_RUMOR


@jit
def includes(foods: int, food: int) -> bool:
    """Whether a set of foods, which has one bit for each, includes this one."""
    return int(foods) >> int(food) & 1 == 1


@jit
def count_foods(foods: int) -> int:
    count = 0
    for food in range(FOODS):
        count += int(foods) >> food & 1
    return count


TOKEN_NAMES = {
    **{
        ingredient(food, value): f"{name}{value}"
        for food, name in enumerate(FOOD_NAMES)
        for value in range(1, MOST_PRINTED_VALUE + 1)
    },
    **{spice_for(food): f"spice:{name}" for food, name in enumerate(FOOD_NAMES)},
    ALLSPICE: "allspice",
    **{FIRST_RUMOR + slot: f"rumor:{slot + 1}" for slot in range(RUMOR_SLOTS)},
    WILD_RUMOR: "rumor:wild",
    SOUP: "soup",
    BISQUE: "bisque",
    ZOUS_CHEF: "zous-chef",
    LEAVE: "leave",
}
TOKENS_BY_NAME = {name: token for token, name in TOKEN_NAMES.items()}
