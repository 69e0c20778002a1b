"""The life of a worker process on this machine: take a call, report on its steps, send the result."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import closing, suppress
from multiprocessing import current_process
from typing import Any

from ..errors import GamesimError
from ..exits import end_process, exits_refused
from ..plugins import failure_in_words, pickled
from ..stacks import Step
from ..watching import Sampler, sampling

_pipe: Any = None
_sending = threading.RLock()


def serve(pipe: Any) -> None:
    """Make the calls that come down the pipe, until the parent has gone."""
    global _pipe
    _pipe = pipe
    # Ctrl-C is left to the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The parent ends its daemons as it exits. Here the flag would only forbid a game processes of its own.
    current_process().daemon = False
    with suppress(EOFError, OSError), exits_refused():
        while True:
            folder, sys.path[:], call = pipe.recv()
            os.chdir(folder)
            _send(*_outcome(call))


def report(step: Step | None) -> None:
    """Tell the parent what this worker is playing."""
    _send("step", step)


def _outcome(call: bytes) -> tuple[str, bytes]:
    sampler = Sampler()

    def look() -> None:
        # Held throughout, so that this sample cannot arrive after a later report.
        with _sending:
            report(sampler.sample())

    try:
        with closing(sampler), sampling(look):
            return "result", pickled(pickle.loads(call)())
    except BaseException as error:
        return "error", _pickled_error(error)
    finally:
        # A worker is ended without the chance to do this.
        with suppress(OSError, ValueError):
            sys.stdout.flush()


def _pickled_error(error: BaseException) -> bytes:
    if not isinstance(error, GamesimError):
        error.add_note(f"In a worker process:\n{''.join(traceback.format_tb(error.__traceback__))}")
    with suppress(Exception):
        if isinstance(pickle.loads(content := pickled(error)), Exception):
            return content
    return pickled(GamesimError(f"A worker process failed: {failure_in_words(error)}"))


def _send(kind: str, content: Any) -> None:
    try:
        with _sending:
            _pipe.send((kind, content))
    except OSError:
        # The parent was killed, and a worker must not outlive it.
        end_process(1)
