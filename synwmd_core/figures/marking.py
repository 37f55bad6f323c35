"""Text cut into pieces, of which those that differ are marked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span


class Stretch(NamedTuple):
    text: str
    reason: str = ""
    """Empty unless it is marked."""
    quiet: bool = False
    """Whether it differs without being found to change the meaning."""


def every_difference(text: str, changes: Sequence[Change], side: str) -> list[Stretch]:
    """Changes of meaning are marked strongly, and in the text between them all other differences quietly."""
    found, start = [], 0
    for piece in stretches(text, [change for change in changes if change.material], side):
        span = (start, start := start + len(piece.text))
        others = stretches(text, [change for change in changes if not change.material], side, span)
        found += [piece] if piece.reason else [other._replace(quiet=bool(other.reason)) for other in others]
    return found


def stretches(text: str, changes: Iterable[Change], side: str, within: Span | None = None) -> list[Stretch]:
    """Of side "a" or "b". Where two changes overlap, the earlier keeps what they share."""
    done, stop = within or (0, len(text))
    found = []
    for (start, end), reason in sorted((span, x.reason) for x in changes if (span := x.a if side == "a" else x.b)):
        start, end = max(start, done), min(end, stop)
        if start < end:
            found += [Stretch(text[done:start]), Stretch(text[start:end], reason)]
            done = end
    return [stretch for stretch in (*found, Stretch(text[done:stop])) if stretch.text]
