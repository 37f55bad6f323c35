"""Where a file's bytes come from, and how many of them are accepted."""

import io
import os
import shutil
import sys
import tempfile
import weakref
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

from synwmd_core.errors import InputError

MAX_COLUMNS = 1_000
MAX_ROW_CHARACTERS = 1_000_000


class Limits(NamedTuple):
    file_bytes: int
    rows: int
    unpacked_bytes: int
    """What a workbook may unpack to, and the size of a JSON document, which is read whole."""
    remedy: str


COMMAND_LIMITS = Limits(
    file_bytes=4 << 30, rows=10_000_000, unpacked_bytes=1 << 30, remedy="Split it into smaller files."
)
UPLOAD_LIMITS = Limits(
    file_bytes=50 << 20,
    rows=100_000,
    unpacked_bytes=100 << 20,
    remedy="Upload a part of it, or use the synwmd command.",
)


@dataclass(frozen=True, eq=False)
class Source:
    """A file that can be read any number of times."""

    name: str
    content: Path | bytes
    limits: Limits = COMMAND_LIMITS
    encoding: str | None = None
    """The user's choice. Formats that are not text ignore it."""
    sheet: str | None = None
    """The user's choice in a workbook, for a reader that is given nothing but the source."""

    @staticmethod
    def uploaded(name: str, content: bytes, limits: Limits = UPLOAD_LIMITS, encoding: str | None = None) -> "Source":
        """The name is only shown and tells the format; nothing on the disk is looked at."""
        return Source(name, content, limits, encoding)

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def open(self) -> BinaryIO:
        return io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def too_many_rows(self) -> InputError:
        return InputError(
            f"{self.name} has more than {self.limits.rows:,} rows, which is the limit. {self.limits.remedy}"
        )


Origin: TypeAlias = Source | Path | str
"""A source, or the path of a file; ``-`` is standard input."""


def source_of(origin: Origin, encoding: str | None = None) -> Source:
    source = origin if isinstance(origin, Source) else _at(Path(origin), encoding)
    if source.size > source.limits.file_bytes:
        raise InputError(
            f"{source.name} is {source.size >> 20:,} MB; the limit is {source.limits.file_bytes >> 20:,} MB. "
            f"{source.limits.remedy}"
        )
    # A copied pipe lasts only as long as its own source, so that one must not be replaced.
    return source if encoding in (None, source.encoding) else replace(source, encoding=encoding)


def folder_of(origin: Origin) -> Path | None:
    return None if isinstance(origin, Source) or not os.path.isdir(origin) else Path(origin)  # noqa: PTH112


def _at(path: Path, encoding: str | None) -> Source:
    if str(path) == "-":
        return _spooled("standard input", sys.stdin.buffer, encoding)
    if folder_of(path):
        raise InputError(f"{path} is a folder. Name a file in it.")
    try:
        with path.open("rb") as file:
            if path.is_file():
                return Source(path.name, path, encoding=encoding)
            return _spooled(path.name, file, encoding)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"The file {str(path)[:300]} cannot be read ({reason}). Check the path.") from error


def _spooled(name: str, stream: BinaryIO, encoding: str | None) -> Source:
    """A pipe can be read only once, so it is copied, up to just past the limit."""
    folder = tempfile.mkdtemp(prefix="synwmd-")
    copy = Path(folder) / "input"
    source = Source(name, copy, encoding=encoding)
    weakref.finalize(source, shutil.rmtree, folder, ignore_errors=True)
    with copy.open("wb") as file:
        while file.tell() <= source.limits.file_bytes and (block := stream.read(1 << 20)):
            file.write(block)
    return source
