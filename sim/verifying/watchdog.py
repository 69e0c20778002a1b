"""Breaks out of a step that never returns."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

LONGEST_STEP_SECONDS = 20.0


@contextmanager
def watchdog() -> Iterator[Callable[[], Any]]:
    """Yields a function to call before each step. Idle without a free alarm signal, as on Windows."""
    can_ring = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if not can_ring or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield lambda: None
        return

    def ring(*_: Any) -> None:
        raise TimeoutError(f"one step has taken {LONGEST_STEP_SECONDS:g} s. Look for a loop that never ends")

    def wind() -> None:
        signal.setitimer(signal.ITIMER_REAL, LONGEST_STEP_SECONDS)

    previous = signal.signal(signal.SIGALRM, ring)
    try:
        wind()
        yield wind
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
