"""A pantry laid out for a search: numbered items with prices, so that a set of them is one integer's bits."""

from typing import Any

import numpy as np
from numba import types

from ...sim.compiling import Struct, jit, struct_type
from ...sim.compiling.functions import compiled_as
from ...sim.critter_kitchen.rulebook.cooking import fridge_room
from ...sim.critter_kitchen.rulebook.effects import (
    acts_as_spice,
    fits_anything,
    menu_value,
    own_effects,
    plate_value,
    spice_fits,
)
from ...sim.critter_kitchen.state.piles import append
from ...sim.critter_kitchen.state.tokens import FOODS, food_of, is_ingredient

#: Prices are whole numbers, in thousandths of a star.
STAR = 1000
NO_ITEM = -1
MOST_ITEMS = 62
_MOST_SPICES = 16

_ITEM = struct_type(
    token=np.int32,
    value=np.int32,  # on a plate, or in the menu
    price=np.int32,  # what is lost by using it up
    course_lead=np.int32,  # and this too, once the better items are gone: its lead over the next as a course
    better_items=np.int64,  # the ingredients of its type that come before it
    spices=np.int64,  # the items that may spice it
)
# The ingredients come first, the most valuable in front.
INVENTORY = struct_type(
    count=np.int64,
    ingredients=np.int64,
    wild_spices=np.int64,  # the items that may spice anything
    soup_price=np.int64,  # per point of quality
    tolerance=np.int64,  # a cooking tries nothing that cannot gain more than this
    of_food=(np.int64, FOODS),
    items=(_ITEM, MOST_ITEMS),
    lost_before=(np.int32, MOST_ITEMS + FOODS),  # the leads of the items before each, then of each whole type
)


def _first_item_code(typing_context: Any, items: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, True))

    return types.int64(types.int64), generate


@compiled_as(_first_item_code)
def first_item(items: int) -> int:
    """The number of the lowest bit in a set that is not empty."""
    return (int(items) & -int(items)).bit_length() - 1


def _count_items_code(typing_context: Any, items: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@compiled_as(_count_items_code)
def count_items(items: int) -> int:
    return int(items).bit_count()


@jit
def take_inventory(view: Struct, tokens: Struct, in_menu: bool, use_spices: bool, inventory: Struct) -> None:
    """Lay out a pile, all at no price. Of a huge one it takes the best that fit."""
    effects = own_effects(view)
    items, count, spices = inventory.items, 0, 0
    for place in range(tokens.count):
        token = int(tokens.tokens[place])
        if is_ingredient(token):
            value = menu_value(effects, token) if in_menu else plate_value(effects, token)
            slot = count
            while slot > 0 and items[slot - 1].value < value:
                items[slot].token, items[slot].value = items[slot - 1].token, items[slot - 1].value
                slot -= 1
            items[slot].token, items[slot].value = token, value
            count = min(count + 1, MOST_ITEMS - _MOST_SPICES)
    inventory.ingredients, inventory.wild_spices, inventory.soup_price = count, 0, 0
    inventory.tolerance = 3 * STAR // 100
    for place in range(tokens.count - 1, -1, -1):
        if count < MOST_ITEMS and not is_ingredient(tokens.tokens[place]):
            items[count].token, items[count].value = tokens.tokens[place], 0
            count += 1
    inventory.count = count

    for food in range(FOODS):
        inventory.of_food[food] = 0
    for number in range(count):
        item = items[number]
        item.price = item.course_lead = item.better_items = item.spices = 0
        if use_spices and acts_as_spice(effects, item.token, in_menu):
            spices |= 1 << number
            if fits_anything(effects, item.token):
                inventory.wild_spices |= 1 << number
    for number in range(inventory.ingredients):
        item = items[number]
        item.better_items = inventory.of_food[food_of(item.token)]
        inventory.of_food[food_of(item.token)] |= 1 << number
        untried = spices & ~(1 << number)
        while untried != 0:
            spice = first_item(untried)
            untried &= untried - 1
            item.spices |= int(spice_fits(effects, items[spice].token, item.token)) << spice


@jit
def add_up_course_leads(inventory: Struct) -> None:
    """Call this when the prices are set."""
    for food in range(FOODS):
        items, lost = int(inventory.of_food[food]), 0
        while items != 0:
            inventory.lost_before[first_item(items)] = lost
            lost += int(inventory.items[first_item(items)].course_lead)
            items &= items - 1
        inventory.lost_before[MOST_ITEMS + food] = lost


@jit
def lost_course(inventory: Struct, food: int, used: int) -> int:
    """What a course of the menu loses when these items are gone: it falls back on the best that is left."""
    left = int(inventory.of_food[food]) & ~used
    return int(inventory.lost_before[first_item(left | 1 << MOST_ITEMS) + food * int(left == 0)])


@jit
def lost_courses(inventory: Struct, used: int) -> int:
    lost = 0
    for food in range(FOODS):
        lost += lost_course(inventory, food, used)
    return lost


@jit
def keep_the_dearest(view: Struct, inventory: Struct, keep: Struct) -> None:
    """Fill the fridge."""
    effects = own_effects(view)
    keep.count = 0
    add_up_course_leads(inventory)
    room, left = fridge_room(view.rules, view.table, view.table.seat, keep), (1 << int(inventory.count)) - 1
    while True:
        dearest, highest = NO_ITEM, -1
        for number in range(inventory.count):
            item = inventory.items[number]
            if left >> number & 1 and (room > 0 or not effects.needs_fridge[item.token]):
                price = (
                    item.price
                    + lost_courses(inventory, left)
                    - lost_courses(inventory, left & ~(1 << number))
                )
                if price > highest:
                    dearest, highest = number, price
        if dearest == NO_ITEM:
            return
        append(keep, inventory.items[dearest].token)
        room -= int(effects.needs_fridge[inventory.items[dearest].token])
        left &= ~(1 << dearest)
