"""Measures how fast a matchup plays, and from that cuts the work into chunks."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .chunks import SLICE_SECONDS, Chunk, Slice, play_chunk
from .trial import Trial

#: A worker holds one chunk's rows at a time, so this bounds the memory.
CHUNK_BYTES = 24_000_000
# A chunk is what an interruption loses. Long runs have longer ones, so that the files stay few.
_CHUNK_SECONDS = (2.0, 30.0)
_CHUNKS_IN_A_LONG_RUN = 200
_FIRST_CHUNK_SECONDS = 1.0
_SHORTEST_CHUNK_SECONDS = 0.2
_TELLING_SLICE_SECONDS = 0.015


@dataclass(eq=False)
class Pace:
    """The cost of one game, as last measured."""

    seconds: float = 1.0
    bytes: float = 1.0

    def learn(self, slices: list[Slice]) -> None:
        """Go by these slices from now on. Small ones overstate the cost, which longer ones correct."""
        if games := sum(part.games for part in slices):
            self.seconds = sum(part.seconds for part in slices) / games
            self.bytes = max(1, sum(part.bytes for part in slices) / games)

    @property
    def first_slice(self) -> int:
        return math.ceil(SLICE_SECONDS / self.seconds)


def seconds_for(games: Counter[Pace]) -> float:
    """How long one core would take over so many games at each pace."""
    return sum(count * pace.seconds for pace, count in games.items())


@dataclass(frozen=True)
class Task:
    """Games of one trial that are still to be played."""

    trial: Trial
    games: range
    pace: Pace


def play_pilot(trial: Trial, games: range, pace: Pace) -> Chunk:
    """Play the first few of these games, just enough to learn their pace."""
    slices: list[Slice] = []

    def go_on(part: Slice) -> bool:
        slices.append(part)
        # The first slices are mostly warming up and the cost of a call.
        if len(slices) < 2 or (len(slices) < 4 and part.seconds < SLICE_SECONDS / 2):
            return True
        return part.seconds < _TELLING_SLICE_SECONDS and part.bytes < CHUNK_BYTES / 8

    pilot = play_chunk(trial.matchup, games[: max(2, len(games) // 8)], trial.variant, go_on=go_on)
    pace.learn(sorted(slices, key=lambda part: part.seconds / part.games)[:1])
    return pilot


def games_by_pace(tasks: list[Task]) -> Counter[Pace]:
    games: Counter[Pace] = Counter()
    for task in tasks:
        games[task.pace] += len(task.games)
    return games


def in_chunks(tasks: list[Task], workers: int) -> Iterator[Task]:
    """The same games in chunks, each cut when it is wanted, by the pace known then."""
    whole, left = games_by_pace(tasks), games_by_pace(tasks)
    for task in tasks:
        games = task.games
        while games:
            seconds = _chunk_seconds(seconds_for(whole), seconds_for(left), workers)
            most = math.ceil(min(seconds / task.pace.seconds, CHUNK_BYTES / task.pace.bytes))
            # Even parts leave no sliver at the end of a trial.
            size = math.ceil(len(games) / max(1, round(len(games) / most)))
            left[task.pace] -= size
            yield Task(task.trial, games[:size], task.pace)
            games = games[size:]


def _chunk_seconds(whole: float, left: float, workers: int) -> float:
    """Short at first, to show progress, and at last, so that the workers end together."""
    longest = min(max(whole / _CHUNKS_IN_A_LONG_RUN, _CHUNK_SECONDS[0]), _CHUNK_SECONDS[1])
    growing = _FIRST_CHUNK_SECONDS + (whole - left) / workers / 4
    shrinking = max(left / (2 * workers), _SHORTEST_CHUNK_SECONDS) if workers > 1 else math.inf
    return min(longest, growing, shrinking)
