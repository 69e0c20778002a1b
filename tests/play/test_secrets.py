"""What the person is told of the others. Two games that differ only in a secret must read the same."""

import pytest
from terminal_play import EXAMPLES, played

from gamesim import Player, State


class FaceDown(State):
    """Seat 0 lays a card face down, and then seat 1 guesses for ever."""

    cards = ["viper", "dove"]

    def setup(self, dice):
        self.turn, self.scores, self.laid = 0, [0, 0], None

    def options(self, seat):
        return ["wait", "stop"] if seat else [f"lay {card}" for card in self.cards]

    def apply(self, choice, dice):
        self.laid, self.turn = self.laid or choice, None if choice == "stop" else 1

    def view(self, seat):
        return {"face_down": int(bool(self.laid)), "mine": None if seat else self.laid}


class SameViewAndIdleRedeal(FaceDown):
    def view(self, seat):
        return {"face_down": int(bool(self.laid))}

    def redeal(self, seat, dice):
        pass


class AtOnce(FaceDown):
    def setup(self, dice):
        super().setup(dice)
        self.turn = [0, 1]

    def apply(self, choice, dice):
        super().apply(choice if self.laid else choice[0], dice)


class LateFaceDown(SameViewAndIdleRedeal):
    """It is all in the open for longer than the random games go."""

    def setup(self, dice):
        super().setup(dice)
        self.count = 0

    def options(self, seat):
        return ["count"] if self.count < 70 else super().options(seat)

    def apply(self, choice, dice):
        self.count += 1
        if choice != "count":
            super().apply(choice, dice)

    def view(self, seat):
        return super().view(seat) | {"count": self.count}


class Laying(Player):
    name = "layer"
    place = 0

    def choose(self, view, options, dice):
        return options[self.place % len(options)]


def without_bots_name(screen):
    return screen.replace(":place=1", "")


@pytest.mark.parametrize("game", [FaceDown, SameViewAndIdleRedeal, AtOnce, LateFaceDown])
def test_a_face_down_card_leaves_no_trace(game):
    viper, dove = (played(game, "wait", "undo", "wait", seat=2, strategy=Laying(place=at)) for at in (0, 1))
    assert viper == without_bots_name(dove)
    assert "viper" not in viper and "face_down  1" in viper


def test_the_only_option_is_as_secret_as_any():
    class Forced(FaceDown):
        cards = ["viper"]

    assert "viper" not in played(Forced, "wait", seat=2)


def test_a_secret_roll_is_not_told():
    class Rolled(FaceDown):
        def apply(self, choice, dice):
            super().apply(f"{dice.roll(10**6)}", dice)

    assert "Rolled " not in played(Rolled, "wait", seat=2).replace("Rolled. You", "")


def test_who_moves_at_night_is_not_told():
    class Night(State):
        player_counts = 4

        def setup(self, dice):
            self.wolf = self.turn = dice.randint(1, 3)
            self.scores, self.sheep = [0] * 4, 5

        def options(self, seat):
            return ["bite"] if seat else ["accuse"]

        def apply(self, choice, dice):
            self.sheep, self.turn = self.sheep - 1, 0 if self.turn else None

        def view(self, seat):
            return {"sheep": self.sheep, "wolf": seat == self.wolf}

    screens = {played(Night, seed=seed).replace(f"seed={seed}", "") for seed in range(6)}
    assert len(screens) == 1 and "Then: [sheep: 5 -> 4]" in screens.pop()


@pytest.mark.parametrize("differs", [0, 1])
def test_a_view_that_shows_the_movers_hand_is_read_only_on_the_persons_turn(differs):
    class MoversHand(State):
        def setup(self, dice):
            self.turn, self.scores, self.hands = 0, [0, 0], ["dove", "viper"]

        def options(self, seat):
            return ["pass"]

        def apply(self, choice, dice):
            self.turn = 1 - self.turn

        def view(self, seat):
            return {"me": seat * differs, "hand": self.hands[self.turn]}

    screen = played(MoversHand, "pass", "pass", strategy="random")
    assert "Your move 3" in screen and "dove" in screen and "viper" not in screen


def test_moves_are_named_in_a_game_whose_view_hides_nothing():
    class Counting(State):
        def setup(self, dice):
            self.turn, self.scores = 0, [0, 0]

        def options(self, seat):
            return ["add one", "add two"]

        def apply(self, choice, dice):
            self.scores[self.turn] += 1 if choice == "add one" else 2
            self.turn = None if max(self.scores) > 5 else 1 - self.turn

        def view(self, seat):
            return {"scores": self.scores}

        def redeal(self, seat, dice):
            pass

    screen = played(Counting, "add one", strategy=Laying(place=1))
    assert "Seat 2: add two. [scores (seat 2): 0 -> 2]" in screen


def test_a_hidden_game_tells_each_bots_open_deeds():
    screen = played(EXAMPLES / "deck_builder.py", players=2, seat=2, strategy="money", seed=1)
    assert "Seat 1 moved." in screen and "owned (seat 1, amber): 0 -> 1" in screen
