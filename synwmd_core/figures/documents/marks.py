"""Which words of a document's sentences are marked: those that change the meaning, and those that were edited."""

from bisect import bisect_right
from typing import NamedTuple

from synwmd_core.documents.records import DocumentComparison, SentenceMatch
from synwmd_core.documents.result import label_span
from synwmd_core.figures.marking import Mark, Piece, cut, marks_of
from synwmd_core.text.tokens import Span


class MarkedSentence(NamedTuple):
    label: Piece
    """Its number or bullet, which may be empty."""
    kind: str
    """The kind of its block, such as a heading or a table's cell."""
    pieces: list[Piece]


class DocumentMarks:
    """Marks the sentences of one comparison. A side is 0 for A and 1 for B."""

    def __init__(self, comparison: DocumentComparison) -> None:
        self._documents = comparison.a, comparison.b
        edits = [edit for match in comparison.matches for edit in match.edits]
        self._edited_spans = [sorted(filter(None, (edit[side] for edit in edits))) for side in (0, 1)]

    def _edits_in(self, side: int, within: Span) -> list[Mark]:
        spans = self._edited_spans[side]
        start, end = within
        first = bisect_right(spans, start, key=lambda span: span[1])
        last = bisect_right(spans, end, key=lambda span: span[1])
        return [Mark(span, "edit") for span in spans[first : last + 1] if span[0] < end]

    def sentences_of(self, match: SentenceMatch, side: int) -> list[MarkedSentence]:
        document = self._documents[side]
        changes = []
        if match.meaning and match.status == "changed":
            changes = marks_of(match.meaning.material, "ab"[side])
        sentences = []
        for index in match.members[side]:
            segment = document.sentences[index]
            edits = self._edits_in(side, segment.span)
            own_changes = changes
            if segment.is_exact and changes:
                # What is compared as written has one change, of which only the edited part is news.
                own_changes = [changes[0]._replace(span=edit.span) for edit in edits]
            pieces = cut(document.text, [*edits, *own_changes], segment.span)
            span_of_label = label_span(document.text, segment)
            label_edits = self._edits_in(side, span_of_label) if span_of_label else []
            sentences.append(MarkedSentence(Piece(segment.label, tuple(label_edits)), segment.block.kind, pieces))
        return sentences
