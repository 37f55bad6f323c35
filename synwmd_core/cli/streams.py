"""Standard output and error for every command.

Users' text cannot steer a terminal, and a reader that leaves early, such as ``head``, changes no exit status.
"""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

# In UTF-8: control characters other than tabs and line ends, and the marks that reverse the order of text.
_CONTROL = rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]"
# In these two, the group is what may pass.
_BESIDE_COLOURS = re.compile(rb"(\x1b\[[0-9;]{0,20}m)|" + _CONTROL)
_BESIDE_PROGRESS_BARS = re.compile(rb"\A(\r|(?:\x1b\[A)+\Z)|" + _CONTROL)
_ANY = re.compile(_CONTROL)


class ReaderLeft(Exception):
    """Nobody reads the output of a command whose only work is to print it."""


class _Outlet(io.BufferedIOBase):
    """Filters what goes to a stream. It works on bytes, so that it also covers ``sys.stdout.buffer``."""

    def __init__(self, stream: TextIO, controls: re.Pattern[bytes]) -> None:
        self._stream = stream
        self._is_terminal = stream.isatty()
        self.controls = controls
        self.is_unread = False

    def write(self, content: Any) -> int:
        harmless = self.controls.sub(_spelt_out, content) if self._is_terminal else content
        try:
            self._stream.buffer.write(harmless)
        except ConnectionError:
            self._discard_the_rest()
        return len(content)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except ConnectionError:
            self._discard_the_rest()

    def _discard_the_rest(self) -> None:
        self.is_unread = True
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self.fileno())

    def close(self) -> None:
        """The stream is not ours to close."""

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return self._stream.fileno()


def _spelt_out(found: re.Match[bytes]) -> bytes:
    """A control character as JSON writes it, so that JSON on a terminal stays valid."""
    may_pass = found.lastindex is not None
    return found[0] if may_pass else b"\\u%04x" % ord(found[0].decode())


def _guarded(stream: TextIO, controls: re.Pattern[bytes]) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.flush()
    outlet: Any = _Outlet(stream, controls)
    # Without UTF-8, a Windows pipe would refuse most of Unicode.
    return io.TextIOWrapper(
        outlet, "utf-8", "backslashreplace", line_buffering=stream.line_buffering, write_through=True
    )


@contextmanager
def guarding() -> Iterator[None]:
    """Colours pass on standard output until ``forbid_colours`` is called."""
    before = sys.stdout, sys.stderr
    sys.stdout = _guarded(sys.stdout, _BESIDE_COLOURS)
    sys.stderr = _guarded(sys.stderr, _BESIDE_PROGRESS_BARS)
    try:
        yield
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        sys.stdout, sys.stderr = before


def _output() -> _Outlet | None:
    outlet: object = getattr(sys.stdout, "buffer", None)
    return outlet if isinstance(outlet, _Outlet) else None


def forbid_colours() -> None:
    if outlet := _output():
        outlet.controls = _ANY


def stop_if_unread() -> None:
    """Ends the command if its reader has left. Only for one whose status does not depend on the rows to come."""
    outlet = _output()
    if outlet and outlet.is_unread:
        raise ReaderLeft
