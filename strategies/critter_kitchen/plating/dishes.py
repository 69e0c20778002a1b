"""The sensible sets of ingredients and spices for a plate, before soup.

A portion is a dish of one type. Each type's portions are listed once, and a plate's dishes are sums of them.
"""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.plates import add_serving, clear_plate
from ....sim.critter_kitchen.state.tokens import FOODS, NOTHING, includes
from ..inventory import count_items, first_item, lost_course

MOST_DISHES = 1024
# A list longer than this is thinned before it grows again.
_FEW_PORTIONS, _FEW_DISHES = 32, 128
_QUALITIES, _LANES = 32, 4
_INDISPENSABLE = 1 << 30

_DISH = struct_type(
    items=np.int64,  # its ingredients, and its spices that fit only them
    spiced=np.int64,  # the ingredients that have a spice
    price=np.int32,
    lost_courses=np.int32,  # the part of its price that the menu's courses lose
    quality=np.int32,
    spare=np.int32,  # the least quality that it loses without one item, and with no type gone
    wilds=np.int32,  # spices that fit anything are only counted, and chosen when the plates are
    types=np.int32,  # the required types that it can stand for
)
# The first dish is empty.
DISHES = struct_type(count=np.int64, dishes=(_DISH, MOST_DISHES))
LARDER = struct_type(
    enough=np.int64,
    too_dear=np.int64,  # no plate is worth this price
    wilds=np.int64,
    wild_price=np.int64,  # that of the cheapest
    twins=np.int64,  # the ingredients that are just like the one before
    listed=np.int64,  # the types that have their portions
    portions=(DISHES, FOODS),
)
_CHEAPEST = struct_type(dishes=(np.int16, _QUALITIES * _LANES))


@jit
def enough_quality(effects: Struct) -> int:
    """More earns nothing."""
    enough = 0
    for step in range(effects.steps):
        enough = max(enough, int(effects.step_quality[step]))
    return enough


@jit
def list_dishes(
    effects: Struct, inventory: Struct, larder: Struct, required: int, turns: int, listed: Struct
) -> int:
    """Each portion of each type joins every dish so far. Returns the items that the plate could use.

    `turns` has a bit for each type that an earlier plate can use, and above those for a later plate.
    """
    _begin(listed)
    foods, reach = required | int(effects.any_type) * int(required != 0), 0
    enough, too_dear, wilds = int(larder.enough), int(larder.too_dear), int(larder.wilds)
    while foods != 0:
        _thin(larder, _FEW_DISHES, listed)
        food, foods = first_item(foods), foods & foods - 1
        if not includes(larder.listed, food):
            _list_portions(effects, inventory, food, larder)
        portions, count = larder.portions[food], int(listed.count)
        # Of tokens that are alike, the first plate to use the type takes the first, and the last the last.
        from_front = int(larder.twins) * int(not includes(turns, food))
        from_back = int(larder.twins) * int(includes(turns & ~(turns >> FOODS), food))
        reach |= int(inventory.of_food[food]) | _spices_for(inventory, food)
        for number in range(1, portions.count):
            portion = portions.dishes[number]
            items = int(portion.items)
            skips = ((items & from_front) >> 1 | items << 1 & from_back) & ~items != 0
            for base in range(0 if skips else listed.count):
                dish, new = listed.dishes[base], listed.dishes[count]
                price, quality = dish.price + portion.price, dish.quality + portion.quality
                spare, wanted = min(dish.spare, portion.spare), dish.wilds + portion.wilds
                possible = (dish.items & portion.items == 0) & (wanted <= wilds) & (count < MOST_DISHES - 1)
                new.items, new.spiced = dish.items | portion.items, dish.spiced | portion.spiced
                new.price, new.lost_courses = price, dish.lost_courses + portion.lost_courses
                new.quality, new.spare, new.wilds = quality, spare, wanted
                new.types = dish.types + portion.types
                count += int(possible & (price < too_dear) & (quality - spare < enough))
        listed.count = count
    return reach


@jit
def _list_portions(effects: Struct, inventory: Struct, food: int, larder: Struct) -> None:
    listed, items = larder.portions[food], int(inventory.of_food[food])
    _begin(listed)
    spices, larder.listed = (
        _spices_for(inventory, food) & ~int(inventory.wild_spices),
        larder.listed | 1 << food,
    )
    while items != 0:
        _add_ingredient(inventory, larder, first_item(items), includes(effects.any_type, food), listed)
        items &= items - 1
    while spices != 0:
        spice = first_item(spices)
        _add_spice(effects, inventory, larder, food, 1 << spice, inventory.items[spice].price, 0, listed)
        spices &= spices - 1
    for wilds in range(min(larder.wilds, count_items(inventory.of_food[food]))):
        _add_spice(effects, inventory, larder, food, 0, larder.wild_price, wilds, listed)
    _thin(larder, _FEW_PORTIONS, listed)
    for number in range(1, listed.count):
        portion = listed.dishes[number]
        portion.lost_courses = lost_course(inventory, food, portion.items)
        portion.price += portion.lost_courses


