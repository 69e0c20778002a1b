from collections import Counter, deque
from dataclasses import dataclass

from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim.sim.copying import clone


@dataclass
class Box:
    held: object


@dataclass(slots=True)
class Slotted:
    held: object


values = st.recursive(
    st.integers() | st.text(max_size=2) | st.none() | st.sets(st.integers(), max_size=2),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.tuples(inner, inner),
        st.dictionaries(st.integers(), inner, max_size=2),
        inner.map(Box),
        inner.map(Slotted),
        st.lists(inner, max_size=2).map(deque),
        st.lists(st.integers(), max_size=2).map(Counter),
    ),
    max_leaves=10,
)


def changeable_parts(value):
    if isinstance(value, Box | Slotted):
        return {id(value)} | changeable_parts(value.held)
    if isinstance(value, dict | list | tuple | set | deque):
        inner = value.values() if isinstance(value, dict) else value
        return set().union(*map(changeable_parts, inner), () if isinstance(value, tuple) else {id(value)})
    return set()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(values)
def test_a_clone_is_equal_and_shares_nothing(value):
    copy = clone(value)
    assert copy == value
    assert not changeable_parts(copy) & changeable_parts(value)


def test_one_object_in_two_places_stays_one_object():
    card = Box(None)
    card.held = [card]
    hand, table = clone(([card], deque([card])))
    assert hand[0] is table[0] is hand[0].held[0] is not card
