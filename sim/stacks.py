"""Reads from a thread's stack which step of which game it is playing, so that play need not report it."""

import sys
from collections.abc import Container, Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from .plugins.failures import is_library
from .protocol import Matchup
from .steps.playthrough import Playthrough
from .strategy import Strategy

_PACKAGE = __name__.partition(".")[0]
_is_library = cache(is_library)


@dataclass(frozen=True)
class Step:
    """A step or decision that is under way. What cannot be seen is left empty."""

    #: The game, or those among which it is.
    games: range = range(0)
    title: str = "the game"
    strategy: str = ""
    #: The innermost line of the user's code: `bots.py, line 7`.
    line: str = ""
    #: A call that plays whole games, whose steps cannot be seen.
    is_batch: bool = False
    seconds: float = 0.0
    #: Whether the game is only the last in which its process was seen.
    may_be_later: bool = False

    def __str__(self) -> str:
        where = "In one game" if not self.games else f"In {games_in_words(self.games)}"
        where += " or soon after" * (self.may_be_later and bool(self.games))
        who = f"strategy {self.strategy}" if self.strategy else self.title
        what = "one batch" if self.is_batch else "one decision" if self.strategy else "one step"
        time = f"{self.seconds:.0f}" if self.seconds >= 10 else f"{self.seconds:.2g}"
        return f"{where}, {who} has spent {time} s on {what}{self.line and ', and is at ' + self.line}."


def games_in_words(games: range) -> str:
    return f"game {games.start}" if len(games) == 1 else f"one of games {games.start} to {games[-1]}"


def stack_of(thread: int, without: Container[FrameType] = ()) -> list[FrameType]:
    """A thread's frames, outermost first."""
    frames = []
    frame = sys._current_frames().get(thread)
    while frame is not None and frame not in without:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def step_in(frames: list[FrameType]) -> tuple[Hashable, Step] | None:
    """The step that these frames are taking, after a key that stays equal for as long as it lasts."""
    ours = [frame for frame in frames if _module(frame).partition(".")[0] == _PACKAGE]
    users = [frame for frame in frames if frame not in ours and not _is_library(frame.f_code.co_filename)]
    # Generated code, such as a dataclass's methods, has no line that the user could look at.
    written = [frame for frame in users if frame.f_code.co_filename != "<string>"] or users
    line = _place_of(written[-1]) if written else ""
    names = [dict(frame.f_locals) for frame in ours]
    # The outermost, because a strategy may play imagined games within its decision.
    for playing in (each.get("self") for each in names):
        if isinstance(playing, Playthrough) and hasattr(playing, "strategies"):
            seat = getattr(playing, "deciding", None)
            strategy = "" if seat is None else f"{playing.strategies[seat].label} in seat {seat}"
            key = (playing, playing.number, playing.steps, playing.decisions, seat)
            return key, Step(_only(playing.number), playing.title, strategy, line)

    # Otherwise one call of the user's code is a step, and failing that, one batch.
    batch = next((frame for frame in reversed(ours) if _plays_a_batch(frame)), None)
    if not users and batch is None:
        return None
    games = next(filter(None, map(_games_named, reversed(names))), range(0))
    title = _table_in_words(batch.f_locals["matchup"]) if batch else Step.title
    owner = users[0].f_locals.get("self") if users else None
    strategy = owner.label if isinstance(owner, Strategy) else ""
    is_batch = not users or (batch is not None and users[0].f_back is batch)
    return users[0] if users else batch, Step(games, title, strategy, line, is_batch)


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _place_of(frame: FrameType) -> str:
    file = Path(frame.f_code.co_filename)
    # A jump back to the top of a loop may have no line of its own.
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    line = frame.f_lineno or max(lines[-1:], default=frame.f_code.co_firstlineno)
    if file.parent.name.startswith("ipykernel_") or file.name.startswith("<ipython-input"):
        return f"line {line} of the cell that defines {frame.f_code.co_qualname}"
    return f"{file.name}, line {line}"


def _table_in_words(matchup: Matchup) -> str:
    """Which of the strategies is at work cannot be seen, so all are named."""
    labels = dict.fromkeys(strategy.label for strategy in matchup.strategies)
    return f"{matchup.game.title} (played by {', '.join(labels)})"


def _plays_a_batch(frame: FrameType) -> bool:
    return (_module(frame), frame.f_code.co_name) == (f"{_PACKAGE}.sim.runs.chunks", "played")


def _games_named(names: dict[str, Any]) -> range | None:
    """The games that one of gamesim's frames is playing, going by its variables."""
    if isinstance(number := names.get("game_number"), int):
        return _only(number)
    if not isinstance(games := names.get("games"), range):
        return None
    # After the last game, `place` is past the end.
    return (isinstance(place := names.get("place"), int) and games[place : place + 1]) or games


def _only(number: int) -> range:
    return range(number, number + 1)
