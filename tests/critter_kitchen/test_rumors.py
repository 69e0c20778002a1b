"""Each rumor, by a table worked out from the rules."""

import pytest
from kitchen_table import diner, ending, qualities, stars

from gamesim.sim.critter_kitchen.settings import Rules

FOODS = ("bread", "carrot", "cheese", "fish", "meat", "mushroom", "wine")


def full(*values):
    return ", ".join(f"{food}{value}" for food, value in zip(FOODS, values, strict=True))


#: For each rumor, the diners at one table and the stars that each gets from it.
TABLES = {
    "odd-tastes": [("fish3 + allspice, meat7", 3), ("fish3, meat4", 0), ("", 0)],
    "picky": [(full(4, 5, 6, 7, 5, 5, 5), 4), (full("3 + allspice", 4, 4, 4, 4, 4, 4), 3), ("fish6", 0)],
    "shortsighted": [("carrot7", 5), ("carrot3 + allspice", 1), ("carrot2", 0), ("fish7", 0)],
    "spice-lover": [
        ("fish2 + allspice, meat2 + spice:meat", 2),
        (diner("fish7 + spice:fish", "spice:wine, spice:wine"), 0),
        ("bread2 + spice:bread, carrot2 + allspice", 2),
    ],
    "super-chatty": [(diner(tokens=("rumor:1", None, "rumor:wild")), 2), ("", 0)],
    "to-go": [
        (diner("", "fish2, fish3, fish4, allspice, spice:fish"), 2 + 1),
        (diner("", "meat2, meat3, meat4, meat5"), 2),
        (diner("", "wine2, soup, bisque", ("rumor:1", None, None)), 0),
    ],
    "varied-servings": [("fish2, meat3, wine4", 3 + 1), ("fish3, meat3 + allspice, wine5", 2), ("", 0)],
    "big-cheese": [("cheese2, fish2", 3), ("cheese2 + allspice, fish3, meat3", 0), ("fish7", 0)],
    "big-dipper": [
        (diner("bread4 + allspice", "bisque, soup"), 2),
        (diner("bread4", "bisque"), 0),
        (diner("fish2", "bisque"), 0),
    ],
    "extremely-pampered": [
        (full(5, 5, 5, 5, 5, 6, 7), 2),
        (full(6, 6, 6, 6, 6, 6, "4 + allspice"), 0),
        ("fish7", 0),
    ],
    "hibernator": [("bread6, meat3 + allspice", 2), ("bread4 + allspice, wine7", 0), ("fish2", 2), ("", 0)],
    "mercurial": [("bread2, fish4 + allspice, meat7", 5), ("fish7", 0), ("", 0)],
    "nocturnal": [("bread3 + allspice, fish3, wine4", 5), ("bread4, wine3", 0), ("fish2", 5), ("", 0)],
    "psychedelic-flavor": [("mushroom3 + allspice, fish6", 2), ("mushroom7, fish4 + allspice", 0), ("", 0)],
    "simple-palate": [("bread3, fish3, meat3 + allspice", 3), ("bread2, fish2, meat4, wine4", 0)],
    "sommelier": [
        ("fish4, meat4, wine4 + allspice", 4),
        ("fish2, meat3, wine3", 2),
        ("wine2", 0),
        ("bread2", 0),
    ],
    "subtle-flavors": [("bread3, fish3", 3), ("bread2, fish4, meat4, wine4", 0), ("fish5, meat5, wine5", 0)],
    "tender": [("carrot3 + allspice, fish2, meat7", 3), ("bread4, fish6, wine2", 0), ("fish5", 0)],
    "unsophisticated": [("bread2, fish2", 2 + 1), ("bread3, fish3 + allspice, meat3 + allspice", 1)],
    "varied-leftovers": [
        (diner("", "fish2, meat3, wine4"), 3 + 1),
        (diner("bread7", "fish3, meat3, wine5, allspice, soup"), 2),
    ],
    "wine-cellar": [(diner("wine7", "wine2, wine2, spice:wine, fish2"), 2), ("", 0)],
}


def paid(name, *diners, **options):
    case = ending(*diners, rumors=[name], **options)
    return [player["by_rumor"][name] for player in case.computed["players"]]


@pytest.mark.parametrize("name", TABLES)
def test_rumor(name):
    diners, expected = zip(*TABLES[name], strict=True)
    assert paid(name, *diners) == list(expected)


@pytest.mark.parametrize("food", FOODS)
def test_fanatic(food):
    other = "meat" if food == "fish" else "fish"
    table = ending(f"{food}4, {other}2", f"{food}5", f"{other}7", rumors=[f"{food}-fanatic"])
    assert qualities(table) == [10, 10, 7]
    assert stars(table, "quality_track") == [2, 2, 1]
    assert stars(table, "rumors") == [0, 0, 0]


def test_a_fanatic_breaks_ties_but_counts_for_no_other_rumor():
    assert ending("meat5", "fish3", rumors=["fish-fanatic"]).computed["winner"] == 1
    table = ending("fish4, mushroom5", rumors=["fish-fanatic", "psychedelic-flavor", "hibernator"])
    assert stars(table, "rumors") == [2 + 2, 0]


def test_the_deck_is_these_28_of_which_14_are_advanced():
    rumors = Rules().rumors
    assert set(rumors) == {*TABLES, *(f"{food}-fanatic" for food in FOODS)}
    assert {name for name, card in rumors.items() if card.advanced} == set(list(TABLES)[7:])


def test_tender_needs_two_courses():
    assert paid("tender", "carrot5", "carrot2, fish6", critic="rabbit") == [0, 3]


def test_extremely_pampered_looks_at_printed_values():
    assert paid("extremely-pampered", full(5, 4, 5, 5, 5, 5, 5), critic="rabbit") == [0, 0]


def test_rumors_about_tops_and_about_all_values_differ_in_a_large_course():
    menu = "cheese2, cheese7, fish7"
    assert paid("odd-tastes", menu, critic="mouse")[0] == 3
    assert paid("nocturnal", menu, critic="mouse")[0] == 5
    assert paid("mercurial", menu, critic="mouse")[0] == 5
    assert paid("unsophisticated", menu, critic="mouse")[0] == 1 + 1
