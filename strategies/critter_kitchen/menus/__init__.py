"""The best menu: the most stars to be expected from the track, the courses, the critic and the rumors seen.

It lists the ways to serve each course, then searches, best first, for seven that share no token.
The answer is exact unless the search runs out of its budget.
"""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.menu import menu_tokens
from ....sim.critter_kitchen.rulebook.plates import add_serving, clear_plate
from ....sim.critter_kitchen.state.kinds import Rumor
from ....sim.critter_kitchen.state.piles import PILE, append
from ....sim.critter_kitchen.state.structs import RUMOR_CARDS
from ....sim.critter_kitchen.state.tokens import FOODS, NOTHING, is_rumor
from ..courses import CONTESTS, add_known_rivals, expect_contests
from ..inventory import INVENTORY, NO_ITEM, first_item, take_inventory
from ..seen_rumors import SEEN_RUMORS, note_seen_rumors, rumor_stars, sketch_meal
from .options import COURSES, list_options
from .rumor_limits import minds_spices, most_paid, needs_every_course

_MOST_STEPS = 200_000
# A menu tried against the rumors costs this many steps of the budget, and more if one is in Python.
_RUMOR_STEPS, _PYTHON_STEPS = 4, 5000
# How far the best rival's course may be from what its remembered pantry suggests.
QUALITY_DOUBT = 4.0
_ROUNDING = 1e-9

_MENU = struct_type(options=(np.int64, FOODS), worth=np.float64)
_MENU_SEARCH = struct_type(
    inventory=INVENTORY,
    seen_rumors=SEEN_RUMORS,
    listed=COURSES,
    trial=_MENU,
    best=_MENU,
    most_from_rumors=np.float64,
    most_if_full=np.float64,  # more, for a menu of every course
    steps=np.int64,  # left in the budget
    steps_per_menu=np.int64,
)
# The search's place in one course, and what the courses before it have used and earned.
_STOP = struct_type(
    rank=np.int64,
    items=np.int64,
    full=np.bool_,
    net=np.float64,
    still_to_gain=np.float64,
)
_PATH = struct_type(stops=(_STOP, FOODS))


@jit
def best_menu(view: Struct, use_spices: bool, effort: float, menu: Struct) -> None:
    """`effort` is the share of the budget to spend."""
    search, tokens = scratch(_MENU_SEARCH), scratch(PILE)
    menu_tokens(view.table.players[view.table.seat], view.hand.pantry, tokens)
    take_inventory(view, tokens, True, use_spices, search.inventory)
    note_seen_rumors(view, True, search.seen_rumors)
    sketch_meal(view, view.table.seat, view.hand.pantry, search.seen_rumors.ending.meals[view.table.seat])
    contests = scratch(CONTESTS)
    expect_contests(view, 0.0, QUALITY_DOUBT, contests)
    add_known_rivals(view, contests)
    spices_matter = False
    for rumor in view.hand.rumors:
        spices_matter |= minds_spices(rumor)
    list_options(view, search.inventory, contests, spices_matter, search.listed)

    search.steps, search.steps_per_menu = int(_MOST_STEPS * effort), _RUMOR_STEPS
    search.most_from_rumors, search.most_if_full = 0.0, view.rules.seven_courses_stars
    for slot in range(RUMOR_CARDS):
        if search.seen_rumors.slots >> slot & 1:
            most = most_paid(view, search.inventory, search.listed, view.hand.rumors[slot])
            if needs_every_course(view.hand.rumors[slot]):
                search.most_if_full += most
            else:
                search.most_from_rumors += most
            if view.hand.rumors[slot].kind == Rumor.PYTHON:
                search.steps_per_menu = _PYTHON_STEPS
    clear_struct(search.best)
    search.best.worth = -np.inf
    _change_one_course_at_a_time(view, search)
    _try_every_menu(view, search)
    _write_menu(search, menu)


@jit
def _change_one_course_at_a_time(view: Struct, search: Struct) -> None:
    """A first answer to beat, and a sound one should the full search not finish."""
    for food in range(FOODS):
        search.trial.options[food] = 0
    for sweep in range(3):
        worth_before = search.best.worth
        for food in range(FOODS):
            course, others = search.listed.courses[food], 0
            for other in range(FOODS):
                option = search.listed.courses[other].options[search.trial.options[other]]
                if other != food:
                    others |= int(option.items)
            for rank in range(course.count):
                option = course.options[course.order[rank]]
                if option.items & others == 0:
                    search.trial.options[food] = course.order[rank]
                    if sweep == 0:
                        break
                    _consider(view, search)
            if sweep > 0:
                search.trial.options[food] = search.best.options[food]
        if sweep == 0:
            _consider(view, search)
        if search.seen_rumors.slots == 0 or search.best.worth == worth_before:
            break


