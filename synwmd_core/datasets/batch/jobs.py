"""Long work in a background thread that can be cancelled, and that leaves room for the server's other visitors."""

import logging
import secrets
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from synwmd_core.datasets.batch.runner import C, R, S
from synwmd_core.errors import SynWMDError
from synwmd_core.support import progress
from synwmd_core.support.cancelling import Cancelled, cancelled_when, stop_if_cancelled

SMALL_CHUNK = 32
"""Sentences. So few that a visitor never waits long for the parser, or for a job to stop."""
UNWATCHED_SECONDS = 180
_PAUSE_SECONDS = 0.01

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

# However many jobs there are, they take turns, and so together use the processor as one does.
_turn = threading.Lock()


class TakingTurns:
    """The runner of a job. It runs one chunk at a time, and lets other jobs in between."""

    so_far: object = None
    """What the work can show before it is whole."""

    def show(self, so_far: object) -> None:
        self.so_far = so_far

    def map(self, work: Callable[[S, C], R], shared: S, chunks: Iterable[C]) -> Iterator[R]:
        for chunk in chunks:
            with _turn:
                stop_if_cancelled()
                result = work(shared, chunk)
            # Locks are not fair: without a pause, this thread would take them again before those who wait.
            time.sleep(_PAUSE_SECONDS)
            yield result


@dataclass
class Status(Generic[T]):
    label: str = "Starting"
    fraction: float = 0.0
    result: T | None = None
    error: str = ""
    runner: TakingTurns = field(default_factory=TakingTurns)
    last_seen: float = field(default_factory=time.monotonic)
    """When a page last showed it."""
    ended: threading.Event = field(default_factory=threading.Event)


class Job(Generic[T]):
    """Starts at once. It also stops when nobody holds it any more, or has looked at it for a while."""

    def __init__(self, work: Callable[[TakingTurns], T]) -> None:
        self.id = secrets.token_hex(8)
        self.status: Status[T] = Status()
        self._stop = threading.Event()
        weakref.finalize(self, self._stop.set)
        threading.Thread(target=_run, args=(work, self.status, self._stop), daemon=True).start()

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    @property
    def is_running(self) -> bool:
        return not (self.cancelled or self.status.ended.is_set())

    def cancel(self) -> None:
        if not self.status.ended.is_set():
            self._stop.set()


class JobStore(Generic[K, T]):
    """Jobs by the request that they answer, so that a result is never shown for another. One runs at a time."""

    def __init__(self, results: int = 1) -> None:
        """It keeps that many ``results`` beside the newest job."""
        self._results = results
        self._jobs: dict[K, Job[T]] = {}
        self._lock = threading.Lock()

    def start(self, request: K, work: Callable[[TakingTurns], T]) -> Job[T]:
        """The job that has answered this request or is doing so, or else a new one."""
        with self._lock:
            job = self._jobs.get(request)
            if job is None or not (job.is_running or job.status.result is not None):
                job = Job(work)
            others = [(key, other) for key, other in self._jobs.items() if key != request]
            for _, other in others:
                other.cancel()
            finished = [(key, other) for key, other in others if other.status.result is not None]
            self._jobs = dict([*finished[-self._results :], (request, job)])
        return job

    def find(self, request: K) -> Job[T] | None:
        return self._jobs.get(request)

    def newest(self) -> tuple[K, Job[T]] | None:
        return next(reversed(self._jobs.items()), None)

    def newest_result(self) -> tuple[K, T] | None:
        for request, job in reversed(self._jobs.items()):
            if job.status.result is not None:
                return request, job.status.result
        return None

    def cancel(self) -> None:
        for job in self._jobs.values():
            job.cancel()


def _run(work: Callable[[TakingTurns], T], status: Status[T], stop: threading.Event) -> None:
    def report(label: str, fraction: float) -> None:
        status.label, status.fraction = label, fraction

    def should_stop() -> bool:
        if time.monotonic() - status.last_seen > UNWATCHED_SECONDS:
            status.error = (
                f"The work stopped after {UNWATCHED_SECONDS // 60} minutes with no page open on it. Start it again."
            )
        return stop.is_set() or bool(status.error)

    try:
        with progress.listening(report), cancelled_when(should_stop):
            status.result = work(status.runner)
    except Cancelled:
        pass
    except SynWMDError as error:
        status.error = str(error)
    except Exception:
        logging.getLogger(__name__).exception("A background job failed")
        status.error = "The work stopped on an unexpected error. Try again; the server's log has the details."
    finally:
        status.ended.set()
