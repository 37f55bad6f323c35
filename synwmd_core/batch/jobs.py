"""Long work in a background thread that can be cancelled, and that leaves room for the server's other visitors."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from synwmd_core.batch.runner import C, R, Runner, S
from synwmd_core.errors import SynWMDError
from synwmd_core.support import progress
from synwmd_core.support.cancelling import Cancelled, cancelled_when, stop_if_cancelled

SMALL_CHUNK = 32
"""Sentences. So few that a visitor never waits long for the parser, or for a job to stop."""
UNWATCHED_SECONDS = 180
_PAUSE_SECONDS = 0.01

T = TypeVar("T")

# However many jobs there are, they take turns, and so together use the processor as one does.
_turn = threading.Lock()


class TakingTurns:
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
    last_seen: float = field(default_factory=time.monotonic)
    """When a page last showed it."""
    ended: threading.Event = field(default_factory=threading.Event)


class Job(Generic[T]):
    """Starts at once. It also stops when nobody holds it any more, or has looked at it for a while."""

    def __init__(self, work: Callable[[Runner], T]) -> None:
        self.status: Status[T] = Status()
        self._stop = threading.Event()
        weakref.finalize(self, self._stop.set)
        threading.Thread(target=_run, args=(work, self.status, self._stop), daemon=True).start()

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    def cancel(self) -> None:
        self._stop.set()


def _run(work: Callable[[Runner], T], status: Status[T], stop: threading.Event) -> None:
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
            status.result = work(TakingTurns())
    except Cancelled:
        pass
    except SynWMDError as error:
        status.error = str(error)
    except Exception:
        logging.getLogger(__name__).exception("A background job failed")
        status.error = "The work stopped on an unexpected error. Try again; the server's log has the details."
    finally:
        status.ended.set()
