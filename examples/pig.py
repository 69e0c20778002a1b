"""Pig: roll a die as often as you dare. Try it with `gamesim run pig.py --strategy hold:at=20`."""

from gamesim import Player, Settings, State, measure, setting


class Pig(State):
    """Each roll adds to the turn's total, a 1 loses it, and holding banks it. First to 100 wins."""

    player_counts = 2

    class Rules(Settings):
        target: int = setting(100, "The score that wins", ge=1, le=500)
        sides: int = setting(6, "Sides of the die", ge=2, le=20)
        head_start: int = setting(0, "Points with which the second player starts", ge=0, le=50)

    def setup(self, dice):
        self.scores = [0, self.rules.head_start]
        self.turn = 0
        self.at_stake = 0
        self.busts = 0

    def options(self, seat):
        return ["roll", "hold"] if self.at_stake else ["roll"]

    def apply(self, choice, dice):
        if choice == "hold":
            self.scores[self.turn] += self.at_stake
            self.end_turn()
        elif (die := dice.roll(self.rules.sides)) == 1:
            self.busts += 1
            self.end_turn()
        else:
            self.at_stake += die

    def end_turn(self):
        self.at_stake = 0
        self.turn = None if self.scores[self.turn] >= self.rules.target else 1 - self.turn

    @measure
    def lost_turns(self):
        """Turns in a game that ended on a 1."""
        return self.busts


class Hold(Player):
    """Rolls until the turn is worth `at` points, or enough to win."""

    name = "hold"
    at = 20
    limits = {"at": (1, 500)}

    def choose(self, view, options, dice):
        needed = view.rules.target - view.scores[self.seat]
        return "hold" if view.at_stake >= min(self.at, needed) else "roll"
