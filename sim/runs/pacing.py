"""Measures how fast a matchup plays, and from that cuts the work into chunks."""

import math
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
_SHORTEST_CHUNK_SECONDS = 0.1
_TELLING_SLICE_SECONDS = 0.015


@dataclass(frozen=True)
class Pace:
    """The cost of one game."""

    seconds: float
    bytes: float

    @classmethod
    def of(cls, slices: list[Slice]) -> "Pace":
        # The quickest slice is the one least burdened by warming up and by the cost of a call.
        seconds = min(part.seconds / part.games for part in slices)
        return cls(seconds, max(1, sum(part.bytes for part in slices) / sum(part.games for part in slices)))

    @property
    def first_slice(self) -> int:
        return max(1, int(SLICE_SECONDS / 2 / self.seconds))


@dataclass(frozen=True)
class Task:
    """Games of one trial that are still to be played."""

    trial: Trial
    games: range
    pace: Pace

    @property
    def seconds(self) -> float:
        return len(self.games) * self.pace.seconds


def play_pilot(trial: Trial, games: range) -> Chunk:
    """Play the first few of these games, just enough to tell their pace."""
    slices: list[Slice] = []

    def go_on(part: Slice) -> bool:
        slices.append(part)
        return len(slices) < 2 or (part.seconds < _TELLING_SLICE_SECONDS and part.bytes < CHUNK_BYTES / 8)

    return play_chunk(trial.matchup, games[: max(2, len(games) // 8)], trial.variant, go_on=go_on)


def in_chunks(tasks: list[Task], workers: int) -> Iterator[Task]:
    """The same games in chunks, short at first to show progress, and at last so that workers end together."""
    total = left = sum(task.seconds for task in tasks)
    longest = min(max(left / _CHUNKS_IN_A_LONG_RUN, _CHUNK_SECONDS[0]), _CHUNK_SECONDS[1])
    for task in tasks:
        games = task.games
        while games:
            fair_share = left / (2 * workers) if workers > 1 else left
            so_far = (total - left) / workers
            seconds = min(longest, _FIRST_CHUNK_SECONDS + so_far / 4, max(fair_share, _SHORTEST_CHUNK_SECONDS))
            most = max(1, math.ceil(min(seconds / task.pace.seconds, CHUNK_BYTES / task.pace.bytes)))
            # Even parts leave no sliver at the end of a trial.
            size = math.ceil(len(games) / max(1, round(len(games) / most)))
            chunk, games = Task(task.trial, games[:size], task.pace), games[size:]
            left -= chunk.seconds
            yield chunk
