"""What a view says, against figures worked out by hand from the rules."""

from collections import Counter

import pytest
from kitchen_bots import matchup, rows

from gamesim.sim.critter_kitchen.game import GAME
from gamesim.strategies.critter_kitchen import Planner, Random

FIXED = {
    "setup.critic": "kangaroo",
    "setup.fixed_challenges": ["coastal-fusion", "savory-stack", "wine-dine"],
    "setup.fixed_rumors": ["wine-cellar", "super-chatty", "bread-fanatic"],
    "setup.fixed_zous_chefs": ["otto"],
}


def views_at(decision, settings=FIXED, games=4):
    """Each view that a random player has at this decision, with its dice and its choice."""
    seen = []

    def decide(self, view, dice):
        seen.append((view, dice, getattr(Random, decision)(self, view, dice)))
        return seen[-1][2]

    rows(
        matchup(type("Spy", (Random,), {decision: decide, "__module__": __name__}), settings=settings),
        range(games),
    )
    return seen


def test_the_first_plan():
    view = views_at("plan")[0][0]
    assert (view.round, view.rounds, view.critic, view.zous_chef) == (1, 7, "kangaroo", "otto")
    assert (view.pantry, view.offer, view.rumors, view.unseen_rumors) == ([], [], [], [1, 2, 3])
    assert (view.thresholds, view.fridge, view.me.soup, view.me.plan) == ([6, 12, 21], 5, 1, [])
    assert [(chef, chef.carries) for chef in view.chefs] == [("mouse", 1), ("lizard", 2), ("boar", 3)]
    assert [(each, each.foods) for each in view.challenges] == [
        ("coastal-fusion", ["carrot", "cheese", "fish"])
    ]
    truck, *markets, merchant, academy = view.locations
    assert (truck.items, merchant.items, merchant.face_down, academy.items) == (
        ["soup", "bisque"],
        [],
        5,
        ["zous-chef"],
    )
    assert [(each.kind, len(each.items), each.face_down) for each in markets] == [("market", 3, 0)] * 4
    assert sorted(player.priority for player in [view.me, *view.others]) == [1, 2, 3, 4]
    assert "chef-academy: zous-chef (otto)" in str(view).splitlines()


def test_what_a_pick_shows():
    picks = views_at("pick")
    for view, _, _ in picks:
        assert set(view.offer) <= set(view.location.items)
        assert 1 <= view.room <= max(view.chef.carries, 3)
        assert view.chef == "penny" or view.me.plan[view.chefs.index(view.chef)] == view.location
        assert view.me.holding == len(view.pantry) and Counter(view.me.known) <= Counter(view.pantry)
        seen = [
            name for slot, name in enumerate(FIXED["setup.fixed_rumors"], 1) if slot not in view.unseen_rumors
        ]
        assert view.rumors == seen
    items = {
        item: (item.kind, item.food, item.value, item.printed) for view, _, _ in picks for item in view.offer
    }
    assert items["fish6"] == ("ingredient", "fish", 9, 6)
    assert items["wine3"] == ("ingredient", "wine", 3, 3)
    assert items["spice:meat"] == ("spice", "", 0, 0)
    assert items["bisque"] == ("bisque", "", 3, 0)
    assert items["rumor:wild"] == ("rumor", "", 0, 0)


def test_quality_stars_and_spices():
    view = views_at("cook")[0][0]
    assert view.challenges[2].foods == ["mushroom", "wine"]
    plate = ["fish6 + spice:fish", "cheese2", "bisque"]
    assert view.quality(plate) == 18 + 2 + 3
    assert view.stars([plate, ["meat7", "soup", "soup"], ["wine7"]]) == 4 + 1 + 0
    assert [view.fits(spice, "fish6") for spice in ("spice:fish", "allspice", "spice:meat", "wine2")] == [
        True,
        True,
        False,
        False,
    ]


def test_servings_are_built_from_items():
    mushroom = next(item for view, _, _ in views_at("pick") for item in view.offer if item == "mushroom4")
    serving = mushroom.served_as("fish").spiced("allspice").paired("wine4")
    assert (serving, serving.food, serving.plain) == (
        "mushroom4 as fish + allspice with wine4",
        "fish",
        mushroom,
    )
    assert mushroom.served_as("mushroom").spiced("allspice", shared=True) == "mushroom4 + shared allspice"
    with pytest.raises(ValueError, match="the types are"):
        mushroom.served_as("tofu")


def test_advice_on_any_pantry_at_any_time():
    plans = [view for view, _, _ in views_at("plan", games=1)]
    fills_the_fridge = ["meat6", "meat6", "wine6", "wine6", "bread6"]
    (plate,) = plans[0].best_plates(["fish7", "cheese7", "carrot7", "rumor:1", *fills_the_fridge])
    assert Counter(plate) == Counter(["carrot7", "cheese7", "fish7"])
    assert [len(view.best_plates(view.pantry)) for view in plans] == [1, 2, 3, 1, 2, 3, 0]
    assert set(plans[0].best_menu(["fish2", "fish6", "meat3", "spice:fish"])) == {
        "fish6 + spice:fish",
        "meat3",
    }
    with pytest.raises(ValueError, match="more items than any bag holds"):
        plans[0].best_menu(["fish2"] * 300)


def test_advice_on_the_whole_pantry_is_the_planners_own_choice():
    class Advised(Planner):
        def cook(self, view, dice):
            return view.best_plates(view.pantry)

        def menu(self, view, dice):
            return view.best_menu(view.pantry)

    assert rows(matchup(Advised)) == rows(matchup(Planner))


def test_the_stars_foreseen_are_the_stars_scored():
    foreseen = sum(view.stars(plates) for view, _, plates in views_at("cook", {}, games=20))
    players = GAME.play(matchup(Random), range(20))["players"]
    assert foreseen == players.filter(players["seat"] == players["game"] % 4)["stars_challenges"].sum() > 0


def test_dice_are_fair():
    dice = views_at("menu", games=1)[0][1]
    rolls = Counter(dice.roll() for _ in range(6000))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6] and all(880 < count < 1120 for count in rolls.values())
    orders = Counter(tuple(dice.sample("abc", 2)) for _ in range(3000))
    assert len(orders) == 6 and all(410 < count < 590 for count in orders.values())
