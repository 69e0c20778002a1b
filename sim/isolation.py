"""Runs code that may hang, crash or leave things changed in a process of its own, which is kept a while."""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import IO, Any

from .exits import end_process
from .plugins import failure_in_words, pickled
from .plugins.failures import is_library

_START_SECONDS = 60.0
_IDLE_SECONDS = 30.0
_LATE_STATUS = 124
_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


@dataclass
class Reply:
    """All that a generator yielded, however it ended."""

    items: list[Any] = field(default_factory=list)
    #: Whether it was stopped for taking too long.
    late: bool = False
    #: The error that it raised, or how its process died.
    failure: str | None = None


def in_other_processes(jobs: Sequence[Callable[[], Iterable[Any]]], seconds: float | None) -> list[Reply]:
    """Run these generators at once. Each process orders sets of text in its own way, the same every time.

    Each is stopped after `seconds` of processor time, or five times as long by the clock.
    """
    folder = os.getcwd()
    requests = [(folder, sys.path, pickled(job), seconds) for job in jobs]
    with _lock:
        try:
            for index, request in enumerate(requests):
                if index not in _processes or not _processes[index].is_alive:
                    _stop(index)
                    _processes[index] = _Process(hash_seed=index + 1)
                _processes[index].send(request)
            replies = [_processes[index].reply(seconds) for index in range(len(jobs))]
        except BaseException:
            _stop_all()
            raise
        for index, reply in enumerate(replies):
            if reply.late or reply.failure:
                _stop(index)
        _stop_when_idle()
        return replies


class _Process:
    def __init__(self, hash_seed: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        )
        self._messages = _messages_from(self._process.stdout)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: Any) -> None:
        with suppress(OSError):  # If it has died, `reply` says so.
            _write(self._process.stdin, request)

    def reply(self, seconds: float | None) -> Reply:
        reply = Reply()
        deadline: float | None = time.monotonic() + _START_SECONDS
        while True:
            try:
                # In short waits, since on Windows a long one would not notice Ctrl-C.
                arrived, message = self._messages.get(timeout=0.05)
            except queue.Empty:
                if deadline is not None and time.monotonic() > deadline:
                    reply.late = True
                    return reply
                continue
            if message is None and self._process.wait() == _LATE_STATUS:
                reply.late = True
                return reply
            kind, content = message or ("end", _death_in_words(self._process.wait()))
            if kind == "start":
                deadline = None if seconds is None else arrived + 5 * seconds
            elif kind == "item":
                reply.items.append(content)
            else:
                reply.failure = content
                return reply

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()  # type: ignore[union-attr]


_processes: dict[int, _Process] = {}
_lock = threading.RLock()
_idle_timers: list[threading.Timer] = []


def _stop(index: int) -> None:
    if process := _processes.pop(index, None):
        process.stop()


@atexit.register
def _stop_all() -> None:
    with _lock:
        for index in list(_processes):
            _stop(index)


def _stop_when_idle() -> None:
    while _idle_timers:
        _idle_timers.pop().cancel()
    timer = threading.Timer(_IDLE_SECONDS, _stop_all)
    timer.daemon = True
    timer.start()
    _idle_timers.append(timer)


def _death_in_words(status: int) -> str:
    with suppress(ValueError):
        return f"its process was ended by {signal.Signals(-status).name}"
    return f"its process ended with status {status}"


def _write(pipe: Any, message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _messages_from(
    pipe: IO[bytes] | None, at_end: Callable[[], Any] = lambda: None
) -> queue.SimpleQueue[Any]:
    """Each message with the time that it came, then None in place of one."""
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def read() -> None:
        with suppress(Exception), pipe:  # type: ignore[union-attr]
            while True:
                message = pickle.load(pipe)  # type: ignore[arg-type]
                messages.put((time.monotonic(), message))
        messages.put((time.monotonic(), None))
        at_end()

    threading.Thread(target=read, daemon=True).start()
    return messages


@contextmanager
def _ended_after(seconds: float | None) -> Iterator[None]:
    start, done = time.process_time(), threading.Event()

    def watch() -> None:
        while seconds is not None and not done.wait(0.05):
            if time.process_time() - start > seconds:
                end_process(_LATE_STATUS)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def serve() -> None:
    """The other process. It ends with its parent, even in the middle of an endless loop."""
    requests = _messages_from(os.fdopen(os.dup(0), "rb"), at_end=lambda: end_process(0))
    replies = os.fdopen(os.dup(1), "wb")
    # What a game prints or reads must stay out of the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    while request := requests.get()[1]:
        folder, sys.path[:], job, seconds = request
        before, failure = set(sys.modules), None
        try:
            os.chdir(folder)
            generator = pickle.loads(job)
            _write(replies, ("start", None))
            with _ended_after(seconds):
                for item in generator():
                    _write(replies, ("item", item))
        except (Exception, SystemExit) as error:
            failure = failure_in_words(error)
        # The user may edit a module before the next request, or delete the folder.
        for name in set(sys.modules) - before:
            if (file := getattr(sys.modules[name], "__file__", None)) and not is_library(file):
                del sys.modules[name]
        os.chdir(sys.prefix)
        _write(replies, ("end", failure))
