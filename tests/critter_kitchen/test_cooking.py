"""Plates, the fridge and the menu, by cases worked out from the rules."""

import pytest
from kitchen_table import Refused, Table, diner, ending, plate, qualities, stars

from gamesim.sim.critter_kitchen.settings import Rules
from gamesim.sim.critter_kitchen.state.kinds import Due

FULL_MENU = "bread2, carrot2, cheese2, fish2, meat2, mushroom2, wine2"
SIX = "bread2, bread3, bread4, bread5, bread6, allspice"


def test_the_challenges():
    assert {name: " ".join(card.foods) for name, card in Rules().challenges.items()} == {
        "coastal-fusion": "fish cheese carrot",
        "savory-stack": "cheese meat mushroom",
        "wine-dine": "mushroom wine fish",
        "street-eats": "meat carrot wine",
        "ultimate-melt": "bread fish cheese",
        "comfort-food": "wine bread meat",
        "tasty-tapas": "carrot mushroom bread",
    }


@pytest.mark.parametrize(
    ("servings", "quality", "earned"),
    [
        ("fish3, cheese3", 6, 1),
        ("fish5, cheese6", 11, 1),
        ("fish6, cheese6", 12, 2),
        ("fish7, fish6, cheese7", 20, 2),
        ("fish7 + spice:fish, cheese7", 21, 4),
        ("fish7 + allspice, fish6 + spice:fish, cheese7 + spice:cheese", 40, 4),
        ("fish5, soup", 6, 1),
        ("fish3, bisque", 6, 1),
        ("fish2, cheese2, soup, soup, bisque, bisque", 12, 2),
    ],
)
def test_a_plates_quality_and_stars(servings, quality, earned):
    assert plate(servings) == (quality, earned)


@pytest.mark.parametrize(
    ("servings", "rule"),
    [
        ("fish7", "each missing type needs"),
        ("bisque, bisque", "at least one ingredient"),
        ("", "at least one ingredient"),
        ("fish7, cheese7, meat2", "which a plate must require"),
        ("fish7, mushroom7 as cheese", "served as its own type"),
        ("fish7 + spice:cheese, cheese7", "must match"),
        ("fish7 + wine2, cheese7", "cannot act as a spice"),
        ("fish7 + rumor:1, cheese7", "cannot act as a spice"),
        ("fish7, cheese7, allspice", "only an ingredient"),
        ("fish7, bisque + allspice", "only an ingredient"),
        ("fish7 & fish6 + allspice, cheese7", "shared only where a card allows"),
        ("fish7 with wine7, cheese7", "a pairing needs a card"),
    ],
)
def test_illegal_plates(servings, rule):
    assert rule in plate(servings)


def test_a_bisque_stands_in_for_one_type_only():
    assert "each missing type" in plate("fish7, bisque", "fish, cheese, carrot")
    assert plate("fish7, bisque, soup", "fish, cheese, carrot") == (11, 1)


def test_a_cooking_pays_each_plate_and_returns_its_tokens_to_the_bag():
    table = Table().idle(3).give(0, "fish7, spice:fish, cheese7, carrot2, mushroom3, wine3, bread2")
    table.cook("fish7 + spice:fish, cheese7, carrot2", "", "mushroom3, wine3, soup")
    assert table.stars == [4 + 1, 0, 0]
    assert (table.pantry(0), table.table.players[0].soup) == ("bread2", 1 + 9 - 1)
    assert (table.in_bag("fish7"), table.in_bag("spice:fish"), table.in_bag("bread2")) == (1, 2, 2)


def test_a_token_or_a_soup_serves_once():
    table = Table().idle(3).give(0, "cheese7, fish2")
    with pytest.raises(Refused, match="NOT_HELD"):
        table.cook("cheese7, soup, soup", "cheese7, soup, soup")
    with pytest.raises(Refused, match="NOT_HELD"):
        table.cook("fish2" + ", soup" * 6, "cheese7" + ", soup" * 5)


def test_the_fridge_holds_five_but_not_soup_or_rumor_tokens():
    table = Table().idle(3).show_rumor(0, 1).give(0, SIX.removesuffix(", allspice"))
    assert table.cook().due == Due.NEXT_ROUND
    with pytest.raises(Refused, match="OVER_FRIDGE_LIMIT"):
        Table().idle(3).give(0, SIX).cook().keep(SIX)


def test_the_fridge_holds_ten_the_second_time():
    ten = f"{SIX}, fish2, fish3, fish4, fish5"
    table = Table().idle(6).give(0, f"{ten}, fish7").cook()
    with pytest.raises(Refused, match="OVER_FRIDGE_LIMIT"):
        table.keep(f"{ten}, fish7")
    assert table.keep(ten).in_bag("fish7") == 1


def test_a_player_over_the_limit_may_discard_anything():
    assert Table().idle(3).give(0, SIX).cook().keep("bread2").pantry(0) == "bread2"
    assert Table(critic="raccoon").idle(3).give(0, f"{SIX}, fish7").cook().keep("fish7").pantry(0) == "fish7"


def test_only_what_is_held_may_be_kept():
    with pytest.raises(Refused, match="NOT_HELD"):
        Table().idle(3).give(0, SIX).cook().keep("fish7")


def test_a_course_is_one_ingredient_and_never_soup():
    assert "holds one ingredient" in ending("fish2, fish3").problem
    assert "soup cannot fill" in ending(diner("fish2, soup", "soup")).problem
    assert "must match" in ending("fish2 + spice:meat").problem


def test_most_soup_goes_by_value_and_equal_leaders_all_score():
    table = ending(diner("", "bisque"), diner("", "soup, soup"), diner("", "soup, soup, soup"))
    assert stars(table, "soup") == [1, 0, 1]


def test_seven_courses_earn_a_star():
    assert stars(ending(FULL_MENU, FULL_MENU.removesuffix(", wine2")), "seven_courses") == [1, 0]


def test_best_course_goes_by_quality_and_needs_a_serving():
    table = ending("fish3 + spice:fish, meat2", "fish6, wine2", "fish5, wine3")
    assert stars(table, "best_courses") == [2, 1, 1]


def test_the_quality_track_rounds_up():
    table = ending("", "fish2", "fish7", "meat4 + allspice", "wine7, bread7")
    assert qualities(table) == [0, 2, 7, 8, 14]
    assert stars(table, "quality_track") == [0, 1, 1, 2, 2]


def test_most_stars_wins_then_menu_quality_then_priority():
    assert ending("fish7", "meat2, wine2").computed["winner"] == 1
    assert ending("fish2", "meat3").computed["winner"] == 1
    assert ending("fish3", "meat3").computed["winner"] == 0
    assert Table(priority=[2, 0, 1]).idle(7).serve_empty_menus()["winner"] == 2


def test_plate_stars_count_in_the_total():
    table = Table().idle(3).give(0, "mushroom6, wine6").cook("", "", "mushroom6, wine6").idle(4)
    most_soup = 1
    assert [player["total"] for player in table.serve_empty_menus()["players"]] == [2 + most_soup, 1, 1]
