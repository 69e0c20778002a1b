"""A notebook's code has no file, so it is known by its bytecode, which differs between versions of Python."""

import pytest
from own_game_helpers import as_notebook_cell

from gamesim.sim.plugins import fingerprint

CELL = """
class Bot:
    depth: int = 2
    best = slice(0, 5)

    def choose(self, options: list) -> int:
        return options[:3] + options[1:] + self.other(options)

    def other(self, options):
        return options[:3] * 2j
"""


def of(cell):
    return fingerprint(as_notebook_cell(cell)["Bot"])


@pytest.mark.parametrize(
    ("old", "new"), [("[:3] +", "[:4] +"), ("[1:]", "[::1]"), ("0, 5", "0, 6"), ("2j", "3j")]
)
def test_an_edited_constant_changes_it(old, new):
    assert of(CELL.replace(old, new)) != of(CELL)


def test_an_unchanged_class_keeps_it_wherever_it_stands_and_after_use():
    bot = as_notebook_cell(CELL)["Bot"]
    before = fingerprint(bot)
    assert bot.__annotations__ == {"depth": int}
    assert before == fingerprint(bot) == of(CELL) == of("x = [1][:3]\n\n" + CELL)
