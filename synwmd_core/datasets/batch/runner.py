"""What runs chunks of work and gives the results back in order."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from synwmd_core.errors import SynWMDError

# What all chunks share, a chunk, and a chunk's result.
S = TypeVar("S")
C = TypeVar("C")
R = TypeVar("R")


class WorkerError(SynWMDError):
    """A worker process or a cluster that failed."""


class Runner(Protocol):
    def map(self, work: Callable[[S, C], R], shared: S, chunks: Iterable[C]) -> Iterator[R]:
        """``work(shared, chunk)`` for each chunk, reading only a few chunks ahead."""
        ...


class InProcess:
    def map(self, work: Callable[[S, C], R], shared: S, chunks: Iterable[C]) -> Iterator[R]:
        return (work(shared, chunk) for chunk in chunks)


def ahead(items: Iterable[C], count: Callable[[], int]) -> Iterator[C]:
    """The same items, with ``count()`` of them already drawn, and so started, before each is handed on."""
    drawn: deque[C] = deque()
    for item in items:
        drawn.append(item)
        while len(drawn) > count():
            yield drawn.popleft()
    while drawn:
        yield drawn.popleft()


def run_packed(work: Callable[[Any, C], R], packed: bytes, chunk: C) -> R:
    """Run one chunk in a worker. ``packed`` is the pickle of what all chunks share, which is unpacked only once."""
    return work(_unpacked(packed), chunk)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Any:
    return pickle.loads(packed)
