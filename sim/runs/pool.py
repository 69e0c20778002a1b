"""Makes calls in worker processes on this machine, and watches the steps that they play."""

import pickle
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from multiprocessing import connection, current_process
from typing import Any, TypeVar

from ..errors import GamesimError
from ..plugins import pickled
from ..stacks import Step
from ..watching import SAMPLE_SECONDS, Stopwatch, TimeLimit, name_slowest
from .processes import Process, borrowed

Value = TypeVar("Value")

#: A worker that sends no sample for this long is in a call that blocks all its threads.
SILENT_SECONDS = 5.0


class WorkerDied(GamesimError):
    """A worker process ended in the middle of a call."""

    exit_status = 1

    def __init__(self, cause: str, call_number: int, step: Step | None) -> None:
        super().__init__(f"A worker process {cause}.")
        self.cause = cause
        self.call_number = call_number
        #: What it was last seen playing.
        self.step = step


def cores() -> int:
    """How many workers this machine can keep busy."""
    from joblib import cpu_count

    return int(cpu_count())


def can_start_processes() -> bool:
    """False in a worker of `multiprocessing`, which may have no children."""
    return not current_process().daemon


def in_processes(
    calls: Iterable[Callable[[], Value]], workers: int, limit: TimeLimit | None = None
) -> Generator[tuple[int, Value], None, None]:
    """Each call's number and result, as they finish. A call is taken only when a worker is free for it.

    An error in a call is raised here. Closing the iterator ends the calls that are under way.
    """
    limit = limit or TimeLimit()
    waiting = enumerate(calls)
    first = list(islice(waiting, workers))
    with borrowed(len(first)) as processes:
        jobs = [_Job(process, *call) for process, call in zip(processes, first, strict=True)]
        try:
            while jobs:
                connection.wait([job.process.pipe for job in jobs], SAMPLE_SECONDS)
                for job in list(jobs):
                    if not job.has_finished():
                        limit.check(job.step, job.number)
                        continue
                    jobs.remove(job)
                    # Before the result is handed on, so that the worker does not wait for it to be stored.
                    jobs += [_Job(job.process, *call) for call in islice(waiting, 1)]
                    yield job.number, job.result
        except KeyboardInterrupt as stop:
            name_slowest(stop, (job.step for job in jobs))
            raise


class _Job:
    """One call, from when it is sent until its result is back."""

    result: Any = None

    def __init__(self, process: Process, number: int, call: Callable[[], Any]) -> None:
        self.process = process
        self.number = number
        self.step: Step | None = None
        self._last_seen: Step | None = None
        self._silence: Stopwatch | None = None
        process.begin(pickled(call))

    def has_finished(self) -> bool:
        """Read what the worker has sent."""
        try:
            for kind, content in self.process.messages():
                if kind == "result":
                    self.result = pickle.loads(content)
                    return True
                if kind == "error":
                    raise pickle.loads(content)
                self.step, self._silence = content, Stopwatch()
                self._last_seen = content or self._last_seen
        except ChildProcessError as death:
            raise WorkerDied(str(death), self.number, self._last_seen) from None
        if self._silence and (seconds := self._silence.read()) > SILENT_SECONDS:
            seen = self._last_seen or Step()
            self.step = Step(seen.games[:1], seen.title, seconds=seconds, may_be_later=True)
        return False
