"""The ways to serve each course of the menu."""

import numpy as np

from ....sim.compiling import Record, clear_record, copy_record, jit, record_type, scratch
from ....sim.critter_kitchen.kinds import Critic
from ....sim.critter_kitchen.menu import joins_freely, large_course_room, may_pair
from ....sim.critter_kitchen.scoring import ingredient_stars
from ....sim.critter_kitchen.state import COURSE
from ....sim.critter_kitchen.tokens import (
    FOODS,
    food_of,
    printed_value,
)
from ....sim.critter_kitchen.values import is_any_food, menu_value, spice_factor
from ..courses import course_worth
from ..shelf import MOST_ITEMS, NO_ITEM, count_items, first_item

_MOST_OPTIONS = 256

# A way to serve a course: the option `parent` with one more serving.
_OPTION = record_type(
    items=np.int64,
    served=np.int64,  # the items that are neither spices nor left over
    worth=np.float64,
    net=np.float64,  # less the rent of the items that several courses want
    critic_stars=np.int32,
    course=COURSE,
    places=np.int32,  # ingredients that count against the course's limit
    servings=np.int32,
    parent=np.int16,
    newest=np.int16,
    spice=np.int16,
    pairing=np.int16,
)
# `order` lists the options by falling `net`.
_OPTIONS = record_type(count=np.int64, options=(_OPTION, _MOST_OPTIONS), order=(np.int64, _MOST_OPTIONS))
# No menu is worth more than its options' `net` and all the `rents`.
COURSES = record_type(courses=(_OPTIONS, FOODS), rents=np.float64, interchangeable=np.int64)
_GAINS = record_type(gains=(np.float64, FOODS))
# Stands among an option's items for being the Cow's large course.
_LARGE = 1 << MOST_ITEMS


@jit
def list_options(view: Record, shelf: Record, contests: Record, spices_matter: bool, listed: Record) -> None:
    """Unless `spices_matter` to a rumor, a spice that only one course can use is always used."""
    critic = view.table.critic
    listed.interchangeable, listed.rents = shelf.wild_spices >> shelf.ingredients << shelf.ingredients, 0.0
    roamers = int(shelf.of_food[critic.food]) * int(_lets_a_type_roam(critic))
    own_spices = ~int(shelf.wild_spices) * int(not spices_matter and critic.kind != Critic.BADGER)
    twins = 0
    for number in range(1, shelf.count if critic.kind != Critic.BADGER else shelf.ingredients):
        twins |= int(shelf.items[number].token == shelf.items[number - 1].token) << number
    for food in range(FOODS):
        course, contest = listed.courses[food], contests.courses[food]
        _list_course(view, shelf, food, twins & ~roamers & ~int(listed.interchangeable), own_spices, course)
        for number in range(course.count):
            option = course.options[number]
            option.worth = option.critic_stars + course_worth(contest, float(option.course.quality))
            option.net, option.items = option.worth, option.items | _LARGE * int(option.places > 1)
    _charge_rent(listed, listed.interchangeable)
    _charge_rent(listed, roamers)
    _charge_rent(listed, _LARGE * int(large_course_room(critic) > 1))
    for course in listed.courses:
        _rank(course)


@jit
def _lets_a_type_roam(critic: Record) -> bool:
    """Whether the critic's type of food is of use to every course."""
    kind = critic.kind
    return kind == Critic.BADGER or kind == Critic.FRUIT_BAT or kind == Critic.SAINT_BERNARD


@jit
def _charge_rent(listed: Record, items: int) -> None:
    """Rent out these items at a price that leaves no more courses wanting one than there are."""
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
    rent = (wanted.gains[supply - 1] + wanted.gains[supply]) / 2
    listed.rents += rent * supply
    for course in listed.courses:
        for number in range(course.count):
            course.options[number].net -= rent * count_items(course.options[number].items & items)


@jit
def _rank(course: Record) -> None:
    for number in range(course.count):
        rank = number
        while rank > 0 and course.options[course.order[rank - 1]].net < course.options[number].net:
            course.order[rank] = course.order[rank - 1]
            rank -= 1
        course.order[rank] = number


@jit
def _list_course(view: Record, shelf: Record, food: int, twins: int, own_spices: int, course: Record) -> None:
    """Each of `twins` is just like the item before it, so it is used only after that one."""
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
            barred = int(option.items) | twins & ~(int(option.items) << 1)
            if full or barred >> newest & 1:
                continue
            spices, spice = int(item.spices) & ~barred, NO_ITEM
            if spices & own_spices != 0:
                spices, spice = 0, first_item(spices & own_spices)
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
