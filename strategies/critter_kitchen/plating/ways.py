"""The ways to serve one plate: a dish with its soup."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, jit, struct_type
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.rulebook.plates import plate_stars
from ....sim.critter_kitchen.state.tokens import count_foods
from ..inventory import STAR
from .dishes import MOST_DISHES

MOST_WAYS = 4096
#: Soup and bisque are counted in one number, each under a guard bit that a shortage of it clears.
BISQUE_SHIFT = 16
_GUARDS = 1 << 15 | 1 << 31

WAY = struct_type(
    items=np.int64,
    bowls=np.int32,
    gain=np.int32,  # stars, less the price of all that it uses
    before_courses=np.int32,  # the same, without what the menu's courses lose
    dish=np.int32,
)
# The first way is to serve nothing.
WAYS = struct_type(
    count=np.int64,
    best_gain=np.int64,
    ways=(WAY, MOST_WAYS + 1),
    near=(np.int16, MOST_DISHES),  # the dishes that soup could take to a threshold
)


@jit
def fits(way: Struct, items_used: int, bowls_left: int) -> bool:
    return (way.items & items_used == 0) & ((bowls_left | _GUARDS) - int(way.bowls) & _GUARDS == _GUARDS)


@jit
def list_ways(view: Struct, inventory: Struct, listed: Struct, plate: Struct) -> None:
    """Each dish, with the least soup that takes it to each threshold."""
    rules, effects, me = view.rules, own_effects(view), view.table.players[view.table.seat]
    least_gain = -int(effects.full_cooking_stars) * STAR
    soup_worth, types, all_soup = int(rules.soup_worth), count_foods(listed.required), int(me.soup)
    pot = soup_value(rules, me.soup, me.bisque)
    clear_struct(plate.ways[0])
    count = 1
    for step in range(effects.steps):
        target = max(int(effects.step_quality[step]), int(rules.thresholds[0]))
        usual_stars = plate_stars(rules, effects, target, False) * STAR
        plain_stars = plate_stars(rules, effects, target, True) * STAR
        near = 0
        for number in range(1, listed.count):
            dish = listed.dishes[number]
            plate.near[near] = number
            in_reach = (dish.quality + pot >= target) & (dish.missing <= all_soup + me.bisque)
            near += int(in_reach & (dish.outgrown < target) & (plain_stars - dish.price > least_gain))
        for bisque in range(me.bisque + 1):
            from_bisque = bisque * int(rules.bisque_worth)
            for place in range(near):
                number = plate.near[place]
                dish = listed.dishes[number]
                short, missing = target - int(dish.quality) - from_bisque, int(dish.missing) - bisque
                soup = max(short if soup_worth == 1 else -(-short // soup_worth), missing, 0)
                poured = soup * soup_worth + from_bisque
                plain = (soup + bisque == 0) & (dish.servings == types)
                way = plate.ways[count]
                gain = (
                    (plain_stars if plain else usual_stars)
                    - poured * int(inventory.soup_price)
                    - int(dish.price)
                )
                way.items, way.gain, way.before_courses = dish.items, gain, gain + dish.lost_courses
                way.bowls, way.dish = soup | bisque << BISQUE_SHIFT, number

                needs_newest = dish.outgrown + poured < target
                needs_bisque = (bisque == 0) | (short + rules.bisque_worth > 0) | (missing >= 0)
                possible = (soup <= all_soup) & (gain > least_gain) & (count < MOST_WAYS)
                count += int(needs_newest & needs_bisque & possible)
    plate.count, plate.best_gain = count, 0
    for number in range(count):
        plate.best_gain = max(plate.best_gain, plate.ways[number].gain)
