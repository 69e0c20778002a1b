"""Training finds the best play of small games, and gives the same player each time."""

from dataclasses import replace

import numpy as np
import pytest
from own_game_helpers import SEALED_BIDS, matchup_of

from gamesim import Player, State, outcome, team
from gamesim.strategies.general import PlayoutSearch
from gamesim.strategies.learning import training
from gamesim.strategies.learning.kernels import OPTION_WIDTH
from gamesim.strategies.learning.player import PolicyPlayer
from gamesim.strategies.learning.selfplay import Lesson
from gamesim.strategies.learning.survey import observe
from gamesim.strategies.learning.training import Budget, train


def trained(game, games, start=None, jobs=1, against=None, **table):
    *_, last = train(Lesson(matchup_of(game, ["random"], **table), against), Budget(games), start, jobs)
    return last.policy


def rows(game, strategies, games=300):
    matchup = replace(
        matchup_of(game, ["random"], len(strategies)), strategies=tuple(strategies), rotate=False
    )
    return matchup.game.play(matchup, range(games))["players"]


class Card:
    def __init__(self, value):
        self.value = value


class Highest(State):
    """Solo: take the highest of three cards, which are objects and lie in any order."""

    player_counts = 1

    def setup(self, dice):
        self.turn, self.scores, self.hand = 0, [0], [Card(value) for value in dice.sample(range(1, 10), 3)]

    def options(self, seat):
        return self.hand

    def apply(self, card, dice):
        self.turn, self.scores = None, [int(card.value == max(each.value for each in self.hand))]


class HighestByPlace(Highest):
    def options(self, seat):
        return [("take", place) for place in range(3)]

    def apply(self, choice, dice):
        super().apply(self.hand[choice[1]], dice)


class Signal(State):
    """Co-operative: one sees a coin and says a word, and the other must name the coin."""

    def setup(self, dice):
        self.turn, self.scores, self.coin, self.word = 0, [0, 0], dice.roll(2), None

    def options(self, seat):
        return [1, 2] if seat else ["ah", "oh"]

    def apply(self, choice, dice):
        self.word, self.turn = choice, None if self.turn else 1

    def view(self, seat):
        return self.word if seat else self.coin

    @outcome
    def named(self, seat):
        return self.word == self.coin


class Pennies(State):
    """Seat 0 wins by matching. Any player who leans one way can be beaten."""

    def setup(self, dice):
        self.turn, self.scores = [0, 1], [0, 0]

    def options(self, seat):
        return ["heads", "tails"]

    def apply(self, choices, dice):
        self.turn, self.scores = None, [1, 0] if choices[0] == choices[1] else [0, 1]


class Heads(Player):
    def choose(self, view, options, dice):
        return "heads"


class Gift(State):
    """Keeping scores 1 for yourself, and giving 3 for your partner."""

    player_counts = 4

    def setup(self, dice):
        self.turn, self.scores = [0, 1, 2, 3], [0] * 4

    def options(self, seat):
        return ["keep", "give"]

    def apply(self, choices, dice):
        self.scores = [(choices[seat] == "keep") + 3 * (choices[seat - 2 & 3] == "give") for seat in range(4)]
        self.turn = None

    @team
    def side(self, seat):
        return "ab"[seat % 2]


@pytest.mark.parametrize("game", [Highest, HighestByPlace])
def test_a_card_is_chosen_by_what_it_is(game):
    assert rows(game, [PolicyPlayer.of(trained(game, 4000))])["score"].mean() > 0.9  # At random, 1/3.


def test_partners_agree_on_a_signal():
    assert rows(Signal, [PolicyPlayer.of(trained(Signal, 4000))] * 2)["win"].mean() > 0.95


def test_it_plays_for_its_team():
    assert rows(Gift, [PolicyPlayer.of(trained(Gift, 800))] * 4)["score"].mean() > 2.9


def test_it_stays_mixed_where_it_must_and_exploits_one_who_does_not():
    mixed, hunter = (PolicyPlayer.of(trained(Pennies, 6000, against=rival)) for rival in (None, Heads()))
    for seat in (0, 1):
        for player, low, high in ((mixed, 0.25, 0.75), (hunter, 0.98, 1)):
            table = [player, Heads()][:: 1 - 2 * seat]
            assert low <= rows(Pennies, table).filter(seat=seat)["win"].mean() <= high


def test_the_seed_and_the_games_decide_the_player_and_the_workers_do_not():
    one, two, other = (
        trained(SEALED_BIDS, 60, jobs=jobs, seed=seed) for jobs, seed in ((1, 3), (2, 3), (1, 4))
    )
    assert np.array_equal(one.packed, two.packed) and not np.array_equal(one.packed, other.packed)


def test_it_trains_on_from_where_it_was():
    first = trained(Highest, 4000)
    later = trained(Highest, 16, start=first)
    assert later.about["games"] == 4016 and rows(Highest, [PolicyPlayer.of(later)])["score"].mean() > 0.9


def test_a_game_that_its_favourite_move_would_never_end_still_ends():
    class Dither(Highest):
        max_steps = 400

        def options(self, seat):
            return ["wait", "stop"]

        def apply(self, choice, dice):
            self.turn = None if choice == "stop" else 0

    policy = trained(Dither, 8)
    for sign in (1, -1):
        # Whichever it prefers, it prefers the other with these weights turned round.
        third = policy.weights.third * np.float32(sign)
        third[:, :OPTION_WIDTH] *= sign
        greedy = replace(policy, cutoff=1.0, weights=policy.weights._replace(third=third))
        assert rows(Dither, [PolicyPlayer.of(greedy)], 5).height == 5


def test_a_game_that_fails_at_another_player_count_is_still_learned():
    class Cramped(Highest):
        player_counts = range(1, 3)

        def setup(self, dice):
            assert self.players == 1
            super().setup(dice)

    assert trained(Cramped, 8, players=1).about["games"] == 8


def test_search_improves_on_the_player_that_guides_it():
    search = PlayoutSearch()
    search._policy = untrained = trained(HighestByPlace, 8)
    assert rows(HighestByPlace, [PolicyPlayer.of(untrained)])["score"].mean() < 0.5
    assert rows(HighestByPlace, [search], 50)["score"].mean() == 1


class Auction(State):
    player_counts = 1

    def setup(self, dice):
        self.turn, self.scores = 0, [0]

    def options(self, seat):
        return list(range(5000))

    def apply(self, bid, dice):
        self.turn, self.scores = None, [bid]


def test_a_survey_keeps_a_few_of_thousands_of_options_and_their_range():
    samples, _ = observe(Lesson(matchup_of(Auction, ["random"], 1)), None, 80)
    assert all(len(each.options) < 200 and {0, 4999} <= {*each.options} for each in samples)
    assert len({option for each in samples for option in each.options}) > 2500


def test_a_new_hunter_plays_itself_first_and_one_that_trains_on_does_not(monkeypatch):
    met = []
    monkeypatch.setattr(Heads, "choose", lambda *_: met.append(1) or "heads")
    monkeypatch.setattr(training, "pickled", lambda value: value)
    monkeypatch.setattr(training, "_unpacked", lambda value: value)
    lesson = Lesson(matchup_of(Pennies, ["random"]), Heads())
    stages = [(stage, bool(met)) for stage in train(lesson, Budget(400), None, 1)]
    assert all(has_met == (stage.progress >= 0.4) for stage, has_met in stages)
    met.clear()
    next(train(lesson, Budget(8), stages[-1][0].policy, 1))
    assert met
