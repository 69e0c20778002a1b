"""A Dask cluster: connecting to it, checking its workers, and giving it joblib's tasks."""

import logging
import uuid
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from joblib import ParallelBackendBase

from ..errors import GamesimError, InputError
from ..version import VERSION
from .waiting import wait_for
from .workers import wrong_version

CONNECT_SECONDS = 4
WAIT_FOR_WORKERS_SECONDS = 10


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


class ClusterBackend(ParallelBackendBase):
    """Sends joblib's tasks to the cluster.

    joblib's own Dask backend waits for ever on a task that has killed its workers, and runs
    everything on this machine when the cluster has one thread.
    """

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self._client = client

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def submit(self, func: Any, callback: Any = None) -> Any:
        future = self._client.submit(func, key=f"gamesim-{uuid.uuid4().hex}")
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> Any:
        try:
            return future.result()
        except Exception as error:
            raise GamesimError(
                f"The cluster could not finish a chunk ({type(error).__name__}). See the logs of its "
                "scheduler and workers."
            ) from error
