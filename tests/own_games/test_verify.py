import copy
import random
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from own_game_helpers import SEALED_BIDS, matchup_of, write

from gamesim import State, faction, outcome, team, verify
from gamesim.sim.catalog import find_game
from gamesim.sim.steps import StepGame
from gamesim.sim.verifying import batch_problems, secrecy_warnings


class Race(State):
    """A sound game, which each class below breaks in one way."""

    max_steps = 200

    def setup(self, dice):
        self.turn, self.scores = 0, [0, 0]

    def options(self, seat):
        return [4, 6]

    def apply(self, sides, dice):
        self.advance(dice.roll(sides))

    def advance(self, spaces):
        self.scores[self.turn] += spaces
        self.turn = None if max(self.scores) >= 15 else 1 - self.turn


class Endless(Race):
    def advance(self, spaces):
        self.turn = 1 - self.turn


class Stuck(Race):
    def options(self, seat):
        return [] if self.scores[seat] > 8 else [4, 6]


class GlobalRandom(Race):
    def apply(self, sides, dice):
        self.advance(random.randint(1, sides))


class NumpyRandom(Race):
    def apply(self, sides, dice):
        self.advance(1 + np.random.randint(sides))


class OwnGenerator(Race):
    def apply(self, sides, dice):
        self.advance(random.SystemRandom().randint(1, sides))


class ShallowCopy(Race):
    def __deepcopy__(self, memo):
        return copy.copy(self)


class SharedList(Race):
    scores = [0, 0]

    def setup(self, dice):
        self.turn = 0
        self.scores[:] = [0, 0]


class KeptDice(Race):
    def setup(self, dice):
        super().setup(dice)
        self.dice = dice


class SetOrder(Race):
    def options(self, seat):
        return [len(word) for word in {"a", "bb", "ccc", "dddd", "eeeee", "ffffff"}]


class OptionsAsSet(Race):
    def options(self, seat):
        return {4, 6}


class BusyView(Race):
    def view(self, seat):
        self.scores[seat] += 1


class LeakyRedeal(Race):
    def view(self, seat):
        return self.scores[seat]

    def redeal(self, seat, dice):
        self.scores[seat] = dice.roll(6)


class NoSuchSeat(Race):
    def advance(self, spaces):
        self.turn += 1


class WordsForScores(Race):
    def advance(self, spaces):
        self.turn, self.scores = None, ["won", "lost"]


class Crashing(Race):
    def advance(self, spaces):
        self.scores[spaces + 1] += 1


class NeverStarts(Race):
    def setup(self, dice):
        self.turn, self.scores = None, [0, 0]


class NoTurn(Race):
    def setup(self, dice):
        self.scores = [0, 0]


class Piece:
    pass


CROWN = Piece()


class ComparesIdentity(Race):
    def setup(self, dice):
        super().setup(dice)
        self.piece = CROWN

    def apply(self, sides, dice):
        self.advance(dice.roll(sides) + (self.piece is CROWN))


class HiddenMethod(Race):
    def setup(self, dice):
        super().setup(dice)
        self.options = [4, 6]


class BrokenForThree(Race):
    player_counts = range(2, 4)


FAULTS = {
    Endless: "never ends: it is still going after 200 steps",
    Stuck: "a decision with no options",
    GlobalRandom: "randomness from outside its dice: Python's random module",
    NumpyRandom: "randomness from outside its dice: numpy.random",
    OwnGenerator: "randomness from outside its dice",
    ShallowCopy: "copies that share state",
    SharedList: "play changes SharedList.scores",
    KeptDice: "dice cannot be kept in the state",
    SetOrder: "other results in another process",
    OptionsAsSet: "sorted(options)",
    BusyView: "changes when it is only asked",
    LeakyRedeal: "redeal() for seat 0 that changes its view",
    NoSuchSeat: "has a turn of 2",
    WordsForScores: "gives 'won' as a score",
    Crashing: "test_verify.py, line",
    NeverStarts: "over before it starts",
    NoTurn: "Set self.turn in setup()",
    ComparesIdentity: "goes another way on a copy",
    HiddenMethod: "hides the method options()",
    BrokenForThree: "With 3 players",
}


@pytest.mark.parametrize("game", FAULTS, ids=lambda game: game.__name__)
def test_each_fault_is_named(game):
    (problem,) = verify(game, games=10).problems
    assert FAULTS[game] in problem


def test_a_step_that_never_returns_is_named():
    class Spinning(Race):
        def advance(self, spaces):
            while spaces:
                spaces += 1

    (problem,) = verify(Spinning, time_limit=0.2).problems
    assert "a loop that never ends" in problem


