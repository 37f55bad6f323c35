"""A thread-safe cache with a bound on its total size."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class BoundedCache(Generic[K, V]):
    """Keeps the most recently used values whose sizes add up to at most ``limit``."""

    def __init__(self, limit: int, size_of: Callable[[V], int] = lambda _: 1) -> None:
        self._values: LRUCache[K, V] = LRUCache(limit, size_of)
        self._size_of = size_of
        self._limit = limit
        self._lock = threading.Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            value: V | None = self._values.get(key)
        return value

    def put(self, key: K, value: V) -> None:
        if self._size_of(value) <= self._limit:
            with self._lock:
                self._values[key] = value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()

    def get_many(self, keys: Sequence[K], compute: Callable[[list[K]], Sequence[V]]) -> list[V]:
        """The value of each key. The distinct missing ones are computed in one call, outside the lock."""
        found = {key: value for key in keys if (value := self.get(key)) is not None}
        missing = [key for key in dict.fromkeys(keys) if key not in found]
        if missing:
            for key, value in zip(missing, compute(missing), strict=True):
                found[key] = value
                self.put(key, value)
        return [found[key] for key in keys]
