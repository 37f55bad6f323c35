"""Lines of text from bytes, in whichever encoding and line ending they were saved."""

import codecs
import io
import re
from collections.abc import Iterator

from synwmd_core.errors import InputError
from synwmd_core.files.tables.sources import MAX_ROW_CHARACTERS, Source

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or has a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed",
    b"PAR1": "a Parquet file",
    b"SQLite format 3\0": "a database",
    b"{\\rtf": "rich text",
}
_BLANK = b" \t\v\f,;|\0"
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]")
# Windows reads the five bytes that its code page leaves undefined as in Latin-1.
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


class Text:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.first_legacy_line: int | None = None
        """The first line read so far that was not UTF-8."""
        with source.open() as file:
            start = file.read(4096)
        self._encoding = _encoding(start)
        self.start = start.decode(self._encoding, "replace").lstrip("\ufeff")
        kind = next((kind for magic, kind in _OTHER_FORMATS.items() if start.startswith(magic)), None)
        if kind or len(_CONTROL.findall(self.start)) > 4 + len(self.start) / 20:
            raise InputError(f"{source.name} is {kind or 'not text'}. Save it as CSV, TSV, .xlsx, JSON or JSON Lines.")

    def lines(self, longest: int = MAX_ROW_CHARACTERS) -> Iterator[tuple[int, str]]:
        """Each line with its number from 1 and its line ending."""
        errors = "surrogateescape" if self._encoding == "utf-8" else "strict"
        with io.TextIOWrapper(self.source.open(), self._encoding, errors, newline="") as file:
            number = 0
            try:
                while line := file.readline(longest + 1):
                    number += 1
                    if len(line) > longest:
                        raise InputError(
                            f"Line {number} of {self.source.name} has over {longest:,} characters. Put one "
                            "row on each line."
                        )
                    yield number, line if line.isascii() else self._mended(number, line)
            except UnicodeError as error:
                raise InputError(
                    f"{self.source.name} starts as {self._encoding.upper()} but is damaged or cut short. Save it "
                    "again as UTF-8."
                ) from error

    def check_line_count(self, breaks_in_cells: bool = True) -> None:
        """Refuse a file with too many lines before any of them is taken apart."""
        if self.source.size <= self.source.limits.rows:
            return
        filled, quoted = 0, False
        with self.source.open() as file:
            while block := file.read(1 << 22):
                # A line can straddle two blocks.
                filled += max(0, len(block.translate(None, _BLANK).split()) - 1)
                quoted = quoted or (breaks_in_cells and b'"' in block)
                # A quoted cell can hold several lines, so then only a wide excess is certain.
                if filled > self.source.limits.rows * (4 if quoted else 1):
                    raise self.source.too_many_rows()

    def _mended(self, number: int, line: str) -> str:
        # Line by line, because files that were joined together can differ in encoding and each bring a mark.
        line = line.lstrip("\ufeff")
        if not _UNDECODED.search(line):
            return line
        self.first_legacy_line = self.first_legacy_line or number
        return line.encode("utf-8", "surrogateescape").decode("latin-1").translate(_WINDOWS_1252)

    @property
    def notes(self) -> list[str]:
        if self.first_legacy_line is None:
            return []
        return [
            f"Line {self.first_legacy_line} is not UTF-8, so such lines were read as Windows-1252. If letters "
            "look wrong, save the file as UTF-8."
        ]


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
