"""Shares games among threads, processes or a cluster."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from ..errors import GamesimError, PlayError
from ..inputs import parse_count
from ..version import VERSION
from ..watching import TimeLimit, TimeLimitError, read_time_limit
from .chunks import Chunk, Slice, play_chunk
from .deaths import explained
from .pacing import Pace, Task, games_by_pace, in_chunks, play_pilot, seconds_for
from .pool import WorkerDied, can_start_processes, cores, in_processes
from .progress import Progress
from .threads import in_this_thread, in_threads
from .trial import Trial
from .workers import packed, play_packed

MAX_JOBS = 512
_WORTH_STARTING_PROCESSES_SECONDS = 3.0

#: Stores the games that a chunk finished.
Keep = Callable[[Trial, Chunk], None]
#: Makes calls, and yields each one's number and result as they finish.
Caller = Callable[[Iterable[Callable[[], Chunk]]], Generator[tuple[int, Chunk], None, None]]


class TrialFailed(Exception):
    """The error that stopped the play, and the trial in which it arose."""

    def __init__(self, trial: Trial, error: GamesimError) -> None:
        self.trial = trial
        self.error = error


class Dispatcher:
    """Hands a run's games to whatever plays them. `resources` closes whatever it opens."""

    def __init__(
        self,
        resources: ExitStack,
        jobs: object = None,
        scheduler: str | None = None,
        time_limit: object = None,
    ) -> None:
        self.limit = TimeLimit(read_time_limit(time_limit))
        self.jobs = None if jobs in (None, -1) else parse_count(jobs, "--jobs", highest=MAX_JOBS)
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
        """Play these games and hand each chunk to `keep` as it finishes. Raises `TrialFailed`."""
        tasks = list(self._paced(due, keep))
        piloted = sum(len(games) for _, games in due) - sum(len(task.games) for task in tasks)
        progress.expect(tasks, piloted)
        if self._client is not None:
            from .cluster import on_cluster

            threads = max(1, sum(self._client.nthreads().values()))
            caller = partial(on_cluster, self._client, threads, self.limit.seconds)
            self._elsewhere(tasks, threads, caller, keep, progress)
            return
        compiled = [task for task in tasks if _is_compiled(task.trial)]
        plain = [task for task in tasks if not _is_compiled(task.trial)]
        workers = self.jobs or cores()
        self._here(compiled, workers, partial(in_threads, threads=workers, limit=self.limit), keep, progress)
        is_brief = seconds_for(games_by_pace(plain)) < _WORTH_STARTING_PROCESSES_SECONDS
        if workers == 1 or (self.jobs is None and is_brief) or not can_start_processes():
            self._here(plain, 1, partial(in_this_thread, limit=self.limit), keep, progress)
        elif plain:
            self._elsewhere(
                plain, workers, partial(in_processes, workers=workers, limit=self.limit), keep, progress
            )

    def play_now(self, trial: Trial, call: Callable[[], Chunk]) -> Chunk:
        """Make one call that plays some of a trial's games, in this process."""
        results = (
            in_threads([call], 1, self.limit) if _is_compiled(trial) else in_this_thread([call], self.limit)
        )
        try:
            [(_, chunk)] = results
        except TimeLimitError as error:
            return Chunk(range(0), error=error)
        return chunk

    def _paced(self, due: Sequence[tuple[Trial, range]], keep: Keep) -> Iterator[Task]:
        """The games as tasks. The first few of each new table of strategies are played now, and timed."""
        for trial, games in due:
            table = (trial.matchup.game.name, *sorted(seat.label for seat in trial.matchup.strategies))
            if not self._needs_pilot(trial):
                self._paces.setdefault(table, Pace())
            elif table not in self._paces:
                self._paces[table] = Pace()
                pilot = self.play_now(trial, partial(play_pilot, trial, games, self._paces[table]))
                keep(trial, pilot)
                if pilot.error:
                    raise TrialFailed(trial, pilot.error)
                games = games[len(pilot.games) :]
            if games:
                yield Task(trial, games, self._paces[table])

    def _needs_pilot(self, trial: Trial) -> bool:
        """Where --jobs settles on processes, they play even the first games, so a crash there is survived."""
        return self.jobs in (None, 1) or self._client is not None or _is_compiled(trial)

    def _here(self, tasks: list[Task], threads: int, caller: Caller, keep: Keep, progress: Progress) -> None:
        stopped = threading.Event()

        def play(task: Task) -> Chunk:
            def go_on(part: Slice) -> bool:
                progress.advance(task, part.games)
                return not stopped.is_set()

            trial = task.trial
            return play_chunk(trial.matchup, task.games, trial.variant, task.pace.first_slice, go_on)

        def receive(task: Task, chunk: Chunk) -> None:
            keep(task.trial, chunk)

        try:
            failure = _gather(in_chunks(tasks, threads), lambda task: partial(play, task), caller, receive)
        finally:
            stopped.set()
        if failure:
            task, error = failure
            raise TrialFailed(task.trial, error)

    def _elsewhere(
        self, tasks: list[Task], workers: int, caller: Caller, keep: Keep, progress: Progress
    ) -> None:
        matchups = {task.trial.key: packed(task.trial.matchup) for task in tasks}

        def player(task: Task) -> Callable[[range], Chunk]:
            options: dict[str, Any] = {"variant": task.trial.variant, "first_slice": task.pace.first_slice}
            return partial(play_packed, VERSION, matchups[task.trial.key], **options)

        def receive(task: Task, chunk: Chunk) -> None:
            keep(task.trial, chunk)
            progress.advance(task, len(chunk.games))

        failure = _gather(
            in_chunks(tasks, workers), lambda task: partial(player(task), task.games), caller, receive
        )
        if failure is None:
            return
        task, error = failure
        if isinstance(error, WorkerDied):
            error = explained(error, task.games, player(task), self.limit)
        elif type(error) is PlayError:
            # Met again in this process, so that a notebook can show its traceback.
            game = range(error.game_number, error.game_number + 1)
            again = self.play_now(
                task.trial, partial(play_chunk, task.trial.matchup, game, task.trial.variant)
            )
            error = again.error or error
        raise TrialFailed(task.trial, error)


def _is_compiled(trial: Trial) -> bool:
    return trial.matchup.game.runs_compiled(trial.matchup)


def _gather(
    chunks: Iterator[Task],
    call: Callable[[Task], Callable[[], Chunk]],
    caller: Caller,
    receive: Callable[[Task, Chunk], None],
) -> tuple[Task, GamesimError] | None:
    """Make the call for each chunk, and pass on the results as they finish. Returns the first failure.

    After an error in a game the chunks before it are awaited, so that the same game is always the one named.
    """
    sent: list[Task] = []
    errors: dict[int, GamesimError] = {}
    awaited: set[int] = set()

    def calls() -> Iterator[Callable[[], Chunk]]:
        while not errors and (task := next(chunks, None)):
            awaited.add(len(sent))
            sent.append(task)
            yield call(task)

    with closing(caller(calls())) as results:
        try:
            for number, chunk in results:
                awaited.remove(number)
                sent[number].pace.learn(chunk.slices)
                receive(sent[number], chunk)
                if chunk.error:
                    errors[number] = chunk.error
                if errors and min(errors) < min(awaited, default=len(sent)):
                    break
        except (TimeLimitError, WorkerDied) as error:
            errors[error.call_number] = error
    return (sent[min(errors)], errors[min(errors)]) if errors else None
