"""The planner's menu against every menu that the rules allow."""

import random

import pytest
from exact_menus import menu_loss
from kitchen_views import RULES, choice_of, view_of

from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.state.tokens import FOOD_NAMES
from gamesim.strategies.critter_kitchen import Planner


def loss_of(dice, pantry, critic, restaurateur, rumors):
    rival = [f"{food}{dice.randint(2, 7)}" for food in dice.sample(FOOD_NAMES, 5)]
    view = view_of(
        Due.MENU, pantry, RULES, critic, restaurateur, rumors, soup=dice.randint(0, 5), rival=rival
    )
    loss = menu_loss(view, choice_of(Planner(), view).menu)
    assert loss > -1e-6
    return loss


@pytest.mark.parametrize("critic", [None, *RULES.critics])
def test_a_small_menu_is_the_best_under_every_restaurateur_and_nearly_so_with_rumors(critic):
    dice, losses = random.Random(str(critic)), []
    for restaurateur in [None, *RULES.restaurateurs]:
        foods = [dice.choice(FOOD_NAMES), "cheese", "mushroom", "wine"]
        pantry = [f"{dice.choice(foods)}{dice.choice([2, 2, 5, 6, 6, 7])}" for _ in range(4)]
        pantry += [dice.choice(["allspice", f"spice:{dice.choice(foods)}", "wine6"]), f"spice:{foods[0]}"]
        rumors = dice.sample(list(RULES.rumors), dice.randint(0, 2))
        losses.append(loss_of(dice, pantry, critic, restaurateur, rumors))
        assert loss_of(random.Random(0), pantry, critic, restaurateur, []) <= 0.01, pantry
    assert sum(losses) / len(losses) < 0.05


@pytest.mark.parametrize("rumor", RULES.rumors)
def test_a_full_menu_is_the_best_under_every_rumor(rumor):
    dice = random.Random(rumor)
    pantry = [f"{food}{dice.randint(2, 7)}" for food in [*FOOD_NAMES, *dice.sample(FOOD_NAMES, 2)]]
    assert loss_of(dice, [*pantry, f"spice:{dice.choice(FOOD_NAMES)}"], None, None, [rumor]) <= 0.01
