"""The best plates for a cooking: the most stars, less the price of all that they use up.

It lists the ways to serve each plate, then searches the lists, best first, for plates that share no token.
The answer is exact unless a pantry is so large that a list or the search runs out of room.
"""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.rulebook.cooking import first_challenge
from ....sim.critter_kitchen.rulebook.effects import own_effects
from ....sim.critter_kitchen.state.structs import MOST_PLATES
from ....sim.critter_kitchen.state.tokens import FOODS
from ..inventory import STAR, add_up_course_leads, first_item, lost_courses
from .contenders import CONTENDERS, MOST_PAGES, PAGE, list_contenders, may_fit
from .dishes import DISHES, list_dishes, write_dish
from .ways import BISQUE_SHIFT, WAY, WAYS, fits, list_ways

_MOST_STEPS = 1_000_000

_ANSWER = struct_type(worth=np.int64, ways=(WAY, MOST_PLATES))
_COOKING = struct_type(
    bowls=np.int64,
    bonus=np.int64,  # for serving every plate
    best=_ANSWER,
    dishes=(DISHES, MOST_PLATES),
    ways=(WAYS, MOST_PLATES),
    contenders=(CONTENDERS, MOST_PLATES),
    turns=(np.int64, MOST_PLATES),  # the plates, in the order of `contenders`
    steps=np.int64,  # left in the budget
    thirds=(np.int64, MOST_PAGES),  # the third plate's contenders that fit beside a first
)


@jit
def best_plates(view: Struct, inventory: Struct, effort: float, choice: Struct) -> None:
    """`effort` is the share of the budget to spend."""
    rules, table, me = view.rules, view.table, view.table.players[view.table.seat]
    cooking = scratch(_COOKING)
    add_up_course_leads(inventory)
    cooking.bowls = int(me.soup) | int(me.bisque) << BISQUE_SHIFT
    cooking.steps = int(_MOST_STEPS * effort)
    cooking.bonus = int(own_effects(view).full_cooking_stars) * STAR
    for number in range(MOST_PLATES):
        in_play = number < rules.plates_per_cooking
        required = int(table.required_foods[first_challenge(rules, table) + number]) if in_play else 0
        list_dishes(view, inventory, required, cooking.dishes[number])
        list_ways(view, inventory, cooking.dishes[number], cooking.ways[number])

    # Plates together never gain more than they do apart, so their own gains bound the search.
    ceiling = int(cooking.bonus)
    for plate in cooking.ways:
        ceiling += int(plate.best_gain)
    _serve_in_turn(view, inventory, cooking)
    if cooking.best.worth < ceiling:
        _search(view, inventory, cooking, ceiling - int(cooking.best.worth))

    for number in range(rules.plates_per_cooking):
        way, plate = cooking.best.ways[number], choice.plates[number]
        write_dish(view, inventory, cooking.dishes[number], way.dish, plate)
        plate.bisque, plate.soup = divmod(int(way.bowls), 1 << BISQUE_SHIFT)


@jit
def _serve_in_turn(view: Struct, inventory: Struct, cooking: Struct) -> None:
    """A first answer to beat: each plate takes the best of what the earlier ones leave."""
    trial = scratch(_ANSWER)
    items, bowls = 0, int(cooking.bowls)
    for number in range(MOST_PLATES):
        plate, best, best_gain = cooking.ways[number], 0, 0
        for candidate in range(plate.count):
            way = plate.ways[candidate]
            better = (way.gain > best_gain) & fits(way, items, bowls)
            best, best_gain = candidate if better else best, int(way.gain) if better else best_gain
        copy_struct(trial.ways[number], plate.ways[best])
        cooking.turns[number] = number
        items, bowls = items | int(plate.ways[best].items), bowls - int(plate.ways[best].bowls)
    clear_struct(cooking.best)
    _consider(view, inventory, cooking, trial.ways[0], trial.ways[1], trial.ways[2])


