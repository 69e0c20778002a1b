"""The planner's plates against brute force."""

import random

import pytest
from exact_plates import Cooking
from kitchen_views import RULES, choice_of, view_of
from solver_loss import loss_in_a_game, losses

from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Planner
from gamesim.strategies.critter_kitchen.inventory import STAR

# Low thresholds let a small pantry fill three plates.
LOW = load_rules(
    GAME,
    set=["thresholds.one_star=4", "thresholds.two_stars=8", "thresholds.four_stars=13"]
    + ["restaurateurs.graham.quality=16"],
)


def check_a_random_cooking(dice, critic, restaurateur, size):
    challenges = [card.foods for card in dice.sample(list(RULES.challenges.values()), 3)]
    plates = (challenges[0], challenges[1], challenges[2][:2])
    foods = [*dice.choice(plates), *dice.choice(plates), "mushroom", "wine"]
    pantry = [f"{food}{dice.randint(2, 7)}" for food in [*foods[:2], *dice.sample(foods, size - 4)]]
    pantry += [dice.choice(["allspice", f"spice:{dice.choice(foods)}", f"{foods[0]}6"]) for _ in range(2)]
    rules, soup, bisque = dice.choice([RULES, LOW, LOW]), dice.randint(0, 3), dice.randint(0, 1)
    at = {"soup": soup, "bisque": bisque, "round_number": dice.choice([3, 6])}
    view = view_of(Due.COOK, pantry, rules, critic, restaurateur, plates=plates, **at)

    cooking = Cooking(rules, view)
    best = cooking.best_worth()
    assert 0 <= best - cooking.worth_of(choice_of(Planner(), view)) <= 0.1 * STAR, (pantry, plates, at)
    return best


@pytest.mark.parametrize("critic", [None, *RULES.critics])
def test_a_small_pantry_is_within_a_tenth_of_a_star_under_every_restaurateur(critic):
    dice = random.Random(str(critic))
    for name in [None, *RULES.restaurateurs]:
        # Where serving nothing is best, that is checked too, and then another pantry is drawn.
        assert any(check_a_random_cooking(dice, critic, name, 7) > 0 for _ in range(6))


def test_in_real_games_plates_and_menus_lose_a_player_under_a_twentieth_of_a_star():
    cookings, menus = losses(30)
    assert len(menus) > 90 and min(menus) > -1e-6
    loss, error = loss_in_a_game(cookings, menus)
    # So few games could not show a small excess. `solver_loss.py` plays more.
    assert loss < 0.05 + 2 * min(error, 0.02)
