"""Local worker processes, and the choice between them, a cluster and this process."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from synwmd_core.datasets.batch.runner import C, InProcess, R, Runner, S, WorkerError, ahead, run_packed
from synwmd_core.errors import InputError


class _Processes:
    def __init__(self, pool: ProcessPoolExecutor, workers: int) -> None:
        self._pool = pool
        self._workers = workers

    def map(self, work: Callable[[S, C], R], shared: S, chunks: Iterable[C]) -> Iterator[R]:
        packed = pickle.dumps(shared)
        futures = (self._pool.submit(run_packed, work, packed, chunk) for chunk in chunks)
        try:
            for future in ahead(futures, lambda: 2 * self._workers):
                yield future.result()
        except BrokenProcessPool as error:
            raise WorkerError(
                "A worker process stopped, perhaps for lack of memory. Use fewer workers. In a Python script, "
                "put the call under: if __name__ == '__main__'"
            ) from error


def _start_worker(threads: int) -> None:
    # Ctrl-C is for the parent to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SYNWMD_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ.setdefault(name, str(threads))
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def runner_for(workers: int = 1, scheduler: str | None = None) -> Iterator[Runner]:
    most = 61 if sys.platform == "win32" else 256
    if not isinstance(workers, int) or not 1 <= workers <= most:
        raise InputError(f"The number of workers cannot be {workers!r}. Use 1 to {most}.")
    if scheduler is not None:
        if workers > 1:
            raise InputError("A cluster brings its own workers. Give either --workers or --scheduler.")
        from synwmd_core.datasets.batch.cluster import connected

        with connected(scheduler) as cluster:
            yield cluster
    elif workers == 1:
        yield InProcess()
    else:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        threads_each = max(1, cores // workers)
        # Spawned, because a forked copy of a process with running threads can hang.
        pool = ProcessPoolExecutor(
            workers, multiprocessing.get_context("spawn"), initializer=_start_worker, initargs=(threads_each,)
        )
        try:
            yield _Processes(pool, workers)
        finally:
            pool.shutdown(cancel_futures=True)
