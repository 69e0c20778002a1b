"""A pantry laid out for a search: numbered items with prices, so that a set of them is one integer's bits."""

from typing import Any

import numpy as np
from numba import types

from ...sim.compiling import Record, jit, record_type
from ...sim.compiling.functions import compiled_as
from ...sim.critter_kitchen.kinds import Restaurateur
from ...sim.critter_kitchen.tokens import ALLSPICE, FOODS, food_of, is_ingredient, is_spice
from ...sim.critter_kitchen.values import acts_as_spice, menu_value, plate_value, spice_fits

#: Prices are whole numbers, in thousandths of a star.
STAR = 1000
NO_ITEM = -1
MOST_ITEMS = 62
_MOST_SPICES = 16

_ITEM = record_type(
    token=np.int32,
    value=np.int32,  # on a plate, or in the menu
    price=np.int32,  # what is lost by using it up
    course_lead=np.int32,  # and this too, once its betters are gone: its lead over the next as a menu course
    betters=np.int64,  # the ingredients of its type that come before it
    spices=np.int64,  # the items that may spice it
)
# The ingredients come first, the most valuable in front.
SHELF = record_type(
    count=np.int64,
    ingredients=np.int64,
    wild_spices=np.int64,  # the items that may spice anything
    soup_price=np.int64,  # per point of quality
    of_food=(np.int64, FOODS),
    items=(_ITEM, MOST_ITEMS),
    lost_before=(np.int32, MOST_ITEMS + FOODS),  # the leads of each item's betters, then of each whole type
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
def stock_shelf(view: Record, tokens: Record, in_menu: bool, use_spices: bool, shelf: Record) -> None:
    """Lay out a pile, all at no price. Of a huge one it takes the best that fit."""
    critic, restaurateur = view.table.critic, view.table.players[view.table.seat].restaurateur
    items, count, spices = shelf.items, 0, 0
    for place in range(tokens.count):
        token = int(tokens.tokens[place])
        if is_ingredient(token):
            value = menu_value(critic, token) if in_menu else plate_value(critic, restaurateur, token)
            slot = count
            while slot > 0 and items[slot - 1].value < value:
                items[slot].token, items[slot].value = (
                    items[slot - 1].token,
                    items[slot - 1].value,
                )
                slot -= 1
            items[slot].token, items[slot].value = token, value
            count = min(count + 1, MOST_ITEMS - _MOST_SPICES)
    shelf.ingredients, shelf.wild_spices, shelf.soup_price = count, 0, 0
    for place in range(tokens.count - 1, -1, -1):
        if count < MOST_ITEMS and not is_ingredient(tokens.tokens[place]):
            items[count].token, items[count].value = tokens.tokens[place], 0
            count += 1
    shelf.count = count

    for food in range(FOODS):
        shelf.of_food[food] = 0
    for number in range(count):
        item = items[number]
        item.price = item.course_lead = item.betters = item.spices = 0
        if use_spices and acts_as_spice(critic, item.token, in_menu):
            spices |= 1 << number
            if item.token == ALLSPICE or not is_spice(item.token) or restaurateur.kind == Restaurateur.JULIA:
                shelf.wild_spices |= 1 << number
    for number in range(shelf.ingredients):
        item = items[number]
        item.betters = shelf.of_food[food_of(item.token)]
        shelf.of_food[food_of(item.token)] |= 1 << number
        untried = spices & ~(1 << number)
        while untried != 0:
            spice = first_item(untried)
            untried &= untried - 1
            item.spices |= int(spice_fits(critic, restaurateur, items[spice].token, item.token)) << spice


@jit
def add_up_course_leads(shelf: Record) -> None:
    """Call this when the prices are set."""
    for food in range(FOODS):
        items, lost = int(shelf.of_food[food]), 0
        while items != 0:
            shelf.lost_before[first_item(items)] = lost
            lost += int(shelf.items[first_item(items)].course_lead)
            items &= items - 1
        shelf.lost_before[MOST_ITEMS + food] = lost


@jit
def lost_courses(shelf: Record, used: int) -> int:
    """What the menu loses when these items are gone: each type falls back on its best that is left."""
    lost = 0
    for food in range(FOODS):
        left = int(shelf.of_food[food]) & ~used
        lost += int(shelf.lost_before[first_item(left | 1 << MOST_ITEMS) + food * int(left == 0)])
    return lost
