"""What a learned player is told of views and options."""

from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim import Settings
from gamesim.strategies.learning.encoding import Encoding, Sample
from gamesim.strategies.learning.kernels import batch_inputs
from gamesim.strategies.learning.options import OptionDescriber, pieces_of_option

Suit = Enum("Suit", "hearts clubs")
Move = namedtuple("Move", "verb steps")


@dataclass(slots=True)
class Piece:
    colour: str
    height: int


def encoding_of(views, options=("a", "b"), players=2, cards=None):
    samples = [Sample(view, seat, players, options) for view in views for seat in range(players)]
    return Encoding().extended(samples, players, cards or {})


def read(encoding, view, seat=0, players=2):
    row = defaultdict(float)
    encoding.reader().read(view, seat, players, row)
    return {
        "/".join(path): row[slot]
        for path, slot in encoding.slots.items()
        if row[slot] and "~seat" not in path
    }


def described(encoding, option, view, cards=None):
    row = defaultdict(float)
    encoding.reader().read(view, 0, 2, row)
    features = OptionDescriber(encoding.slots, encoding.ranges, cards or {}).features(
        pieces_of_option(option), 0, 2
    )
    return {name: amount for name, value, slot in features if (amount := row[slot] if slot else value)}


def test_names_are_counted_and_the_players_own_entry_comes_first():
    view = {"hand": ["fox"] * 4 + ["owl"], "coins": [3, 7, 5], "leader": 0}
    others = [{"hand": [], "coins": [0, 1, 0], "leader": leader} for leader in (1, 2)]
    assert read(encoding_of([view, *others], players=3), view, seat=1, players=3) == {
        "hand/~size": 5,
        "hand/*/=fox": 4,
        "hand/*/=owl": 1,
        "coins/@0": 7,
        "coins/@1": 5,
        "coins/@2": 3,
        "coins/~lead": 2,
        "leader/@2": 1,
    }


def test_a_list_that_only_happens_to_have_one_entry_a_seat_is_not_turned():
    samples = [Sample({"dice": [roll, 1]}, 0, players, ["a", "b"]) for roll in (2, 3) for players in (2, 3)]
    assert read(Encoding().extended(samples, 2, {}), {"dice": [3, 1]}, seat=1)["dice/#0"] == 3


def test_a_pawn_tells_what_it_stands_on():
    views = [{"pawn": place, "gold": [place, 5, 0, 9]} for place in range(4)]
    assert read(encoding_of(views), views[3])["gold/^pawn"] == 9


@pytest.mark.parametrize(
    "pair",
    [
        (Suit.hearts, Suit.clubs),
        (None, 0.5),
        (Piece("red", 1), Piece("red", 2)),
        (
            [Piece("red", 1), Piece("blue", 2)] * 3,
            [Piece("red", 2), Piece("blue", 1)] * 3 + [Piece("red", 1)],
        ),
        ({(0, 1): "x"}, {(1, 0): "x"}),
        ({"a", "b"}, {"a", "c"}),
        (deque([1, 2, 3]), deque([3, 2, 1])),
        (Counter("aab"), Counter("abb")),
        (np.eye(3), np.eye(3)[::-1]),
        (Move("go", 1), Move("go", 2)),
        ([["x", ""], ["", ""], ["", ""]], [["", ""], ["", "x"], ["", ""]]),
    ],
)
def test_views_that_differ_are_read_differently(pair):
    for views in (pair, [{"part": each} for each in pair]):
        encoding = encoding_of(views)
        assert read(encoding, views[0]) != read(encoding, views[1]) and not encoding.unread


def test_a_board_written_as_text_is_read_cell_by_cell():
    boards = [f"{number:014b}".replace("0", ".").replace("1", "x") for number in range(0, 2**14, 77)]
    assert read(encoding_of(boards), "x" + "." * 13)["#0/=x"] == 1


