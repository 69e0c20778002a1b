"""The ways to serve one plate: a dish with its soup."""

import numpy as np

from ....sim.compiling import Struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.plates import plate_stars
from ..inventory import STAR, count_items
from .dishes import MOST_DISHES
from .fitting import MOST_IN_FIELD, fits, gain_of, tally_of

MOST_WAYS = 2048

# What soup has to make up: points of quality, and missing types.
LACK = struct_type(dish=np.int16, types=np.int16, points=np.int32)
# The first way is to serve nothing. A gain is the stars, less the price of all that is used.
WAYS = struct_type(
    count=np.int64,
    best_gain=np.int64,
    items=(np.int64, MOST_WAYS),
    tallies=(np.int64, MOST_WAYS),
    lacks=(LACK, MOST_WAYS),
)
_NEAR = struct_type(dishes=(np.int16, MOST_DISHES))


@jit
def bowls_for(points: int, worth: int) -> int:
    return max(points if worth == 1 else int((points + worth - 0.5) * (1 / worth)), 0)


@jit
def list_ways(view: Struct, inventory: Struct, listed: Struct, types: int, ways: Struct) -> None:
    """Each dish, with the least soup that takes it to each threshold."""
    effects = own_effects(view)
    ways.count, ways.best_gain = 1, 0
    ways.items[0] = ways.tallies[0] = ways.lacks[0].dish = ways.lacks[0].types = ways.lacks[0].points = 0
    for step in range(effects.steps):
        _add_ways(view, inventory, listed, types, max(effects.step_quality[step], view.rules.thresholds[0]), ways)


@jit
def _add_ways(view: Struct, inventory: Struct, listed: Struct, types: int, target: int, ways: Struct) -> None:
    # Neither loop has a branch that could not be predicted.
    rules, effects, me = view.rules, own_effects(view), view.table.players[view.table.seat]
    soup_worth, bisque_worth, soup_price = int(rules.soup_worth), int(rules.bisque_worth), int(inventory.soup_price)
    all_soup, all_bisque, pot = int(me.soup), int(me.bisque), min(soup_value(rules, me.soup, me.bisque), MOST_IN_FIELD)
    least_gain = -int(effects.full_cooking_stars) * STAR
    usual_stars = plate_stars(rules, effects, target, False) * STAR
    plain_stars = plate_stars(rules, effects, target, True) * STAR

    near, found = scratch(_NEAR), 0
    for number in range(1, listed.count):
        dish = listed.dishes[number]
        short = target - int(dish.quality)
        price = int(dish.price) + max(short, 0) * soup_price
        near.dishes[found] = number
        # All three are negative if the soup reaches, nothing can be spared, and the stars pay for it.
        found += int((short - pot - 1) & (-short - dish.spare) & (price + least_gain - plain_stars) < 0)

    wild_spices, ingredients = int(inventory.wild_spices), (1 << int(inventory.ingredients)) - 1
    count, best_gain = int(ways.count), int(ways.best_gain)
    for place in range(min(found, MOST_WAYS - count)):
        dish, lack = listed.dishes[near.dishes[place]], ways.lacks[count]
        items, short, missing = int(dish.items), target - int(dish.quality), types - int(dish.types)
        bisque = max(bowls_for(short - all_soup * soup_worth, bisque_worth), missing - all_soup)
        soup = max(bowls_for(short - bisque * bisque_worth, soup_worth), missing - bisque)
        poured = soup * soup_worth + bisque * bisque_worth
        plain = (poured == 0) & (count_items(items & ingredients) == types)
        gain = (plain_stars if plain else usual_stars) - poured * soup_price - int(dish.price)
        # An ingredient that could be a wild spice leaves one fewer.
        wilds = int(dish.wilds) + count_items(items & wild_spices)
        possible = (bisque <= all_bisque) & (poured <= pot) & (wilds <= count_items(wild_spices))
        useful = int(possible & (gain > least_gain) & (poured - short < dish.spare))
        ways.items[count], ways.tallies[count] = items, tally_of(poured, bisque, wilds, gain)
        lack.dish, lack.types, lack.points = near.dishes[place], missing, short
        count, best_gain = count + useful, max(best_gain, gain * useful)
    ways.count, ways.best_gain = count, best_gain


@jit
def best_fitting(ways: Struct, used: int, supply: int) -> int:
    best = 0
    for number in range(1, ways.count):
        rank = gain_of(ways.tallies[number]) * MOST_WAYS + number
        best = max(best, rank * int(fits(ways.items[number], ways.tallies[number], used, supply)))
    return best % MOST_WAYS
