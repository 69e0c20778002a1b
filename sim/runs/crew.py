"""Shares games among threads, processes or a cluster, through joblib."""

import os
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing, nullcontext
from typing import Any

from ..errors import GamesimError, PlayError
from ..inputs import parse_count
from ..version import VERSION
from .chunks import Chunk, Slice, play_chunk
from .pacing import Pace, Task, games_by_pace, in_chunks, play_pilot, seconds_for
from .processes import shielded_from_ctrl_c, start_local_worker
from .progress import Progress
from .trial import Trial
from .workers import packed, play_packed

MAX_JOBS = 512
_WORTH_STARTING_PROCESSES_SECONDS = 3.0

#: Stores a chunk, and then raises its error if it has one.
Keep = Callable[[Trial, Chunk], None]


class Crew:
    """Those who play a run's games. `resources` closes whatever it opens."""

    def __init__(self, resources: ExitStack, jobs: object = None, scheduler: str | None = None) -> None:
        self._jobs = None if jobs in (None, -1) else parse_count(jobs, "--jobs", highest=MAX_JOBS)
        self._resources = resources
        self._scheduler = scheduler
        self._client: Any = None
        self._paces: dict[tuple[str, ...], Pace] = {}

    def connect(self) -> None:
        """Reach the cluster, if there is one."""
        if self._scheduler and self._client is None:
            from .cluster import connected

            self._client = self._resources.enter_context(connected(self._scheduler))

    def play(self, due: Sequence[tuple[Trial, range]], keep: Keep, progress: Progress) -> None:
        """Play these games and hand each chunk to `keep`, in order."""
        tasks = list(self._paced(due, keep))
        piloted = sum(len(games) for _, games in due) - sum(len(task.games) for task in tasks)
        progress.expect(tasks, piloted)
        if self._client is not None:
            self._on_cluster(tasks, keep, progress)
            return
        here: list[Task] = []
        elsewhere: list[Task] = []
        for task in tasks:
            (here if task.trial.matchup.game.runs_compiled(task.trial.matchup) else elsewhere).append(task)
        if here:
            self._in_threads(here, self._cores(), keep, progress)
        if not elsewhere:
            return
        is_brief = seconds_for(games_by_pace(elsewhere)) < _WORTH_STARTING_PROCESSES_SECONDS
        if self._cores() == 1 or (self._jobs is None and is_brief):
            self._in_threads(elsewhere, 1, keep, progress)
        else:
            options = {"backend": "loky", "initializer": start_local_worker, "initargs": (os.getpid(),)}
            self._in_processes(elsewhere, self._cores(), options, keep, progress)

    def _cores(self) -> int:
        from joblib import cpu_count

        return self._jobs or int(cpu_count())

    def _paced(self, due: Sequence[tuple[Trial, range]], keep: Keep) -> Iterator[Task]:
        """The games as tasks. The first few of each new table of strategies are played now, and timed."""
        for trial, games in due:
            table = (trial.matchup.game.name, *sorted(seat.label for seat in trial.matchup.strategies))
            if table not in self._paces:
                self._paces[table] = Pace()
                pilot = play_pilot(trial, games, self._paces[table])
                keep(trial, pilot)
                games = games[len(pilot.games) :]
            if games:
                yield Task(trial, games, self._paces[table])

    def _in_threads(self, tasks: list[Task], threads: int, keep: Keep, progress: Progress) -> None:
        stopped = threading.Event()

        def play(task: Task) -> Chunk:
            def go_on(part: Slice) -> bool:
                progress.advance(task, part.games)
                return not stopped.is_set()

            trial = task.trial
            return play_chunk(trial.matchup, task.games, trial.variant, task.pace.first_slice, go_on)

        try:
            _gather(
                in_chunks(tasks, threads),
                lambda task: (play, (task,), {}),
                {"backend": "threading", "n_jobs": threads},
                lambda task, chunk: keep(task.trial, chunk),
            )
        finally:
            stopped.set()

    def _on_cluster(self, tasks: list[Task], keep: Keep, progress: Progress) -> None:
        from .cluster import ClusterBackend

        # With one job, joblib would play here.
        threads = max(2, sum(self._client.nthreads().values()))
        self._in_processes(tasks, threads, {"backend": ClusterBackend(self._client)}, keep, progress)

    def _in_processes(
        self, tasks: list[Task], workers: int, options: dict[str, Any], keep: Keep, progress: Progress
    ) -> None:
        # Packed now, so that an error is raised in this thread and not in one of joblib's.
        matchups = {task.trial.key: packed(task.trial.matchup) for task in tasks}

        def call(task: Task) -> Any:
            arguments = (matchups[task.trial.key], task.games, task.trial.variant, task.pace.first_slice)
            return play_packed, (VERSION, *arguments), {}

        def receive(task: Task, chunk: Chunk) -> None:
            if isinstance(chunk.error, PlayError):
                chunk.error = _met_here(task.trial, chunk.error)
            keep(task.trial, chunk)
            progress.advance(task, len(chunk.games))

        try:
            _gather(in_chunks(tasks, workers), call, {**options, "n_jobs": workers}, receive)
        except BrokenExecutor as error:
            raise GamesimError(
                "A worker process died, perhaps for lack of memory. Try fewer --jobs."
            ) from error


def _met_here(trial: Trial, error: PlayError) -> GamesimError:
    """A worker's error, met again in this process, so that a notebook can show its traceback."""
    game = range(error.game_number, error.game_number + 1)
    return play_chunk(trial.matchup, game, trial.variant).error or error


def _gather(
    chunks: Iterable[Task],
    call: Callable[[Task], Any],
    options: dict[str, Any],
    receive: Callable[[Task, Chunk], None],
) -> None:
    """Have joblib make the call for each chunk, and pass on the results in order."""
    from joblib import Parallel

    sent: deque[Task] = deque()

    def calls() -> Iterator[Any]:
        for chunk in chunks:
            sent.append(chunk)
            yield call(chunk)

    parallel = Parallel(return_as="generator", batch_size=1, pre_dispatch="n_jobs + 1", **options)
    with warnings.catch_warnings(), ExitStack() as started:
        # Giving up on the remaining chunks after an error is intended.
        warnings.filterwarnings("ignore", message=r".*adjusting the input task iterator")
        with shielded_from_ctrl_c() if options["backend"] == "loky" else nullcontext():
            results = started.enter_context(closing(parallel(calls())))
        for result in results:
            chunk = sent.popleft()
            chunk.pace.learn(result.slices)
            receive(chunk, result)
