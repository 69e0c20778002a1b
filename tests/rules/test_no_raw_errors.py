"""Pydantic's own reports never reach the user, even from the user's own code."""

import pytest

import gamesim

GAME = """
from pydantic import field_validator
from gamesim import Settings, State, setting

class Card(Settings):
    cost: int = setting(1, "Price", ge=0)

class Thing: pass

class Tiny(State):
    player_counts = range(2, 3)

    class Rules(Settings):
        size: int = setting(3, "Size")
        {rules}

    def setup(self, dice):
        self.turn, self.scores = 0, [0, 0]
        {setup}

    def options(self, seat): return [1, 2]
    def apply(self, choice, dice): self.turn = None
    def view(self, seat): return {{}}
"""
DIVIDES = '_check = field_validator("size")(lambda size: 6 // size)'


@pytest.mark.parametrize(
    ("rules", "setup", "changes", "message"),
    [
        (
            "card: Card = Card(cost=-1)",
            "",
            (),
            "line 15: Card.cost must be greater than or equal to 0, not -1",
        ),
        ("", "Card(cost='x')", (), "Card.cost must be a valid integer, not 'x'"),
        ("", "self.rules.size = 4", (), "Rules.size is a setting, and cannot be changed in play"),
        ("thing: Thing = Thing()", "", (), "a setting cannot be a Thing"),
        (
            "word: str = setting('a', 'Word', ge=1)",
            "",
            (),
            "has the limit ge, which does not suit its value a",
        ),
        ("some: list[int] | int = setting([1], 'A', max_length=2)", "", "some=3", "has the limit max_length"),
        (DIVIDES, "", "size=0", "line 15: ZeroDivisionError"),
        ("", "", 5, "--set takes KEY=VALUE"),
    ],
)
def test_a_mistake_is_one_plain_line(tmp_path, rules, setup, changes, message):
    file = tmp_path / "tiny.py"
    file.write_text(GAME.format(rules=rules, setup=setup), "utf-8")
    with pytest.raises(gamesim.GamesimError) as refusal:
        gamesim.run(file, set=changes, games=2, jobs=1, report=False, out=tmp_path / "out")
    assert message in str(refusal.value)
    assert "pydantic" not in str(refusal.value)
    assert "validation error" not in str(refusal.value)
