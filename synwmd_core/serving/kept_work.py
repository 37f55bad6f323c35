"""Uploads and results, kept in memory under an address that cannot be guessed."""

import secrets
import threading
from collections.abc import Sequence
from typing import Protocol, TypeVar

from cachetools import TTLCache

from synwmd_core.support.caching import forget_texts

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

    @property
    def origins(self) -> tuple[str, ...]:
        """Names the input that all versions of this work share, and then those that it was taken from."""
        ...

    def discard(self, others: Sequence["Work"]) -> None:
        """Stop, and remove what it has stored and none of the ``others`` uses."""


W = TypeVar("W")

_kept: "TTLCache[str, Work]" = TTLCache(
    KEPT_BYTES, KEPT_HOURS * 3600, getsizeof=lambda work: max(_LEAST_BYTES, work.size)
)
_lock = threading.Lock()


def keep(work: Work, address: str = "") -> str:
    """Returns its address, which is new unless the work had one before the server's restart."""
    address = address or secrets.token_urlsafe(16)
    with _lock:
        _kept[address] = work
    return address


def renew(address: str) -> None:
    """Start the time of the work at this address anew, unless it has just been deleted."""
    with _lock:
        if work := _kept.get(address):
            _kept[address] = work


def find(address: str, kind: type[W]) -> W | None:
    with _lock:
        work = _kept.get(address)
    return work if isinstance(work, kind) else None


def delete(address: str) -> None:
    """With every version of the work at this address, and all that was made from them."""
    with _lock:
        works = dict(_kept.items())
        origin = works[address].origins[0] if address in works else None
        gone = [place for place, work in works.items() if origin in work.origins]
        for place in gone:
            _kept.pop(place, None)
    others = [work for place, work in works.items() if place not in gone]
    for place in gone:
        works[place].discard(others)
    forget_texts()
