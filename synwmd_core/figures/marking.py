"""The one way to mark text: say where the marks are, and ``cut`` gives the pieces that a template or terminal draws."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span

MarkKind = Literal["change", "difference", "edit", "claim", "charge", "misleads"]


class Mark(NamedTuple):
    """A stretch of a text that is to stand out.

    Attributes:
        span: Its start and end in the text.
        kind: A ``change`` of meaning; a ``difference`` that was not found to change it; an ``edit`` of a document,
            whatever it means; a ``claim`` of an answer; the words of a ``charge`` in the itemised score; or what
            ``misleads`` a model.
        note: The reason for a change or difference, the verdict on a claim, or the receipt's lines for a charge.
    """

    span: Span
    kind: MarkKind
    note: str = ""


class Piece(NamedTuple):
    """Text in which no mark starts or ends, with the marks that cover it."""

    text: str
    marks: tuple[Mark, ...] = ()

    def mark(self, kind: MarkKind) -> Mark | None:
        """The first of its marks of this kind, if it has one."""
        return next((mark for mark in self.marks if mark.kind == kind), None)


def cut(text: str, marks: Sequence[Mark], within: Span | None = None) -> list[Piece]:
    """Cuts the text, or only the part ``within`` it, wherever a mark starts or ends. Marks may overlap."""
    first, last = within or (0, len(text))
    last = min(last, len(text))
    inner_cuts = {offset for mark in marks for offset in mark.span if first < offset < last}
    cuts = sorted({first, last, *inner_cuts})
    spans = list(pairwise(cuts))
    covering: list[list[Mark]] = [[] for _ in spans]
    for mark in marks:
        start, end = mark.span
        for marks_of_piece in covering[bisect_left(cuts, start) : bisect_left(cuts, end)]:
            marks_of_piece.append(mark)
    return [Piece(text[start:end], tuple(own)) for (start, end), own in zip(spans, covering, strict=True)]


def without_overlaps(marks: Iterable[Mark]) -> list[Mark]:
    """Each mark keeps only the text that no mark before it has taken, which may leave it in several parts."""
    kept: list[Mark] = []
    for mark in marks:
        start, end = mark.span
        for taken_start, taken_end in sorted(earlier.span for earlier in kept):
            free_until = min(end, taken_start)
            if start < free_until:
                kept.append(mark._replace(span=(start, free_until)))
            start = max(start, taken_end)
        if start < end:
            kept.append(mark._replace(span=(start, end)))
    return kept


def marks_of(changes: Iterable[Change], side: str) -> list[Mark]:
    """A mark for each of the changes that has words on this side, "a" or "b"."""
    marks = []
    for change in changes:
        span = change.a if side == "a" else change.b
        if span:
            marks.append(Mark(span, "change" if change.material else "difference", change.reason))
    return marks


def cut_at_changes(text: str, changes: Iterable[Change], side: str, within: Span | None = None) -> list[Piece]:
    """Each piece gets at most one mark: a change of meaning wins over a difference, and otherwise the earlier wins."""
    by_priority = sorted(marks_of(changes, side), key=lambda mark: (mark.kind != "change", mark.span, mark.note))
    return cut(text, without_overlaps(by_priority), within)


def cut_at_words(text: str, spans: Iterable[Span], within: Span | None = None) -> list[Piece]:
    """With these words marked as misleading. Neighbours share one mark."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            start, _ = joined.pop()
        joined.append((start, end))
    return cut(text, [Mark(span, "misleads") for span in joined], within)
