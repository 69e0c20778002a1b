from collections import Counter

import polars as pl
import pytest
from own_game_helpers import EXAMPLES, play

import gamesim
from gamesim import Dice
from gamesim.sim.catalog import find_game

GAME = str(EXAMPLES / "deck_builder.py")
Game = find_game(GAME).state_class


def holding(hand, deck=(), players=2, rules=None, seat=0):
    state = Game(rules, players)
    state.hands[seat], state.decks[seat] = list(hand), list(deck)
    state.start_turn(seat)
    return state


def follow(state, *choices):
    for choice in choices:
        assert choice in state.options(state.turn)
        state.apply(choice, Dice(1))


def test_money_plays_itself_and_junk_is_not_for_sale():
    state = holding(["shell", "amber", "hut"])
    assert state.options(0) == ["buy shell", "buy amber", "buy hut", "buy kiln", "buy ferry", "end turn"]
    follow(state, "buy hut")
    assert (state.turn, state.scores, state.supply["hut"]) == (1, [4, 3], 7)


def test_a_second_action_needs_a_card_that_allows_it():
    state = holding(["oracle", "raider"], ["shell"] * 3)
    follow(state, "play oracle")
    assert (state.phase, state.coins, state.buys) == ("buy", 3, 2)


def test_a_chain_of_actions_by_hand():
    state = holding(["ferry", "oracle", "raider"], ["pearl", "amber", "hut", "shell"], players=3)
    follow(state, "play ferry", "play oracle", "play raider")
    assert (state.coins, state.buys) == (4 + 2 + 1 + 2, 2)
    assert [owned["driftwood"] for owned in state.owned] == [0, 1, 1]
    follow(state, "buy orchard", "buy amber")
    assert (state.turn, state.scores) == (1, [7, 3, 3])


def test_trashing_stops_at_its_limit_and_loses_the_points():
    state = holding(["kiln", "hut", "hut", "hut", "shell"])
    follow(state, "play kiln", "trash hut", "trash hut")
    assert (state.phase, state.coins, state.scores[0]) == ("buy", 2, 1)


@pytest.mark.parametrize(
    ("empty", "ends"), [(["temple"], True), (["kiln", "hut"], False), (["kiln", "hut", "ferry"], True)]
)
def test_empty_piles_end_the_game_after_the_round(empty, ends):
    state = holding(["shell"])
    state.supply |= dict.fromkeys(empty, 0)
    follow(state, "end turn")
    assert state.turn == 1
    follow(state, "end turn")
    assert state.turn == (None if ends else 0)


def test_a_new_card_is_one_row():
    cards = {**Game.Rules().cards, "sea witch": {"cost": 1, "coins": 5, "attack": 2}}
    state = holding(["sea witch"], rules=Game.Rules(cards=cards))
    follow(state, "play sea witch")
    assert (state.coins, state.owned[1]["driftwood"]) == (5, 2)
    follow(state, "buy sea witch")


@pytest.mark.parametrize("seed", range(6))
def test_cards_and_points_add_up_through_random_play_and_redeals(seed):
    dice = Dice(seed)
    state = Game(players=2 + seed % 3, dice=dice)
    while state.turn is not None:
        state.redeal(state.turn, dice)
        state.apply(dice.choice(state.options(state.turn)), dice)
    for seat, owned in enumerate(state.owned):
        assert Counter(state.hands[seat] + state.decks[seat] + state.discards[seat]) == Counter(owned)
        assert state.scores[seat] == owned["hut"] + 4 * owned["orchard"] + 8 * owned["temple"]


@pytest.mark.parametrize(("strong", "weak"), [("money", "random"), ("money-draw", "money")])
def test_the_strategies_are_in_order_of_strength(strong, weak):
    players = play(GAME, [strong, weak], games=100, players=2)["players"]
    assert players.filter(pl.col("strategy") == strong)["win"].mean() > 0.65


def test_it_verifies():
    verification = gamesim.verify(GAME, games=2)
    assert (verification.problems, verification.warnings) == ([], [])


def test_show_tells_the_moves_and_what_they_changed(tmp_path):
    gamesim.run(Game, games=1, players=4, jobs=1, report=False, out=tmp_path)
    story = gamesim.show(tmp_path, 0)
    moves = story.lines[2:-1]
    assert len(moves) == len(story.record["steps"])
    assert max(map(len, moves)) < 180
    for line, step in zip(moves, story.record["steps"], strict=True):
        [(seat, choice)] = step["choices"].items()
        assert f"Seat {int(seat) + 1}: {choice}." in line
    bought = [line for line in moves if "buy temple" in line]
    assert all(f"supply temple {15 - place}," in line for place, line in enumerate(bought))
    assert len(bought) > 1
