"""Chunks on a Dask cluster. Its scheduler gives a lost worker's chunks to another."""

import logging
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from synwmd_core.datasets.batch.runner import C, R, S, WorkerError, ahead, run_packed
from synwmd_core.errors import SynWMDError

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 120


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address

    def map(self, work: Callable[[S, C], R], shared: S, chunks: Iterable[C]) -> Iterator[R]:
        # A task, not scattered data: that would be lost for good with the worker that held it.
        packed = self._ask(lambda: self._client.submit(bytes, pickle.dumps(shared)))

        def submit(chunk: C) -> Any:
            # As bytes, because Dask searches lists and tuples for tasks, and takes a string for a task's key.
            job = pickle.dumps((work, chunk))
            return self._ask(lambda: self._client.submit(_run_job, packed, job, pure=False))

        for future in ahead(map(submit, chunks), lambda: 2 * max(1, self._threads())):
            yield self._result(future)

    def _threads(self) -> int:
        return int(self._ask(lambda: sum(self._client.nthreads().values())))

    def _result(self, future: Any) -> Any:
        last_seen = time.monotonic()
        while not self._ask(lambda: _finishes(future)):
            if self._threads():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > WORKERLESS_SECONDS:
                raise WorkerError(
                    f"The cluster at {self._address} has had no worker for {WORKERLESS_SECONDS} seconds. Start "
                    f"one with: dask worker {self._address}"
                )
        return self._ask(future.result)

    def _ask(self, call: Callable[[], Any]) -> Any:
        try:
            return call()
        except SynWMDError:
            raise
        except Exception as error:
            raise WorkerError(
                f"The cluster at {self._address} failed ({type(error).__name__}: {str(error)[:160]}). Check that "
                "its scheduler is running, and that every worker has this version of synwmd and enough memory."
            ) from error


def _run_job(packed: bytes, job: bytes) -> Any:
    work, chunk = pickle.loads(job)
    return run_packed(work, packed, chunk)


def _finishes(future: Any) -> bool:
    try:
        future.exception(timeout=1)
    except TimeoutError:
        return False
    return True


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError as error:
        raise WorkerError(
            "--scheduler needs Dask, which is optional and not installed. In the project's folder run: "
            'pip install ".[dask]" (or, anywhere: pip install "dask[distributed]")'
        ) from error
    # It logs tracebacks for faults that it then raises, and that we report in one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        if not address.strip():
            raise ValueError("no address")
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise WorkerError(
            f"No Dask scheduler answers at {address[:200]!r}. Check the address (tcp://HOST:PORT), or start one "
            "with: dask scheduler"
        ) from error
    with client:
        yield Cluster(client, address)
