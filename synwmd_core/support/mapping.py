"""Work that is done one item at a time, so that a caller can stop or give way between two."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

Mapper = Callable[[Callable[[Any, Any], Any], Any, Iterable[Any]], Iterator[Any]]
"""``work(shared, item)`` for each item."""


def one_by_one(work: Callable[[Any, Any], Any], shared: Any, items: Iterable[Any]) -> Iterator[Any]:
    return (work(shared, item) for item in items)
