"""Reads what a state says about turns, options and scores, and names anything that is not as it should be."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from numbers import Integral, Real
from operator import ge
from typing import Any, cast

import numpy as np

from .dice import Dice
from .state import State, in_words

#: The variance of a variance takes fourth powers, summed over all games, and must still fit in a float.
LARGEST_NUMBER = 1e60
_PLAIN_NUMBERS = frozenset({int, float})
_is_within_limit = partial(ge, LARGEST_NUMBER)


class GameFault(Exception):
    """The game breaks the contract of a `State`. The message reads on from the game's name."""


def deciding_seats(turn: Any, seats: int) -> int | list[int]:
    """`turn`, checked: one seat, or a list of those that decide at once."""
    several = isinstance(turn, list | tuple | range | set | frozenset)
    named = list(turn) if several else [turn]
    if not all(isinstance(seat, Integral) and 0 <= int(seat) < seats for seat in named):
        raise GameFault(
            f"has a turn of {shown(turn)}. It must be a seat from 0 to {seats - 1}, a list of seats, or None"
        )
    if len(set(named)) < len(named):
        raise GameFault(f"has a turn of {shown(turn)}, which names a seat twice")
    return sorted(map(int, named)) if several else int(turn)


def options_of(state: State, seat: int) -> Sequence[Any]:
    """A seat's options, of which there is at least one."""
    options = state.options(seat)
    return options if type(options) is list and options else checked_options(options, seat)


def checked_options(options: Any, seat: int) -> Sequence[Any]:
    """What `options` returned, as a sequence that is not empty."""
    if type(options) not in (list, tuple, range):
        if isinstance(options, set | frozenset):
            raise GameFault("gives its options as a set, whose order is not fixed. Return sorted(options)")
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise GameFault(f"gives {shown(options)} as the options of seat {seat}. Return a list")
        options = options.tolist() if isinstance(options, np.ndarray) else list(options)
    if not options:
        raise GameFault(f"gives seat {seat} a decision with no options. Offer a pass, or move the turn on")
    return options


def seats_to_decide(state: State, seats: int) -> list[int]:
    """The seats that have a decision now."""
    turn = [] if state.turn is None else deciding_seats(state.turn, seats)
    return turn if isinstance(turn, list) else [turn]


def random_choice(state: State, dice: Dice) -> Any:
    """What `apply` takes, if all who have a decision make it at random."""
    turn = state.turn
    if type(turn) is int or isinstance(turn, Integral):
        options = options_of(state, int(turn))
        return options[int(dice.random() * len(options))]
    return {seat: dice.choice(options_of(state, seat)) for seat in sorted(turn)}


def scores_by_source(state: State, seats: int) -> list[list[float]]:
    """For each seat, its points from each source; one number if the game names no sources."""
    sources = type(state).score_sources
    rows = []
    for score in per_seat(state, "scores", seats):
        if isinstance(score, Mapping):
            if strays := [source for source in score if source not in sources]:
                raise GameFault(
                    f"scores {strays[0]!r}, which is not among its sources. "
                    f"Write score_sources = {[*sources, *strays]} in the class"
                )
            rows.append([number(score.get(source, 0), "a score") for source in sources])
        elif sources:
            raise GameFault(f"has score_sources, so each score must be a dict, not {shown(score)}")
        else:
            rows.append([number(score, "a score")])
    return rows


def totals(state: State, seats: int) -> list[float]:
    """Each seat's score."""
    if not type(state).score_sources and type(scores := state.scores) is list and len(scores) == seats:
        if _PLAIN_NUMBERS.issuperset(map(type, scores)) and all(map(_is_within_limit, map(abs, scores))):
            return [*map(float, scores)]
    return [math.fsum(row) for row in scores_by_source(state, seats)]


def number(value: Any, what: str) -> float:
    """A score or a measure, which must be a finite number."""
    if type(value) is int or type(value) is float or isinstance(value, Real | np.bool_):
        if -LARGEST_NUMBER <= cast(float, value) <= LARGEST_NUMBER:
            return float(value)
        if value == value and abs(value) != math.inf:
            raise GameFault(f"gives a huge number as {what}. Keep it within ±{LARGEST_NUMBER:g}")
    raise GameFault(f"gives {shown(value)} as {what}. It must be a number")


def per_seat(state: State, name: str, seats: int) -> list[Any]:
    """An attribute that has one value for each seat."""
    values = getattr(state, name)
    if isinstance(values, Mapping) and set(values) == set(range(seats)):
        return [values[seat] for seat in range(seats)]
    if not isinstance(values, list | tuple | np.ndarray) or len(values) != seats:
        raise GameFault(
            f"has {name} of {shown(values)}. It must be a list with one for each of {seats} seats"
        )
    return list(values)


def shown(value: Any) -> str:
    """A value for a message: short, and in quotes if it is text."""
    return repr(value)[:80] if isinstance(value, str) else in_words(value)[:80]
