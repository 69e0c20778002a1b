"""Plays a game written as a `State` step by step, and tries copies, views and redeals on the way."""

import math
import random
import sys
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from time import process_time
from typing import Any

import numpy as np

from ..copying import clone
from ..errors import PlayError
from ..protocol import Matchup
from ..steps import Dice, State, StepGame
from ..steps.ending import hooks_of, names_of
from ..steps.playthrough import Playthrough
from ..steps.reading import GameFault, options_of, random_choice, seats_to_decide
from ..steps.state import attributes_in_words, in_words

_PROBES_PER_GAME = 3
_STEPS_ON_A_COPY = 30


def step_problems(game: StepGame, matchup: Matchup, games: int, seconds: float = math.inf) -> list[str]:
    """The first fault in these games. Later ones would mostly be its echoes.

    No new game is started after `seconds` of processor time.
    """
    deadline = process_time() + seconds
    shared = _shared_values(game.state_class)
    try:
        for number in range(games):
            _check_game(game, matchup, number)
            if process_time() > deadline:
                break
    except PlayError as error:
        now = _shared_values(game.state_class)
        if changed := [name for name, value in shared.items() if now.get(name) != value]:
            return [
                f"{error}\nLikely cause: play changes {', '.join(changed)}, which every game and every copy "
                "shares. Make it in setup(), as an attribute of self."
            ]
        return [str(error)]
    return []


def _check_game(game: StepGame, matchup: Matchup, number: int) -> None:
    outside = _outside_generators()
    first, course = _play(game, matchup, number)
    _check_unused(outside, first)
    if not first.steps:
        raise first.failure(GameFault("is over before it starts. Set turn to the first seat in setup()"))
    if _play(game, matchup, number)[1] != course:
        raise first.failure(
            GameFault(
                "goes another way when played again with the same dice. It uses randomness from outside "
                "its dice, or the clock, or something left over from another game"
            )
        )
    dice = Dice("verify", number)
    probe_at = {0, *(dice.randint(0, first.steps) for _ in range(_PROBES_PER_GAME))}
    probed, probed_course = _play(game, matchup, number, probe_at)
    _check_unused(outside, probed)
    if probed_course != course:
        raise probed.failure(GameFault("has copies that share state: moves on a copy changed how it went on"))
    copied, copied_course = _play(game, matchup, number, copy_at=probe_at)
    if copied_course != course:
        raise copied.failure(GameFault(f"goes another way on a copy. {_why_copies_differ(copied.state)}"))


def _why_copies_differ(state: State) -> str:
    sets = [f"self.{name}" for name, value in vars(state).items() if isinstance(value, set | frozenset)]
    by_set = f"A set has no fixed order: loop over sorted({sets[0]}). Or a" if sets else "A"
    return (
        f"{by_set} copied object equals no constant, unless it is an Enum or a dataclass: "
        "make cards and pieces one of those, and compare them with =="
    )


def _check_unused(generators: dict[str, Any], played: Playthrough) -> None:
    for name, now in _outside_generators().items():
        if now != generators[name]:
            fault = GameFault(f"uses randomness from outside its dice: {name}. Use the dice that it is given")
            raise played.failure(fault)


def _play(
    game: StepGame,
    matchup: Matchup,
    number: int,
    probe_at: Collection[int] = (),
    copy_at: Collection[int] = (),
) -> tuple[Playthrough, list[Any]]:
    """One game, and its course: the choices and the final position."""
    course: list[Any] = []
    can_redeal = bool(probe_at) and game.hides_information and not game.why_no_search(matchup)
    played = Playthrough(game.state_class, matchup, number)
    played.on_choice = lambda seat, choice: course.append((seat, in_words(choice)))
    try:
        while not played.over:
            if played.steps in probe_at:
                _probe(played, can_redeal)
            if played.steps in copy_at:
                played.go_on_with(clone(played.state))
            played.step()
        state, seats = played.state, played.seats
        _check_hooks_only_read(state, seats)
        factions = names_of(state, seats, "faction")
        return played, [*course, played.ending(), factions, attributes_in_words(state)]
    except Exception as error:
        raise played.failure(error) from error


def _probe(played: Playthrough, can_redeal: bool) -> None:
    dice = Dice("probe", played.number, played.steps)
    state, seats = played.state, played.seats
    held = attributes_in_words(state)
    _check_hooks_only_read(state, seats)
    shown = _shown(state, seats)
    if attributes_in_words(state) != held or _shown(state, seats) != shown:
        raise GameFault("changes when it is only asked for options or a view. Change it in apply() alone")
    copy = clone(state)
    for _ in range(_STEPS_ON_A_COPY):
        if copy.turn is None:
            break
        copy.apply(random_choice(copy, dice), dice)
        if attributes_in_words(state) != held or _shown(state, seats) != shown:
            raise GameFault("has copies that share state: a move on a copy changed the original")
    if can_redeal:
        for seat in seats_to_decide(state, seats):
            world = clone(state)
            world.redeal(seat, dice)
            if changed := [key for key, value in _known_to(world, seat).items() if shown[seat][key] != value]:
                raise GameFault(
                    f"has a redeal() for seat {seat} that changes its {changed[0]}. "
                    "Deal again only what that seat cannot see"
                )


def _check_hooks_only_read(state: State, seats: int) -> None:
    """Before the end they need not work yet, but they are asked: by `search`, and to seat the teams."""
    state_class: Any = type(state)
    for hook, read in hooks_of(state_class).items():
        held = attributes_in_words(state)
        with suppress(Exception):
            for seat in range(seats):
                read(state, seat)
        if attributes_in_words(state) != held:
            raise GameFault(f"changes when it is only asked for its @{hook}. Change it in apply() alone")


def _shown(state: State, seats: int) -> dict[int, dict[str, str]]:
    return {seat: _known_to(state, seat) for seat in seats_to_decide(state, seats)}


def _known_to(state: State, seat: int) -> dict[str, str]:
    return {
        "turn": in_words(state.turn),
        "view": in_words(state.view(seat)),
        "options": in_words(sorted(map(in_words, options_of(state, seat)))),
    }


def _outside_generators() -> dict[str, Any]:
    _, words, *rest = np.random.get_state()
    return {"Python's random module": random.getstate(), "numpy.random": (bytes(np.asarray(words)), rest)}


def _shared_values(state_class: type[State]) -> dict[str, str]:
    """The class attributes and module variables that play might change."""
    return {name: in_words(value) for name, value in _shared(state_class)}


def _shared(state_class: type[State]) -> Iterator[tuple[str, Any]]:
    for base in state_class.__mro__[: state_class.__mro__.index(State)]:
        module = sys.modules.get(base.__module__)
        for prefix, names in ((f"{base.__name__}.", vars(base)), ("", vars(module) if module else {})):
            for name, value in list(names.items()):
                if isinstance(value, list | dict | set | deque | int | float) and not name.startswith("__"):
                    yield prefix + name, value
