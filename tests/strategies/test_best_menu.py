"""The planner's menu against every menu that the rules allow."""

import random

import pytest
from kitchen_views import RULES, choice_of, view_of

from gamesim.sim.compiling import entry, new_struct, scratch
from gamesim.sim.critter_kitchen.rulebook.effects import own_effects
from gamesim.sim.critter_kitchen.rulebook.menu import lay_out_meal, menu_fault
from gamesim.sim.critter_kitchen.state.kinds import Due, Fault
from gamesim.sim.critter_kitchen.state.structs import PLATE
from gamesim.sim.critter_kitchen.state.tokens import FOOD_NAMES, FOODS, TOKENS_BY_NAME
from gamesim.strategies.critter_kitchen import Planner
from gamesim.strategies.critter_kitchen.courses import (
    CONTESTS,
    add_known_rivals,
    course_worth,
    expect_contests,
)
from gamesim.strategies.critter_kitchen.menus import QUALITY_DOUBT
from gamesim.strategies.critter_kitchen.seen_rumors import SEEN_RUMORS, note_seen_rumors, rumor_stars


@entry
def objective(view, menu):
    """What the planner expects of a menu, by way of the engine's own scoring. -1 if it is illegal."""
    effects, me, pantry = own_effects(view), view.table.players[0], view.hand.pantry
    if menu_fault(effects, me, pantry, menu) != Fault.NONE:
        return -1.0
    contests, seen_rumors = scratch(CONTESTS), scratch(SEEN_RUMORS)
    expect_contests(view, 0.0, QUALITY_DOUBT, contests)
    add_known_rivals(view, contests)
    note_seen_rumors(view, True, seen_rumors)
    meal = seen_rumors.ending.meals[0]
    lay_out_meal(view.rules, effects, me, pantry, menu, meal)
    worth = rumor_stars(view, seen_rumors) + int(meal.courses_served == FOODS) + meal.card_stars
    for food in range(FOODS):
        worth += course_worth(contests.courses[food], float(meal.courses[food].quality))
    return worth


def every_menu(names, critic, start=0, used=frozenset()):
    """Each as (token, type, spice, shared, pairing) servings. Many are illegal; the engine sorts them out."""
    yield []
    for place in range(start, len(names)):
        if place in used or names[place][:-1] not in FOOD_NAMES:
            continue
        free = [other for other in range(len(names)) if other not in used and other != place]
        wines = [other for other in free if names[other][:-1] == "wine"]
        spices = [other for other in free if names[other][:-1] not in FOOD_NAMES]
        any_type = (critic, names[place][:-1]) == ("badger", "mushroom")
        for food in range(FOODS) if any_type else [FOOD_NAMES.index(names[place][:-1])]:
            for spice in [None, *spices, *wines * (critic == "saint-bernard")]:
                for wine in [None, *wines * (critic == "fruit-bat")]:
                    token, *extras = (
                        0 if n is None else TOKENS_BY_NAME[names[n]] for n in (place, spice, wine)
                    )
                    for rest in every_menu(names, critic, place + 1, used | {place, spice, wine}):
                        yield [(token, food, extras[0], False, extras[1]), *rest]


def check_menu(dice, pantry, critic, restaurateur, rumors):
    rival = [f"{food}{dice.randint(2, 7)}" for food in dice.sample(FOOD_NAMES, 5)]
    view = view_of(
        Due.MENU, pantry, RULES, critic, restaurateur, rumors, soup=dice.randint(0, 5), rival=rival
    )
    tokens = [f"rumor:{slot + 1}" for slot in range(len(rumors))] * (critic == "jerboa")
    menu, best = new_struct(PLATE), 0.0
    servings = menu.servings
    for listed in every_menu(pantry + tokens, critic):
        menu["count"], servings[: len(listed)] = len(listed), listed or 0
        best = max(best, objective(view, menu))
    assert objective(view, choice_of(Planner(), view).menu) == pytest.approx(best), (pantry, rumors)


@pytest.mark.parametrize("critic", [None, *RULES.critics])
def test_the_menu_is_the_best_under_every_restaurateur(critic):
    dice = random.Random(str(critic))
    for restaurateur in [None, *RULES.restaurateurs]:
        foods = [dice.choice(FOOD_NAMES), "cheese", "mushroom", "wine"]
        pantry = [f"{dice.choice(foods)}{dice.choice([2, 2, 5, 6, 6, 7])}" for _ in range(4)]
        pantry += [dice.choice(["allspice", f"spice:{dice.choice(foods)}", "wine6"]), f"spice:{foods[0]}"]
        check_menu(dice, pantry, critic, restaurateur, dice.sample(list(RULES.rumors), dice.randint(0, 2)))


@pytest.mark.parametrize("rumor", RULES.rumors)
def test_a_full_menu_is_the_best_under_every_rumor(rumor):
    dice = random.Random(rumor)
    pantry = [f"{food}{dice.randint(2, 7)}" for food in [*FOOD_NAMES, *dice.sample(FOOD_NAMES, 2)]]
    check_menu(dice, [*pantry, f"spice:{dice.choice(FOOD_NAMES)}"], None, None, [rumor])
