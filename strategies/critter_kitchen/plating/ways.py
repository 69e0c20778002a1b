"""The ways to serve one plate: a dish with its soup."""

import numpy as np

from ....sim.compiling import Struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.plates import plate_stars
from ..inventory import STAR, count_items
from .dishes import MOST_DISHES
from .fitting import MOST_IN_FIELD, fits, gain_of, tally_of

MOST_WAYS = 2048

# The first way is to serve nothing. A gain is the stars, less the price of all that is used.
WAYS = struct_type(
    count=np.int64,
    best_gain=np.int64,
    items=(np.int64, MOST_WAYS),
    tallies=(np.int64, MOST_WAYS),
    dishes=(np.int16, MOST_WAYS),
)
_NEAR = struct_type(dishes=(np.int16, MOST_DISHES))


@jit
def list_ways(view: Struct, inventory: Struct, listed: Struct, types: int, ways: Struct) -> None:
    """Each dish, with each count of bisques and the least soup that takes it to each threshold."""
    rules, effects, me = view.rules, own_effects(view), view.table.players[view.table.seat]
    ways.count, ways.best_gain = 1, 0
    ways.items[0] = ways.tallies[0] = ways.dishes[0] = 0
    for step in range(effects.steps):
        target = max(int(effects.step_quality[step]), int(rules.thresholds[0]))
        for bisque in range(min(me.bisque, max(types, -(-target // rules.bisque_worth))) + 1):
            _add_ways(view, inventory, listed, types, target, bisque, ways)


@jit
def _add_ways(
    view: Struct, inventory: Struct, listed: Struct, types: int, target: int, bisque: int, ways: Struct
) -> None:
    # Neither loop has a branch: they could not be predicted.
    rules, effects, me = view.rules, own_effects(view), view.table.players[view.table.seat]
    soup_worth, bisque_worth = int(rules.soup_worth), int(rules.bisque_worth)
    all_soup, soup_price = min(int(me.soup), MOST_IN_FIELD), soup_worth * int(inventory.soup_price)
    least_gain, wanted = -int(effects.full_cooking_stars) * STAR, target - bisque * bisque_worth
    bisque_price = bisque * bisque_worth * int(inventory.soup_price)
    usual_stars = plate_stars(rules, effects, target, False) * STAR - bisque_price
    plain_stars = plate_stars(rules, effects, target, True) * STAR - bisque_price

    near, found = scratch(_NEAR), 0
    too_low, too_much, too_dear = wanted - all_soup * soup_worth - 1, max(wanted, 1), plain_stars - least_gain
    for number in range(1, listed.count):
        dish = listed.dishes[number]
        near.dishes[found] = number
        all_negative = (
            (too_low - dish.quality) & (dish.quality - dish.spare - too_much) & (dish.price - too_dear)
        )
        found += int(all_negative < 0)

    wild_spices, ingredients = int(inventory.wild_spices), (1 << int(inventory.ingredients)) - 1
    count, best_gain = int(ways.count), int(ways.best_gain)
    for place in range(min(found, MOST_WAYS - count)):
        dish = listed.dishes[near.dishes[place]]
        items, short, missing = int(dish.items), wanted - int(dish.quality), types - int(dish.types) - bisque
        soup = max(short if soup_worth == 1 else -(-short // soup_worth), missing, 0)
        plain = (soup + bisque == 0) & (count_items(items & ingredients) == types)
        gain = (plain_stars if plain else usual_stars) - soup * soup_price - int(dish.price)
        # An ingredient that could be a wild spice leaves one fewer.
        wilds = int(dish.wilds) + count_items(items & wild_spices)
        ways.items[count], ways.dishes[count] = items, near.dishes[place]
        ways.tallies[count] = tally_of(soup, bisque, wilds, gain)
        needs_bisque = (bisque == 0) | (short + bisque_worth > 0) | (missing >= 0)
        possible = (soup <= all_soup) & (wilds <= count_items(wild_spices))
        useful = int(possible & needs_bisque & (gain > least_gain))
        count, best_gain = count + useful, max(best_gain, gain * useful)
    ways.count, ways.best_gain = count, best_gain


@jit
def best_fitting(ways: Struct, used: int, supply: int) -> int:
    best = 0
    for number in range(1, ways.count):
        rank = gain_of(ways.tallies[number]) * MOST_WAYS + number
        best = max(best, rank * int(fits(ways.items[number], ways.tallies[number], used, supply)))
    return best % MOST_WAYS
