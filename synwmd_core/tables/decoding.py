"""Lines of text from bytes, in the encoding that the user named or that chardet finds."""

import codecs
import contextlib
import io
import re
from collections.abc import Iterator

import chardet

from synwmd_core.errors import InputError
from synwmd_core.tables.cells import excerpt
from synwmd_core.tables.sources import MAX_ROW_CHARACTERS, Source

COMMON_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "windows-1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "windows-1250": "Central European (Windows)",
    "windows-1251": "Cyrillic (Windows)",
    "windows-1253": "Greek (Windows)",
    "windows-1254": "Turkish (Windows)",
    "windows-1255": "Hebrew (Windows)",
    "windows-1256": "Arabic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows)",
}
"""For a page to offer, with their titles. Commands take any name that Python knows."""

# Among all encodings, a small file is often taken for the wrong one.
_DETECTED = ("ascii", "cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BLOCK = 1 << 16
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or has a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed",
    b"SQLite format 3\0": "a database",
    b"{\\rtf": "rich text",
}
_BLANK = b" \t\v\f,;|\0"
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\ud800-\udfff]")


class Text:
    """A source that is text. One that is not is refused, with ``remedy`` in the message."""

    def __init__(self, source: Source, remedy: str = "Save it as CSV, TSV, .xlsx, JSON or JSON Lines.") -> None:
        self.source = source
        name = source.encoding or chardet.detect(_sample(source), include_encodings=_DETECTED)["encoding"] or "utf-8"
        with source.open() as file:
            start = file.read(4096)
        try:
            self.start = start.decode(name, "replace").lstrip("\ufeff")
        except (LookupError, ValueError) as error:
            raise InputError(
                f"There is no encoding {excerpt(name)}. Use a name such as {', '.join(COMMON_ENCODINGS)}."
            ) from error
        self._encoding = name
        kind = next((kind for magic, kind in _OTHER_FORMATS.items() if start.startswith(magic)), None)
        is_binary = len(_CONTROL.findall(self.start)) > 4 + len(self.start) / 20
        if kind or is_binary:
            raise InputError(f"{source.name} is {kind or 'not text'}. {remedy}")

    @property
    def notes(self) -> list[str]:
        if self.source.encoding or codecs.lookup(self._encoding).name != "cp1252":
            return []
        return [
            f"{self.source.name} is not UTF-8, so it was read as Windows-1252. If letters look wrong, name its "
            "encoding with --encoding."
        ]

    def lines(self, longest: int = MAX_ROW_CHARACTERS) -> Iterator[tuple[int, str]]:
        """Each line with its number from 1 and its line ending."""
        # Bad bytes are let through as surrogates, so that the error can name their line.
        with io.TextIOWrapper(self.source.open(), self._encoding, "surrogateescape", newline="") as file:
            try:
                for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), start=1):
                    if len(line) > longest:
                        raise InputError(
                            f"Line {number} of {self.source.name} has over {longest:,} characters. Put one "
                            "row on each line."
                        )
                    if not line.isascii() and _UNDECODED.search(line):
                        raise self._undecodable(f"Line {number} of {self.source.name}")
                    # Files that were joined together can each bring a byte-order mark.
                    yield number, line.lstrip("\ufeff")
            except UnicodeError as error:
                raise self._undecodable(self.source.name) from error

    def read(self) -> str:
        """The whole text, with its line endings as they are."""
        with self.source.open() as file, contextlib.suppress(UnicodeError):
            text = file.read().decode(self._encoding)
            if "\ufeff" not in text and not _UNDECODED.search(text):
                return text
        # The slower way names the line of a bad byte, and drops byte-order marks.
        return "".join(line for _, line in self.lines(self.source.size))

    def check_line_count(self, breaks_in_cells: bool = True) -> None:
        """Refuse a file with too many lines before any of them is taken apart."""
        if self.source.size <= self.source.limits.rows:
            return
        filled = 0
        quoted = False
        with self.source.open() as file:
            while block := file.read(1 << 22):
                # A line can straddle two blocks.
                filled += max(0, len(block.translate(None, _BLANK).split()) - 1)
                quoted = quoted or (breaks_in_cells and b'"' in block)
                # A quoted cell can hold several lines, so then only a wide excess is certain.
                lines_per_row = 4 if quoted else 1
                if filled > self.source.limits.rows * lines_per_row:
                    raise self.source.too_many_rows()

    def _undecodable(self, place: str) -> InputError:
        return InputError(
            f"{place} is not valid {self._encoding.upper()}: the file is cut short, or in another encoding. Save it "
            "as UTF-8, or name its encoding with --encoding."
        )


def _sample(source: Source) -> bytes:
    """The bytes around the first that is not ASCII, which is where encodings differ; or else the last ones."""
    with source.open() as file:
        before = b""
        while (block := file.read(_BLOCK)) and block.isascii():
            before = before[-_BLOCK // 2 :] + block
        return before + block + file.read(_BLOCK // 2)
