"""The ways to serve each course of the menu."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.effects import is_any_food, may_pair, menu_value, own_effects
from ....sim.critter_kitchen.rulebook.menu import add_to_course
from ....sim.critter_kitchen.state.structs import COURSE
from ....sim.critter_kitchen.state.tokens import FOODS, food_of, includes
from ..courses import course_worth
from ..inventory import MOST_ITEMS, NO_ITEM, count_items, first_item

_MOST_OPTIONS = 256

# A way to serve a course: the option `parent` with one more serving.
_OPTION = struct_type(
    items=np.int64,
    served=np.int64,  # the items that are neither spices nor left over
    worth=np.float64,
    net=np.float64,  # less a price for the scarce items that several courses want
    card_stars=np.int32,
    course=COURSE,
    places=np.int32,  # ingredients that count against the course's limit
    servings=np.int32,
    parent=np.int16,
    newest=np.int16,
    spice=np.int16,
    pairing=np.int16,
)
# `order` lists the options by falling `net`.
_OPTIONS = struct_type(count=np.int64, options=(_OPTION, _MOST_OPTIONS), order=(np.int64, _MOST_OPTIONS))
# No menu is worth more than its options' `net` and all the `scarcity_prices`.
COURSES = struct_type(courses=(_OPTIONS, FOODS), scarcity_prices=np.float64, interchangeable=np.int64)
_GAINS = struct_type(gains=(np.float64, FOODS))
# Stands among an option's items for being the one large course.
_LARGE = 1 << MOST_ITEMS


@jit
def list_options(
    view: Struct, inventory: Struct, contests: Struct, spices_matter: bool, listed: Struct
) -> None:
    """Unless `spices_matter` to a rumor, a spice that only one course can use is always used."""
    effects = own_effects(view)
    listed.interchangeable = inventory.wild_spices >> inventory.ingredients << inventory.ingredients
    listed.scarcity_prices = 0.0
    shared_items = 0  # the ingredients that are of use to every course
    for food in range(FOODS):
        if includes(effects.any_type | effects.spice_foods | effects.pairing_foods, food):
            shared_items |= int(inventory.of_food[food])
    own_spices = ~int(inventory.wild_spices) * int(not spices_matter and effects.any_type == 0)
    twins = 0
    for number in range(1, inventory.count if effects.any_type == 0 else inventory.ingredients):
        twins |= int(inventory.items[number].token == inventory.items[number - 1].token) << number
    for food in range(FOODS):
        course, contest = listed.courses[food], contests.courses[food]
        _list_course(
            view, inventory, food, twins & ~shared_items & ~int(listed.interchangeable), own_spices, course
        )
        for number in range(course.count):
            option = course.options[number]
            option.worth = option.card_stars + course_worth(contest, float(option.course.quality))
            option.net, option.items = option.worth, option.items | _LARGE * int(option.places > 1)
    _price_scarce_items(listed, listed.interchangeable)
    _price_scarce_items(listed, shared_items)
    _price_scarce_items(listed, _LARGE * int(effects.large_course > 1))
    for course in listed.courses:
        _rank(course)


@jit
def _price_scarce_items(listed: Struct, items: int) -> None:
    """Put a price on these items that leaves no more courses wanting one than there are."""
    supply, wanted = count_items(items), scratch(_GAINS)
    if not 0 < supply < FOODS:
        return
    for food in range(FOODS):
        course, with_one, without = listed.courses[food], 0.0, 0.0
        for number in range(course.count):
            option = course.options[number]
            with_one = max(with_one, option.net if count_items(option.items & items) == 1 else 0.0)
            without = max(without, option.net if option.items & items == 0 else 0.0)
        gain = max(with_one - without, 0.0)
        wanted.gains[food] = 0.0
        for rank in range(food + 1):
            wanted.gains[rank], gain = max(wanted.gains[rank], gain), min(wanted.gains[rank], gain)
    price = (wanted.gains[supply - 1] + wanted.gains[supply]) / 2
    listed.scarcity_prices += price * supply
    for course in listed.courses:
        for number in range(course.count):
            course.options[number].net -= price * count_items(course.options[number].items & items)


@jit
def _rank(course: Struct) -> None:
    for number in range(course.count):
        rank = number
        while rank > 0 and course.options[course.order[rank - 1]].net < course.options[number].net:
            course.order[rank] = course.order[rank - 1]
            rank -= 1
        course.order[rank] = number


@jit
def _list_course(
    view: Struct, inventory: Struct, food: int, twins: int, own_spices: int, course: Struct
) -> None:
    """Each of `twins` is just like the item before it, so it is used only after that one."""
    effects, options = own_effects(view), course.options
    clear_struct(options[0])
    course.count = 1
    for newest in range(inventory.ingredients):
        item = inventory.items[newest]
        if food_of(item.token) != food and not is_any_food(effects, item.token):
            continue
        places = int(not effects.joins_course[item.token])
        for base in range(course.count):
            option = options[base]
            full = option.places + places > effects.large_course
            barred = int(option.items) | twins & ~(int(option.items) << 1)
            if full or barred >> newest & 1:
                continue
            spices, spice = int(item.spices) & ~barred, NO_ITEM
            if spices & own_spices != 0:
                spices, spice = 0, first_item(spices & own_spices)
            while True:
                _add_option(view, inventory, course, base, newest, spice, NO_ITEM)
                for paired in range(inventory.ingredients if effects.pairing_foods != 0 else 0):
                    is_free = paired != newest and paired != spice and option.items >> paired & 1 == 0
                    if is_free and may_pair(effects, item.token, inventory.items[paired].token):
                        _add_option(view, inventory, course, base, newest, spice, paired)
                if spices == 0:
                    break
                spice = first_item(spices)
                spices &= spices - 1


@jit
def _add_option(
    view: Struct, inventory: Struct, course: Struct, base: int, newest: int, spice: int, paired: int
) -> None:
    if course.count == _MOST_OPTIONS:
        return
    effects, token, option = own_effects(view), inventory.items[newest].token, course.options[course.count]
    copy_struct(option, course.options[base])
    course.count += 1
    option.parent, option.newest, option.spice, option.pairing = base, newest, spice, paired
    option.servings += 1
    option.places += int(not effects.joins_course[token])
    _serve_plain(effects, inventory, newest, option)
    if spice != NO_ITEM:
        option.items |= 1 << spice
        option.course.spiced += 1
        option.course.quality += menu_value(effects, token) * (int(effects.spice_factor) - 1)
    if paired != NO_ITEM:
        option.card_stars += effects.pairing_stars[food_of(inventory.items[paired].token)]
        _serve_plain(effects, inventory, paired, option)
    option.items |= option.served


@jit
def _serve_plain(effects: Struct, inventory: Struct, number: int, option: Struct) -> None:
    option.served |= 1 << number
    option.card_stars += effects.menu_stars[inventory.items[number].token]
    add_to_course(effects, option.course, inventory.items[number].token, 1)
