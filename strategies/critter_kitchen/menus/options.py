"""The ways to serve each course of the menu."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, struct_type
from ....sim.critter_kitchen.rulebook.effects import may_pair, menu_value, own_effects
from ....sim.critter_kitchen.rulebook.menu import add_to_course
from ....sim.critter_kitchen.state.structs import COURSE
from ....sim.critter_kitchen.state.tokens import FOODS, food_of, includes
from ..courses import Contest, course_worth
from ..inventory import MOST_ITEMS, NO_ITEM, first_item

MOST_OPTIONS = 256
#: A set of tops has a bit for each. Bit 0 is for a course that is not served, and the last for any higher.
HIGHEST_TOP = 62
ANY_TOP = (2 << HIGHEST_TOP) - 1

# A way to serve a course: the option `parent` with one more serving.
_OPTION = struct_type(
    items=np.int64,
    served=np.int64,  # the items that are neither spices nor left over
    worth=np.float64,
    card_stars=np.int32,
    course=COURSE,
    places=np.int16,  # ingredients that count against the course's limit
    servings=np.int16,
    parent=np.int16,
    newest=np.int16,
    spice=np.int16,
    pairing=np.int16,
)
# The first option is to serve nothing.
OPTIONS = struct_type(count=np.int64, items=np.int64, tops=np.int64, options=(_OPTION, MOST_OPTIONS))
# Stands among an option's items for being the one large course.
_LARGE = 1 << MOST_ITEMS


@jit
def top_bit(top: int) -> int:
    return 1 << min(top, HIGHEST_TOP)


@jit
def best_option(course: Struct, used: int, tops: int, most_quality: int) -> int:
    """The best that needs no `used` item and has one of these `tops`, or else nothing."""
    best, best_worth = 0, 0.0
    for number in range(1, course.count):
        option = course.options[number]
        allowed = (tops & top_bit(option.course.top) != 0) & (option.course.quality <= most_quality)
        worth = option.worth * int(allowed & (option.items & used == 0))
        best, best_worth = number if worth > best_worth else best, max(worth, best_worth)
    return best


@jit
def list_options(view: Struct, inventory: Struct, food: int, contest: Contest, course: Struct) -> None:
    """Each ingredient in turn, the most valuable first, joins every option so far that has room for it."""
    effects, options, items = own_effects(view), course.options, int(inventory.of_food[food])
    shared = effects.any_type | effects.spice_foods | effects.pairing_foods
    for other in range(FOODS if effects.any_type != 0 else 0):
        items |= int(inventory.of_food[other]) * int(includes(effects.any_type, other))
    clear_struct(options[0])
    course.count, previous = 1, NO_ITEM
    while items != 0:
        newest = first_item(items)
        item, items = inventory.items[newest], items & items - 1
        places = int(not effects.joins_course[item.token])
        # Of two tokens alike, the second is used only after the first, unless other courses want them.
        is_twin = previous != NO_ITEM and inventory.items[previous].token == item.token
        needs = 1 << previous if is_twin and not includes(shared, food_of(item.token)) else 0
        previous = newest
        for base in range(course.count):
            option = options[base]
            if option.places + places > effects.large_course or (option.items ^ needs) & (
                needs | 1 << newest
            ):
                continue
            # Spices belong on the best ingredients.
            spices = int(item.spices & ~option.items) * int(option.course.spiced == option.servings)
            spice = NO_ITEM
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
    course.items = course.tops = 0
    for number in range(1, course.count):
        option = options[number]
        option.worth = option.card_stars + course_worth(contest, float(option.course.quality))
        option.items |= _LARGE * int(option.places > 1)
        course.items, course.tops = course.items | option.items, course.tops | top_bit(option.course.top)


@jit
def _add_option(
    view: Struct, inventory: Struct, course: Struct, base: int, newest: int, spice: int, paired: int
) -> None:
    if course.count == MOST_OPTIONS:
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
