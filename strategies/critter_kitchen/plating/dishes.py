"""Every sensible set of ingredients and spices for one plate, before soup."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, struct_type
from ....sim.critter_kitchen.rulebook.effects import is_any_food, own_effects
from ....sim.critter_kitchen.rulebook.plates import add_serving, clear_plate, plate_stars
from ....sim.critter_kitchen.state.structs import MOST_SERVINGS
from ....sim.critter_kitchen.state.tokens import NOTHING, count_foods, food_of
from ..inventory import NO_ITEM, STAR, first_item

MOST_DISHES = 4096
_INDISPENSABLE = -(1 << 30)

# The dish `parent` with one more serving.
_DISH = struct_type(
    items=np.int64,  # a bit for each inventory item that it uses
    price=np.int32,
    lost_courses=np.int32,  # the part of its price that the menu's courses lose
    quality=np.int32,
    outgrown=np.int32,  # the quality without the newest serving, if a plate could do without it
    parent=np.int16,
    newest=np.int8,
    spice=np.int8,
    foods=np.uint8,
    plain_foods=np.uint8,  # those with an unspiced ingredient
    servings=np.uint8,
    missing=np.int8,  # required types that nothing stands in for; a food of any type can take it below 0
)
# The first dish is empty.
DISHES = struct_type(required=np.int64, count=np.int64, all_items=np.int64, dishes=(_DISH, MOST_DISHES))


@jit
def list_dishes(view: Struct, inventory: Struct, required: int, plate: Struct) -> None:
    """Each ingredient in turn, the most valuable first, joins every dish so far that has a use for it."""
    rules, effects = view.rules, own_effects(view)
    shares, factor, enough = bool(effects.shared_spices), int(effects.spice_factor), 0
    for step in range(effects.steps):
        enough = max(enough, int(effects.step_quality[step]))
    too_dear = (plate_stars(rules, effects, enough, True) + int(effects.full_cooking_stars)) * STAR
    dishes = plate.dishes
    clear_struct(dishes[0])
    dishes[0].missing = count_foods(required)
    count, all_items = 1, 0
    for newest in range(inventory.ingredients if required != 0 else 0):
        item = inventory.items[newest]
        food, any_food = 1 << food_of(item.token), is_any_food(effects, item.token)
        if required & food == 0 and not any_food:
            continue
        all_items |= 1 << newest | int(item.spices)
        for parent in range(count):
            dish = dishes[parent]
            is_new_food = dish.foods & food == 0
            fills_gap = is_new_food | any_food
            lost = int(item.course_lead) * int(dish.items & item.better_items == item.better_items)
            price = int(dish.price + item.price) + lost
            has_use = (dish.quality < enough) | (fills_gap & (dish.missing > 0))
            has_room = (dish.servings < MOST_SERVINGS) & (count < MOST_DISHES)
            if not has_use & has_room & (price < too_dear) & (dish.items >> newest & 1 == 0):
                continue

            # A shared spice covers the rest of a type. Any other belongs on the best that it fits.
            follows_plain = dish.plain_foods & food != 0
            covered = shares & (not is_new_food) & (not follows_plain)
            spices = int(item.spices & ~dish.items) * int(not covered | follows_plain)
            spices &= ~(int(inventory.wild_spices) * int((dish.plain_foods != 0) & (not shares)))
            if spices != 0 and dish.spice != NO_ITEM and item.spices >> dish.spice & 1:
                # Two spices that could swap places are listed in one order only.
                spices &= ~(int(inventory.items[dish.newest].spices) & (1 << int(dish.spice)) - 1)

            plain = dishes[count]
            plain.items, plain.price = dish.items | 1 << newest, price
            plain.lost_courses = dish.lost_courses + lost
            plain.outgrown = _INDISPENSABLE if fills_gap & (dish.missing > 0) else dish.quality
            plain.quality = dish.quality + item.value * (factor if covered else 1)
            plain.parent, plain.newest, plain.spice = parent, newest, NO_ITEM
            plain.foods, plain.plain_foods = dish.foods | food, dish.plain_foods | (0 if covered else food)
            plain.servings, plain.missing = dish.servings + 1, dish.missing - int(fills_gap)
            count += 1
            while spices != 0 and count < MOST_DISHES:
                spice, spiced = first_item(spices), dishes[count]
                copy_struct(spiced, plain)
                spiced.items, spiced.price = plain.items | 1 << spice, price + inventory.items[spice].price
                spiced.quality = dish.quality + item.value * factor
                spiced.spice, spiced.plain_foods = spice, dish.plain_foods
                count, spices = count + 1, spices & (spices - 1)
    plate.required, plate.count, plate.all_items = required, count, all_items


@jit
def write_dish(view: Struct, inventory: Struct, listed: Struct, number: int, plate: Struct) -> None:
    effects = own_effects(view)
    required, whole = int(listed.required), listed.dishes[number]
    uncovered = required & (~int(whole.foods) | int(effects.any_type))
    clear_plate(plate)
    foods = int(whole.foods)
    while foods != 0:
        food, start, spice, dish = first_item(foods), int(plate.count), NOTHING, whole
        foods &= foods - 1
        while dish.servings > 0:
            token, served_as = inventory.items[dish.newest].token, food
            if food_of(token) == food:
                if is_any_food(effects, token):
                    served_as = first_item(uncovered if uncovered != 0 else required)
                    uncovered &= uncovered - 1
                spice = NOTHING if dish.spice == NO_ITEM else int(inventory.items[dish.spice].token)
                add_serving(plate, token, served_as, spice)
            dish = listed.dishes[dish.parent]
        if effects.shared_spices and spice != NOTHING:
            for place in range(start, plate.count):
                plate.servings[place].spice, plate.servings[place].shares_spice = spice, place > start
