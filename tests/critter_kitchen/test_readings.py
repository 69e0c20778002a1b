"""Each disputed rule under both of its readings, and the `summary` preset."""

import pytest
from kitchen_table import Table, diner, ending, plate, stars

from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.settings import Rules
from gamesim.sim.rules import list_settings, load_rules

TWENTY = ", ".join(f"{food}{value}" for food in ("bread", "fish", "meat", "wine") for value in range(2, 7))


def test_these_are_the_disputed_settings():
    disputed = {
        each.key: each.other_readings for each in list_settings(GAME, Rules()) if each.status == "disputed"
    }
    assert disputed == {
        "thresholds.two_stars": (13,),
        "shopping.market_tokens": ((3, 4, 3, 4, 4),),
        "shopping.merchant_tokens_two_players": (4,),
        "shopping.truck_leftovers": ("stay",),
        "shopping.leftover_rumor_tokens": ("travel",),
        "cooking.serve_under_threshold": (True,),
        "restaurateurs.martha.stars": (2,),
        "menu.empty_contest": ("everybody",),
    }


def test_a_plate_of_twelve():
    assert plate("fish6, cheese6") == (12, 2)
    assert plate("fish6, cheese6", set="thresholds.two_stars=13") == (12, 1)
    assert plate("fish6, cheese7", set="thresholds.two_stars=13") == (13, 2)


@pytest.mark.parametrize(
    ("board", "counts"),
    [({}, [3, 3, 3, 3, 3]), ({"shopping.market_tokens": [3, 4, 3, 4, 4]}, [3, 4, 3, 4, 4])],
)
def test_tokens_per_market(board, counts):
    assert Table(5, board=board).stock(TWENTY).table.goods["count"][1:6].tolist() == counts


@pytest.mark.parametrize(("changes", "count"), [({}, 3), ({"shopping.merchant_tokens_two_players": 4}, 4)])
def test_the_merchant_with_two_players(changes, count):
    table = Table(2, set={"shopping.academy_tokens_two_players": 0, **changes}).stock(TWENTY)
    for _ in range(2):
        table.plan("midnight-merchant", "market-1", "market-2")
    assert len(table.offer) == count


@pytest.mark.parametrize(
    ("changes", "goods"), [({}, ("", "fish7")), ({"shopping.truck_leftovers": "stay"}, ("fish7", ""))]
)
def test_the_trucks_leftovers(changes, goods):
    table = Table(set=changes).shop("", "fish7", at="soup-truck")
    assert (table.goods("soup-truck"), table.goods("chef-academy")) == goods


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({}, ""),
        ({"set": {"shopping.leftover_rumor_tokens": "travel"}}, "rumor:1"),
        ({"rules": "summary"}, "rumor:1"),
    ],
)
def test_leftover_rumor_tokens(options, left):
    table = Table(**options).shop("", "rumor:1")
    assert table.goods("chef-academy") == left
    assert table.finish().goods("soup-truck") == left
    assert table.in_bag("rumor:1") == 2


def test_a_plate_under_the_lowest_threshold_cannot_be_served():
    assert "cannot be served" in plate("fish2, cheese3")


@pytest.mark.parametrize("options", [{"set": {"cooking.serve_under_threshold": True}}, {"rules": "summary"}])
def test_or_it_earns_no_star_and_no_bonus(options):
    assert plate("fish2, cheese3", critic="capybara", restaurateur="falcon", **options) == (5, 0)
    table = Table(restaurateur="martha", **options).idle(3).give(0, "fish4, meat4, wine2")
    table.cook("fish4, soup, soup", "meat4, soup, soup", "wine2, soup")
    assert (table.stars[0], table.pantry(0)) == (2, "")


def test_marthas_printed_stars():
    martha = diner(restaurateur="martha")
    assert stars(ending(martha), "restaurateur") == [3, 0]
    assert stars(ending(martha, set="restaurateurs.martha.stars=2"), "restaurateur") == [2, 0]


@pytest.mark.parametrize(
    ("rumor", "bonus"),
    [
        ("spice-lover", 2),
        ("to-go", 1),
        ("varied-servings", 1),
        ("simple-palate", 3),
        ("unsophisticated", 1),
        ("varied-leftovers", 1),
    ],
)
def test_a_contest_in_which_all_have_none(rumor, bonus):
    nobody = ending("", "", rumors=[rumor])
    assert (stars(nobody, "rumors"), stars(nobody, "soup")) == ([0, 0], [0, 0])
    everybody = ending("", "", rumors=[rumor], set="menu.empty_contest=everybody")
    assert (stars(everybody, "rumors"), stars(everybody, "soup")) == ([bonus, bonus], [1, 1])
    assert stars(everybody, "best_courses") == [0, 0]


def test_a_rumor_that_names_a_course_still_needs_it():
    assert stars(ending("", "", rumors=["subtle-flavors"], set="menu.empty_contest=everybody"), "rumors") == [
        0,
        0,
    ]


def test_the_summary_preset_changes_nothing_else():
    changed = {
        each.key for each in list_settings(GAME, load_rules(GAME, "summary")) if each.value != each.default
    }
    assert changed == {"shopping.leftover_rumor_tokens", "cooking.serve_under_threshold"}
