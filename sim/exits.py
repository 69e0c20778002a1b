"""Keeps a user's code from ending the process without a word, and perhaps with the status of success."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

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
