"""The menu with the most stars to be expected from the track, the courses, the critic and the rumors seen.

It assigns the pantry to the courses, then changes the menu wherever a rumor would pay for that.
"""

import numpy as np

from ....sim.compiling import Struct, copy_struct, jit, scratch
from ....sim.compiling.lanes import lanes
from ....sim.critter_kitchen.rulebook.holdings import count_rumor_tokens, soup_value
from ....sim.critter_kitchen.rulebook.menu import menu_tokens
from ....sim.critter_kitchen.rulebook.plates import add_serving, clear_plate
from ....sim.critter_kitchen.state.kinds import Rumor
from ....sim.critter_kitchen.state.piles import PILE
from ....sim.critter_kitchen.state.structs import RUMOR_CARDS
from ....sim.critter_kitchen.state.tokens import FOODS, NOTHING, is_rumor
from ..courses import CONTESTS, add_fanatics, best_known_courses, contest_of, expect_contests
from ..inventory import NO_ITEM, take_inventory
from ..seen_rumors import note_seen_rumors
from .climbing import MENU_SEARCH, climb, consider
from .options import list_options
from .repairs import serve_for_rumor, serve_freely

# The most menus that are tried against the rumors, and the same if one is written in Python.
_TASTINGS, _PYTHON_TASTINGS = 400, 60
# How far the best rival's course may be from what its remembered pantry suggests.
_QUALITY_DOUBT = 4.0
# The rumors that pay no more than their stars and their bonus, once each.
_PAY_ONCE = sum(
    1 << Rumor[name]
    for name in "ODD_TASTES SPICE_LOVER BIG_CHEESE BIG_DIPPER EXTREMELY_PAMPERED HIBERNATOR NOCTURNAL "
    "PSYCHEDELIC_FLAVOR SIMPLE_PALATE SUBTLE_FLAVORS TENDER".split()
)
# A repaired menu is climbed from if it starts within this many stars of the best.
_PROMISING = 2.0


@jit
def best_menu(view: Struct, use_spices: bool, menu: Struct) -> None:
    search, tokens, contests = scratch(MENU_SEARCH), scratch(PILE), scratch(CONTESTS)
    menu_tokens(view.table.players[view.table.seat], view.hand.pantry, tokens)
    take_inventory(view, tokens, True, use_spices, search.inventory)
    expect_final_contests(view, contests)
    search.contested = wanted = 0
    for food in range(FOODS):
        course = search.courses[food]
        list_options(view, search.inventory, food, contest_of(contests, food), course)
        search.contested, wanted = search.contested | wanted & course.items, wanted | int(course.items)
    search.menu.worth = search.best.worth = -np.inf
    search.most_from_rumors = 0.0
    serve_freely(view, search)
    climb(view, search)
    note_seen_rumors(view, True, search.seen_rumors)
    if search.seen_rumors.slots != 0:
        _please_rumors(view, search)
    _write_menu(search, menu)


@jit
def expect_final_contests(view: Struct, contests: Struct) -> None:
    seat = view.table.seat
    expect_contests(view, seat, best_known_courses(view.table, seat), lanes(_QUALITY_DOUBT), contests)
    add_fanatics(view, contests)


@jit
def _please_rumors(view: Struct, search: Struct) -> None:
    me, meal = view.table.players[view.table.seat], search.seen_rumors.ending.meals[view.table.seat]
    meal.soup, meal.rumor_tokens = soup_value(view.rules, me.soup, me.bisque), count_rumor_tokens(me)
    search.leftovers, search.tastings = 0, _TASTINGS
    for number in range(search.inventory.count):
        search.leftovers |= int(not is_rumor(search.inventory.items[number].token)) << number
    for slot in range(RUMOR_CARDS):
        rumor = view.hand.rumors[slot]
        if search.seen_rumors.slots >> slot & 1:
            search.most_from_rumors += rumor.stars + rumor.bonus if _PAY_ONCE >> rumor.kind & 1 else np.inf
            if rumor.kind == Rumor.PYTHON:
                search.tastings = _PYTHON_TASTINGS
    copy_struct(search.trial, search.best)
    search.menu.worth = search.best.worth = -np.inf
    consider(view, search)
    climb(view, search)
    for slot in range(RUMOR_CARDS):
        if search.seen_rumors.slots >> slot & 1 and search.best.from_rumors < search.most_from_rumors:
            search.menu.worth = search.best.worth - _PROMISING
            serve_for_rumor(view, search, view.hand.rumors[slot])
            if search.menu.worth > search.best.worth - _PROMISING and search.menu.worth != search.best.worth:
                climb(view, search)


@jit
def _write_menu(search: Struct, menu: Struct) -> None:
    items = search.inventory.items
    clear_plate(menu)
    for food in range(FOODS):
        option = search.courses[food].options[search.best.options[food]]
        while option.servings > 0:
            spice = NOTHING if option.spice == NO_ITEM else int(items[option.spice].token)
            add_serving(menu, items[option.newest].token, food, spice)
            if option.pairing != NO_ITEM:
                menu.servings[menu.count - 1].pairing = items[option.pairing].token
            option = search.courses[food].options[option.parent]
