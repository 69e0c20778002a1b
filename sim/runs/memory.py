"""Plays a small trial without storing it."""

from contextlib import ExitStack
from dataclasses import replace

import polars as pl

from ..preparation import Preparation
from ..protocol import Tables
from .chunks import Chunk, joined
from .dispatch import Dispatcher, TrialFailed
from .preparing import compile_explained, prepare
from .progress import Progress
from .trial import Trial


def play_in_memory(trial: Trial, jobs: int | None = None) -> Tables:
    """The rows that a stored run of this trial would have."""
    parts: dict[str, dict[int, pl.DataFrame]] = {}

    def keep(_: Trial, chunk: Chunk) -> None:
        for name, file in chunk.files.items():
            parts.setdefault(name, {})[chunk.games.start] = pl.read_parquet(file).drop(
                "variant", strict=False
            )

    with ExitStack() as resources, compile_explained():
        dispatcher = Dispatcher(resources, jobs)
        trial.check()
        trial = replace(trial, matchup=Preparation(dispatcher.jobs, dispatcher.limit).ready(trial.matchup))
        prepare([trial.matchup])
        try:
            dispatcher.play([(trial, range(trial.games))], keep, Progress())
        except TrialFailed as failed:
            raise failed.error from failed.error.__cause__
    return {name: joined([frames[first] for first in sorted(frames)]) for name, frames in parts.items()}
