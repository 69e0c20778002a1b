"""The most that a rumor could pay, which tells the menu search when to stop."""

import numpy as np

from ....sim.compiling import Struct, jit
from ....sim.critter_kitchen.rulebook.effects import menu_value, own_effects
from ....sim.critter_kitchen.state.kinds import Rumor
from ....sim.critter_kitchen.state.tokens import FOODS, count_foods
from ..inventory import count_items


@jit
def minds_spices(rumor: Struct) -> bool:
    """Whether adding a spice to the menu could make this rumor pay less."""
    kind = rumor.kind
    by_quality = kind == Rumor.HIBERNATOR or kind == Rumor.PSYCHEDELIC_FLAVOR
    return by_quality or kind == Rumor.TO_GO or kind == Rumor.UNSOPHISTICATED or kind == Rumor.PYTHON


@jit
def needs_every_course(rumor: Struct) -> bool:
    return rumor.kind == Rumor.PICKY or rumor.kind == Rumor.EXTREMELY_PAMPERED


@jit
def most_paid(view: Struct, inventory: Struct, listed: Struct, rumor: Struct) -> float:
    """No menu from this inventory earns more from this rumor."""
    kind, times = rumor.kind, 1
    if kind == Rumor.PYTHON:
        return np.inf
    if needs_every_course(rumor):
        lowest_top = _highest_top(listed.courses[0])
        for food in range(FOODS):
            lowest_top = min(lowest_top, _highest_top(listed.courses[food]))
        times = lowest_top if kind == Rumor.PICKY else int(lowest_top > 0)
    elif kind == Rumor.SHORTSIGHTED:
        times = max(_highest_top(listed.courses[rumor.food]) - int(rumor.amount), 0)
    elif kind == Rumor.TO_GO:
        times = int(view.hand.pantry.count // rumor.amount)
    elif kind == Rumor.WINE_CELLAR:
        times = count_items(inventory.of_food[rumor.food])
    elif kind == Rumor.UNSOPHISTICATED:
        times = FOODS
    elif kind == Rumor.SOMMELIER:
        times = count_foods(rumor.foods)
    elif kind == Rumor.MERCURIAL or kind == Rumor.VARIED_SERVINGS or kind == Rumor.VARIED_LEFTOVERS:
        values, spread = _values_and_spread(own_effects(view), inventory)
        times = spread if kind == Rumor.MERCURIAL else values
    return float(rumor.stars * times + rumor.bonus)


@jit
def _highest_top(course: Struct) -> int:
    top = 0
    for number in range(course.count):
        top = max(top, int(course.options[number].course.top))
    return top


@jit
def _values_and_spread(effects: Struct, inventory: Struct) -> tuple[int, int]:
    values = spread = 0
    for number in range(inventory.ingredients):
        value, is_new = menu_value(effects, inventory.items[number].token), True
        for earlier in range(number):
            gap = abs(value - menu_value(effects, inventory.items[earlier].token))
            is_new, spread = is_new and gap > 0, max(spread, gap)
        values += int(is_new)
    return values, spread
