"""What a person may type, and how options and views are shown."""

import enum
import re
from collections import namedtuple
from dataclasses import dataclass

import numpy as np
import pytest
from terminal_play import offering, played

from gamesim import State

Suit = enum.Enum("Suit", "HEARTS SPADES")


@dataclass
class Card:
    name: str
    cost: int


class Bare:
    def __init__(self, size):
        self.size = size


def taken(options, *typed):
    """The place of the option that was taken, from 1."""
    found = re.search(r"\(you\)  (\d+) points", played(offering(*options), *typed))
    return found and int(found[1])


@pytest.mark.parametrize(
    "options, typed, place",
    [
        (["roll", "hold"], "2", 2),
        (["roll", "hold"], "\ufeff  HOLD \r", 2),
        (["roll", "hold"], "２", 2),
        (["buy gold", "buy golden egg"], "buy gold", 1),
        (["buy gold", "buy golden egg"], "egg", 2),
        (["a", "A"], "A", 2),
        (["only"], "", 1),
        ([("move", 3, 4), ("move", 4, 3)], "('move', 4, 3)", 2),
        ([("move", 12), ("move", 1)], "m 1", 2),
        ([0, 1, 2], "1", 2),
        ([0, 1, 2], "#1", 1),
        ([5, 7, 9], "2", 2),
        ([-1, 1], "-1", 1),
        ([0.5, 1.5], "1.5", 2),
        ([Suit.HEARTS, Suit.SPADES], "spades", 2),
        ([Card("fox", 1), Card("owl", 2)], "owl", 2),
        ([Bare(3), Bare(8)], "size 8", 2),
        (["stay", "quit"], "quit", 2),
        (["p", "q", "u"], "u", 3),
        (["stay", None], "none", 2),
    ],
)
def test_a_line_means_an_option(options, typed, place):
    assert taken(options, typed) == place


@pytest.mark.parametrize(
    "bad", ["", "0", "3", "-1", "1.5", "#", "9" * 5000, "²³", "buy", "zebra", "\x1b[A", "undo"]
)
def test_bad_input_asks_again(bad):
    assert taken(["buy gold", "buy egg"], bad) is None
    assert taken(["buy gold", "buy egg"], bad, "2") == 2


def test_a_slash_makes_a_command_of_an_options_name():
    assert "You left the game." in played(offering("stay", "quit"), "/quit")


def test_hundreds_of_options_are_listed_in_part_and_can_be_searched():
    options = [("place", x, y) for x in range(25) for y in range(20)]
    first, found, everything = played(offering(*options), "place 24", "all").split("Your choice")[:3]
    assert first.count("place") == 60 and "And 440 more" in first
    assert "20 options match" in found and "500. place 24 19" in found
    assert everything.count("place") == 500
    assert max(map(len, everything.splitlines())) < 100
    assert taken(options, "place 24 18") == 499


def test_the_games_text_cannot_steer_the_terminal():
    evil = "\x1b[2J\x9b\x07\r\u202e"

    class Evil(offering(f"a{evil}\nb", "c", shown={evil: [evil, {evil: evil}]})):
        __doc__ = score_unit = f"x{evil}"

    screen = played(Evil, evil, "rules", "1")
    assert "The end" in screen and "\\x1b[2J" in screen
    assert not set(screen) & set("\x1b\x9b\x07\r\u202e")


def cycle():
    inner = []
    inner.append(inner)
    return {"loop": inner}


@pytest.mark.parametrize(
    "view, lines",
    [
        ({"hand": ["fox", "owl"], "pile": [], "open": True}, ["hand  fox, owl", "pile  none", "open  yes"]),
        ({"board": [["x", None], ["", "o"]]}, ["board  x .", "       . o"]),
        (np.array([[1, 20], [3, 4]]), ["1  20", "3  4"]),
        ({"hand": [(3, Suit.HEARTS), (4, Suit.SPADES)]}, ["hand  (3, HEARTS), (4, SPADES)"]),
        ({"seen": {10, 9}}, ["seen  9, 10"]),
        (Card("fox", 1), ["name  fox", "cost  1"]),
        (namedtuple("View", "gold top")(2, Bare(3)), ["gold  2", "top   size: 3"]),
        (" a|b\n c|d", [" a|b", " c|d"]),
        (0, ["0"]),
        (None, ["Your view is empty."]),
        (cycle(), ["loop  ..."]),
    ],
)
def test_a_view_is_laid_out(view, lines):
    shown = played(offering("go", shown=view)).split("---\n")[1].split("\n\n")[0]
    assert [line[2:] for line in shown.splitlines()] == lines


def test_only_lists_with_an_entry_for_each_seat_are_labelled_by_seat():
    class Three(State):
        player_counts = range(2, 5)

        def setup(self, dice):
            self.turn, self.scores = 0, [0] * self.players
            self.coins, self.market = list(range(self.players)), ["a", "b", "c"]

        def options(self, seat):
            return ["pass"]

        def apply(self, choice, dice):
            self.turn = None

    screen = played(Three, players=3)
    assert "coins   seat 1 (you): 0, seat 2: 1, seat 3: 2" in screen and "market  a, b, c" in screen
