"""Makes calls in this process, and watches the steps that they play."""

import threading
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from ..exits import exits_refused
from ..watching import SAMPLE_SECONDS, Sampler, TimeLimit, TimeLimitError, name_slowest, watching

Value = TypeVar("Value")


def in_this_thread(
    calls: Iterable[Callable[[], Value]], limit: TimeLimit
) -> Generator[tuple[int, Value], None, None]:
    """Each call's number and result."""
    for number, call in enumerate(calls):
        try:
            with watching(limit):
                result = call()
        except TimeLimitError as error:
            error.call_number = number
            raise
        yield number, result


def in_threads(
    calls: Iterable[Callable[[], Value]], threads: int, limit: TimeLimit
) -> Generator[tuple[int, Value], None, None]:
    """Each call's number and result, as they finish.

    Nothing can break into machine code, so at Ctrl-C or the time limit the threads are left behind.
    """
    waiting = enumerate(calls)
    finished: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()
    samplers: dict[int, Sampler] = {}

    def make(number: int, call: Callable[[], Value]) -> None:
        try:
            samplers[number] = Sampler()
            finished.put((number, call(), None))
        except BaseException as error:
            finished.put((number, None, error))

    def start(most: int) -> int:
        taken = list(islice(waiting, most))
        for call in taken:
            threading.Thread(target=make, args=call, daemon=True).start()
        return len(taken)

    with exits_refused():
        try:
            running = start(threads)
            while running:
                _check(samplers.copy(), limit)
                try:
                    number, result, error = finished.get(timeout=SAMPLE_SECONDS)
                except Empty:
                    continue
                if error:
                    raise error
                samplers.pop(number).close()
                running += start(1) - 1
                yield number, result
        except KeyboardInterrupt as stop:
            name_slowest(stop, [sampler.step for sampler in list(samplers.values())])
            raise


def _check(samplers: dict[int, Sampler], limit: TimeLimit) -> None:
    for number, sampler in samplers.items():
        try:
            limit.check(sampler.sample(), number)
        except TimeLimitError:
            sampler.interrupt()
            raise
