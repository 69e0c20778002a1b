"""Each rule of a turn and of the ending, by a hand-worked case."""

import numpy as np
import pytest
from ratto_trials import rules_with

from gamesim.sim.compiling import new_struct
from gamesim.sim.ratto_zakko.flow import end_game
from gamesim.sim.ratto_zakko.packing import pack_rules
from gamesim.sim.ratto_zakko.structs import NOBODY, PLAYER, TABLE, TURN
from gamesim.sim.ratto_zakko.turns import settle

RIGHT, WRONG = True, False


def seated(scores):
    players = np.zeros(len(scores), PLAYER)
    players["score"] = scores
    return players


def settled(attempts, scores, jackpot=0, changes=None):
    """The scores, the jackpot and the winner after a turn of (right, time) attempts."""
    table, turn, players = new_struct(TABLE), new_struct(TURN), seated(scores)
    table.jackpot = jackpot
    for attempt, (right, time) in zip(turn.attempts, attempts, strict=False):
        attempt.right, attempt.time = right, time
    settle(pack_rules(rules_with(changes)), table, players, turn, 0.05)
    return players["score"].tolist(), table.jackpot, turn.winner


def test_the_first_right_response_wins_the_card():
    assert settled([(RIGHT, 0.9), (RIGHT, 0.7), (RIGHT, 0.8)], [0, 0, 0]) == ([0, 1, 0], 0, 1)


def test_a_wrong_response_pays_the_winner_a_card():
    assert settled([(WRONG, 0.5), (RIGHT, 0.7)], [3, 0]) == ([2, 2], 0, 1)


def test_a_player_without_cards_pays_nothing():
    assert settled([(WRONG, 0.5), (RIGHT, 0.7)], [0, 0]) == ([0, 1], 0, 1)


def test_a_larger_penalty_takes_only_what_the_player_has():
    attempts = [(WRONG, 0.5), (WRONG, 0.5), (RIGHT, 0.7)]
    assert settled(attempts, [5, 2, 0], changes={"penalty": 3}) == ([2, 0, 6], 0, 2)


def test_a_wrong_response_is_held_back_only_if_it_is_late_enough():
    assert settled([(WRONG, 0.89), (RIGHT, 0.7), (WRONG, 0.91)], [3, 0, 3]) == ([2, 2, 3], 0, 1)


def test_if_nobody_is_right_everybody_pays_into_the_jackpot():
    assert settled([(WRONG, 0.5), (WRONG, 9.0)], [1, 1], jackpot=2) == ([0, 0], 5, NOBODY)


@pytest.mark.parametrize("order", [1, -1])
def test_simultaneous_right_responses_feed_the_jackpot(order):
    attempts = [(RIGHT, 0.70), (WRONG, 0.6), (RIGHT, 0.74)][::order]
    assert settled(attempts, [0, 1, 0]) == ([0, 0, 0], 2, NOBODY)


def test_only_the_fastest_right_responses_can_tie():
    assert settled([(RIGHT, 0.9), (RIGHT, 0.9), (WRONG, 0.7), (RIGHT, 0.7)], [0] * 4) == ([0, 0, 0, 1], 0, 3)


def test_the_next_winner_takes_the_jackpot():
    assert settled([(RIGHT, 0.7), (RIGHT, 0.76)], [1, 0], jackpot=4) == ([6, 0], 0, 0)


def ended(scores, last_wins, jackpot=0, changes=None):
    table, players = new_struct(TABLE), seated(scores)
    players["last_win"] = last_wins
    table.jackpot, table.last_winner = jackpot, np.argmax(last_wins)
    end_game(pack_rules(rules_with(changes)), table, players)
    return players["score"].tolist(), players["rank"].tolist(), players["win"].tolist(), table.tie_break


def test_equal_leaders_share_the_win_and_the_last_jackpot_goes_to_nobody():
    assert ended([7, 7, 5], [1, 2, 3], jackpot=4) == ([7, 7, 5], [1, 1, 3], [0.5, 0.5, 0], True)


def test_the_latest_card_may_settle_equal_leaders():
    changes = {"equal_leaders": "latest-card"}
    assert ended([7, 7, 5, 5], [1, 2, 3, 4], changes=changes)[1:] == ([2, 1, 3, 3], [0, 1, 0, 0], True)


def test_the_last_jackpot_may_go_to_the_last_winner():
    changes = {"last_jackpot": "last-winner"}
    assert ended([7, 7, 5], [1, 2, 3], 4, changes) == ([7, 7, 9], [2, 2, 1], [0, 0, 1], False)
