"""Each critic, by cases worked out from the rules."""

import pytest
from kitchen_table import Refused, Table, diner, ending, plate, qualities, stars

from gamesim.sim.critter_kitchen.state.kinds import Due


def by_rumor(case, name):
    return case.computed["players"][0]["by_rumor"][name]


def test_badger():
    assert plate("mushroom5 as fish + spice:wine, cheese2", critic="badger") == (12, 2)
    assert "must match" in plate("fish5 + spice:mushroom, cheese2", critic="badger")
    assert "its own type" in plate("meat5 as fish, cheese2", critic="badger")
    table = ending("mushroom7 as bread + spice:meat, mushroom2", "bread7", critic="badger")
    assert (qualities(table), stars(table, "best_courses")) == ([16, 7], [2, 0])


def test_the_player_chooses_the_type_of_a_badger_mushroom():
    assert "each missing type" in plate("mushroom5 as fish, fish2", critic="badger")
    assert plate("mushroom5 as fish, fish2, soup", critic="badger") == (8, 1)


def test_capybara():
    assert plate("fish3, cheese3", critic="capybara") == (6, 1 + 1)
    assert plate("fish7 + allspice, cheese7", critic="capybara") == (21, 4 + 1)


def test_cow():
    four = "fish2 + allspice, fish3 + spice:fish, fish4, fish5"
    assert qualities(ending(f"{four}, meat2", critic="cow")) == [4 + 6 + 4 + 5 + 2, 0]
    assert "holds one" in ending(f"{four}, fish6", critic="cow").problem
    assert "holds one" in ending("fish2, fish3, meat2, meat3", critic="cow").problem


def test_fruit_bat():
    table = ending(
        "fish5 + spice:fish with wine5, meat3 with wine3", "fish7 + allspice, wine2", critic="fruit-bat"
    )
    assert qualities(table) == [15 + 6, 16]
    assert stars(table, "critic") == [2, 0]
    assert stars(table, "best_courses") == [2, 1]
    assert "equal the top" in ending("fish3 + allspice with wine6", critic="fruit-bat").problem
    assert "equal the top" in ending("fish3 with meat3", critic="fruit-bat").problem
    assert "is for the menu" in plate("fish5 with wine5, cheese2", critic="fruit-bat")


def test_a_fruit_bat_wine_belongs_to_its_course():
    rumors = ["fish-fanatic", "wine-fanatic", "unsophisticated"]
    table = ending("fish5 with wine5, meat2", critic="fruit-bat", rumors=rumors)
    assert qualities(table)[0] == 2 * 10 + 2
    assert by_rumor(table, "unsophisticated") == 1 + 1
    served = ending("fish5 with wine5", "meat2", critic="fruit-bat", rumors=["simple-palate", "wine-cellar"])
    assert stars(served, "rumors") == [3, 0]


def test_jerboa():
    spicy = diner("fish5 + rumor:1, meat2 + rumor:wild", tokens=("rumor:1", "rumor:wild", None))
    table = ending(spicy, critic="jerboa", rumors=["super-chatty", "spice-lover"])
    assert (qualities(table)[0], by_rumor(table, "super-chatty"), by_rumor(table, "spice-lover")) == (
        14,
        2,
        2,
    )
    assert "tokens that they hold" in ending("fish5 + rumor:1", critic="jerboa").problem
    assert "cannot act as a spice" in plate("fish5 + rumor:1, cheese2", critic="jerboa")


def test_kangaroo():
    assert plate("fish6 + allspice, cheese3", critic="kangaroo") == (21, 4)
    table = ending("fish6, meat7", critic="kangaroo", rumors=["odd-tastes"])
    assert (qualities(table)[0], by_rumor(table, "odd-tastes")) == (16, 3)


def test_mouse():
    table = ending("cheese2, cheese2, cheese3, cheese3, cheese4", "cheese6 + allspice, fish2", critic="mouse")
    assert stars(table, "best_courses") == [1 + 2, 1]
    assert "holds one" in ending("fish2, fish3", critic="mouse").problem


def test_poodle():
    table = ending(diner("fish6, meat7, wine5 + allspice", "bread7"), critic="poodle")
    assert stars(table, "critic") == [2, 0]


def test_rabbit():
    assert plate("carrot3 + allspice, fish2", "carrot, fish", critic="rabbit") == (14, 2)
    table = ending("carrot5, fish2", critic="rabbit", rumors=["shortsighted"])
    assert (qualities(table)[0], by_rumor(table, "shortsighted")) == (12, 8)


def test_raccoon_in_the_menu():
    assert qualities(ending("fish7, fish2, fish2 + allspice, meat2, meat2", critic="raccoon")) == [17, 0]
    assert "holds one" in ending("fish7, fish3, fish2", critic="raccoon").problem


def test_raccoon_in_the_fridge():
    five = "bread3, bread4, bread5, bread6, bread7"
    assert Table(critic="raccoon").idle(3).give(0, f"{five}, fish2, meat2").cook().due == Due.NEXT_ROUND
    table = Table(critic="raccoon").idle(3).give(0, f"{five}, fish2, fish3").cook()
    with pytest.raises(Refused, match="OVER_FRIDGE_LIMIT"):
        table.keep(f"{five}, fish3")
    assert table.keep(f"{five}, fish2").pantry(0) == f"{five}, fish2"


def test_the_raccoons_twos_are_kept_in_the_open():
    table = Table(critic="raccoon").idle(3).give(0, "fish2, fish3, fish3, fish3, fish4, fish4, fish5")
    table.cook().keep("fish2, fish3")
    assert table.remembered(0) == "fish2"
    assert Table(critic="raccoon").idle(3).give(0, "fish2, fish3").cook().remembered(0) == "fish2"


def test_saint_bernard():
    assert plate("fish5 + wine7, cheese2", critic="saint-bernard") == (12, 2)
    assert "each missing type" in plate("fish5 + wine7", "fish, wine", critic="saint-bernard")
    rumors = ["wine-cellar", "varied-servings", "spice-lover"]
    table = ending(diner("fish5 + wine7", "wine2"), critic="saint-bernard", rumors=rumors)
    assert [by_rumor(table, name) for name in rumors] == [1, 1 + 1, 2]
    assert qualities(table)[0] == 10


def test_tree_shrew():
    assert plate("fish6 + spice:fish, cheese3", critic="tree-shrew") == (21, 4)
    assert qualities(ending("fish5 + allspice, meat2", critic="tree-shrew")) == [17, 0]
