"""A Dask cluster: connecting to it, checking its workers, and giving it chunks to play."""

import logging
import sys
import uuid
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, cast

from ..errors import GamesimError, InputError
from ..version import VERSION
from ..watching import TimeLimit, TimeLimitError, watching
from .chunks import Chunk
from .waiting import wait_for
from .workers import wrong_version

CONNECT_SECONDS = 4
WAIT_FOR_WORKERS_SECONDS = 10
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler at this address, which has workers with this version of gamesim."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from None
    try:
        with warnings.catch_warnings():
            # Dask lists every package whose version differs. Only gamesim's matters here.
            warnings.simplefilter("ignore")
            # Dask's own limit does not cover a port that accepts the connection and then says nothing.
            connect = partial(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
            client = wait_for(connect, CONNECT_SECONDS + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address[:200]!r}. "
            "Start one with `dask scheduler`, and give the address that it prints, such as tcp://HOST:8786."
        ) from error
    with _dask_log_off(), client:
        _check_workers(client, address)
        yield client


@contextmanager
def _dask_log_off() -> Iterator[None]:
    """Dask logs a lost scheduler with several tracebacks, which would bury the message about it."""
    log = logging.getLogger("distributed.client")
    was_off, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was_off


def _check_workers(client: Any, address: str) -> None:
    # Nested, so that it is sent whole and runs on a worker that has no gamesim.
    def installed_version() -> str | None:
        import importlib

        try:
            return str(importlib.import_module("gamesim.sim.version").VERSION)
        except ImportError:
            return None

    try:
        client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
    except TimeoutError:
        raise InputError(f"The scheduler has no workers. Start some with: dask worker {address}") from None
    # Asked first, because code that is sent whole crashes a worker of another Python.
    for worker, found in client.get_versions()["workers"].items():
        if (python := ".".join(found["host"]["python"].split(".")[:2])) != _PYTHON:
            raise _wrong_python(f"The worker at {worker}", python, _PYTHON)
    try:
        versions = client.run(installed_version)
    except Exception as error:
        raise InputError(
            f"The workers cannot run code sent from here ({type(error).__name__}). "
            "Give them the same versions of Python, Dask and gamesim as this machine has."
        ) from error
    for worker, version in versions.items():
        if version != VERSION:
            raise wrong_version(f"The worker at {worker}", version, VERSION)


def on_cluster(
    client: Any, threads: int, time_limit: float | None, calls: Iterable[Callable[[], Chunk]]
) -> Generator[tuple[int, Chunk], None, None]:
    """Each call's number and chunk, as they finish. One more is sent than the workers have threads."""
    waiting = enumerate(calls)
    finished: SimpleQueue[Any] = SimpleQueue()
    numbers: dict[Any, int] = {}

    def send(most: int) -> None:
        for number, call in islice(waiting, most):
            future = client.submit(_watched, call, _PYTHON, time_limit, key=f"gamesim-{uuid.uuid4().hex}")
            numbers[future] = number
            future.add_done_callback(finished.put)

    try:
        send(threads + 1)
        while numbers:
            try:
                # In short waits, since on Windows a long one would not notice Ctrl-C.
                future = finished.get(timeout=0.1)
            except Empty:
                continue
            number, chunk = numbers.pop(future), _result(future)
            send(1)
            yield number, chunk
    finally:
        for future in numbers:
            future.release()


def _result(future: Any) -> Chunk:
    try:
        return cast(Chunk, future.result())
    except Exception as error:
        problem = f"The cluster could not finish a chunk ({type(error).__name__})."
        raise GamesimError(f"{problem} See the logs of its scheduler and workers.") from error


def _watched(call: Callable[[], Chunk], python: str, time_limit: float | None) -> Chunk:
    """Runs on a worker, whose warnings Dask carries to the user's terminal."""
    import distributed

    if python != _PYTHON:
        return Chunk(range(0), error=_wrong_python("A worker", _PYTHON, python))
    try:
        with watching(TimeLimit(time_limit, warn=partial(distributed.print, file=sys.stderr))):
            return call()
    except TimeLimitError as error:
        return Chunk(range(0), error=error)


def _wrong_python(worker: str, found: str, wanted: str) -> InputError:
    return InputError(
        f"{worker} runs Python {found}, and this is {wanted}. Use one version on every machine."
    )