@jit
def _shared_items(inventory: Struct, cooking: Struct, number: int) -> int:
    """The items that the other plates could use, and the rest of their types, whose prices they affect."""
    items = 0
    for other in range(MOST_PLATES):
        items |= int(cooking.dishes[other].all_items) * int(other != number)
    for food in range(FOODS):
        items |= int(inventory.of_food[food]) * int(inventory.of_food[food] & items != 0)
    return items


@jit
def _search(view: Struct, inventory: Struct, cooking: Struct, slack: int) -> None:
    # The index finds the last plate quickly, so that should be the one with the most ways.
    for number in range(MOST_PLATES):
        plate, turn = cooking.ways[number], 0
        for other in range(MOST_PLATES):
            turn += int(cooking.ways[other].count * MOST_PLATES + other < plate.count * MOST_PLATES + number)
        cooking.turns[turn] = number
        list_contenders(
            plate,
            slack,
            _shared_items(inventory, cooking, number),
            cooking.bonus > 0,
            cooking.contenders[turn],
        )

    first, second, third = cooking.contenders[0], cooking.contenders[1], cooking.contenders[2]
    for rank in range(first.count):
        way = first.ways[rank]
        at_best = cooking.bonus + way.gain + second.best_gain + third.best_gain
        if at_best + first.grade_width <= cooking.best.worth or cooking.steps <= 0:
            return
        bowls, best_third = int(cooking.bowls - way.bowls), -(1 << 40)
        for page in range(third.pages - 1, -1, -1):
            cooking.thirds[page] = may_fit(third, page, way.items, bowls)
            if cooking.thirds[page] != 0:
                best_third = int(third.ways[page * PAGE + first_item(cooking.thirds[page])].gain)
        _search_seconds(view, inventory, cooking, way, min(best_third + third.grade_width, third.best_gain))


@jit
def _search_seconds(view: Struct, inventory: Struct, cooking: Struct, first: Struct, best_third: int) -> None:
    second, bowls = cooking.contenders[1], int(cooking.bowls - first.bowls)
    for page in range(second.pages):
        untried = may_fit(second, page, first.items, bowls)
        while untried != 0:
            way = second.ways[page * PAGE + first_item(untried)]
            untried &= untried - 1
            cooking.steps -= 1
            if cooking.bonus + first.gain + way.gain + best_third + second.grade_width <= cooking.best.worth:
                return
            if fits(way, first.items, bowls):
                _search_thirds(view, inventory, cooking, first, way, best_third)


@jit
def _search_thirds(
    view: Struct, inventory: Struct, cooking: Struct, first: Struct, second: Struct, best_third: int
) -> None:
    third, items = cooking.contenders[2], int(first.items | second.items)
    bowls = int(cooking.bowls - first.bowls - second.bowls)
    so_far = int(cooking.bonus + first.before_courses + second.before_courses) - lost_courses(
        inventory, items
    )
    if so_far + best_third <= cooking.best.worth:
        return
    for page in range(third.pages):
        if so_far + third.ways[page * PAGE].gain + third.grade_width <= cooking.best.worth:
            return
        untried = int(cooking.thirds[page]) & may_fit(third, page, second.items, bowls)
        while untried != 0:
            way = third.ways[page * PAGE + first_item(untried)]
            untried &= untried - 1
            cooking.steps -= 1
            if so_far + way.gain + third.grade_width <= cooking.best.worth:
                return
            if fits(way, items, bowls):
                _consider(view, inventory, cooking, first, second, way)


@jit
def _consider(
    view: Struct, inventory: Struct, cooking: Struct, first: Struct, second: Struct, third: Struct
) -> None:
    worth = int(first.before_courses + second.before_courses + third.before_courses)
    worth -= lost_courses(inventory, first.items | second.items | third.items)
    if int(first.dish != 0) + int(second.dish != 0) + int(third.dish != 0) == view.rules.plates_per_cooking:
        worth += int(cooking.bonus)
    if worth > cooking.best.worth:
        cooking.best.worth = worth
        copy_struct(cooking.best.ways[cooking.turns[0]], first)
        copy_struct(cooking.best.ways[cooking.turns[1]], second)
        copy_struct(cooking.best.ways[cooking.turns[2]], third)
