"""Judges a learned policy by what is known of a game: exactly, or against OpenSpiel's bot."""

from functools import cache
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python import policy as spiel_policies
from open_spiel.python.algorithms import exploitability as spiel_exploitability

from gamesim.sim.protocol import Matchup
from gamesim.strategies.learning.player import chooser_for
from gamesim.strategies.learning.policy import Policy
from gamesim.strategies.learning.tactics import Tactics


def _chances(matchup: Matchup, policy: Policy, state: Any, seat: int) -> list[float]:
    options = state.options(seat)
    chooser = chooser_for(policy, matchup.rules, matchup.seats)
    chooser.choose(policy, state, seat, options, 0.0)
    chances = chooser.answer[1 : 1 + len(options)].copy()
    if len(state.spiel.history()) < policy.tactics_from:
        return list(chances)
    # What it does for a roll in the middle of each option's share.
    tactics, rolls = Tactics(chooser, matchup.seats), chances.cumsum() - chances / 2
    places = [tactics.choose(policy, state, seat, options, roll) for roll in rolls[chances > 0]]
    return list(np.bincount(places, chances[chances > 0], len(options)))


def _spiel_chances(matchup: Matchup, policy: Policy, spiel: Any) -> dict[int, float]:
    state = matchup.game.state_class(matchup.rules, matchup.seats)
    state.spiel, state.turn, state._offered = spiel, spiel.current_player(), {}
    return dict(
        zip(spiel.legal_actions(), _chances(matchup, policy, state, spiel.current_player()), strict=True)
    )


def loss_to_perfect_play(matchup: Matchup, policy: Policy) -> float:
    """The exact share of games lost to one who picks at random among the best moves, from both seats."""
    states = {}

    def key(state: Any) -> str:
        states.setdefault(str(state), state)
        return str(state)

    @cache
    def worth(name: str) -> float:
        state = states[name]
        if state.is_terminal():
            return state.returns()[0]
        best = min if state.current_player() else max
        return best(worth(key(state.child(action))) for action in state.legal_actions())

    @cache
    def loss(name: str, seat: int) -> float:
        state = states[name]
        if state.is_terminal():
            return float(state.returns()[seat] < 0)
        after = {action: key(state.child(action)) for action in state.legal_actions()}
        if state.current_player() == seat:
            chances = _spiel_chances(matchup, policy, state)
            return sum(chance * loss(after[action], seat) for action, chance in chances.items() if chance)
        return float(np.mean([loss(each, seat) for each in after.values() if worth(each) == worth(name)]))

    start = key(pyspiel.load_game("tic_tac_toe").new_initial_state())
    return (loss(start, 0) + loss(start, 1)) / 2


def exploitability(matchup: Matchup, policy: Policy) -> float:
    """OpenSpiel's own measure, in Kuhn poker."""
    game = pyspiel.load_game("kuhn_poker")
    table = spiel_policies.tabular_policy_from_callable(
        game, lambda state: _spiel_chances(matchup, policy, state)
    )
    return float(spiel_exploitability.exploitability(game, table))


def wins_against_mcts(matchup: Matchup, policy: Policy, games: int = 400) -> list[float]:
    """In Connect Four, against OpenSpiel's bot with 100 simulations and its solver. A draw counts half."""
    game, dice, shares = pyspiel.load_game("connect_four"), np.random.default_rng(1), []
    for number in range(games):
        evaluator = pyspiel.RandomRolloutEvaluator(1, number)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 100, 1000, True, number, False)
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.current_player() == number % 2:
                chances = _spiel_chances(matchup, policy, state)
                state.apply_action(int(dice.choice(list(chances), p=list(chances.values()))))
            else:
                state.apply_action(bot.step(state))
        shares.append((state.returns()[number % 2] + 1) / 2)
    return shares
