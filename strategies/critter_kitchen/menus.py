"""The best menu: the most stars to be expected from the track, the courses, the critic and the rumors seen.

It lists the ways to serve each course, then searches, best first, for seven that share no token.
The answer is exact unless the search runs out of its budget.
"""

import numpy as np

from ...sim.compiling import Record, clear_record, copy_record, jit, record_type, scratch
from ...sim.critter_kitchen.kinds import Critic, Rumor
from ...sim.critter_kitchen.menu import joins_freely, large_course_room, may_pair, menu_tokens
from ...sim.critter_kitchen.piles import PILE, append
from ...sim.critter_kitchen.plates import add_serving, clear_plate
from ...sim.critter_kitchen.scoring import ingredient_stars
from ...sim.critter_kitchen.state import COURSE, RUMOR_CARDS
from ...sim.critter_kitchen.tokens import (
    FOODS,
    NOTHING,
    count_foods,
    food_of,
    is_rumor,
    printed_value,
)
from ...sim.critter_kitchen.values import is_any_food, menu_value, spice_factor
from .courses import CONTESTS, add_known_rivals, course_worth, expect_contests
from .hearsay import HEARSAY, gather_hearsay, rumor_stars, sketch_meal
from .shelf import NO_ITEM, SHELF, first_item, stock_shelf

_MOST_OPTIONS = 256
_MOST_STEPS = 20_000
# A menu tried against the rumors costs this many steps of the budget, and more if one is in Python.
_RUMOR_STEPS, _PYTHON_STEPS = 10, 500
# How far the best rival's course may be from what its remembered pantry suggests.
QUALITY_DOUBT = 4.0
_ROUNDING = 1e-9

# A way to serve a course: the option `parent` with one more serving.
_OPTION = record_type(
    items=np.int64,
    served=np.int64,  # the items that are neither spices nor left over
    worth=np.float64,
    critic_stars=np.int32,
    course=COURSE,
    places=np.int32,  # ingredients that count against the course's limit
    servings=np.int32,
    parent=np.int16,
    newest=np.int16,
    spice=np.int16,
    pairing=np.int16,
)
_OPTIONS = record_type(count=np.int64, options=(_OPTION, _MOST_OPTIONS), order=(np.int64, _MOST_OPTIONS))
_MENU = record_type(options=(np.int64, FOODS), worth=np.float64)
_SEARCH = record_type(
    shelf=SHELF,
    hearsay=HEARSAY,
    courses=(_OPTIONS, FOODS),
    trial=_MENU,
    best=_MENU,
    steps=np.int64,
    steps_per_menu=np.int64,
)
# The search's place in each course, and what the courses before it have used.
_PATH = record_type(
    rank=(np.int64, FOODS + 1),
    items=(np.int64, FOODS + 1),
    large=(np.int64, FOODS + 1),
    worth=(np.float64, FOODS + 1),
    still_to_gain=(np.float64, FOODS + 1),
    full=(np.int64, FOODS + 1),
)


@jit
def best_menu(view: Record, use_spices: bool, menu: Record) -> None:
    search, tokens = scratch(_SEARCH), scratch(PILE)
    menu_tokens(view.table.players[view.table.seat], view.hand.pantry, tokens)
    stock_shelf(view, tokens, True, use_spices, search.shelf)
    gather_hearsay(view, True, search.hearsay)
    sketch_meal(view, view.table.seat, view.hand.pantry, search.hearsay.ending.meals[view.table.seat])
    contests = scratch(CONTESTS)
    expect_contests(view, 0.0, QUALITY_DOUBT, contests)
    add_known_rivals(view, contests)
    for food in range(FOODS):
        _list_options(view, search.shelf, food, search.courses[food])
        _rank_options(contests.courses[food], search.courses[food])

    search.steps, search.steps_per_menu = 0, _RUMOR_STEPS
    most_from_rumors = 0.0
    for slot in range(RUMOR_CARDS):
        if search.hearsay.slots >> slot & 1:
            most_from_rumors += _most_paid(view, search.shelf, view.hand.rumors[slot])
            if view.hand.rumors[slot].kind == Rumor.PYTHON:
                search.steps_per_menu = _PYTHON_STEPS
    clear_record(search.best)
    search.best.worth = -np.inf
    _change_one_course_at_a_time(view, search)
    _try_every_menu(view, search, most_from_rumors)
    _write_menu(search, menu)


