"""The best menu by brute force. The engine says which menus are legal, and scores them."""

import numpy as np

from gamesim.sim.compiling import copy_struct, entry, jit, new_struct, scratch, struct_type
from gamesim.sim.critter_kitchen.rulebook.effects import is_any_food, may_pair, own_effects
from gamesim.sim.critter_kitchen.rulebook.menu import lay_out_meal, menu_fault, menu_tokens
from gamesim.sim.critter_kitchen.rulebook.plates import serving_fault
from gamesim.sim.critter_kitchen.state.kinds import Fault
from gamesim.sim.critter_kitchen.state.piles import PILE
from gamesim.sim.critter_kitchen.state.structs import MOST_SERVINGS, PLATE, SERVING
from gamesim.sim.critter_kitchen.state.tokens import FOODS, NOTHING, food_of, is_ingredient
from gamesim.strategies.critter_kitchen.courses import CONTESTS, contest_of, course_worth
from gamesim.strategies.critter_kitchen.menus import expect_final_contests
from gamesim.strategies.critter_kitchen.seen_rumors import SEEN_RUMORS, note_seen_rumors, rumor_stars

_MOST_MENUS = 1_000_000
_STEP = struct_type(next=np.int64, in_course=np.int64)
_PATH = struct_type(steps=(_STEP, MOST_SERVINGS + 1))


def menu_loss(view, menu):
    """The stars by which the best menu beats this one. None if there are too many menus to try."""
    effects, tokens = own_effects(view), new_struct(PILE)
    menu_tokens(view.table.players[view.table.seat], view.hand.pantry, tokens)
    held = tokens.tokens[: tokens.count].tolist()
    kinds = sorted({NOTHING, *held})
    listed = [
        (token, food, spice, False, pairing)
        for food in range(FOODS)
        for token in filter(is_ingredient, kinds)
        if food == food_of(token) or is_any_food(effects, token)
        for pairing in kinds
        if pairing == NOTHING or may_pair(effects, token, pairing)
        for spice in kinds
    ]
    servings = np.array(listed, SERVING)
    servings = servings[
        np.array([serving_fault(effects, each, True) == Fault.NONE for each in servings], bool)
    ]
    left = np.bincount([*held, *[NOTHING] * 999], minlength=256)
    loss = _loss(view, servings, left, menu)
    return None if np.isnan(loss) else loss


@jit
def _worth(view, contests, seen, menu):
    """What the planner expects of a menu."""
    meal, me = seen.ending.meals[view.table.seat], view.table.players[view.table.seat]
    lay_out_meal(view.rules, own_effects(view), me, view.hand.pantry, menu, meal)
    worth = rumor_stars(view, seen) + int(meal.courses_served == FOODS) + meal.card_stars
    for food in range(FOODS):
        worth += course_worth(contest_of(contests, food), float(meal.courses[food].quality))
    return worth


@jit
def _take(left, serving, count):
    left[serving.token] -= count
    left[serving.spice] -= count
    left[serving.pairing] -= count
    return min(left[serving.token], left[serving.spice], left[serving.pairing]) >= 0


@entry
def _loss(view, servings, left, chosen):
    """Depth first: each menu is a shorter one and one more of `servings`, which are in course order."""
    effects, me = own_effects(view), view.table.players[view.table.seat]
    contests, seen, menu, steps = (
        scratch(CONTESTS),
        scratch(SEEN_RUMORS),
        scratch(PLATE),
        scratch(_PATH).steps,
    )
    expect_final_contests(view, contests)
    note_seen_rumors(view, True, seen)
    menu.count = menu.soup = menu.bisque = steps[0].next = steps[0].in_course = tried = 0
    best = _worth(view, contests, seen, menu)
    while tried < _MOST_MENUS:
        step = steps[menu.count]
        if step.next == len(servings):
            if menu.count == 0:
                return best - _worth(view, contests, seen, chosen)
            menu.count -= 1
            _take(left, menu.servings[menu.count], -1)
            continue
        serving, onward = servings[step.next], steps[menu.count + 1]
        same_course = menu.count > 0 and menu.servings[menu.count - 1].food == serving.food
        onward.next = step.next
        onward.in_course = step.in_course * same_course + int(not effects.joins_course[serving.token])
        step.next += 1
        if not _take(left, serving, 1) or onward.in_course > effects.large_course:
            _take(left, serving, -1)
            continue
        copy_struct(menu.servings[menu.count], serving)
        menu.count, tried = menu.count + 1, tried + 1
        worth = _worth(view, contests, seen, menu)
        if worth > best and menu_fault(effects, me, view.hand.pantry, menu) == Fault.NONE:
            best = worth
    return np.nan
