"""Secrets that `redeal` leaves alone are named, at whatever stage, and honest games are left in peace."""

from dataclasses import dataclass

import pytest
from own_game_helpers import EXAMPLES, matchup_of

from gamesim import State, team, verify
from gamesim.sim.verifying import secrecy_warnings


class LateSecret(State):
    """After some idle turns, a number is hidden from seat 0, who guesses it."""

    idle_turns = 0

    def setup(self, dice):
        self.scores, self.turn, self.secret, self.waited = [0, 0], 1, None, 0

    def options(self, seat):
        return ["wait"] if self.secret is None else [1, 2, 3, 4]

    def apply(self, choice, dice):
        if self.secret is not None:
            self.scores[0 if choice == self.secret else 1], self.turn = 1, None
        elif self.waited < self.idle_turns:
            self.waited += 1
        else:
            self.secret, self.turn = dice.roll(4), 0

    def view(self, seat):
        return self.secret if seat == 1 else None

    def redeal(self, seat, dice):
        pass


class VeryLateSecret(LateSecret):
    idle_turns = 300


class Redealt(LateSecret):
    def redeal(self, seat, dice):
        if seat == 0:
            self.secret = dice.roll(4)


class ChosenSecret(LateSecret):
    """Seat 1 chooses the number."""

    def options(self, seat):
        return [1, 2, 3, 4]

    def apply(self, choice, dice):
        if self.secret is None:
            self.secret, self.turn = choice, 0
        else:
            super().apply(choice, dice)


class SecretFromSecondSeat(State):
    def setup(self, dice):
        self.scores, self.turn, self.box = [0, 0], 1, Box(dice.randrange(4))

    def options(self, seat):
        return [0, 1, 2, 3]

    def apply(self, choice, dice):
        self.scores[int(choice == self.box.coin)], self.turn = 1, None

    def view(self, seat):
        return self.box if seat == 0 else None

    def redeal(self, seat, dice):
        pass


@dataclass
class Box:
    coin: int


class SecondRoundSlip(State):
    """One number, guessed in each of two rounds. It is redealt only in the first."""

    def setup(self, dice):
        self.scores, self.turn, self.round, self.secret = [0, 0], 0, 1, dice.roll(4)

    def options(self, seat):
        return ["pass"] if self.round == 1 else [1, 2, 3, 4]

    def apply(self, choice, dice):
        self.scores[0] += choice == self.secret
        self.round, self.turn = 2, 0 if self.round == 1 else None

    def view(self, seat):
        return self.round

    def redeal(self, seat, dice):
        if self.round == 1:
            self.secret = dice.roll(4)


class Traitor(State):
    """The traitor wins alone if fewer than two accuse anybody. Only the result depends on who it is."""

    player_counts = 3

    def setup(self, dice):
        self.scores, self.turn, self.traitor = [0, 0, 0], 0, dice.roll(3) - 1

    def options(self, seat):
        return [0, 1, 2]

    def apply(self, choice, dice):
        self.scores[choice] += 1
        self.turn = self.turn + 1 if self.turn < 2 else None

    def view(self, seat):
        return self.traitor == seat, self.scores

    def redeal(self, seat, dice):
        pass

    @team
    def side(self, seat):
        return "traitor" if seat == self.traitor else "crew"


class RedealtTraitor(Traitor):
    def redeal(self, seat, dice):
        if seat != self.traitor:
            self.traitor = dice.choice([other for other in range(3) if other != seat])


class Remembered(Redealt):
    """A bonus is shown once, and later left out of the view. A player can remember it."""

    def setup(self, dice):
        super().setup(dice)
        self.bonus = dice.roll(6)

    def apply(self, choice, dice):
        super().apply(choice, dice)
        self.scores = [score * self.bonus for score in self.scores]

    def view(self, seat):
        return self.bonus if self.secret is None else super().view(seat)


class Logged(Redealt):
    """A log for the designer holds the secret, but play never reads it."""

    def apply(self, choice, dice):
        super().apply(choice, dice)
        self.log = [*getattr(self, "log", []), self.secret]


class BankedPoints(Redealt):
    """The view leaves out points that are won already."""

    def setup(self, dice):
        super().setup(dice)
        self.banked = dice.roll(6)

    def apply(self, choice, dice):
        super().apply(choice, dice)
        if self.turn is None:
            self.scores[1] += self.banked


class Deducible(LateSecret):
    """The view gives the number away, though it does not hold it."""

    def view(self, seat):
        return self.secret and 5 - self.secret


class SortedHand(State):
    """The player sees a hand sorted, and later shuffles it and scores the top card."""

    player_counts = 1

    def setup(self, dice):
        self.scores, self.turn, self.hand = [0], 0, dice.sample(range(5), 5)

    def options(self, seat):
        return [0, 1, 2, 3, 4]

    def apply(self, choice, dice):
        dice.shuffle(self.hand)
        self.scores, self.turn = [int(self.hand[0] == choice)], None

    def view(self, seat):
        return sorted(self.hand)

    def redeal(self, seat, dice):
        pass


class UnshuffledHand(SortedHand):
    def apply(self, choice, dice):
        self.scores, self.turn = [int(self.hand[0] == choice)], None


class TopCardKept(UnshuffledHand):
    def redeal(self, seat, dice):
        self.hand[1:] = dice.sample(self.hand[1:], 4)


def warnings_of(game, seed=0):
    matchup = matchup_of(game, ["random"], seed=seed)
    return secrecy_warnings(matchup.game, matchup, games=8)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (LateSecret, "Seat 0 cannot see secret, which redeal() leaves alone"),
        (VeryLateSecret, "Seat 0 cannot see secret,"),
        (ChosenSecret, "Seat 0 cannot see secret,"),
        (SecretFromSecondSeat, "Seat 1 cannot see box,"),
        (SecondRoundSlip, "Seat 0 cannot see secret,"),
        (UnshuffledHand, "Seat 0 cannot see hand,"),
        (TopCardKept, "Seat 0 cannot see hand[0],"),
        (Traitor, "Seat 0 cannot see traitor,"),
    ],
)
def test_a_secret_that_is_not_redealt_is_named(game, words):
    for seed in range(3):
        (warning,) = warnings_of(game, seed)
        assert words in warning


@pytest.mark.parametrize(
    "game", [Redealt, RedealtTraitor, Remembered, Logged, BankedPoints, Deducible, SortedHand]
)
def test_an_honest_game_raises_no_alarm(game):
    assert [warning for seed in range(10) for warning in warnings_of(game, seed)] == []


@pytest.mark.parametrize("name", ["sealed_bids", "draft", "deck_builder", "cooperative"])
def test_the_examples_are_honest_and_would_be_caught_without_their_redeal(name):
    matchup = matchup_of(EXAMPLES / f"{name}.py", ["random"], players=2, seed=2)
    assert secrecy_warnings(matchup.game, matchup, games=2) == []

    class Lazy(matchup.game.state_class):
        def redeal(self, seat, dice):
            pass

    matchup = matchup_of(Lazy, ["random"], players=2)
    assert "redeal() leaves alone" in secrecy_warnings(matchup.game, matchup, games=1)[0]


def test_verify_gives_the_warning():
    verification = verify(LateSecret, games=10)
    assert verification.problems == []
    assert any(line.startswith("Warning: Seat 0 cannot see secret") for line in verification.lines)