@pytest.mark.parametrize("game", [Race, "ratto-zakko"])
def test_a_sound_game_passes(game):
    verification = verify(game, games=10, players=2)
    assert verification.problems == []
    assert verification.lines[0].endswith("no problems found.")


def test_secrets_that_search_would_see_are_warned_of():
    bids = find_game(SEALED_BIDS).state_class

    class DeckOnly(bids):
        def redeal(self, seat, dice):
            dice.shuffle(self.deck)

    class NoView(bids):
        view = State.view

    for game, words in (
        (DeckOnly, "cannot see hands[1], hands[2], which"),
        (NoView, "shuffles but has no view"),
    ):
        matchup = matchup_of(game, ["random"], players=3)
        (warning,) = secrecy_warnings(matchup.game, matchup, games=3)
        assert words in warning


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (pl.col("win") * 0.9, "do not sum to 1"),
        (pl.col("points_prizes") + 1, "sources do not add up"),
        (pl.len().alias("batch"), "which games are played together"),
        (pl.col("rank") + 1, "not the players ranked first"),
    ],
)
def test_faults_in_the_tables_are_named(change, words):
    class Tampering(StepGame):
        def play(self, matchup, games):
            tables = super().play(matchup, games)
            return tables | {"players": tables["players"].with_columns(change)}

    matchup = matchup_of(SEALED_BIDS)
    (problem,) = batch_problems(replace(matchup, game=Tampering(matchup.game.state_class)), 9)
    assert words in problem


class Sides(Race):
    @team
    def side(self, seat):
        return "ab"[seat]

    @faction
    def colour(self, seat):
        return "red"


class Shared(Race):
    @outcome
    def won(self, seat):
        return self.scores[0] > 16


class CutOff(Endless):
    at_max_steps = "draw"


class NumberedTeam(Sides):
    def side(self, seat):
        return seat


class NoFaction(Sides):
    def colour(self, seat):
        return None


class ScoreAsOutcome(Shared):
    def won(self, seat):
        return self.scores[seat] + 2


class BusyOutcome(Shared):
    def won(self, seat):
        self.scores[seat] += 1
        return True


class BusyTeam(Sides):
    def side(self, seat):
        if self.turn is not None:
            self.asked = True
        return "ab"[seat]


class RandomFaction(Sides):
    def colour(self, seat):
        return random.choice(["red", "blue"])


@pytest.mark.parametrize("game", [Sides, Shared, CutOff])
def test_teams_outcomes_and_games_that_are_cut_off_are_no_fault(game):
    assert verify(game, games=10).problems == []


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (NumberedTeam, "gives 0 as the @team of seat 0"),
        (NoFaction, "gives None as the @faction of seat 0"),
        (ScoreAsOutcome, "as an @outcome. Return True"),
        (BusyOutcome, "only asked for its @outcome"),
        (BusyTeam, "only asked for its @team"),
        (RandomFaction, "randomness from outside its dice"),
    ],
)
def test_a_misused_hook_is_named_with_the_position(game, words):
    (problem,) = verify(game, games=10).problems
    assert words in problem and "\nPosition after" in problem


TWO_GAMES = """
    from gamesim import Player, State

    class Guess(State):
        def setup(self, dice):
            self.scores, self.turn, self.secret = [0, 0], 0, dice.roll(4)

        def options(self, seat):
            return [1, 2, 3, 4]

        def apply(self, choice, dice):
            self.scores[0], self.turn = int(choice == self.secret), None

        def view(self, seat):
            return None

    class Toss(State):
        def setup(self, dice):
            self.scores, self.turn = [0, 0], 0

        def options(self, seat):
            return ["heads", "tails"]

        def apply(self, choice, dice):
            self.turn = None

    class Low(Player):
        def choose(self, view, options, dice):
            return 1

    class Heads(Player):
        def choose(self, view, options, dice):
            return "heads"

    class Peeker(Player):
        def choose(self, view, options, dice):
            return self._state.secret

    class Unordered(Player):
        def choose(self, view, options, dice):
            return options[len(next(iter({"a", "bb", "ccc", "dddd", "eeeee", "ffffff"}))) % len(options)]
"""


def test_strategies_are_tried_when_the_file_holds_two_games(tmp_path):
    verification = verify(write(tmp_path / "two.py", TWO_GAMES) + ":Guess", games=20)
    assert "Strategy Low plays legally and repeatably." in verification.passed
    assert verification.skipped == ["Strategy Heads, which fails at this game but plays Toss."]
    peeker, unordered = verification.problems
    assert peeker.startswith("With strategy Peeker") and "two.py, line" in peeker
    assert unordered.startswith("With strategy Unordered") and "another process" in unordered
