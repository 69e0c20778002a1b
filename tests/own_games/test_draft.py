import polars as pl
import pytest
from own_game_helpers import EXAMPLES, play

import gamesim
from gamesim import Dice
from gamesim.sim.catalog import find_game

GAME = str(EXAMPLES / "draft.py")
Game = find_game(GAME).state_class


def scored(*tables, rules=None):
    state = Game(rules, len(tables))
    state.tables = [table.split() for table in tables]
    state.end_round()
    return state.scores


@pytest.mark.parametrize(
    ("table", "points"),
    [
        ("lantern lantern lantern", {"cards": 1 + 3 + 5}),
        ("bonfire bonfire bonfire", {"cards": 5 + 1 - 3}),
        ("tea tea tea firework firework", {"sets": 8}),
        ("cook cook noodles tea plum", {"cards": 3 + 2, "multipliers": 2 * 3 * 2}),
        ("mirror mirror firework firework firework lantern", {"cards": 1, "sets": 14, "multipliers": 30}),
        ("dancer flute drum", {"cards": 1 + 2, "majorities": 3 + 8, "multipliers": 4}),
        ("mirror cook", {}),
    ],
)
def test_a_table_by_hand(table, points):
    assert {source: value for source, value in scored(table, "")[0].items() if value} == points


@pytest.mark.parametrize(
    ("drums", "points"),
    [([3, 2, 1], [8, 3, 0]), ([2, 2, 1], [5, 5, 0]), ([2, 1, 1], [8, 1, 1]), ([1, 0, 0], [8, 0, 0])],
)
def test_majorities_and_their_ties(drums, points):
    assert [score["majorities"] for score in scored(*["drum " * count for count in drums])] == points


def test_cards_that_last_score_only_at_the_end():
    state = Game(Game.Rules(rounds=2, hand_size=1), players=2)
    state.aside[0] = ["kite"] * 3
    state.hands = [["kite"], ["mask"]]
    state.apply({0: "take kite", 1: "take mask"}, Dice())
    assert state.view(0)["scores"] == [0, 0]
    state.hands = [["mask"], ["mask"]]
    state.apply({0: "take mask", 1: "take mask"}, Dice())
    assert state.turn is None
    assert [score["end_game"] for score in state.scores] == [20 + 1 + 5, 2 + 12]


def test_a_player_knows_only_the_hands_that_it_has_held():
    state = Game(Game.Rules(hand_size=2), players=3)
    state.hands = [["drum", "tea"], ["cook", "plum"], ["flute", "kite"]]
    assert state.view(0)["hands"] == [["drum", "tea"], [], []]
    state.apply({0: "take drum", 1: "take cook", 2: "take flute"}, Dice())
    state.redeal(0, Dice(1))
    assert state.view(0)["hands"] == [["kite"], ["tea"], []]


def test_a_new_card_is_one_row():
    cards = {**Game.Rules().cards, "rice cake": {"kind": "food", "points": 7}}
    state = Game(Game.Rules(cards=cards, hand_size=1), players=2)
    state.tables[0], state.hands = ["cook"], [["rice cake"], ["tea"]]
    state.apply({0: "take rice cake", 1: "take tea"}, Dice())
    assert state.view(0)["scores"] == [7 + 2, 0]


def test_too_small_a_deck_is_refused():
    with pytest.raises(ValueError, match="5 players need 160 cards, and the deck has 144"):
        Game(Game.Rules(rounds=4), players=5)


def test_greedy_beats_random_play():
    players = play(GAME, ["greedy", "random"], games=60, players=2)["players"]
    assert players.filter(pl.col("strategy") == "greedy")["win"].mean() > 0.8


def test_it_verifies():
    verification = gamesim.verify(GAME, games=2)
    assert (verification.problems, verification.warnings) == ([], [])
