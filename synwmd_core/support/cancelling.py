"""Stops work that nobody waits for any more, at the next safe point."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class Cancelled(BaseException):
    """Not an ``Exception``, so that code which reports one row's failure and goes on lets it through."""


@contextmanager
def cancelled_when(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Make the block raise ``Cancelled`` once ``should_stop``, which must be cheap, returns true."""
    previous = _should_stop.set(should_stop)
    try:
        stop_if_cancelled()
        yield
    finally:
        _should_stop.reset(previous)


def stop_if_cancelled() -> None:
    """Call this between the steps of slow work. Outside ``cancelled_when`` it does nothing."""
    if _should_stop.get()():
        raise Cancelled
