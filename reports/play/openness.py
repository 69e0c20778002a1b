"""Finds out, from a few random games on other deals, what a person may be told besides their view.

A game does not say which of its moves are secret, so whatever is in doubt stays untold.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from time import process_time
from typing import Any, cast

from ...sim.copying import clone
from ...sim.protocol import Matchup
from ...sim.steps import Dice, Player, State, StepGame
from ...sim.steps.openspiel import SpielGame
from ...sim.steps.playthrough import Playthrough
from ...sim.steps.reading import options_of, seats_to_decide
from ...sim.steps.state import in_words
from ...sim.verifying.secrecy import secrecy_warnings
from .views import Plain, plain_view

_GAMES, _STEPS = 12, 60
_GAMES_IN_DETAIL = 3
_MOST_OPTIONS_TRIED = 40
_MOST_SECONDS = 2.0


@dataclass(frozen=True)
class Openness:
    has_view: bool
    #: Whether the others' choices may be named.
    moves: bool = False
    #: Whether play always goes round the table, so that it is no secret who moves.
    movers: bool = False
    #: Whether the view may be read during the others' turns.
    between_turns: bool = False
    #: The fields of the view that have one entry for each seat.
    by_seat: frozenset[str] = frozenset()


def openness_of(matchup: Matchup) -> Openness:
    game = cast(StepGame, matchup.game)
    table = replace(matchup, strategies=(Player(),) * matchup.seats, seed=0)
    found = Openness(_has_view(table))
    # A fault is named when the person's own game meets it.
    with suppress(Exception):
        found = replace(found, by_seat=_fields_by_seat(table))
    if not found.has_view:
        return replace(found, moves=True, movers=True, between_turns=True)
    with suppress(Exception):
        found = replace(found, movers=_goes_round(table))
        if isinstance(game, SpielGame):
            return replace(found, between_turns=True)
        # Strategies get a view only on their turn, so it may show the hand of whoever is to move.
        if not all(map(_looks_alike, _positions(table))):
            return replace(found, between_turns=not any(map(_shows_the_mover, _positions(table))))
        if all(map(hides_nothing, _positions(table))) and not secrecy_warnings(game, table, _GAMES):
            return replace(found, moves=True, movers=True, between_turns=True)
    return found


def hides_nothing(state: State) -> bool:
    """Whether all see the same, `redeal` has nothing to deal, and each option would look different."""
    with suppress(Exception):
        if type(state).redeal is State.redeal or not _looks_alike(state):
            return False
        for seat in range(state.players):
            world = clone(state)
            world.redeal(seat, Dice(seat))
            if in_words(vars(world)) != in_words(vars(state)):
                return False
        return all(_options_look_different(state, seat) for seat in seats_to_decide(state, state.players))
    return False


def follows(before: int, seat: int, seats: int) -> bool:
    """Whether this is the seat that moved last, or the next one."""
    return seat in (before, (before + 1) % seats)


def _has_view(table: Matchup) -> bool:
    game = cast(StepGame, table.game)
    # What one of OpenSpiel's games hides depends on its settings.
    return game._loaded(table).hidden if isinstance(game, SpielGame) else game.hides_information


def _positions(table: Matchup, numbers: range = range(1, 1 + _GAMES_IN_DETAIL)) -> Iterator[Any]:
    for number in numbers:
        played = Playthrough(cast(StepGame, table.game).state_class, table, number)
        while not played.over and played.steps < _STEPS:
            yield played.state
            played.step()


def _views(state: State) -> list[Plain]:
    return [plain_view(state, seat) for seat in range(state.players)]


def _looks_alike(state: State) -> bool:
    first, *others = _views(state)
    return all(view == first for view in others)


def _shows_the_mover(state: State) -> bool:
    """Whether a view says more of the mover than who it is."""
    if type(mover := state.turn) is not int or "turn" not in vars(state):
        return False
    seat = (mover + 1) % state.players
    world = clone(state)
    world.turn = seat
    real, as_mover = plain_view(state, seat), plain_view(world, seat)
    if not (isinstance(real, dict) and isinstance(as_mover, dict)):
        return real != as_mover
    harmless = [(str(mover), str(seat)), ("no", "yes")]
    return any(
        real[key] != as_mover.get(key) and (real[key], as_mover.get(key)) not in harmless for key in real
    )


def _options_look_different(state: State, seat: int) -> bool:
    options = options_of(state, seat)[:_MOST_OPTIONS_TRIED]
    others = {other: options_of(state, other)[0] for other in seats_to_decide(state, state.players)}
    seen: dict[str, str] = {}
    for option in options:
        is_joint = isinstance(state.turn, list | tuple | range | set | frozenset)
        world, choice = clone((state, others | {seat: option} if is_joint else option))
        world.apply(choice, Dice(0))
        if seen.setdefault(str(_views(world)), in_words(option)) != in_words(option):
            return False
    return True


def _goes_round(table: Matchup) -> bool:
    """False too for a game that is too slow to try often enough."""
    starters, deadline = set(), process_time() + _MOST_SECONDS
    for number in range(1, 1 + _GAMES):
        if process_time() > deadline:
            return False
        turns = (
            seats_to_decide(state, table.seats) for state in _positions(table, range(number, number + 1))
        )
        movers = [turn[0] for turn in turns if len(turn) == 1]
        starters.add(tuple(movers[:1]))
        if not all(follows(*pair, table.seats) for pair in pairwise(movers)):
            return False
    return len(starters) == 1


def _fields_by_seat(table: Matchup) -> frozenset[str]:
    """Lists that all see alike, and whose length follows the number of players. A hand's may match once."""
    if isinstance(table.game, SpielGame):
        return frozenset()
    counts = [count for count in table.game.player_counts if count not in (1, table.seats)]
    other = min(counts, key=lambda count: abs(count - table.seats), default=None)
    names: set[str] | None = None
    for count in filter(None, (table.seats, other)):
        for state in _positions(replace(table, strategies=(Player(),) * count), range(1, 2)):
            first, *rest = [view if isinstance(view, dict) else {} for view in _views(state)]
            fitting = {
                name
                for name, value in first.items()
                if isinstance(value, list) and len(value) == count
                if all(view.get(name) == value for view in rest)
            }
            names = fitting if names is None else names & fitting
    # With one number of players there is no such test, and only these two are certain.
    return frozenset(names or ()) if other else frozenset(names or ()) & {"scores", "tie_breaks"}
