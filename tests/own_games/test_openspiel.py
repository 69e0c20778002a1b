import math
import sys
from functools import cache

import polars as pl
import pytest
from own_game_helpers import matchup_of, play, write

import gamesim
from gamesim import Dice, InputError, Player, PlayError
from gamesim.sim.catalog import find_game
from gamesim.sim.steps.reading import random_choice, seats_to_decide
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
        ("openspiel:goofspiel", {"strategies": ["search"], "set": ["imp_info=true"]}, "cannot redeal"),
        ("openspiel:colored_trails", {"strategies": ["search"]}, "gives back the true position"),
        ("openspiel:universal_poker", {"strategies": ["search"], "players": 3}, "crashes when it redeals"),
        ("openspiel:universal_poker", {"set": ["numPlayers=3"], "players": 2}, "Give --players 3"),
        ("openspiel:connect_four", {"set": ["rows=0"]}, "it crashes|cannot play"),
        ("openspiel:universal_poker(numRounds=9)", {}, "it crashes|cannot play"),
        ("openspiel:nfg_game", {}, r"nfg_game\(filename=my_game.nfg\)"),
        ("openspiel:efg_game", {}, r"efg_game\(filename=my_game.efg\)"),
        ("openspiel:efg_game(filename=nowhere.efg)", {}, "no file 'nowhere.efg'"),
        ("openspiel:misere", {}, "built on another game"),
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


def views_in(game, **more):
    views = []

    class Looker(Player):
        def choose(self, view, options, dice):
            views.append(view)
            return options[0]

    play(game, [Looker], games=1, **more)
    return views


def test_what_is_hidden_follows_the_settings():
    assert all(hasattr(view, "spiel") for view in views_in("openspiel:goofspiel"))
    first_seats_view = views_in("openspiel:goofspiel", set=["imp_info=true"])[0]
    assert "P0 hand" in first_seats_view and "P1 hand" not in first_seats_view
    assert hasattr(views_in("openspiel:goofspiel(imp_info=true)", set=["imp_info=false"])[0], "spiel")


@pytest.mark.parametrize(("game", "players"), [("universal_poker", 3), ("colored_trails", 3)])
def test_a_users_search_gets_no_false_or_crashing_redeal(game, players):
    class Dreamer(Player):
        def choose(self, view, options, dice):
            return self.imagine(dice).options(self.seat)[0]

    with pytest.raises(PlayError, match="cannot be imagined: OpenSpiel"):
        play(f"openspiel:{game}", [Dreamer], players=players)


def test_hangmans_word_is_hidden_though_openspiel_says_that_nothing_is():
    assert "Letters Revealed: __" in (view := views_in("openspiel:python_hangman")[0]) and "Word" not in view
    with pytest.raises(InputError, match="search cannot play"):
        matchup_of("openspiel:python_hangman", ["search"])


def test_poker_seats_any_number_of_players():
    for players in (2, 3, 6):
        rows = play("openspiel:universal_poker", games=20, players=players)["players"]
        assert len(rows) == 20 * players
        assert rows["score"].sum() == pytest.approx(0) and rows["score"].min() >= -1200


def test_a_game_is_read_from_a_file(tmp_path):
    text = 'NFG 1 R "Lopsided" { "Row" "Column" } { 2 2 }\n\n3 1 3 1 3 1 3 1\n'
    rows = play(f"openspiel:nfg_game(filename={write(tmp_path / 'game.nfg', text)})", games=2)["players"]
    assert rows["score"].to_list() == [3, 1, 3, 1]


@pytest.mark.parametrize("name", ["euchre", "spades", "tiny_bridge_4p", "cribbage"])
def test_partners_win_together(name):
    tables = play(f"openspiel:{name}", games=12, players=4)
    seats = [tables["players"].filter(seat=seat) for seat in range(4)]
    assert [set(rows["team"]) for rows in seats] == [{"seats 0 and 2"}, {"seats 1 and 3"}] * 2
    first, second = seats[0]["score"] > seats[1]["score"], seats[0]["score"] < seats[1]["score"]
    assert first.any() and second.any()
    assert (seats[0]["win"] == 1).to_list() == (seats[2]["win"] == 1).to_list() == first.to_list()
    assert tables["games"]["first_wins"].to_list() == first.to_list()
    assert tables["games"]["second_wins"].to_list() == second.to_list()
    assert tables["games"]["draws"].to_list() == (~first & ~second).to_list()


@pytest.mark.parametrize(
    ("name", "features"),
    [
        ("hanabi", {"team"}),
        ("catch", {"outcome"}),
        ("lewis_signaling", {"outcome"}),
        ("2048", set()),
        ("hearts", set()),
        ("matrix_sh", set()),
        ("kuhn_poker(players=5)", set()),
        ("pig(players=8,winscore=20)", set()),
    ],
)
def test_only_true_partners_and_outcomes_are_taken_for_such(name, features):
    assert find_game(f"openspiel:{name}").features == features


def test_a_common_payoff_game_is_won_by_all_or_by_none():
    # Two players who pick one of two sides at random agree half of the time.
    rows = play("openspiel:matrix_coordination", games=1000)["players"]
    assert rows["win"].to_list() == rows["score"].to_list()
    assert agrees(rows.filter(seat=0)["win"], 1 / 2)


def test_a_one_player_game_can_be_lost():
    # The paddle ends in one of five columns, whatever the ball does.
    assert agrees(play("openspiel:catch", games=1000)["players"]["win"], 1 / 5)


@pytest.mark.parametrize("name", ["tic_tac_toe", "kuhn_poker", "goofspiel", "backgammon", "chess"])
def test_options_agree_with_openspiel(name):
    dice = Dice(name)
    for _ in range(3):
        state = find_game(f"openspiel:{name}").state_class(dice=dice)
        for _ in range(20):
            for seat in seats_to_decide(state, 2):
                actions = state.spiel.legal_actions(seat)
                names = [state.spiel.action_to_string(seat, action) for action in actions]
                assert all(map(str.startswith, state.options(seat), names))
                assert len(set(state.options(seat))) == len(names)
            if state.turn is not None:
                state.apply(random_choice(state, dice), dice)


def test_an_observation_holds_only_what_the_seat_knows():
    state = find_game("openspiel:kuhn_poker").state_class()
    own, rivals = set(), set()
    for key in range(20):
        state.redeal(0, Dice(key))
        own.add(tuple(state.observation(0)))
        rivals.add(tuple(state.observation(1)))
    assert (len(own), len(rivals)) == (1, 2)


def test_cribbage_for_two_is_reported_by_seat_and_not_as_teams_of_one(tmp_path):
    result = gamesim.run("openspiel:cribbage", players=2, games=10, jobs=1, report=False, out=tmp_path)
    assert "teams" not in result.table_names and any("by seat" in text for text in result.findings)
    assert not any(line.startswith("Teams") for line in gamesim.show(tmp_path, 0).lines)
