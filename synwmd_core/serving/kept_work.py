"""Uploads and results, kept in memory under an address that cannot be guessed."""

import secrets
import threading
from typing import Protocol, TypeVar

from cachetools import TTLCache

KEPT_HOURS = 24
"""Since it was last looked at."""
KEPT_BYTES = 400 << 20
"""Of input, for all visitors together. Past that, the work that was looked at longest ago goes first."""
_LEAST_BYTES = 1 << 20


class Work(Protocol):
    @property
    def size(self) -> int:
        """Of its input, in bytes."""
        ...

    def stop(self) -> None: ...


W = TypeVar("W", bound=Work)

_kept: "TTLCache[str, Work]" = TTLCache(
    KEPT_BYTES, KEPT_HOURS * 3600, getsizeof=lambda work: max(_LEAST_BYTES, work.size)
)
_lock = threading.Lock()


def keep(work: Work, address: str = "") -> str:
    """Keeping it again under its address starts its time anew."""
    address = address or secrets.token_urlsafe(16)
    with _lock:
        _kept[address] = work
    return address


def find(address: str, kind: type[W]) -> W | None:
    with _lock:
        work = _kept.get(address)
    return work if isinstance(work, kind) else None


def delete(address: str) -> None:
    with _lock:
        work = _kept.pop(address, None)
    if work:
        work.stop()
