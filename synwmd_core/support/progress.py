"""Progress of slow steps deep in the core: on standard error, unless a caller listens instead."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

from synwmd_core.support.cancelling import stop_if_cancelled

Listener = Callable[[str, float], None]
"""Takes what is being done, and the finished fraction from 0 to 1."""

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    previous = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(previous)


@contextmanager
def task(label: str, total: int | None, unit: str = "B") -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each further amount of finished work."""
    listener = _listener.get()
    if listener is None:
        # Downloads always show. Other work shows once it proves slow, and sparsely in a log file.
        with tqdm(
            desc=label,
            total=total,
            unit=unit,
            unit_scale=unit == "B",
            file=sys.stderr,
            delay=0 if unit == "B" else 2,
            mininterval=0.2 if sys.stderr.isatty() else 5,
        ) as bar:
            yield bar.update
        return
    done = 0
    shown = -1

    def advance(amount: int) -> None:
        nonlocal done, shown
        done += amount
        # A download is for the whole server, and is not given up with the work that began it.
        if unit != "B" and done != total:
            stop_if_cancelled()
        percent = min(100, 100 * done // total) if total else 0
        if percent != shown or not total:
            shown = percent
            listener(label, percent / 100)

    advance(0)
    yield advance
