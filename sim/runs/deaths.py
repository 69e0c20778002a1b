"""Finds the game that ended a worker process."""

import time
from collections.abc import Callable
from functools import partial

from ..errors import GamesimError, PlayError
from ..stacks import Step, games_in_words
from ..watching import TimeLimit, TimeLimitError
from .pool import WorkerDied, in_processes
from .serving import report

_LONGEST_SEARCH_SECONDS = 10.0
_CAUSES = {
    "SIGKILL": "That signal comes from another program, or from the system when memory runs out.",
    "SIGSEGV": "That is a crash in machine code.",
    "SIGBUS": "That is a crash in machine code.",
    "SIGABRT": "That is a crash in machine code.",
    "exit code": "Look for a call that ends the process.",
}


class FatalGameError(PlayError):
    """A game ends the process that plays it."""


def explained(
    death: WorkerDied, games: range, play: Callable[[range], object], limit: TimeLimit
) -> GamesimError:
    """The error for a worker that died within `games`. Another plays them singly, to see which is fatal."""
    if death.step and death.step.games and death.step.games.start in games:
        games = range(death.step.games.start, games.stop)
    try:
        list(in_processes([partial(_play_singly, play, games)], 1, limit))
    except TimeLimitError:
        pass
    except WorkerDied as again:
        if again.step and again.step.games:
            number = again.step.games.start
            return FatalGameError(f"In game {number}, a worker process {_with_cause(again)}", number)
        return GamesimError(f"Before it could play game {games.start}, a worker process {_with_cause(again)}")
    advice = " If memory is short, try fewer --jobs." * ("SIGKILL" in death.cause)
    where = f"In game {games.start} or soon after" if death.step else f"In {games_in_words(games)}"
    outcome = f"It did not recur when the games were played again.{advice}"
    return GamesimError(f"{where}, a worker process {_with_cause(death)} {outcome}")


def _with_cause(death: WorkerDied) -> str:
    return " ".join([f"{death.cause}.", *(text for sign, text in _CAUSES.items() if sign in death.cause)])


def _play_singly(play: Callable[[range], object], games: range) -> None:
    play(games[:0])
    deadline = time.monotonic() + _LONGEST_SEARCH_SECONDS
    for game_number in games:
        game = range(game_number, game_number + 1)
        report(Step(game))
        play(game)
        if time.monotonic() > deadline:
            return
