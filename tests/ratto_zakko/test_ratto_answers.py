"""The decision table, against answers worked out by hand from the rulebook."""

import math

import pytest
from ratto_trials import rules_with

from gamesim.sim.ratto_zakko.answers import Situation, decision_table, deck_size, rules_in_play
from gamesim.sim.ratto_zakko.packing import right_mu, thinking_delay
from gamesim.sim.ratto_zakko.terms import Card, Piece


def answer(course, card, fly="fish", cup="cheese", changes=None):
    *colour, picture = card.split()
    return decision_table(rules_with(changes))[Situation(course, Card(picture, *colour), fly, cup)]


# course, card, fly, cup: rule, response, overrides, lures, recall, what the winner moves
BY_HAND = """
starter green-apple  fish cheese  food-own-colour        grab:apple   0 - no  NOTHING
starter red-apple    fish cheese  food-wrong-colour      grab:apple   0 grab:chili no  NOTHING
starter blue-fish    fish cheese  food-with-fly          shout:fly    1 grab:fish yes FLY
starter white-fish   fish cheese  food-with-fly          shout:fly    1 grab:fish,grab:egg yes FLY
starter red-cheese   fish cheese  food-under-rat         shout:rat    1 grab:cheese,grab:chili no  CUP
starter red-egg      egg  egg     food-under-rat-and-fly shout:rat    2 shout:fly,grab:egg,grab:chili no  CUP
starter fly          fish cheese  fly                    grab:fish    0 - yes FLY
starter fly          egg  egg     fly-under-rat          grab:egg     0 - yes FLY
main    green-apple  fish cheese  food-own-colour        grab:apple   0 - no  NOTHING
main    rat          fish cheese  rat                    shout:cheese 0 shout:rat no  NOTHING
main    rat          egg  egg     rat-with-fly           shout:fly    1 shout:egg,shout:rat yes FLY
dessert green-apple  fish cheese  knock                  knock        1 grab:apple no  NOTHING
dessert blue-apple   fish cheese  food-wrong-colour      grab:apple   0 grab:fish no  NOTHING
dessert blue-fish    fish cheese  food-with-fly          shout:fly    1 grab:fish yes FLY
dessert white-egg    fish egg     food-under-rat         shout:rat    1 grab:egg no  CUP
"""


@pytest.mark.parametrize("case", BY_HAND.strip().splitlines(), ids=lambda case: "-".join(case.split()[:4]))
def test_the_right_response_and_what_stands_in_its_way(case):
    course, card, fly, cup, rule, response, overrides, lures, recall, moves = case.split()
    found = answer(course, card.replace("-", " "), fly, cup)
    assert (found.rule, found.response, found.overrides) == (rule, response, int(overrides))
    assert set(found.lures) == set(lures.split(",")) - {"-"}
    assert (found.needs_recall, found.moves) == (recall == "yes", Piece[moves])


def test_the_table_has_every_card_on_every_table():
    rules = rules_with()
    assert len(decision_table(rules)) == (26 + 27 + 27) * 25
    assert [deck_size(rules, course) for course in ("starter", "main", "dessert")] == [57, 64, 64]
    assert {"rat", "rat-with-fly", "knock"}.isdisjoint(rules_in_play(rules, "starter"))
    assert "food-own-colour" not in rules_in_play(rules, "dessert")


def test_a_covered_fly_may_be_read_as_a_shout_of_rat():
    found = answer("main", "fly", "egg", "egg", {"fly_under_rat": "shout-rat"})
    assert (found.response, found.overrides, list(found.lures)) == ("shout:rat", 1, ["grab:egg"])
    assert found.moves == Piece.CUP


def test_knocking_may_outrank_the_cup_and_the_fly():
    found = answer("dessert", "white egg", "egg", "egg", {"knock_outranks": True})
    assert (found.rule, found.overrides, found.needs_recall) == ("knock", 3, False)
    assert set(found.lures) == {"shout:rat", "shout:fly", "grab:egg"}
    assert answer("dessert", "red egg", "egg", "egg", {"knock_outranks": True}).response == "shout:rat"


def test_an_outranked_knock_may_tempt():
    found = answer("dessert", "white egg", "fish", "egg", {"race.outranked_knock_lures": True})
    assert (found.response, found.overrides, set(found.lures)) == ("shout:rat", 2, {"knock", "grab:egg"})


def test_naming_the_food_may_move_the_cup():
    assert answer("main", "rat", changes={"name_moves_cup": True}).moves == Piece.CUP


@pytest.mark.parametrize(
    ("course", "card", "fly", "chance"),
    [
        ("starter", "red apple", "fish", 10 / 57),
        ("starter", "green apple", "fish", 10 / 57),
        ("main", "fly", "fish", 7 / 64),
        ("main", "rat", "cheese", 7 / 64),
        ("dessert", "red apple", "fish", 8 / 64),
        ("dessert", "green apple", "fish", 6 / 64),
        ("dessert", "green apple", "cheese", 8 / 64),
    ],
)
def test_surprise_is_that_of_the_response_not_of_the_rule(course, card, fly, chance):
    assert answer(course, card, fly).surprise == pytest.approx(-math.log2(chance))


def test_delays_add_up_from_surprise_overrides_and_recall():
    rules = rules_with()
    expected = 0.15 * math.log2(64 / 7 / 3) + 0.07 + 0.1
    assert thinking_delay(rules, answer("main", "rat", "cheese")) == pytest.approx(expected)
    mostly_flies = {"deck.fly": 100}
    assert thinking_delay(rules, answer("starter", "fly", changes=mostly_flies)) == pytest.approx(0.1)


def test_colour_helps_only_a_plain_grab():
    cards = [("main", "green apple"), ("main", "fly"), ("main", "red apple"), ("dessert", "green apple")]
    assert [right_mu(rules_with(), answer(*card)) for card in cards] == [-0.82, -0.79, -0.64, -0.64]
