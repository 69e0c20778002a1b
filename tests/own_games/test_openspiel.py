import math
import sys
from functools import cache

import polars as pl
import pytest
from own_game_helpers import matchup_of, play

from gamesim import Dice, InputError, Player
from gamesim.sim.catalog import find_game
from gamesim.sim.verifying import batch_problems, step_problems

pytest.importorskip("pyspiel", reason="needs the openspiel extra")

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def chance_of(result, board="." * 9, mark="x"):
    """The chance that random tic-tac-toe ends in this result: `x`, `o` or `draw`."""
    winner = next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != "."), None)
    if winner or "." not in board:
        return float(result == (winner or "draw"))
    boards = [board[:cell] + mark + board[cell + 1 :] for cell in range(9) if board[cell] == "."]
    return sum(chance_of(result, after, "xo"[mark == "x"]) for after in boards) / len(boards)


def agrees(values, exact):
    return abs(values.mean() - exact) < 3 * values.std() / math.sqrt(len(values))


def test_random_tic_tac_toe_has_its_exact_odds():
    tables = play("openspiel:tic_tac_toe", games=10_000)
    wins = tables["players"].filter(seat=0)["win"]
    cases = [("x", 1, "first_wins", 0.5849), ("o", 0, "second_wins", 0.2881), ("draw", 0.5, "draws", 0.1270)]
    for result, share, measure, published in cases:
        assert tables["games"][measure].to_list() == (wins == share).to_list()
        assert chance_of(result) == pytest.approx(published, abs=0.00005)
        assert agrees((wins == share).cast(float), chance_of(result))


def test_random_kuhn_poker_pays_the_first_player_an_eighth():
    # Showdowns are even. The second player folds in 1/4 of hands and the first in 1/8, for 1 chip each.
    assert agrees(play("openspiel:kuhn_poker", games=10_000)["players"].filter(seat=0)["score"], 1 / 8)


def test_goofspiel_is_simultaneous_and_even():
    tables = play("openspiel:goofspiel", games=1500, players=3, set=["num_cards=4"])
    assert agrees(tables["players"].filter(seat=0)["win"], 1 / 3)
    # The last of the four cards plays itself.
    assert set(tables["games"]["decisions"]) == {9}


def test_a_view_hides_the_other_players_card():
    state = find_game("openspiel:kuhn_poker").state_class()
    rivals_cards = set()
    own_view = state.view(0)
    for key in range(20):
        state.redeal(0, Dice(key))
        assert state.view(0) == own_view
        rivals_cards.add(state.view(1))
    assert len(rivals_cards) == 2


def test_a_strategy_chooses_among_named_actions():
    class Centre(Player):
        def choose(self, view, options, dice):
            return next((option for option in options if "(1,1)" in option), options[0])

    matchup = matchup_of("openspiel:Tic-Tac-Toe", [Centre])
    assert matchup.game.tell(matchup, 0).record["steps"][0]["choices"] == {"0": "x(1,1)"}


@pytest.mark.parametrize("name", ["tic_tac_toe", "goofspiel(num_cards=4)", "leduc_poker"])
def test_search_beats_random_play(name):
    scores = play(f"openspiel:{name}", ["search", "random"], 150)["players"].filter(
        pl.col("strategy") == "search"
    )
    assert scores["score"].mean() > 3 * scores["score"].std() / math.sqrt(150)


@pytest.mark.parametrize("name", ["goofspiel", "leduc_poker", "matrix_rps", "negotiation", "catch"])
def test_games_of_each_kind_verify(name):
    matchup = matchup_of(f"openspiel:{name}")
    assert step_problems(matchup.game, matchup, 4) + batch_problems(matchup, 6) == []


@pytest.mark.parametrize(
    ("game", "more", "message"),
    [
        ("openspiel:tic_tac_to", {}, "Did you mean 'tic_tac_toe'"),
        ("openspiel:", {}, "Name one"),
        ("openspiel:goofspiel(cards=3)", {}, "cannot play"),
        ("openspiel:goofspiel", {"set": ["points_order=sideways"]}, "cannot play"),
        ("openspiel:crossword", {}, "cannot play"),
        ("openspiel:mfg_crowd_modelling", {}, "mean-field"),
        ("openspiel:phantom_ttt", {"strategies": ["search"]}, "cannot redeal"),
    ],
)
def test_refusals_are_one_line(game, more, message, capfd):
    with pytest.raises(InputError, match=message) as refusal:
        matchup_of(game, **more)
    assert "\n" not in str(refusal.value)
    assert capfd.readouterr().err == ""


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(InputError, match="pip install open_spiel"):
        find_game("openspiel:chess")
