"""Some rumors pay only when several courses change together, so the climb needs another place to start."""

import numpy as np

from ....sim.compiling import Struct, clear_struct, copy_struct, jit, scratch, struct_type
from ....sim.critter_kitchen.state.kinds import Rumor
from ....sim.critter_kitchen.state.tokens import FOODS, includes
from ..inventory import first_item
from .climbing import ANY_QUALITY, consider
from .options import ANY_TOP, HIGHEST_TOP, best_option, top_bit

_ODD_TOPS = sum(1 << top for top in range(1, HIGHEST_TOP, 2))
_NO_COURSE = -1
# The tops that each course may have.
_AIM = struct_type(tops=(np.int64, FOODS))
# For each top, the best rising menu so far that ends on it.
_ASCENT = struct_type(worth=np.float64, served=np.int64, aim=_AIM)
_ASCENTS = struct_type(by_top=(_ASCENT, HIGHEST_TOP + 1))


@jit
def serve_freely(view: Struct, search: Struct) -> None:
    aim = scratch(_AIM)
    _aim_at(search, aim, 0, 0)
    _serve(view, search, aim, _NO_COURSE)


@jit
def serve_for_rumor(view: Struct, search: Struct, rumor: Struct) -> None:
    """Consider a few menus that would please this rumor."""
    kind, named, aim = rumor.kind, int(rumor.food), scratch(_AIM)
    _aim_at(search, aim, 0, 0)
    if kind == Rumor.ODD_TASTES:
        for food in range(FOODS):
            aim.tops[food] = _ODD_TOPS
        _serve(view, search, aim, _NO_COURSE)
    elif kind == Rumor.NOCTURNAL:
        _aim_to_rise(search, aim)
        _serve(view, search, aim, _NO_COURSE)
    elif kind == Rumor.PSYCHEDELIC_FLAVOR:
        _serve(view, search, aim, named)
    elif kind == Rumor.HIBERNATOR:
        for last in range(FOODS - 1, FOODS // 2, -1):
            _serve(view, search, aim, last)
            aim.tops[last] = 0
    elif kind == Rumor.TENDER:
        _serve_ends_of_sum(view, search, rumor.value)
    elif kind == Rumor.BIG_CHEESE:
        _drop_the_weakest(view, search, aim, named, 3)
    elif kind == Rumor.TO_GO or kind == Rumor.VARIED_LEFTOVERS:
        _drop_the_weakest(view, search, aim, _NO_COURSE, 4)
    elif kind == Rumor.SOMMELIER or kind == Rumor.SUBTLE_FLAVORS or kind == Rumor.SIMPLE_PALATE:
        tops = int(search.courses[named].tops)
        for food in range(FOODS if kind == Rumor.SIMPLE_PALATE else 0):
            tops |= int(search.courses[food].tops)
        while tops != 0:
            _aim_at(search, aim, rumor.foods | 1 << named if kind == Rumor.SOMMELIER else -1, tops & -tops)
            _serve(view, search, aim, _NO_COURSE)
            tops &= tops - 1


@jit
def _aim_at(search: Struct, aim: Struct, foods: int, top: int) -> None:
    """Those of these courses that can have this top must. The rest are free."""
    for food in range(FOODS):
        aim.tops[food] = top if includes(foods, food) and search.courses[food].tops & top != 0 else ANY_TOP


@jit
def _serve(view: Struct, search: Struct, aim: Struct, best_course: int) -> None:
    """Each course in turn takes its best. A `best_course` goes first, and no other may outdo it."""
    used, most_quality = 0, ANY_QUALITY
    for turn in range(FOODS):
        food = (max(best_course, 0) + turn) % FOODS
        number = search.trial.options[food] = best_option(
            search.courses[food], used, aim.tops[food], most_quality
        )
        option = search.courses[food].options[number]
        used |= int(option.items)
        if food == best_course:
            most_quality = int(option.course.quality)
    consider(view, search)


@jit
def _serve_ends_of_sum(view: Struct, search: Struct, total: int) -> None:
    """Up to two courses are left off the ends."""
    aim = scratch(_AIM)
    for first in range(3):
        for last in range(FOODS - 3 + first, FOODS):
            for top in range(max(total - HIGHEST_TOP, 1), min(total, HIGHEST_TOP)):
                if search.courses[first].tops >> top & search.courses[last].tops >> total - top & 1:
                    for food in range(FOODS):
                        aim.tops[food] = ANY_TOP * int(first < food < last)
                    aim.tops[first], aim.tops[last] = top_bit(top), top_bit(total - top)
                    _serve(view, search, aim, _NO_COURSE)


@jit
def _drop_the_weakest(view: Struct, search: Struct, aim: Struct, kept: int, courses: int) -> None:
    """One course after another, down to this many."""
    for _ in range(FOODS - courses):
        weakest, least = 0, np.inf
        for food in range(FOODS):
            worth = search.courses[food].options[search.best.options[food]].worth
            if food != kept and aim.tops[food] != 0 and worth < least:
                weakest, least = food, worth
        aim.tops[weakest] = 0
        _serve(view, search, aim, _NO_COURSE)


@jit
def _aim_to_rise(search: Struct, aim: Struct) -> None:
    """The best tops that never fall, as if no two courses wanted one item."""
    ascents, ascent, reached = scratch(_ASCENTS), scratch(_ASCENT), 1
    clear_struct(ascents.by_top[0])
    for food in range(FOODS):
        course = search.courses[food]
        # From the highest down, so that no ascent is extended twice by one course.
        for top in range(HIGHEST_TOP, 0, -1):
            if course.tops >> top & 1:
                copy_struct(ascent, _best_ascent(ascents, reached & (2 << top) - 1))
                spices = (
                    int(search.inventory.wild_spices)
                    >> int(search.inventory.ingredients)
                    << int(search.inventory.ingredients)
                )
                option = course.options[best_option(course, ascent.served | spices, 1 << top, ANY_QUALITY)]
                ascent.worth, ascent.served = ascent.worth + option.worth, ascent.served | option.items
                ascent.aim.tops[food] = 1 << top
                copy_struct(ascents.by_top[top], ascent)
                reached |= 1 << top
    copy_struct(aim, _best_ascent(ascents, reached).aim)


@jit
def _best_ascent(ascents: Struct, tops: int) -> Struct:
    best = 0
    while tops != 0:
        if ascents.by_top[first_item(tops)].worth > ascents.by_top[best].worth:
            best = first_item(tops)
        tops &= tops - 1
    return ascents.by_top[best]
