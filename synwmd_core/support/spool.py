"""Keeps a stream of records in a nameless temporary file, to go over them again without holding them."""

import pickle
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Spool(Generic[T]):
    """The first pass draws from ``items``; later passes read what it stored. One pass at a time."""

    def __init__(self, items: Iterable[T]) -> None:
        self._fresh = iter(items)
        self._sizes: list[int] = []
        # Pickle is safe here: no other program can name this file, and it is gone once closed.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        for size in self._sizes:
            yield pickle.loads(zlib.decompress(self._file.read(size)))
        for item in self._fresh:
            packed = zlib.compress(pickle.dumps(item), level=1)
            self._file.write(packed)
            self._sizes.append(len(packed))
            yield item

    def close(self) -> None:
        self._file.close()
