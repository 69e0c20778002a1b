import pytest

import gamesim

# With a gem worth 3, always buying gems beats always buying coins by 8 points, and the dice differ by less.
MARKET = """
from gamesim import Player, Settings, State, setting


class Market(State):
    player_counts = range(2, 5)

    class Rules(Settings):
        gem: int = setting(3, "What a gem is worth", ge=-5, le=9)

    def setup(self, dice):
        self.scores, self.turn, self.bought = [dice.roll(6) for _ in range(self.players)], 0, 0

    def options(self, seat):
        return ["buy coin", "buy gem", "buy rock"]

    def apply(self, choice, dice):
        self.scores[self.turn] += {"buy coin": 1, "buy gem": self.rules.gem}.get(choice, -3)
        self.bought += 1
        self.turn = self.bought % self.players if self.bought < 4 * self.players else None


class Coins(Player):
    name = "coins"

    def choose(self, view, options, dice):
        return "buy coin"
"""


@pytest.fixture
def market(tmp_path, monkeypatch):
    """The game's file, in a current folder and with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMESIM_CACHE", str(tmp_path / "cache"))
    file = tmp_path / "market.py"
    file.write_text(MARKET, "utf-8")
    return file


@pytest.fixture(scope="session")
def learnt(tmp_path_factory):
    """The result of one training, for tests that only read it."""
    folder = tmp_path_factory.mktemp("learnt")
    (folder / "market.py").write_text(MARKET, "utf-8")
    return gamesim.learn(folder / "market.py", games=600, players=2, jobs=1, out=folder / "out")


@pytest.fixture
def trainings(monkeypatch):
    """The budget of each training that begins, and whether it goes on from a player."""
    from gamesim.strategies.learning import lessons

    begun, train = [], lessons.train

    def noting(lesson, budget, start, *more):
        begun.append((budget.games or budget.moves or "by the clock", start is not None))
        return train(lesson, budget, start, *more)

    monkeypatch.setattr(lessons, "train", noting)
    return begun