@jit
def _list_options(view: Record, shelf: Record, food: int, course: Record) -> None:
    critic, options = view.table.critic, course.options
    clear_record(options[0])
    course.count = 1
    for newest in range(shelf.ingredients):
        item = shelf.items[newest]
        if food_of(item.token) != food and not is_any_food(critic, item.token):
            continue
        places = int(not joins_freely(critic, item.token))
        for base in range(course.count):
            option = options[base]
            full = option.places + places > large_course_room(critic)
            if full or option.items >> newest & 1:
                continue
            spices, spice = int(item.spices & ~option.items), NO_ITEM
            while True:
                _add_option(view, shelf, course, base, newest, spice, NO_ITEM)
                for wine in range(shelf.ingredients if critic.kind == Critic.FRUIT_BAT else 0):
                    if wine != newest and may_pair(critic, item.token, shelf.items[wine].token):
                        _add_option(view, shelf, course, base, newest, spice, wine)
                if spices == 0:
                    break
                spice = first_item(spices)
                spices &= spices - 1


@jit
def _add_option(
    view: Record, shelf: Record, course: Record, base: int, newest: int, spice: int, wine: int
) -> None:
    if course.count == _MOST_OPTIONS:
        return
    critic, token, option = view.table.critic, shelf.items[newest].token, course.options[course.count]
    copy_record(option, course.options[base])
    course.count += 1
    option.parent, option.newest, option.spice, option.pairing = base, newest, spice, wine
    option.served |= 1 << newest
    option.servings += 1
    option.places += int(not joins_freely(critic, token))
    option.critic_stars += ingredient_stars(critic, token)
    value, served = menu_value(critic, token), option.course
    served.top, served.top_printed = (
        max(int(served.top), value),
        max(int(served.top_printed), printed_value(token)),
    )
    served.ingredients += 1
    served.quality += value
    if spice != NO_ITEM:
        option.items |= 1 << spice
        served.spiced += 1
        served.quality += value * (spice_factor(view.rules, critic) - 1)
    if wine != NO_ITEM:
        option.served |= 1 << wine
        option.critic_stars += critic.stars
        served.ingredients += 1
        served.quality += value
    option.items |= option.served


@jit
def _rank_options(contest: Record, course: Record) -> None:
    for number in range(course.count):
        option = course.options[number]
        option.worth = option.critic_stars + course_worth(contest, option.course.quality)
        rank = number
        while rank > 0 and course.options[course.order[rank - 1]].worth < option.worth:
            course.order[rank] = course.order[rank - 1]
            rank -= 1
        course.order[rank] = number


@jit
def _change_one_course_at_a_time(view: Record, search: Record) -> None:
    """A first answer to beat, and a sound one should the full search not finish."""
    for food in range(FOODS):
        search.trial.options[food] = 0
    for sweep in range(3):
        worth_before = search.best.worth
        for food in range(FOODS):
            course, others, large = search.courses[food], 0, 0
            for other in range(FOODS):
                option = search.courses[other].options[search.trial.options[other]]
                if other != food:
                    others, large = others | int(option.items), large + int(option.places > 1)
            for rank in range(course.count):
                option = course.options[course.order[rank]]
                if option.items & others == 0 and large + int(option.places > 1) <= 1:
                    search.trial.options[food] = course.order[rank]
                    if sweep == 0:
                        break
                    _consider(view, search)
            if sweep > 0:
                search.trial.options[food] = search.best.options[food]
        if sweep == 0:
            _consider(view, search)
        if search.hearsay.slots == 0 or search.best.worth == worth_before:
            break


