"""Finds fitted things (flow tables, whitenings) by file, or by the id that settings and links carry."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from synwmd_core.errors import InputError
from synwmd_core.support import private
from synwmd_core.support.atomic import remove_abandoned, replacing
from synwmd_core.support.caching import BoundedCache
from synwmd_core.support.paths import asset, data_dir

_ID = re.compile(r"[0-9a-f]{16}")
_IN_MEMORY = 8
# A copy of its own, so that a visitor who deletes their work never takes away what a command has stored.
_DELETABLE = ".upload"
# Visitors can add to the store, and must not be able to fill the disk.
_MAX_STORED_BYTES = 1 << 30


class Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=Identified)


def is_id(reference: str) -> bool:
    return _ID.fullmatch(reference) is not None


class FittedStore(Generic[T]):
    """An id is looked for in this process, among the shipped assets, then in the user's data directory."""

    def __init__(
        self, noun: str, read: Callable[[Path], T], write: Callable[[T, Path], None], shipped: tuple[str, ...]
    ) -> None:
        self.noun = noun
        self._read = read
        self._write = write
        self._shipped_names = shipped
        self._shipped: dict[str, T] = {}
        self._recent: BoundedCache[object, T] = BoundedCache(_IN_MEMORY, owner_forgets=True)

    def shipped(self, name: str) -> T:
        if name not in self._shipped:
            self._shipped[name] = self._read(asset(name))
        return self._shipped[name]

    def remember(self, item: T) -> str:
        """Make the item's id work in this process for a while."""
        self._recent.put(item.id, item)
        return item.id

    def keep(self, item: T, is_deletable: bool = False) -> str:
        """Make the item's id work in every process of this user: for good, or a deletable one until ``discard``."""
        path = self._path(item.id, is_deletable)
        if not path.is_file():
            try:
                private.make_folder(path.parent)
                self._check_room(path.parent)
                with replacing(path) as scratch:
                    self._write(item, scratch)
                    private.close_to_others(scratch)
            except OSError as error:
                raise InputError(
                    f"The {self.noun} cannot be stored in the data directory ({error.strerror}). Free some space, "
                    "or set SYNWMD_DATA to a folder that can be written."
                ) from error
        return self.remember(item)

    def discard(self, identifier: str) -> None:
        """Remove the deletable copy of this id, and whatever a killed save left beside it."""
        path = self._path(identifier, is_deletable=True)
        path.unlink(missing_ok=True)
        remove_abandoned(path.parent)
        self._recent.forget(identifier)

    def has(self, identifier: str) -> bool:
        try:
            self._by_id(identifier)
        except InputError:
            return False
        return True

    def find(self, reference: str) -> T:
        """The item with this id, or in the file at this path."""
        return self._by_id(reference) if is_id(reference) else self._by_path(reference)

    def _check_room(self, folder: Path) -> None:
        if sum(file.stat().st_size for file in folder.iterdir() if is_id(file.stem)) > _MAX_STORED_BYTES:
            raise InputError(
                f"The stored {self.noun}s have reached their limit of {_MAX_STORED_BYTES >> 30} GB. Delete old ones "
                f"from the folder {folder.name} in the data directory."
            )

    def _path(self, identifier: str, is_deletable: bool) -> Path:
        name = identifier + _DELETABLE if is_deletable else identifier
        return data_dir() / f"{self.noun.replace(' ', '-')}s" / name

    def _by_id(self, identifier: str) -> T:
        if item := self._recent.get(identifier):
            return item
        for name in self._shipped_names:
            if self.shipped(name).id == identifier:
                return self.shipped(name)
        candidates = (self._path(identifier, is_deletable=False), self._path(identifier, is_deletable=True))
        paths = [path for path in candidates if path.is_file()]
        if not paths:
            raise InputError(
                f"The {self.noun} {identifier} is not on this machine. Load its file again, or use the default."
            )
        item = self._read(paths[0])
        self.remember(item)
        return item

    def _by_path(self, reference: str) -> T:
        try:
            path = Path(reference).expanduser().resolve()
            key = (path, path.stat().st_mtime_ns, path.stat().st_size)
        except (OSError, RuntimeError) as error:
            raise InputError(
                f"There is no {self.noun} at {reference[:200]}. Give the path of one, or use the default."
            ) from error
        item = self._recent.get(key) or self._read(path)
        self._recent.put(key, item)
        self.remember(item)
        return item
