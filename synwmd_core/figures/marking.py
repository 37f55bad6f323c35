"""Text cut into pieces, of which those that change the meaning are marked."""

from collections.abc import Iterable
from typing import NamedTuple

from synwmd_core.explanation import Change, Span


class Stretch(NamedTuple):
    text: str
    reason: str = ""
    """Empty unless it is marked."""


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
