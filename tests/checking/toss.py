"""A game whose every measure is known exactly: one toss of a bent coin picks the winner."""

from gamesim import Settings, State, measure, setting


class Toss(State):
    player_counts = range(2, 4)

    class Rules(Settings):
        first_wins: float = setting(0.5, "The chance that the first seat wins", status="assumed", ge=0, le=1)
        prize: int = setting(2, "What the winner scores", ge=1, le=99)

    def setup(self, dice):
        self.scores = [0] * self.players
        self.turn = 0

    def options(self, seat):
        return ["toss"]

    def apply(self, choice, dice):
        self.scores[0 if dice.random() < self.rules.first_wins else 1] = self.rules.prize
        self.turn = None

    @measure
    def prize_won(self):
        """What the winner scored."""
        return max(self.scores)

    @measure
    def never(self):
        """Has nothing to count."""
