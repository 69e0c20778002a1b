"""Waits for a call that would itself heed neither Ctrl-C nor a time limit."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

Value = TypeVar("Value")


def wait_for(call: Callable[[], Value], seconds: float = math.inf) -> Value:
    """The result of `call`, made in a thread that is abandoned on Ctrl-C or at a `TimeoutError`."""
    outcome: Future[Value] = Future()

    def make_call() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=make_call, daemon=True).start()
    deadline = time.monotonic() + seconds
    while not outcome.done() and time.monotonic() < deadline:
        wait([outcome], timeout=0.1)
    return outcome.result(timeout=0)
