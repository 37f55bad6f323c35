"""A sentence cut into pieces: those that change the meaning, those that are only edited, and the rest."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.documents.records import DocumentComparison, SentenceMatch
from synwmd_core.documents.result import label_span
from synwmd_core.text.tokens import Span


class Piece(NamedTuple):
    text: str
    is_edit: bool = False
    reason: str = ""
    """Empty unless it changes the meaning."""


class Marked(NamedTuple):
    label: Piece
    kind: str
    pieces: list[Piece]


class Marks:
    def __init__(self, comparison: DocumentComparison) -> None:
        self._documents = comparison.a, comparison.b
        self._edits = [
            sorted(span for match in comparison.matches for edit in match.edits if (span := edit[side]))
            for side in (0, 1)
        ]

    def _edits_in(self, side: int, within: Span) -> list[Span]:
        first, last = (bisect_right(self._edits[side], offset, key=lambda span: span[1]) for offset in within)
        return [span for span in self._edits[side][first : last + 1] if span[0] < within[1]]

    def of(self, match: SentenceMatch, side: int) -> list[Marked]:
        document = self._documents[side]
        changes = match.meaning.material if match.meaning and match.status == "changed" else ()
        loud = [(span, change.reason) for change in changes if (span := change.b if side else change.a)]
        marked = []
        for segment in (document.sentences[index] for index in match.members[side]):
            edits = self._edits_in(side, segment.span)
            # What is compared as written has one change, of which only the edited part is news.
            own = [(edit, reason) for edit in edits for _, reason in loud[:1]] if segment.is_exact else loud
            spans = (segment.span, *edits, *(span for span, _ in own))
            cuts = sorted({at for span in spans for at in span if segment.start <= at <= segment.end})
            pieces = [
                Piece(
                    document.text[start:end],
                    any(span[0] <= start < span[1] for span in edits),
                    next((reason for span, reason in own if span[0] <= start < span[1]), ""),
                )
                for start, end in pairwise(cuts)
            ]
            label = label_span(document.text, segment)
            is_edit = label is not None and bool(self._edits_in(side, label))
            marked.append(Marked(Piece(segment.label, is_edit), segment.block.kind, pieces))
        return marked