@jit
def _try_every_menu(view: Struct, search: Struct) -> None:
    """Depth first, course by course, skipping whatever cannot beat the best so far."""
    path = scratch(_PATH)
    clear_struct(path.stops[0])
    path.stops[0].full = True
    _look_on(search, 0, path.stops[0])
    food = 0
    while food >= 0 and search.steps > 0:
        course, stop = search.listed.courses[food], path.stops[food]
        option = course.options[course.order[min(stop.rank, course.count - 1)]]
        at_best = stop.net + option.net + stop.still_to_gain
        if stop.rank == course.count or at_best <= search.best.worth + _ROUNDING:
            food -= 1
            continue
        search.steps -= 1
        search.trial.options[food] = course.order[stop.rank]
        stop.rank += 1
        # Spices that are all alike are used in their order.
        alike = int(search.listed.interchangeable)
        spices = int(stop.items | option.items) & alike
        if option.items & stop.items != 0 or spices & (spices + (alike & -alike)) != 0:
            continue
        if food == FOODS - 1:
            _consider(view, search)
            continue
        food += 1
        onward = path.stops[food]
        onward.rank, onward.items = 0, stop.items | option.items
        onward.net, onward.full = stop.net + option.net, stop.full and option.servings > 0
        _look_on(search, food, onward)


@jit
def _look_on(search: Struct, food: int, stop: Struct) -> None:
    """The most that the courses after this one could add, each with all the items that are left."""
    gain, full = 0.0, stop.full and search.listed.courses[food].count > 1
    for later in range(food + 1, FOODS):
        course, rank = search.listed.courses[later], 0
        while course.options[course.order[rank]].items & stop.items != 0:
            rank += 1
        option = course.options[course.order[rank]]
        gain, full = gain + option.net, full and course.count > 1
    gain += search.most_from_rumors + search.most_if_full * int(full)
    stop.still_to_gain = gain + search.listed.scarcity_prices


@jit
def _consider(view: Struct, search: Struct) -> None:
    meal = search.seen_rumors.ending.meals[view.table.seat]
    worth = 0.0
    items = served = courses = 0
    for food in range(FOODS):
        option = search.listed.courses[food].options[search.trial.options[food]]
        worth, courses = worth + option.worth, courses + int(option.servings > 0)
        items, served = items | int(option.items), served | int(option.served)
        copy_struct(meal.courses[food], option.course)
    if worth + search.most_from_rumors + search.most_if_full * int(courses == FOODS) <= search.best.worth:
        return
    if courses == FOODS:
        worth += view.rules.seven_courses_stars
    if search.seen_rumors.slots != 0:
        meal.courses_served, meal.served.count, meal.leftovers.count = courses, 0, 0
        leftovers = ~items & (1 << int(search.inventory.count)) - 1
        while served != 0:
            append(meal.served, search.inventory.items[first_item(served)].token)
            served &= served - 1
        while leftovers != 0:
            if not is_rumor(search.inventory.items[first_item(leftovers)].token):
                append(meal.leftovers, search.inventory.items[first_item(leftovers)].token)
            leftovers &= leftovers - 1
        worth += rumor_stars(view, search.seen_rumors)
        search.steps -= search.steps_per_menu
    if worth > search.best.worth + _ROUNDING:
        search.trial.worth = worth
        copy_struct(search.best, search.trial)


@jit
def _write_menu(search: Struct, menu: Struct) -> None:
    items = search.inventory.items
    clear_plate(menu)
    for food in range(FOODS):
        option = search.listed.courses[food].options[search.best.options[food]]
        while option.servings > 0:
            spice = NOTHING if option.spice == NO_ITEM else int(items[option.spice].token)
            add_serving(menu, items[option.newest].token, food, spice)
            if option.pairing != NO_ITEM:
                menu.servings[menu.count - 1].pairing = items[option.pairing].token
            option = search.listed.courses[food].options[option.parent]
