"""What every stored file is checked for: its size, its format and its version."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from synwmd_core.errors import InputError

_MALFORMED = (
    *(OSError, EOFError, zlib.error, BadZipFile),
    *(ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError),
)


@dataclass(frozen=True)
class StoredFormat:
    tag: str
    version: int
    noun: str
    remedy: str
    """How to get a sound file."""
    most_bytes: int = 1 << 20

    @property
    def heading(self) -> dict[str, Any]:
        return {"format": self.tag, "version": self.version}

    def bytes_at(self, path: Path) -> bytes:
        """At most one byte past the limit."""
        try:
            with path.open("rb") as file:
                return file.read(self.most_bytes + 1)
        except OSError as error:
            raise InputError(f"The {self.noun} {path} cannot be read ({error.strerror}). Check the path.") from error

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Whatever goes wrong in taking the file apart becomes one message."""
        try:
            yield
        except InputError:
            raise
        except _MALFORMED as error:
            raise InputError(f"{name} is not a {self.noun}, or is damaged. {self.remedy}") from error

    def check_size(self, size: int, name: str) -> None:
        if size > self.most_bytes:
            raise InputError(
                f"{name} is not a {self.noun} that can be read: it holds over {self.most_bytes >> 20} MB. {self.remedy}"
            )

    def check_version(self, version: int, name: str) -> None:
        if version > self.version:
            raise InputError(f"{name} was written by a newer version of synwmd. Upgrade to read it.")

    def decoded(self, content: bytes, name: str) -> Any:
        """The JSON, if it is of this format. Call it inside ``reading``."""
        self.check_size(len(content), name)
        stored = json.loads(content)
        if stored["format"] != self.tag:
            raise ValueError("another format")
        self.check_version(stored["version"], name)
        return stored
