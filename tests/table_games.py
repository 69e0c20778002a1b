"""Small games of every kind of table, with answers that can be worked out by hand."""

from typing import Literal

from gamesim import Player, Settings, State, faction, measure, outcome, setting, team


class Low(Player):
    name = "low"

    def choose(self, view, options, dice):
        return options[0]


class High(Player):
    name = "high"

    def choose(self, view, options, dice):
        return options[-1]


class OneBidEach(State):
    """Each seat in turn bids 0 or 1. Then `settle` decides the game."""

    def setup(self, dice):
        self.scores, self.bids, self.turn = [0] * self.players, [], 0

    def options(self, seat):
        return [0, 1]

    def apply(self, choice, dice):
        self.bids.append(choice)
        self.turn = len(self.bids) if len(self.bids) < self.players else None
        if self.turn is None:
            self.settle(dice)


class Vault(OneBidEach):
    """All win if all bid 1 and a die reaches `needs`: 2/3 at best, halved by each random player."""

    player_counts = range(1, 4)

    class Rules(Settings):
        needs: int = setting(3, "The least roll that opens it", ge=1, le=6)

    def settle(self, dice):
        self.opened = dice.roll(6) >= self.rules.needs and all(self.bids)

    @outcome
    def escaped(self, seat):
        return self.opened


class Patience(OneBidEach):
    """One player scores a die and the bid."""

    player_counts = 1

    def settle(self, dice):
        self.scores = [dice.roll(6) + self.bids[0]]


class Choir(OneBidEach):
    """One team, which scores a die and all bids."""

    player_counts = range(2, 4)

    def settle(self, dice):
        self.scores = [dice.roll(6) + sum(self.bids)] * self.players

    @team
    def side(self, seat):
        return "choir"


class Hurdles(OneBidEach):
    """Rivals, of whom any number may win: a bid of 0 in one game of five, and a bid of 1 in three."""

    player_counts = 3

    def settle(self, dice):
        self.cleared = [dice.roll(5) <= 1 + 2 * bid for bid in self.bids]

    @outcome
    def finished(self, seat):
        return self.cleared[seat]


class Partners(OneBidEach):
    """Two against two. Each team scores a die and its bids."""

    player_counts = 4

    def settle(self, dice):
        self.scores = [dice.roll(6) + sum(self.bids[side::2]) for side in (0, 1)] * 2

    @team
    def side(self, seat):
        return ["north-south", "east-west"][seat % 2]


class Traitor(OneBidEach):
    """One secret traitor wins 3 games in 10, and 2 more or fewer for bidding above or below the next seat."""

    player_counts = range(3, 6)

    class Rules(Settings):
        chance: int = setting(3, "The traitor's wins in ten", ge=2, le=8)

    def setup(self, dice):
        super().setup(dice)
        self.traitor = dice.randrange(self.players)

    def settle(self, dice):
        lead = self.bids[self.traitor] - self.bids[self.traitor - 1]
        self.betrayed = dice.roll(10) <= self.rules.chance + 2 * lead

    @team
    def side(self, seat):
        return "traitor" if seat == self.traitor else "crew"

    @outcome
    def won(self, seat):
        return self.betrayed == (seat == self.traitor)


class LateAllies(OneBidEach):
    """Only the end shows who stands alone against the other two. Each scores a die and twice the bid."""

    player_counts = 3

    def settle(self, dice):
        self.loner, self.scores = dice.randrange(3), [dice.roll(6) + 2 * bid for bid in self.bids]

    @team
    def side(self, seat):
        return "loner" if seat == self.loner else "allies"


class Duel(OneBidEach):
    """Seat 0 wins 70% of games, and the fox adds `fox` points to whoever has it."""

    class Rules(Settings):
        fox: int = setting(0, "The fox's help, in points", ge=0, le=30)
        deal: Literal["evenly", "fox first", "fixed", "chosen"] = setting(
            "evenly", "How the animals are given"
        )

    def setup(self, dice):
        super().setup(dice)
        self.animals = dice.sample(["fox", "hare", "owl"], 2)
        if self.rules.deal == "fox first" and self.animals[1] == "fox" and dice.roll(4) > 1:
            self.animals.reverse()
        if self.rules.deal == "fixed":
            self.animals = ["fox", "hare"]

    def settle(self, dice):
        if self.rules.deal == "chosen":
            self.animals = [["fox", "hare"][bid] for bid in self.bids]
        first, second = (self.rules.fox * (animal == "fox") for animal in self.animals)
        self.scores = [1, 0] if dice.roll(100) <= 70 + first - second else [0, 1]

    @faction
    def animal(self, seat):
        return self.animals[seat]


class Stalemate(State):
    """One game in ten never ends. Of the rest, a third are drawn."""

    max_steps, at_max_steps = 20, "draw"

    def setup(self, dice):
        self.scores, self.turn, self.stuck = [0, 0], 0, dice.roll(10) == 1

    def options(self, seat):
        return ["left", "right"]

    def apply(self, choice, dice):
        if not self.stuck:
            self.scores, self.turn = dice.choice([[1, 0], [0, 1], [0, 0]]), None


class Laps(State):
    """One to four rounds of two decisions, and then a die each. Its measures take common names."""

    def setup(self, dice):
        self.scores, self.turn, self.round, self.laps = [0, 0], 0, 1, dice.roll(4)

    def options(self, seat):
        return [0]

    def apply(self, choice, dice):
        if self.turn == 1 and self.round == self.laps:
            self.scores, self.turn = [dice.roll(6), dice.roll(6)], None
        else:
            self.round, self.turn = self.round + self.turn, 1 - self.turn

    @measure
    def rounds(self):
        return 100

    @measure
    def draw_share(self):
        return 7

    @measure
    def team(self, seat):
        return 5
