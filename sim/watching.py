"""Notices a step that takes too long: says where it is, and at a time limit breaks out of it."""

import ctypes
import math
import signal
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from .errors import InputError, PlayError
from .exits import exits_refused
from .notices import say
from .stacks import Step, stack_of, step_in

WARN_AFTER_SECONDS = 20.0
SAMPLE_SECONDS = 0.05
#: A batch is sized to take 0.2 s, whatever the time limit.
_BATCH_GRACE_SECONDS = 1.0
_WORTH_NAMING_SECONDS = 0.5


class TimeLimitError(PlayError):
    """A step took longer than `--time-limit`. Playing that game again would hang as well."""

    #: Where several calls were under way, the one that took that step.
    call_number = 0
    #: Whether `show` could stop at that step too: its game is known, and it is not in machine code.
    can_be_shown = True


class _Overrun(KeyboardInterrupt):
    """Raised within the step. Like Ctrl-C, it passes through `except Exception`."""


def read_time_limit(given: object) -> float | None:
    """`--time-limit` in seconds, or None for no limit."""
    if given is None:
        return None
    try:
        seconds = float(str(given).strip().removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"--time-limit must be a number of seconds above 0, such as 5, not {given!r:.60}.")
    return int(seconds) if seconds.is_integer() else seconds


class Stopwatch:
    """Counts seconds, but not those for which the program was suspended."""

    def __init__(self) -> None:
        self._seconds, self._last = 0.0, time.monotonic()

    def read(self) -> float:
        """The seconds so far. It must be read at least once a second."""
        before, self._last = self._last, time.monotonic()
        self._seconds += min(self._last - before, 1.0)
        return self._seconds


class Sampler:
    """Times the steps of the thread that makes it. Another thread calls `sample` every so often."""

    def __init__(self) -> None:
        self.thread = threading.get_ident()
        #: As last sampled.
        self.step: Step | None = None
        self._callers = set(stack_of(self.thread))
        self._key: Hashable = None
        self._stopwatch = Stopwatch()

    def sample(self) -> Step | None:
        try:
            key, step = step_in(stack_of(self.thread, without=self._callers)) or (None, None)
        except (LookupError, AttributeError, RuntimeError):
            # The thread ran on while its variables were read, so it is not stuck.
            key, step = None, None
        if key != self._key:
            self._key, self._stopwatch = key, Stopwatch()
        self.step = step and replace(step, seconds=self._stopwatch.read())
        return self.step

    def close(self) -> None:
        """Let go of the frames. They hold a chunk's rows, and this sampler, until a rare full collection."""
        self._key = None
        self._callers.clear()

    def interrupt(self) -> None:
        """Raise an exception in the thread, as soon as it next runs Python code."""
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.thread), ctypes.py_object(_Overrun))


class TimeLimit:
    """Judges steps, wherever they are played. Without `seconds` it only warns."""

    def __init__(self, seconds: float | None = None, warn: Callable[[str], None] = say) -> None:
        self.seconds = seconds
        self._warn = warn
        self._warn_after = WARN_AFTER_SECONDS

    def check(self, step: Step | None, call_number: int = 0) -> None:
        """Raise `TimeLimitError` if this step is over the limit."""
        if step is None:
            return
        if self.seconds is None:
            if step.seconds >= self._warn_after:
                # Doubled, so that a strategy that is merely slow is not named at every decision.
                self._warn_after *= 2
                self._warn(f"Warning: {step} If it is stuck, press Ctrl-C. --time-limit makes this an error.")
        elif step.seconds > self.seconds + _BATCH_GRACE_SECONDS * step.is_batch:
            error = TimeLimitError(
                f"{step} The time limit is {self.seconds:g} s. "
                "Look for a loop that never ends, or raise --time-limit.",
                step.games.start,
            )
            error.call_number = call_number
            error.can_be_shown = len(step.games) == 1 and bool(step.line)
            raise error


def name_slowest(stop: KeyboardInterrupt, steps: Iterable[Step | None]) -> None:
    """Add to Ctrl-C the step that it cut short, if that one seemed stuck."""
    slowest = max(filter(None, steps), key=lambda step: step.seconds, default=Step())
    if slowest.seconds >= _WORTH_NAMING_SECONDS + _BATCH_GRACE_SECONDS * slowest.is_batch:
        stop.add_note(str(slowest))


@contextmanager
def sampling(look: Callable[[], object]) -> Iterator[None]:
    """Within this, another thread calls `look` every so often."""
    ended = threading.Event()

    def keep_looking() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            look()

    thread = threading.Thread(target=keep_looking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


@contextmanager
def watching(limit: TimeLimit | float | None = None) -> Iterator[None]:
    """Watch the games that this thread plays within the block, and refuse their `os._exit`."""
    time_limit = limit if isinstance(limit, TimeLimit) else TimeLimit(limit)
    sampler = Sampler()
    overruns: list[TimeLimitError] = []

    def look() -> None:
        step = sampler.sample()
        try:
            time_limit.check(step)
        except TimeLimitError as overrun:
            overruns.append(overrun)
        # Again and again, in case the user's code catches it.
        if overruns and step:
            interrupt()

    try:
        with closing(sampler), exits_refused(), _interruption(sampler) as interrupt, sampling(look):
            yield
    except KeyboardInterrupt as stop:
        if not overruns:
            name_slowest(stop, [sampler.step])
            raise
        raise overruns[0] from stop
    if overruns:
        raise overruns[0]


@contextmanager
def _interruption(sampler: Sampler) -> Iterator[Callable[[], None]]:
    """How to break into this thread. A signal also ends a sleep or a wait, but only in the main thread."""
    if not hasattr(signal, "SIGURG") or threading.current_thread() is not threading.main_thread():
        yield sampler.interrupt
        return
    sent = threading.Event()

    def send() -> None:
        sent.set()
        signal.pthread_kill(sampler.thread, signal.SIGURG)

    def receive(*_: object) -> None:
        if sent.is_set():
            raise _Overrun

    # Programs seldom use this signal, and one that comes late is ignored.
    previous = signal.signal(signal.SIGURG, receive)
    try:
        yield send
    finally:
        signal.signal(signal.SIGURG, previous or signal.SIG_DFL)
