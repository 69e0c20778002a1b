"""Makes this machine's worker processes start and end quietly, however the run ends."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


def start_local_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, which ends its workers, and do not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    # Windows gives an orphan no new parent. There, joblib ends a worker that has been idle for some minutes.
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def shielded_from_ctrl_c() -> Iterator[None]:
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
