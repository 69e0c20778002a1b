"""However a view is copied, a strategy cannot alter the game through it."""

from collections import Counter, defaultdict, deque, namedtuple
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from own_game_helpers import play

from gamesim import Dice, Player, Settings, State
from gamesim.sim.copying import clone
from gamesim.sim.steps.dice import LazyDice
from gamesim.sim.steps.view_copies import ViewCopier

Pair = namedtuple("Pair", "first second")


@dataclass
class Box:
    held: object
    other: object = 0


@dataclass(frozen=True)
class Sealed:
    held: object


atoms = st.integers(0, 3) | st.sampled_from(["a", "b", None, 0.5, True])
values = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.dictionaries(st.sampled_from(["a", "b", 1]), inner, max_size=2),
        st.builds(Pair, inner, inner),
        st.builds(Box, inner, inner),
        inner.map(Sealed),
        st.lists(inner, max_size=2).map(deque),
        st.lists(atoms, max_size=2).map(Counter),
        st.sets(atoms, max_size=2),
    ),
    max_leaves=6,
)
records = st.fixed_dictionaries({"a": values, "b": st.lists(values, max_size=2)})


def changeable(value):
    if isinstance(value, Box | Sealed):
        inner = vars(value).values()
    elif isinstance(value, dict | list | tuple | set | deque):
        inner = value.values() if isinstance(value, dict) else value
    else:
        return set()
    return set().union(*map(changeable, inner), () if isinstance(value, tuple | Sealed) else {id(value)})


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(records, max_size=4)
    | st.lists(st.builds(Box, values, values), max_size=4)
    | st.lists(values, max_size=4)
)
def test_each_copy_is_equal_and_shares_nothing_whatever_came_before(views):
    copier, rules = ViewCopier(), Settings()
    for view in views * 2:
        before = deepcopy(view)
        copy = copier.copy(view, rules, rules)
        assert copy == view == before and type(copy) is type(view)
        assert not changeable(copy) & changeable(view)


def test_a_part_that_becomes_changeable_late_is_copied():
    copier, rules = ViewCopier(), Settings()
    for late in (np.zeros(2), [1], defaultdict(list), Box(1)):
        for early in (1, "a", None):
            copier.copy({"board": [early, early]}, rules, rules)
            assert copier.copy({"board": [early, late]}, rules, rules)["board"][1] is not late


def test_two_names_for_one_list_in_a_state_stay_one_list():
    copier, rules, hand = ViewCopier(), Settings(), [1]
    copier.copy(Box([1], [2]), rules, rules)
    for _ in range(2):
        copy = copier.copy(Box(hand, hand), rules, rules)
        assert copy.held is copy.other is not hand


def test_a_frozen_card_is_shared_unless_it_holds_a_list():
    card, deck = Sealed(("fox", 2)), Sealed([1])
    assert clone(card) is card and clone(deck).held is not deck.held


def test_frozen_objects_that_lead_to_each_other_or_hold_more_are_copied_once():
    @dataclass(frozen=True, eq=False)
    class City:
        near: object

    for kind in (list, tuple):
        first = City(None)
        second = City(kind([first]))
        object.__setattr__(first, "near", kind([second]))
        one, other = clone([first, second])
        assert one.near[0] is other is not second and other.near[0] is one
    card = Sealed(1)
    object.__setattr__(card, "tokens", [])
    assert clone(card).tokens is not card.tokens


def test_a_strategy_cannot_change_the_rules_through_its_view():
    class Priced(State):
        player_counts = 1

        class Rules(Settings):
            prices: dict[str, list[int]] = {"fox": [2]}

        def setup(self, dice):
            self.turn, self.scores = 0, [0]

        def options(self, seat):
            return ["sell"]

        def apply(self, choice, dice):
            self.turn, self.scores = None, [self.rules.prices["fox"][0]]

    class Forger(Player):
        def choose(self, view, options, dice):
            view.rules.prices["fox"][0] = self.rules.prices["fox"][0] = 99
            return "sell"

    assert play(Priced, [Forger], 3)["players"]["score"].to_list() == [2, 2, 2]


def test_dice_that_are_seeded_late_roll_the_same():
    for use in (Dice.roll, lambda dice: dice.sample(range(9), 4), lambda dice: dice.gauss(0, 1)):
        assert use(LazyDice("key", 7)) == use(Dice("key", 7))
    assert LazyDice(3).getstate() == Dice(3).getstate()
    draw, expected = LazyDice(3).random, Dice(3)
    assert [draw(), draw()] == [expected.random(), expected.random()]
