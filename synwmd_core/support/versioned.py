"""What every stored file is checked for: its size, its format and its version."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

from synwmd_core.errors import InputError

T = TypeVar("T")

_UNREADABLE = (OSError, EOFError, zlib.error, BadZipFile)
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError)


@dataclass(frozen=True)
class StoredFormat:
    """One kind of file that synwmd writes and reads again."""

    tag: str
    """The value of the file's key ``format``."""
    version: int
    """The one that is written. Earlier ones are read too."""
    noun: str
    """What messages call such a file."""
    remedy: str
    """How to get a sound file."""
    most_bytes: int = 1 << 20

    @property
    def heading(self) -> dict[str, Any]:
        return {"format": self.tag, "version": self.version}

    def bytes_at(self, path: Path) -> bytes:
        """Reads at most one byte past the limit, which is enough for ``check_size`` to refuse the file."""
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
        except _UNREADABLE + _MALFORMED as error:
            raise self._damaged(name) from error

    def _damaged(self, name: str) -> InputError:
        return InputError(f"{name} is not a {self.noun}, or is damaged. {self.remedy}")

    def check_size(self, size: int, name: str) -> None:
        if size > self.most_bytes:
            raise InputError(
                f"{name} is not a {self.noun} that can be read: it holds over {self.most_bytes >> 20} MB. {self.remedy}"
            )

    def check_version(self, version: int, name: str) -> None:
        if version > self.version:
            raise InputError(f"{name} was written by a newer version of synwmd. Upgrade to read it.")

    def check_heading(self, stored: Any, name: str) -> None:
        """Refuses JSON of another format or a newer version. Call it inside ``reading``."""
        if stored["format"] != self.tag:
            raise ValueError("another format")
        self.check_version(stored["version"], name)

    def decoded(self, content: bytes, name: str) -> Any:
        """The JSON, if it is of this format. Call it inside ``reading``."""
        self.check_size(len(content), name)
        stored = json.loads(content)
        self.check_heading(stored, name)
        return stored

    def validated(self, model: type[T], stored: object, name: str) -> T:
        """The file's JSON as the declared model. Call it inside ``reading``.

        Nobody edits these files, so the message is about the whole file and names no field.
        """
        # The settings import this module for ``synwmd --help``, which must not load pydantic.
        from synwmd_core.support import validation

        try:
            return validation.validated(model, stored)
        except InputError as error:
            raise self._damaged(name) from error
