import pytest
from own_game_helpers import EXAMPLES, play

import gamesim
from gamesim import Dice
from gamesim.sim.catalog import find_game

GAME = str(EXAMPLES / "cooperative.py")
Game = find_game(GAME).state_class


def position(**changes):
    """Two players, in a storm that does one point of damage a turn."""
    state = Game(Game.Rules(difficulty=0, gust_die=1), players=2)
    vars(state).update({"hands": [[1, 4], [2]], "miles": 10, "forecast": 3} | changes)
    return state


def follow(state, *choices):
    for choice in choices:
        assert choice in state.options(state.turn)
        state.apply(choice, Dice(1))


def win_rate(strategy, games=60, **more):
    return play(GAME, [strategy], games=games, players=3, **more)["players"]["win"].mean()


def test_a_turn_by_hand():
    state = position(damage=[3, 0, 0, 1, 0])
    assert ("crank", 1) not in state.options(0)
    follow(state, ("repair", 1), ("crank", 4))
    assert (state.miles, state.damage, state.turn, len(state.hands[0])) == (12, [2, 0, 0, 2, 0], 1, 1)


def test_a_card_is_given_only_within_a_room():
    state = position(places=[0, 4])
    assert ("give", 1, 4) not in state.options(0)
    follow(state, ("move", 4), ("give", 1, 4))
    assert state.hands[1] == [2, 4]


@pytest.mark.parametrize(("damage", "wrecked"), [(3, False), (4, True)])
def test_only_a_full_room_passes_damage_to_the_hull(damage, wrecked):
    state = position(damage=[0, 0, 0, damage, 0], hull=1)
    follow(state, ("wait",), ("wait",))
    assert (state.wrecked(), state.turn is None, state.reached_port(0)) == (wrecked, wrecked, False)


@pytest.mark.parametrize(("card", "won"), [(1, False), (4, True)])
def test_the_last_action_before_nightfall_decides_for_everybody(card, won):
    state = position(miles=Game.Rules().distance - 2, turns_left=1, actions=1)
    follow(state, ("crank", card))
    assert (state.turn, state.reached_port(0), state.reached_port(1)) == (None, won, won)


def test_the_strategies_are_in_order_of_strength():
    assert win_rate("random") < 0.05
    assert win_rate("stoker") < 0.2 < win_rate("planner") < 0.8


def test_difficulty_makes_it_harder():
    easy, hard = (win_rate("planner", games=30, set=[f"difficulty={level}"]) for level in (10, 90))
    assert easy > hard + 0.5


def test_it_verifies():
    verification = gamesim.verify(GAME, games=2)
    assert (verification.problems, verification.warnings) == ([], [])