@jit
def _try_every_menu(view: Record, search: Record, most_from_rumors: float) -> None:
    """Depth first, course by course, skipping whatever cannot beat the best so far."""
    path = scratch(_PATH)
    path.still_to_gain[FOODS] = most_from_rumors
    can_be_full = True
    for food in range(FOODS - 1, -1, -1):
        course = search.courses[food]
        path.still_to_gain[food] = path.still_to_gain[food + 1] + course.options[course.order[0]].worth
        can_be_full &= course.count > 1
    food = path.rank[0] = path.items[0] = path.large[0] = 0
    path.worth[0], path.full[0] = 0.0, int(can_be_full)
    search.steps = 0
    while food >= 0 and search.steps < _MOST_STEPS:
        course, rank = search.courses[food], path.rank[food]
        if rank == course.count:
            food -= 1
            continue
        search.steps += 1
        path.rank[food] += 1
        option = course.options[course.order[rank]]
        worth, large = path.worth[food] + option.worth, path.large[food] + int(option.places > 1)
        full = path.full[food] * int(option.servings > 0)
        at_best = worth + path.still_to_gain[food + 1] + full * view.rules.seven_courses_stars
        if at_best <= search.best.worth + _ROUNDING:
            path.rank[food] = course.count
        elif option.items & path.items[food] == 0 and large <= 1:
            search.trial.options[food] = course.order[rank]
            if food == FOODS - 1:
                _consider(view, search)
            else:
                food += 1
                path.rank[food], path.items[food] = 0, path.items[food - 1] | option.items
                path.worth[food], path.large[food], path.full[food] = worth, large, full


@jit
def _consider(view: Record, search: Record) -> None:
    meal = search.hearsay.ending.meals[view.table.seat]
    worth = 0.0
    items = served = courses = 0
    for food in range(FOODS):
        option = search.courses[food].options[search.trial.options[food]]
        worth, courses = worth + option.worth, courses + int(option.servings > 0)
        items, served = items | int(option.items), served | int(option.served)
        copy_record(meal.courses[food], option.course)
    if courses == FOODS:
        worth += view.rules.seven_courses_stars
    if search.hearsay.slots != 0:
        meal.courses_served, meal.served.count, meal.leftovers.count = courses, 0, 0
        leftovers = ~items & (1 << int(search.shelf.count)) - 1
        while served != 0:
            append(meal.served, search.shelf.items[first_item(served)].token)
            served &= served - 1
        while leftovers != 0:
            if not is_rumor(search.shelf.items[first_item(leftovers)].token):
                append(meal.leftovers, search.shelf.items[first_item(leftovers)].token)
            leftovers &= leftovers - 1
        worth += rumor_stars(view, search.hearsay)
        search.steps += search.steps_per_menu
    if worth > search.best.worth + _ROUNDING:
        search.trial.worth = worth
        copy_record(search.best, search.trial)


@jit
def _most_paid(view: Record, shelf: Record, rumor: Record) -> float:
    """No menu from this shelf earns more from this rumor."""
    kind, critic = rumor.kind, view.table.critic
    highest, lowest, values, of_its_food = 0, 1 << 30, 0, 0
    for number in range(shelf.ingredients):
        token = shelf.items[number].token
        highest, lowest = max(highest, menu_value(critic, token)), min(lowest, menu_value(critic, token))
        of_its_food += int(food_of(token) == rumor.food)
        is_new = True
        for earlier in range(number):
            is_new &= menu_value(critic, shelf.items[earlier].token) != menu_value(critic, token)
        values += int(is_new)
    times = 1
    if kind == Rumor.PYTHON:
        return np.inf
    if kind == Rumor.PICKY or kind == Rumor.SHORTSIGHTED:
        times = max(highest - int(rumor.amount), 0)
    elif kind == Rumor.MERCURIAL:
        times = max(highest - lowest, 0)
    elif kind == Rumor.TO_GO:
        times = int(view.hand.pantry.count // rumor.amount)
    elif kind == Rumor.VARIED_SERVINGS or kind == Rumor.VARIED_LEFTOVERS:
        times = values
    elif kind == Rumor.WINE_CELLAR:
        times = of_its_food
    elif kind == Rumor.UNSOPHISTICATED:
        times = FOODS
    elif kind == Rumor.SOMMELIER:
        times = count_foods(rumor.foods)
    return float(rumor.stars * times + rumor.bonus)


@jit
def _write_menu(search: Record, menu: Record) -> None:
    items = search.shelf.items
    clear_plate(menu)
    for food in range(FOODS):
        option = search.courses[food].options[search.best.options[food]]
        while option.servings > 0:
            spice = NOTHING if option.spice == NO_ITEM else int(items[option.spice].token)
            add_serving(menu, items[option.newest].token, food, spice)
            if option.pairing != NO_ITEM:
                menu.servings[menu.count - 1].pairing = items[option.pairing].token
            option = search.courses[food].options[option.parent]
