"""Improves a menu by changing one course at a time."""

import numpy as np

from ....sim.compiling import Struct, copy_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.state.tokens import FOODS
from ..inventory import INVENTORY, first_item
from ..seen_rumors import SEEN_RUMORS, rumor_stars
from .options import ANY_TOP, OPTIONS, best_option, top_bit

ANY_QUALITY = 1 << 30
# Nothing is tried that cannot gain more than this many stars.
_TOLERANCE = 0.01

MENU = struct_type(options=(np.int64, FOODS), worth=np.float64, from_rumors=np.float64)
MENU_SEARCH = struct_type(
    trial=MENU,
    menu=MENU,  # the best since the climb began
    best=MENU,
    most_from_rumors=np.float64,
    tastings=np.int64,  # how many more menus may be tried against the rumors
    contested=np.int64,  # the items that several courses could use
    leftovers=np.int64,  # the items that count as such
    inventory=INVENTORY,
    seen_rumors=SEEN_RUMORS,
    courses=(OPTIONS, FOODS),
)


@jit
def climb(view: Struct, search: Struct) -> None:
    """Make the change that gains most, until none does."""
    start = scratch(MENU)
    start.worth = -np.inf
    while search.menu.worth > start.worth + _TOLERANCE:
        copy_struct(start, search.menu)
        for food in range(FOODS):
            course, served = search.courses[food], int(start.options[food])
            least = course.options[served].worth + start.from_rumors - search.most_from_rumors
            for number in range(course.count):
                if (course.options[number].worth > least + _TOLERANCE) & (number != served):
                    copy_struct(search.trial, start)
                    _change_course(view, search, food, number)
    if search.menu.worth > search.best.worth:
        copy_struct(search.best, search.menu)


@jit
def _change_course(view: Struct, search: Struct, food: int, number: int) -> None:
    """Courses that lose an item to it make do with what is left, and another may take up what it frees."""
    options, courses = search.trial.options, search.courses
    freed, options[food] = int(courses[food].options[options[food]].items), number
    taken = used = int(courses[food].options[number].items)
    losers = 0
    for other in range(FOODS):
        items = int(courses[other].options[options[other]].items)
        loses = int(items & taken != 0)
        losers, used = losers | loses << other, used | items * (1 - loses)
    losers &= ~(1 << food)
    while losers != 0:
        other = first_item(losers)
        option = courses[other].options[options[other]]
        # A rumor may be the reason for its top.
        tops = top_bit(option.course.top) if option.served & used == 0 else ANY_TOP
        options[other] = best_option(courses[other], used, tops, ANY_QUALITY)
        losers, used = losers & losers - 1, used | int(courses[other].options[options[other]].items)
    consider(view, search)
    if freed & ~used & search.contested != 0:
        taker, best, most = 0, 0, 0.0
        for other in range(FOODS):
            option = courses[other].options[options[other]]
            tops = (
                top_bit(option.course.top) if freed & ~used & search.inventory.wild_spices != 0 else ANY_TOP
            )
            better = best_option(courses[other], used & ~int(option.items), tops, ANY_QUALITY)
            gain = courses[other].options[better].worth - option.worth
            if gain > most and other != food and courses[other].options[better].items & freed != 0:
                taker, best, most = other, better, gain
        if most > 0:
            options[taker] = best
            consider(view, search)


@jit
def consider(view: Struct, search: Struct) -> None:
    """Keep the trial if it is better."""
    trial, meal = search.trial, search.seen_rumors.ending.meals[view.table.seat]
    worth = 0.0
    items = served = courses = 0
    for food in range(FOODS):
        option = search.courses[food].options[trial.options[food]]
        worth, courses = worth + option.worth, courses + int(option.servings > 0)
        items, served = items | int(option.items), served | int(option.served)
        copy_struct(meal.courses[food], option.course)
    worth += view.rules.seven_courses_stars * int(courses == FOODS)
    if worth + search.most_from_rumors <= search.menu.worth:
        return
    trial.from_rumors = 0.0
    if search.most_from_rumors > 0:
        if search.tastings <= 0:
            return
        meal.courses_served, search.tastings = courses, search.tastings - 1
        _pile_up(search.inventory, served, meal.served)
        _pile_up(search.inventory, search.leftovers & ~items, meal.leftovers)
        trial.from_rumors = rumor_stars(view, search.seen_rumors)
    trial.worth = worth + trial.from_rumors
    if trial.worth > search.menu.worth + 1e-9:
        copy_struct(search.menu, trial)


@jit
def _pile_up(inventory: Struct, items: int, pile: Struct) -> None:
    count = 0
    while items != 0:
        pile.tokens[count] = inventory.items[first_item(items)].token
        count, items = count + 1, items & items - 1
    pile.count = count