@jit
def _spices_for(inventory: Struct, food: int) -> int:
    items = int(inventory.of_food[food])
    return int(inventory.items[first_item(items)].spices) if items != 0 else 0


@jit
def _begin(listed: Struct) -> None:
    clear_struct(listed.dishes[0])
    listed.count, listed.dishes[0].spare = 1, _INDISPENSABLE


@jit
def _add_ingredient(inventory: Struct, larder: Struct, number: int, any_type: bool, listed: Struct) -> None:
    """The ingredients come in falling value, so the newest is the one to spare."""
    _thin(larder, 2 * _FEW_PORTIONS, listed)
    item, count = inventory.items[number], int(listed.count)
    for base in range(count):
        portion, new = listed.dishes[base], listed.dishes[count]
        fills_a_type = (base == 0) | any_type & (portion.types < FOODS)
        if (portion.quality < larder.enough) | fills_a_type:
            copy_struct(new, portion)
            new.items, new.price = portion.items | 1 << number, portion.price + item.price
            new.quality, new.types = portion.quality + item.value, portion.types + int(fills_a_type)
            new.spare = _INDISPENSABLE if fills_a_type else int(item.value)
            count += 1
    listed.count = count


@jit
def _add_spice(
    effects: Struct,
    inventory: Struct,
    larder: Struct,
    food: int,
    spice: int,
    price: int,
    wilds: int,
    listed: Struct,
) -> None:
    """On the best plain ingredient of each portion that has `wilds` already. `spice` is 0 for a wild one."""
    _thin(larder, 2 * _FEW_PORTIONS, listed)
    count = int(listed.count)
    for base in range(1, count):
        portion, new = listed.dishes[base], listed.dishes[count]
        plain = int(portion.items & inventory.of_food[food] & ~portion.spiced)
        if (plain != 0) & (portion.wilds == wilds) & (portion.quality < larder.enough):
            covered, value = plain & -plain, int(inventory.items[first_item(plain)].value)
            if effects.shared_spices:
                covered, value = plain, int(portion.quality)
            added = value * (int(effects.spice_factor) - 1)
            copy_struct(new, portion)
            new.items, new.spiced = portion.items | spice, portion.spiced | covered
            new.price, new.wilds = portion.price + price, wilds + int(spice == 0)
            new.quality = portion.quality + added
            spare = int(portion.spare) * (int(effects.spice_factor) if covered == plain else 1)
            new.spare = min(spare, added)
            count += 1
    listed.count = count


@jit
def _thin(larder: Struct, few: int, listed: Struct) -> None:
    """Of a long list, keep a few for each quality: the cheapest in each of several lanes."""
    if listed.count <= few:
        return
    cheapest, shift = scratch(_CHEAPEST), 0
    clear_struct(cheapest)
    while larder.enough >> shift >= _QUALITIES:
        shift += 1
    for number in range(1, listed.count):
        place = _place_of(listed.dishes[number], shift)
        rival = int(cheapest.dishes[place])
        wins = (rival == 0) | (listed.dishes[number].price < listed.dishes[rival].price)
        cheapest.dishes[place] = number if wins else rival
    count = 1
    for number in range(1, listed.count):
        if cheapest.dishes[_place_of(listed.dishes[number], shift)] == number:
            copy_struct(listed.dishes[count], listed.dishes[number])
            count += 1
    listed.count = count


@jit
def _place_of(dish: Struct, shift: int) -> int:
    """Lanes keep apart dishes that use different things, as another plate may need the cheapest."""
    lane = int(dish.spiced != 0) + 2 * ((int(dish.types) + first_item(dish.items)) % (_LANES // 2))
    return min(int(dish.quality) >> shift, _QUALITIES - 1) * _LANES + lane


@jit
def write_dish(
    effects: Struct, inventory: Struct, dish: Struct, required: int, wilds: int, plate: Struct
) -> int:
    """Returns those of the `wilds` that it leaves."""
    clear_plate(plate)
    spices, uncovered = int(dish.items) & -(1 << int(inventory.ingredients)), required
    # Foods of any type come last, to take the types and the spices that the others leave.
    foods = required & ~int(effects.any_type) | int(effects.any_type) << FOODS
    while foods != 0:
        food, foods, spice = first_item(foods) % FOODS, foods & foods - 1, NOTHING
        items = int(dish.items & inventory.of_food[food])
        while items != 0:
            number, items = first_item(items), items & items - 1
            item, shares = inventory.items[number], effects.shared_spices and spice != NOTHING
            if not shares:
                spice = NOTHING
                if dish.spiced >> number & 1:
                    taken = first_item(spices & item.spices if spices & item.spices != 0 else wilds)
                    spices, wilds = spices & ~(1 << taken), wilds & ~(1 << taken)
                    spice = int(inventory.items[taken].token)
            any_type = includes(effects.any_type, food)
            served_as = first_item(uncovered if uncovered != 0 else required) if any_type else food
            uncovered &= ~(1 << served_as)
            add_serving(plate, item.token, served_as, spice)
            plate.servings[plate.count - 1].shares_spice = shares
    return wilds
