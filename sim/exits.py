"""Keeps a user's code from ending the process without a word, and perhaps with the status of success."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from .notices import say

#: `os._exit` itself, for gamesim's own use.
end_process = os._exit

_lock = threading.Lock()
#: This process's id, once for each block that is open.
_guarded: list[int] = []


@contextmanager
def exits_refused() -> Iterator[None]:
    """Within this, `os._exit` raises `SystemExit`, which is reported like any other fault in a game."""
    with _lock:
        _guarded.append(os.getpid())
        vars(os)["_exit"] = _refuse_exit
    try:
        yield
    finally:
        with _lock:
            _guarded.pop()
            if not _guarded:
                vars(os)["_exit"] = end_process


def _refuse_exit(status: int) -> NoReturn:
    # A forked child must still be able to end.
    if os.getpid() in _guarded:
        raise SystemExit(f"os._exit({status}) was called")
    end_process(status)


@contextmanager
def c_exit_failing(message: str, status: int) -> Iterator[None]:
    """Within this, C's `exit` prints `message` and ends with `status`, whatever status it was given.

    It needs the GNU C library, which can take an exit handler back.
    """
    libc = ctypes.CDLL(None) if sys.platform == "linux" else None
    if libc is None or not hasattr(libc, "gnu_get_libc_version"):
        yield
        return
    guarded = [os.getpid()]

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    def at_exit(_: object) -> None:
        if os.getpid() in guarded:
            say(message)
            end_process(status)

    # The handler is filed under its own address, by which it is run once more and dropped.
    libc["__cxa_atexit"](at_exit, None, at_exit)
    try:
        yield
    finally:
        guarded.clear()
        libc["__cxa_finalize"](at_exit)
