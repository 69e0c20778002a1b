"""Looks two moves ahead for the end of the game, which a network this small often overlooks.

It is only for games that hide nothing, so it tries moves on no more than the view holds.
"""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from ...sim.copying import clone
from ...sim.steps.dice import LazyDice
from ...sim.steps.ending import ending_of
from ...sim.steps.reading import options_of
from .policy import Chooser, Policy

#: Its own move, and the answer.
STEPS_AHEAD = 2
#: Of more options than these, only those that the network likes best are tried.
_MOST_TRIED = 12


class Tactics:
    """Chooses as the `Chooser` does, but takes a win that is there, and gives none away if it can help it."""

    def __init__(self, chooser: Chooser, seats: int) -> None:
        self._chooser, self._seats = chooser, seats

    def choose(self, policy: Policy, state: Any, seat: int, options: Sequence[Any], roll: float) -> int:
        first = self._chooser.choose(policy, state, seat, options, roll)
        if not isinstance(state.turn, Integral):
            return first
        others = [place for place in self._likeliest(policy, state, seat, options) if place != first]
        tried = [(place, _after(state, options[place])) for place in (first, *others)]
        for place, after in tried:
            if self._wins(after)[seat] == 1:
                return place
        return next((place for place, after in tried if not self._is_lost(policy, after, seat)), first)

    def _is_lost(self, policy: Policy, state: Any, seat: int) -> bool:
        """Whether this seat has lost, or the next player can beat it at once."""
        if state is None:
            return False
        if state.turn is None:
            return not self._wins(state)[seat]
        if not isinstance(state.turn, Integral) or (rival := int(state.turn)) == seat:
            return False
        replies = options_of(state, rival)
        places = range(len(replies))
        for place in places if len(places) <= _MOST_TRIED else self._likeliest(policy, state, rival, replies):
            wins = self._wins(_after(state, replies[place]))
            if wins[rival] and not wins[seat]:
                return True
        return False

    def _wins(self, state: Any) -> Sequence[float]:
        """Nobody has any until the game is over."""
        is_over = state is not None and state.turn is None
        return ending_of(state, self._seats).wins if is_over else [0] * self._seats

    def _likeliest(self, policy: Policy, state: Any, seat: int, options: Sequence[Any]) -> list[int]:
        self._chooser.choose(policy.uncut, state, seat, options, 0.0)
        return (-self._chooser.answer[1 : 1 + len(options)]).argsort(kind="stable")[:_MOST_TRIED].tolist()


def _after(state: Any, option: Any) -> Any:
    """A copy of the game after this move; None if the move rolls dice."""
    world, choice = clone((state, option))
    dice = LazyDice(0)
    world.apply(choice, dice)
    return world if type(dice) is LazyDice else None
