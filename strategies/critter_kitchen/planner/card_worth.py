"""What a card's effects are worth, when the planner chooses a restaurateur or hires a zous-chef."""

from ....sim.compiling import Struct, jit
from ....sim.critter_kitchen.cards.effects import Effect
from ....sim.critter_kitchen.rulebook.effects import revalued
from ....sim.critter_kitchen.state.tokens import food_of, includes, is_ingredient, printed_value


def _rates(**rates: float) -> tuple[float, ...]:
    return tuple(rates.get(effect.name, 0.0) for effect in Effect)


# Stars in a game, for each point of an effect's number, if it held for every ingredient. The printed
# restaurateurs' effects were measured by dealing them at random, and the others are estimates.
_STARS = _rates(
    NEW_VALUE=3.5,
    ADD_VALUE=3.5,
    MULTIPLY_VALUE=3.5,
    INGREDIENT_STARS=6.0,
    JOINS_COURSE=3.0,
    NO_FRIDGE=1.0,
    ANY_TYPE=5.0,
    ACTS_AS_SPICE=5.0,
    PAIRING=7.0,
    BEST_COURSE_STARS=2.5,
    LARGE_COURSE=0.5,
    SPICE_FACTOR=4.0,
    WILD_SPICES=0.75,
    SHARED_SPICES=1.1,
    RUMOR_SPICES=1.5,
    PLATE_STARS=5.0,
    PLAIN_PLATE_STARS=2.2,
    QUALITY_STARS=0.8,
    FULL_COOKING_STARS=1.25,
    CONSOLATION_DRAW=1.1,
    EXTRA_RUMOR=0.75,
    DRAW_IN_FRONT=2.8,
    STARS_IF_LAST=0.5,
)
# The typical ingredients that a zous-chef's ability brings, likewise.
_GOODS = _rates(
    ROOM_ALONE=0.12,
    GOES_FIRST=0.35,
    DRAW_WITH_EQUALS=0.35,
    STOCK_ON_ARRIVAL=0.8,
    STOCK_ON_TURN=0.8,
    SOUP_FOR_LOWEST=0.12,
    BRINGS_BOWL=0.35,
    DRAW_WHEN_DONE=1.0,
    EXTRA_PICKS=1.0,
    TRUCK_PICKS=0.35,
)


@jit
def ability_stars(rules: Struct, restaurateur: Struct) -> float:
    card, stars = rules.card_effects[restaurateur.effects], 0.0
    for place in range(card.count):
        stars += _STARS[card.rows[place].kind] * _strength(rules, card.rows[place])
    return stars


@jit
def zous_chef_gains(rules: Struct, zous_chef: Struct) -> tuple[float, float]:
    """The stars and the goods."""
    card, stars, goods = rules.card_effects[zous_chef.effects], 0.0, 0.0
    for place in range(card.count):
        row = card.rows[place]
        stars, goods = stars + _STARS[row.kind] * row.number, goods + _GOODS[row.kind] * row.number
    return stars, goods


@jit
def _strength(rules: Struct, row: Struct) -> float:
    """An effect's number. For one about ingredients, what it adds to the mean ingredient in the bag."""
    kind, number = int(row.kind), int(row.number)
    if kind > Effect.BEST_COURSE_STARS:
        return float(number - int(rules.without_cards.spice_factor if kind == Effect.SPICE_FACTOR else 0))
    added = ingredients = 0
    for place in range(rules.bag.count):
        token = int(rules.bag.tokens[place])
        value = printed_value(token)
        ingredients += int(is_ingredient(token))
        if includes(row.foods, food_of(token)) and max(row.lowest, row.at_least) <= value <= row.highest:
            added += revalued(kind, value, number) - value if kind <= Effect.MULTIPLY_VALUE else number
    return added / max(ingredients, 1)