def test_what_cannot_be_read_is_named():
    assert encoding_of([{"rule": len, "coins": coins} for coins in (1, 2)]).unread == {
        "rule": "is a builtin_function_or_method"
    }


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("ab #@=1", max_size=3),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.tuples(inner, inner),
        st.dictionaries(st.sampled_from(["a", "", "#", 0, 1, None]), inner, max_size=3),
        st.builds(Piece, inner, inner),
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(anything, min_size=1, max_size=3), st.lists(anything, min_size=1, max_size=2), anything)
def test_any_view_and_option_can_be_read_whatever_was_seen_before(views, options, unseen):
    encoding = encoding_of(views, options)
    assert all(np.isfinite(encoding.inputs[name]).all() for name in encoding.inputs.dtype.names)
    assert described(encoding, unseen, unseen)


def test_a_place_in_the_hand_is_described_by_the_card_there():
    hands = [{"hand": hand} for hand in (["fox", "owl", "elk"], ["owl", "elk", "fox"], ["elk", "fox"])]
    encoding = encoding_of(hands, [("play", place) for place in range(3)])
    for place, hand in zip((0, 2, 1), hands, strict=True):
        assert described(encoding, ("play", place), hand)["play 0 +0 in hand/?/=fox"] == 1


def test_an_option_is_described_by_its_cards_numbers_and_by_the_view():
    class Card(Settings):
        cost: int = 4

    views, cards = [{"supply": {"Black Market": left}} for left in (2, 6)], {"Black Market": Card()}
    found = described(
        encoding_of(views, ["buy Black Market"], cards=cards), "buy Black Market", views[1], cards
    )
    assert (found["card cost"], found["name in supply/?"]) == (4, 6)


class Pass:
    pass


class Draw:
    __slots__ = ()


@pytest.mark.parametrize(
    "pair",
    [
        ("Strike", "Strike+"),
        ("bet <", "bet >"),
        ("a1", "1a"),
        ("go a", "go A"),
        ("bid 0.5", "bid 0.05"),
        ("x" * 200 + "+", "x" * 200 + "-"),
        (10_000_001, 10_000_002),
        ((["ore"], ["ore", "wood"]), (["ore", "ore"], ["wood"])),
        ({"give": "ore"}, {"take": "ore"}),
        (Move("go", 1), namedtuple("Push", "verb steps")("go", 1)),
        (Pass(), Draw()),
        (min, max),
        (np.eye(2), np.eye(2)[::-1]),
    ],
)
def test_options_that_differ_are_described_differently(pair):
    encoding = encoding_of([{}], pair)
    first, second = (described(encoding, option, {}) for option in pair)
    assert first != second and {*first, *second} <= {*encoding.features}


def test_cards_that_differ_by_a_mark_keep_their_own_numbers():
    class Card(Settings):
        cost: int

    cards = {"Strike": Card(cost=1), "Strike+": Card(cost=3)}
    views = [{"supply": {"Strike": left, "Strike+": left + 1}} for left in (2, 6)]
    encoding = encoding_of(views, ["buy Strike", "buy Strike+"], cards=cards)
    found = [described(encoding, f"buy {name}", views[1], cards) for name in cards]
    assert [(each["card cost"], each["name in supply/?"]) for each in found] == [(1, 6), (3, 7)]


def test_a_small_view_is_also_read_as_sums():
    encoding = encoding_of([{"bank": bank, "hand": hand} for bank in range(20) for hand in range(20)])
    sums = encoding.inputs[encoding.inputs["added"] > 0]
    rows = np.zeros((3, len(encoding.slots) + 1), np.float32)
    rows[:, [encoding.slots["bank",], encoding.slots["hand",]]] = [(3, 17), (12, 8), (12, 9)]
    twenty, also_twenty, more = batch_inputs(rows, np.arange(3), sums).tolist()
    assert twenty == also_twenty != more


def test_a_large_view_is_not():
    encoding = encoding_of([{name: number * ord(name) % 23 for name in "abcdefgh"} for number in range(50)])
    assert len(encoding.inputs) > 8 and not encoding.inputs["added"].any()
