"""This machine's worker processes. They start and end quietly, however the run ends, and are used again."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from typing import Any

from .serving import serve

_KEEP_IDLE_SECONDS = 300
# There is a worker for each core already.
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

_idle: list["Process"] = []
_idle_lock = threading.Lock()


class Process:
    """A worker that makes one call at a time."""

    def __init__(self) -> None:
        # Unlike the standard library's, loky's processes do not run the user's script a second time.
        from joblib.externals.loky.backend.process import LokyProcess

        self.is_busy = False
        self.pipe, far_end = Pipe()
        threads = {name: os.environ.get(name, "1") for name in _THREAD_COUNTS}
        self._process = LokyProcess(target=serve, args=(far_end,), daemon=True, env=threads)
        self._process.start()
        self._retirement: threading.Timer | None = None
        far_end.close()

    def begin(self, call: bytes) -> None:
        self.is_busy = True
        # If it has died, `messages` will say how.
        with suppress(OSError):
            self.pipe.send((os.getcwd(), sys.path, call))

    def messages(self) -> Iterator[tuple[str, Any]]:
        """What it has sent since last asked. Raises `ChildProcessError` if it has died."""
        has_died = not self._process.is_alive()
        while self.is_busy:
            try:
                if not self.pipe.poll():
                    break
                kind, content = self.pipe.recv()
            except (EOFError, OSError):
                has_died = True
                break
            self.is_busy = kind == "step"
            yield kind, content
        if has_died:
            self._process.join(5)
            raise ChildProcessError(_ending_in_words(self._process.exitcode))

    def end(self) -> None:
        if os.name == "posix" and self._process.is_alive():
            # The user's code may have caught the signal that `terminate` sends.
            os.kill(self._process.pid, signal.SIGKILL)
        self._process.terminate()
        self._process.join()
        self.pipe.close()

    def rest(self) -> None:
        """Wait among the idle, but give the memory back if no work comes."""
        self._retirement = threading.Timer(_KEEP_IDLE_SECONDS, self._retire)
        self._retirement.daemon = True
        with _idle_lock:
            _idle.append(self)
            self._retirement.start()

    def wake(self) -> bool:
        """Whether it is still there."""
        if self._retirement:
            self._retirement.cancel()
        return bool(self._process.is_alive())

    def _retire(self) -> None:
        with _idle_lock:
            if self in _idle:
                _idle.remove(self)
                self.end()


@contextmanager
def borrowed(count: int) -> Iterator[list[Process]]:
    """So many workers. Those that are still busy afterwards are ended."""
    with _idle_lock:
        rested = [_idle.pop() for _ in range(min(count, len(_idle)))]
    processes = [process for process in rested if process.wake()]
    try:
        with _shielded_from_ctrl_c():
            while len(processes) < count:
                processes.append(Process())
        yield processes
    finally:
        for process in processes:
            process.end() if process.is_busy else process.rest()


def _ending_in_words(exit_code: int | None) -> str:
    if exit_code is None:
        return "stopped answering"
    if exit_code >= 0:
        # Windows reports a crash as a large code, which is known in hexadecimal.
        return f"ended with exit code {exit_code if exit_code < 256 else hex(exit_code)}"
    names = {int(each): each.name for each in signal.Signals}
    return f"was ended by signal {names.get(-exit_code, -exit_code)}"


@contextmanager
def _shielded_from_ctrl_c() -> Iterator[None]:
    """Workers started within this ignore Ctrl-C from their first instant, where each would print a traceback.

    In this process it is only put off until the block ends.
    """
    if os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        _start_trackers()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _start_trackers() -> None:
    """Start the helpers that tidy up after the workers, without the warning that they did so.

    Started later, they would lift the shield.
    """
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    before = os.environ.get("PYTHONWARNINGS")
    os.environ["PYTHONWARNINGS"] = "ignore"
    try:
        resource_tracker.ensure_running()
        loky_tracker.ensure_running()
    finally:
        del os.environ["PYTHONWARNINGS"]
        if before is not None:
            os.environ["PYTHONWARNINGS"] = before
