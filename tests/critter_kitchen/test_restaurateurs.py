"""Each restaurateur, by cases worked out from the rules."""

import pytest
from kitchen_table import Table, diner, ending, plate, qualities, stars

from gamesim.sim.critter_kitchen.text.words import card_name

PRINTED = {1: "julia", 2: "bobcat falcon goat graham jamie marcus", 3: "anthony heron martha"}


@pytest.mark.parametrize(("name", "printed"), [(name, n) for n in PRINTED for name in PRINTED[n].split()])
def test_printed_stars(name, printed):
    rumors = ["picky", "tender", "nocturnal", "odd-tastes"][: 4 if name == "jamie" else 3]
    assert stars(ending(diner(restaurateur=name), rumors=rumors), "restaurateur") == [printed, 0]


def test_anthony():
    def leaving():
        return Table(restaurateur="anthony").shop("0 mouse", "fish2", draws="meat7").picks("0 leave")

    assert leaving().console("bag").gains[0] == "meat7"
    assert leaving().console("soup").gains[0] == "soup"


def test_anthony_also_chooses_when_his_chef_finds_nothing():
    table = Table(restaurateur="anthony").shop("0 boar, 1 boar", draws="meat7")
    assert table.console("bag").gains == ["meat7", "soup", ""]


def test_bobcat():
    assert plate("fish2 + allspice, meat2, cheese2", "fish, meat, cheese", restaurateur="bobcat") == (17, 2)
    assert plate("mushroom4 as fish, cheese2", critic="badger", restaurateur="bobcat") == (6, 1)
    assert qualities(ending(diner("fish2", restaurateur="bobcat"))) == [2, 0]


def test_bobcats_six_under_the_kangaroo_is_twelve():
    assert plate("fish6, soup", critic="kangaroo", restaurateur="bobcat") == (13, 2)


def test_falcon():
    assert plate("fish2 + allspice, cheese2", restaurateur="falcon") == (6, 1 + 1)
    assert plate("fish2, fish2, cheese2", restaurateur="falcon") == (6, 1)
    assert plate("fish3, cheese3, soup", restaurateur="falcon") == (7, 1)
    assert plate("fish3, bisque", restaurateur="falcon") == (6, 1)


def test_goat():
    assert plate("fish2 + allspice, cheese3", restaurateur="goat") == (11, 1)
    assert plate("carrot2 + allspice, soup", "carrot, fish", critic="rabbit", restaurateur="goat") == (17, 2)
    assert plate("fish4, cheese2", critic="kangaroo", restaurateur="goat") == (8, 1)
    assert qualities(ending(diner("fish2", restaurateur="goat"))) == [2, 0]


def test_graham():
    assert plate("fish7 + allspice, cheese5 + allspice", restaurateur="graham") == (24, 4)
    assert plate("fish7 + allspice, cheese5 + allspice, soup", restaurateur="graham") == (25, 4 + 1)


def test_heron():
    assert plate("fish5 & fish3 & fish2 + spice:fish, cheese2", restaurateur="heron") == (22, 4)
    assert "one printed type" in plate("fish5 & cheese3 + allspice", restaurateur="heron")
    assert plate(
        "mushroom3 as fish & mushroom2 as cheese + allspice", critic="badger", restaurateur="heron"
    ) == (10, 1)
    assert (
        "on a plate" in ending(diner("fish5 & fish3 + allspice", restaurateur="heron"), critic="cow").problem
    )


def test_heron_spends_one_spice():
    table = Table(restaurateur="heron").idle(3).give(0, "wine3, wine4, allspice, allspice")
    assert table.cook("", "", "wine3 & wine4 + allspice, soup").pantry(0) == "allspice"


def test_jamie():
    table = Table(restaurateur="jamie")
    assert [card_name(table.rules, "rumors", hand.rumors[3]) for hand in table.state.hands[:3]] == [
        *("odd-tastes", None, None)
    ]
    rumors = ["picky", "tender", "wine-cellar", "odd-tastes"]
    assert stars(ending(diner(restaurateur="jamie"), "fish3", rumors=rumors), "rumors") == [0, 3]


def test_julia():
    assert plate("fish5 + spice:wine, cheese2", restaurateur="julia") == (12, 2)
    assert qualities(ending(diner("fish5 + spice:wine", restaurateur="julia"))) == [10, 0]
    assert "cannot act as a spice" in plate("fish5 + wine2, cheese2", restaurateur="julia")


def test_marcus_moves_up_and_then_draws_before_the_cooking():
    table = Table(restaurateur="marcus", priority=[1, 2, 0])
    assert table.idle(1).priority == [1, 0, 2]
    assert (table.idle(1).priority, table.pantry(0)) == ([0, 1, 2], "")
    assert table.shop("", draws="wine7").finish().cook("", "", "wine7, soup").stars[0] == 1


def test_marcus_acts_in_the_last_round_too():
    table = Table(restaurateur="marcus").empty_bag().idle(6).cook().empty_bag(leaving="wine7")
    assert table.shop("", draws="wine7").finish().pantry(0) == "wine7"


def test_martha():
    def cooking(*plates):
        return Table(restaurateur="martha").idle(3).give(0, "fish4, meat4, wine5").cook(*plates).stars[0]

    assert cooking("fish4, soup, soup", "meat4, soup, soup", "wine5, soup") == 3 + 2
    assert cooking("fish4, soup, soup", "meat4, soup, soup", "") == 2
