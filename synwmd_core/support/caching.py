"""A thread-safe cache with a bound on its total size."""

import threading
import weakref
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_caches: "weakref.WeakSet[BoundedCache[Any, Any]]" = weakref.WeakSet()
_caches_lock = threading.Lock()


def forget_texts() -> None:
    """Empty the caches, which do not know whose sentences they hold."""
    with _caches_lock:
        caches = list(_caches)
    for cache in caches:
        cache.clear()


class BoundedCache(Generic[K, V]):
    """Keeps the most recently used values whose sizes add up to at most ``limit``.

    ``forget_texts`` leaves it alone if ``owner_forgets``: its owner then removes what a visitor deletes.
    """

    def __init__(self, limit: int, size_of: Callable[[V], int] = lambda _: 1, owner_forgets: bool = False) -> None:
        self._values: LRUCache[K, V] = LRUCache(limit, size_of)
        self._size_of = size_of
        self._limit = limit
        self._lock = threading.Lock()
        if not owner_forgets:
            with _caches_lock:
                _caches.add(self)

    def get(self, key: K) -> V | None:
        with self._lock:
            value: V | None = self._values.get(key)
        return value

    def put(self, key: K, value: V) -> None:
        if self._size_of(value) <= self._limit:
            with self._lock:
                self._values[key] = value

    def forget(self, key: K) -> None:
        with self._lock:
            self._values.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._values.clear()

    def get_many(self, keys: Sequence[K], compute: Callable[[list[K]], Sequence[V]]) -> list[V]:
        """The value of each key. The distinct missing ones are computed in one call, outside the lock."""
        found: dict[K, V] = {}
        for key in keys:
            value = self.get(key)
            if value is not None:
                found[key] = value
        missing = [key for key in dict.fromkeys(keys) if key not in found]
        if missing:
            for key, value in zip(missing, compute(missing), strict=True):
                found[key] = value
                self.put(key, value)
        return [found[key] for key in keys]
