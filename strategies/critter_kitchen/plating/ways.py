"""The ways to serve one plate: a dish with its soup."""

import numpy as np

from ....sim.compiling import Struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.plates import plate_stars
from ..inventory import STAR, count_items, first_item
from .dishes import MOST_DISHES, enough_quality
from .fitting import MOST_IN_FIELD, NEVER_FITS, NO_SUPPLY, PAGE, fits, fitting, gain_of, tally_of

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
# The dishes as tallies, for `fitting`: what each lacks of the top quality, its quality without what it can
# spare, and its price.
_SIEVE = struct_type(top=np.int64, tallies=(np.int64, MOST_DISHES + PAGE))


@jit
def bowls_for(points: int, worth: int) -> int:
    """Rounded up. It multiplies by an inverse, which a loop works out only once."""
    return (max(points, 0) + worth - 1) * int(2.0**32 / worth + 1) >> 32


@jit
def list_ways(view: Struct, inventory: Struct, listed: Struct, types: int, ways: Struct) -> None:
    """Each dish, with the least soup that takes it to each threshold."""
    effects, sieve = own_effects(view), scratch(_SIEVE)
    sieve.top = top = enough_quality(effects)
    for number in range(listed.count):
        dish = listed.dishes[number]
        sieve.tallies[number] = _sifted(top - int(dish.quality), dish.quality - dish.spare + 1, dish.price)
    ways.count, ways.best_gain, sieve.tallies[0] = 1, 0, NEVER_FITS
    ways.items[0] = ways.tallies[0] = ways.lacks[0].dish = ways.lacks[0].types = ways.lacks[0].points = 0
    for step in range(effects.steps):
        target = max(effects.step_quality[step], view.rules.thresholds[0])
        _add_ways(view, inventory, listed, sieve, types, target, ways)


@jit
def _sifted(lack: int, quality: int, price: int) -> int:
    """Capping only lets more through the sieve."""
    lack, quality = min(max(lack, 0), MOST_IN_FIELD), min(max(quality, 0), MOST_IN_FIELD)
    return tally_of(lack, quality, 0, -min(price, 1 << 25))


@jit
def _add_ways(
    view: Struct, inventory: Struct, listed: Struct, sieve: Struct, types: int, target: int, ways: Struct
) -> None:
    rules, effects, me = view.rules, own_effects(view), view.table.players[view.table.seat]
    soup_worth, bisque_worth = int(rules.soup_worth), int(rules.bisque_worth)
    all_soup, all_bisque, soup_price = int(me.soup), int(me.bisque), int(inventory.soup_price)
    pot = min(soup_value(rules, all_soup, all_bisque), MOST_IN_FIELD)
    least_gain = -int(effects.full_cooking_stars) * STAR
    usual_stars = plate_stars(rules, effects, target, False) * STAR
    plain_stars = plate_stars(rules, effects, target, True) * STAR
    limits = NO_SUPPLY - _sifted(sieve.top - target + pot, target, plain_stars - least_gain)
    wild_spices, ingredients = int(inventory.wild_spices), (1 << int(inventory.ingredients)) - 1
    count, best_gain = int(ways.count), int(ways.best_gain)
    for start in range(0, min(listed.count, MOST_WAYS - PAGE - count), PAGE):
        near = fitting(sieve.tallies, sieve.tallies, start, 0, limits)
        near &= (1 << min(int(listed.count) - start, PAGE)) - 1
        while near != 0:
            number, near = start + first_item(near), near & near - 1
            dish, lack = listed.dishes[number], ways.lacks[count]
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
            ways.tallies[count] = tally_of(poured, bisque, wilds, gain) if useful else NEVER_FITS
            ways.items[count], lack.dish, lack.types, lack.points = items, number, missing, short
            count, best_gain = count + 1, max(best_gain, gain * useful)
    ways.count, ways.best_gain = count, best_gain


@jit
def best_fitting(ways: Struct, used: int, supply: int) -> int:
    best = 0
    for number in range(1, ways.count):
        rank = gain_of(ways.tallies[number]) * MOST_WAYS + number
        best = max(best, rank * int(fits(ways.items[number], ways.tallies[number], used, supply)))
    return best % MOST_WAYS
