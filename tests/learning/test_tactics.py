"""Where nothing is hidden, a player takes a win that is there and gives none away."""

from dataclasses import replace

import pytest
from own_game_helpers import matchup_of

from gamesim import State
from gamesim.strategies.learning.player import PolicyPlayer
from gamesim.strategies.learning.selfplay import Lesson
from gamesim.strategies.learning.storage import player_file, policy_in
from gamesim.strategies.learning.training import Budget, train


class Matches(State):
    """Take one to three; whoever takes the last wins. Of five, only taking one is safe."""

    player_counts = 2

    def setup(self, dice):
        self.turn, self.scores, self.left = 0, [0, 0], dice.choice([2, 3, 5, 5])

    def options(self, seat):
        return [count for count in (1, 2, 3) if count <= self.left]

    def apply(self, count, dice):
        self.left -= count
        self.scores[self.turn] = int(not self.left)
        self.turn = 1 - self.turn if self.left else None


class HiddenMatches(Matches):
    def view(self, seat):
        return seat


class Guess(State):
    """Name the coin that is then tossed."""

    player_counts = 2

    def setup(self, dice):
        self.turn, self.scores = 0, [0, 0]

    def options(self, seat):
        return [1, 2]

    def apply(self, side, dice):
        self.turn, self.scores = None, [1, 0] if dice.roll(2) == side else [0, 1]


def untrained(game):
    """After eight games it plays much as chance would."""
    *_, last = train(Lesson(matchup_of(game, ["random"], 2)), Budget(8), None, 1)
    return last.policy


def first_player_wins(game, policy):
    table = matchup_of(game, ["random"], 2)
    table = replace(table, strategies=(PolicyPlayer.of(policy), table.strategies[1]), rotate=False)
    return table.game.play(table, range(200))["players"].filter(seat=0)["win"].mean()


def test_a_player_who_overlooks_wins_looks_ahead_and_its_file_says_so():
    policy = policy_in(player_file(untrained(Matches)))
    assert first_player_wins(Matches, policy) == 1
    assert first_player_wins(Matches, replace(policy, about={})) < 0.8


@pytest.mark.parametrize("game", [HiddenMatches, Guess])
def test_it_looks_neither_at_a_secret_nor_at_the_dice(game):
    policy = untrained(game)
    assert "tactics_from" not in policy.about
    eager = replace(policy, about={"tactics_from": 0})
    assert first_player_wins(game, eager) == first_player_wins(game, policy) < 0.8
