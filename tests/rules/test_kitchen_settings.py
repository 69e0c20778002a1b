"""Critter Kitchen's settings, as a designer in a hurry guesses them."""

import pytest

import gamesim
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.errors import InputError
from gamesim.sim.rules import load_rules


@pytest.mark.parametrize(
    ("guess", "named"),
    [
        ("restaurateurs=true", "Did you mean 'setup.restaurateurs'?"),
        ("critic=cow", "Did you mean 'setup.critic'?"),
        ("critics=cow", "Did you mean 'setup.critic'?"),
        ("four_stars=20", "Did you mean 'thresholds.four_stars'?"),
        ("thresholds=6,12,20", "section. Set a key in it, such as thresholds.one_star, thresholds.two_stars"),
        ("rumour=picky", "'setup.fixed_rumors'"),
        ("rumours=picky", "'setup.fixed_rumors'"),
        ("ban=cow", "Did you mean 'setup.banned'?"),
        ("cow=3", "'critics.cow.amount'"),
        ("fridge=0", "Did you mean 'cooking.fridge'?"),
        ("cooking.fridge=[]", "at least 1 entry, not 0"),
        ("challenges.surf=fish,meat", "such as challenges.surf.foods."),
        ("players=3", "use --players"),
        ("setup.critic=cwo", "--set: Unknown card in setup.critic: 'cwo'. Did you mean 'cow'?"),
    ],
)
def test_a_wrong_guess_is_told_the_right_key(guess, named):
    with pytest.raises(InputError) as refusal:
        load_rules(GAME, set=guess)
    assert named in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_single_number_serves_for_a_list():
    rules = load_rules(GAME, {"shopping": {"market_tokens": 4}}, set="cooking.fridge=0")
    assert (rules.shopping.market_tokens, rules.cooking.fridge) == ((4,), (0,))


def test_the_printed_file_loads_back_with_added_cards(tmp_path):
    changes = [
        "rumours.Bread_Fanatic.food=wine",
        "challenges.surf and turf.foods=fish,meat",
        "critics.yak.kind=cow",
        "bag.values_by_type.wine=2,4",
    ]
    file = tmp_path / "rules.toml"
    file.write_text(gamesim.rules("critter-kitchen", rules="summary", set=changes))
    rules = load_rules(GAME, file)
    assert rules == load_rules(GAME, "summary", changes)
    assert rules.rumors["bread-fanatic"].food == "wine" and rules.critics["yak"].amount == 4
