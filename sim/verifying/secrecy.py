"""Warns of what looks hidden, yet would be seen by a strategy. Only the author can say whether it is."""

from collections.abc import MutableSequence
from contextlib import suppress
from typing import Any

from ..copying import clone
from ..protocol import Matchup
from ..steps import Dice, State, StepGame
from ..steps.playthrough import Playthrough
from ..steps.state import attributes_in_words, in_words

_DEALS = 12
_REDEALS = 3

#: An attribute's name, and a seat if it is a list with an entry for each.
Part = tuple[str, int | None]


def secrecy_warnings(game: StepGame, matchup: Matchup) -> list[str]:
    """For a game that is known to play without errors."""
    if not game.hides_information:
        if _shuffles(game, matchup):
            return [
                "It shuffles but has no view(), so every strategy sees the whole state, any deck included."
            ]
        return []
    if reason := game.why_no_search():
        return [f"search cannot play it: {reason}."]
    states = [Playthrough(game.state_class, matchup, number).state for number in range(_DEALS)]
    kept = [part for part in _parts(states[0], matchup.seats) if _is_hidden(part, states)]
    dice = Dice("secrets")
    for state in states * _REDEALS if kept else ():
        world = clone(state)
        with suppress(Exception):  # A redeal need only work when the seat has a decision to make.
            world.redeal(0, dice)
            kept = [part for part in kept if in_words(_read(world, part)) == in_words(_read(state, part))]
    names = ", ".join(name if seat is None else f"{name}[{seat}]" for name, seat in kept)
    return [f"Seat 0 cannot see {names}, which redeal() leaves alone, so search knows it."] if kept else []


def _shuffles(game: StepGame, matchup: Matchup) -> bool:
    shuffled = []

    class WatchedDice(Dice):
        def shuffle(self, x: MutableSequence[Any]) -> None:
            shuffled.append(x)
            super().shuffle(x)

    Playthrough(game.state_class, matchup, 0, chance=WatchedDice).finish()
    return bool(shuffled)


def _parts(state: State, seats: int) -> list[Part]:
    parts: list[Part] = []
    for name in attributes_in_words(state):
        value = getattr(state, name)
        if isinstance(value, list) and len(value) == seats:
            parts += [(name, seat) for seat in range(seats)]
        elif name != "turn":
            parts.append((name, None))
    return parts


def _read(state: State, part: Part) -> Any:
    name, seat = part
    return getattr(state, name) if seat is None else getattr(state, name)[seat]


def _is_hidden(part: Part, states: list[State]) -> bool:
    """Whether this part differs between deals, and swapping it for another deal's never shows in the view."""
    name, seat = part
    differed = False
    try:
        for state, other in zip(states, states[1:], strict=False):
            differed |= in_words(_read(state, part)) != in_words(_read(other, part))
            mixed = clone(state)
            if seat is None:
                setattr(mixed, name, _read(other, part))
            else:
                getattr(mixed, name)[seat] = _read(other, part)
            if in_words(mixed.view(0)) != in_words(state.view(0)):
                return False
    except Exception:  # Two deals mixed need not make a position that the game can show.
        return False
    return differed
