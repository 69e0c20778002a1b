import math
from collections import defaultdict
from pathlib import Path

import polars as pl
import pytest
from own_game_helpers import EXAMPLES, PIG, SEALED_BIDS, play

import gamesim
from gamesim.sim.catalog import find_game


def turn_totals(enough):
    """The chance of each total with which a turn ends, for a player who holds at `enough`."""
    rolling, ended = defaultdict(float, {0: 1.0}), defaultdict(float)
    for total in range(enough):
        ended[0] += rolling[total] / 6
        for die in range(2, 7):
            (ended if total + die >= enough else rolling)[total + die] += rolling[total] / 6
    return ended


def first_player_wins():
    wins = {}  # The chance for the player about to move, by own score and the other's.
    endings = {enough: turn_totals(enough) for enough in range(1, 21)}

    def bust_and_scoring_win(mine, theirs):
        totals = endings[min(20, 100 - mine)]
        scoring = sum(
            p * (1 if mine + t >= 100 else 1 - wins[theirs, mine + t]) for t, p in totals.items() if t
        )
        return totals[0], scoring

    for a, b in sorted(((a, b) for a in range(100) for b in range(100)), key=sum, reverse=True):
        (bust_a, win_a), (bust_b, win_b) = bust_and_scoring_win(a, b), bust_and_scoring_win(b, a)
        # Solves x = win_a + bust_a (1 - y) and y = win_b + bust_b (1 - x).
        wins[a, b] = (win_a + bust_a * (1 - win_b - bust_b)) / (1 - bust_a * bust_b)
    return wins[0, 0]


def test_pig_covers_the_exact_first_player_advantage(tmp_path):
    exact = first_player_wins()
    assert exact == pytest.approx(0.5347, abs=0.00005)
    result = gamesim.run(PIG, strategy="hold:at=20", games=6000, jobs=1, out=tmp_path / "results")
    first = result.table("scores_by_seat").row(0, named=True)
    assert 0.5 < first["win_rate_low"] < exact < first["win_rate_high"]


def test_pig_is_short():
    assert len(Path(PIG).read_text().splitlines()) < 80


def test_a_round_of_sealed_bids_by_hand():
    state = find_game(SEALED_BIDS).state_class(players=3)
    state.hands, state.prize, state.round = [[2, 9], [5, 9], [4, 7]], 6, 5
    state.apply({0: 9, 1: 9, 2: 4}, gamesim.Dice())
    assert state.turn is None
    assert [tuple(score.values()) for score in state.scores] == [(0, 2), (0, 5), (6, 7)]


@pytest.mark.parametrize("game", [PIG, SEALED_BIDS])
def test_the_examples_verify(game):
    verification = gamesim.verify(game, games=8)
    assert (verification.problems, verification.warnings) == ([], [])


def test_search_beats_random_play():
    players = play(SEALED_BIDS, ["search:budget=30", "random"], games=200)["players"]
    share = players.filter(pl.col("strategy") != "random")["win"].mean()
    assert share > 0.5 + 3 * math.sqrt(0.25 / 200)


def test_the_tutorial_shows_the_example_as_it_is():
    assert Path(PIG).read_text() in (EXAMPLES.parent / "docs" / "add-a-game.md").read_text()
