"""Small games whose choices have a worth that can be worked out by hand."""

from pathlib import Path

from gamesim import Player, State

SHEET = "name,points,cost\nace,3,5\nking,1,2\ndud,0,1\n"

# Each player takes one card and adds a die. Two points behind, a player wins 8 games in 36; three, 4.5.
PICK = """
from gamesim import Player, Settings, State, card_list, setting

class Card(Settings):
    points: int = 0
    cost: int = 0

class Pick(State):
    default_strategy = "best"

    class Rules(Settings):
        cards: dict[str, Card] = card_list("cards.csv")
        purse: int = setting(9, "The highest cost that is on offer")

    def setup(self, dice):
        self.scores, self.turn = [0, 0], 0

    def options(self, seat):
        return [f"take {name}" for name, card in self.rules.cards.items() if card.cost <= self.rules.purse]

    def apply(self, choice, dice):
        self.scores[self.turn] = self.rules.cards[choice[5:]].points + dice.roll(6)
        self.turn = 1 if self.turn == 0 else None

    def view(self, seat):
        return {"seat": seat}

    def redeal(self, seat, dice):
        pass

class Best(Player):
    name = "best"

    def choose(self, view, options, dice):
        points = {option: self.rules.cards[option[5:]].points for option in options}
        return dice.choice([option for option in options if points[option] == max(points.values())])
"""


def write_pick(sheet=SHEET):
    """Into the working folder."""
    Path("cards.csv").write_text(sheet, "utf-8")
    Path("pick.py").write_text(PICK, "utf-8")
    return "pick.py"


def rows_of(result, table="choices"):
    frame = result.table(table)
    return {row[frame.columns[0]]: row for row in frame.iter_rows(named=True)}


def covers(row, column, truth):
    return row[f"{column}_low"] <= truth <= row[f"{column}_high"]


class Script(State):
    """One player meets these lists of options in turn."""

    player_counts = 1
    script = [["a", "b"], ["only"], ["a", "b", "c", "c"], ["b", "b"], ["only"], ["b", "a"]]

    def setup(self, dice):
        self.scores, self.turn, self.taken = [0], 0, []

    def options(self, seat):
        return self.script[len(self.taken)]

    def apply(self, choice, dice):
        self.taken.append(choice)
        self.scores = [self.taken.count("a")]
        self.turn = 0 if len(self.taken) < len(self.script) else None


class First(Player):
    name = "first"

    def choose(self, view, options, dice):
        return options[0]


class Treadmill(State):
    """A turn lasts until its player stops."""

    def setup(self, dice):
        self.scores, self.turn = [dice.roll(6), dice.roll(6)], 0

    def options(self, seat):
        return ["stop", "walk"]

    def apply(self, choice, dice):
        if choice == "stop":
            self.turn = 1 if self.turn == 0 else None


class Grid(State):
    """900 options, of which the first number scores."""

    def setup(self, dice):
        self.scores, self.turn = [0, 0], 0

    def options(self, seat):
        return [("move", row, column) for row in range(3) for column in range(300)]

    def apply(self, choice, dice):
        self.scores[self.turn] = choice[1] + dice.roll(2)
        self.turn = 1 if self.turn == 0 else None
