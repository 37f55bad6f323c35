"""From the judgements of single matches to the record of the whole comparison."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from synwmd_core.documents.judge import Judgement, SentenceAt
from synwmd_core.documents.match.blocks import with_wholes
from synwmd_core.documents.match.moves import in_reading_order, moved_groups
from synwmd_core.documents.rank.entries import entries_of, with_repeats
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.records import (
    Document,
    DocumentComparison,
    Edit,
    Group,
    Segment,
    Segments,
    SentenceMatch,
    TokenDifference,
)
from synwmd_core.documents.unread import not_compared
from synwmd_core.documents.word_diff import word_edits
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import NOT_ENGLISH
from synwmd_core.text.parser import token_places
from synwmd_core.text.tokens import Span

_LABEL_REACH = 60
_KINDS = {"heading": "a heading", "item": "an item of a list", "code": "code", "cell": "a cell"}


def label_span(text: str, segment: Segment) -> Span | None:
    """Where its number or bullet stands in the document."""
    if not segment.label:
        return None
    first = max(0, segment.start - _LABEL_REACH)
    if (start := text.rfind(segment.label, first, segment.start)) >= 0 and segment.label != "•":
        return start, start + len(segment.label)
    end = first + len(text[first : segment.start].rstrip())
    return (end - 1, end) if end else None


class PartialComparison:
    """A comparison under way. Any thread may ask for what it has so far."""

    def __init__(
        self, scorer: Scorer, outlines: Sequence[Outline], segments: Segments, backwards: bool, is_one_format: bool
    ) -> None:
        self.scorer, self.outlines, self.segments = scorer, outlines, segments
        self._backwards, self._is_one_format = backwards, is_one_format
        self._texts = [outline.text for outline in outlines]
        self._words = [sum(segment.words for segment in own) for own in segments]
        self._judged: dict[Group, Judgement] = {}
        self._lock = threading.Lock()
        self.count = 0
        """Grows with each judgement."""

    def add(self, *judgements: Judgement, instead_of: Group | None = None) -> None:
        """Each takes the place of an earlier one of the same sentences."""
        new = {item.match.members: item._replace(match=self._described(item.match)) for item in judgements}
        with self._lock:
            if instead_of:
                del self._judged[instead_of]
            self._judged |= new
            self.count += 1

    def _described(self, match: SentenceMatch) -> SentenceMatch:
        own = [[self.segments[side][index] for index in members] for side, members in enumerate(match.members)]
        a, b = (side[0].block.where if side else None for side in own)
        # A match carries the lesser of its two shares. What is left of the other finds no partner, and costs in full.
        mass = min(sum(x.words for x in side) / (words or 1) for side, words in zip(own, self._words, strict=True))
        return replace(match, mass=mass, edits=tuple(self._edits(own)), place_a=a, place_b=b)

    def _edits(self, own: Sequence[Sequence[Segment]]) -> Iterator[Edit]:
        labels = [[segment for segment in side if segment.label] for side in own]
        if [x.label for x in labels[0]] != [x.label for x in labels[1]]:
            yield from (Edit(span, None) for x in labels[0] if (span := label_span(self._texts[0], x)))
            yield from (Edit(None, span) for x in labels[1] if (span := label_span(self._texts[1], x)))
        is_code = any(segment.block.kind == "code" for side in own for segment in side)
        yield from word_edits(self._texts, [[segment.span for segment in side] for side in own], is_code)

    def comparison(self, with_tokens: bool = False) -> DocumentComparison:
        with self._lock:
            judged = list(self._judged.values())
        support = {at: value for item in judged for at, value in item.support.items()}
        tokens = {at: value for item in judged for at, value in item.tokens.items()}
        a, b = (
            Document(
                self.outlines[side],
                tuple(own),
                tuple(support[side, index] for index in range(len(own))),
                tuple(self._tokens(side, support, tokens)) if with_tokens else (),
            )
            for side, own in enumerate(self.segments)
        )
        matches, repeats = with_repeats(judged, self._texts)
        moved = moved_groups((match.members for match in matches), self._backwards)
        matches = [replace(match, moved=True) if match.members in moved else match for match in matches]
        matches = in_reading_order(with_wholes(self._with_layout(matches), self.segments, (a.support, b.support)))
        unread = tuple(not_compared(*self.outlines))
        entries = entries_of((a, b), matches, repeats, unread)
        warnings = (*self.scorer.standard_notes, *self._warnings(matches))
        return DocumentComparison(self.scorer.settings, a, b, tuple(matches), warnings, unread, entries)

    def _with_layout(self, matches: Sequence[SentenceMatch]) -> list[SentenceMatch]:
        """Two formats lay one text out differently, and that is no edit."""
        ends = {(match.a[-1], match.b[-1]) for match in matches if match.a and match.b}

        def layout(i: int, j: int) -> str:
            a, b = self.segments[0][i], self.segments[1][j]
            opens = [
                not at or own[at - 1].block is not own[at].block for own, at in zip(self.segments, (i, j), strict=True)
            ]
            if (i - 1, j - 1) in ends and opens[0] != opens[1]:
                return f"Starts a paragraph only in {'AB'[opens[1]]}"
            if not all(opens):
                return ""
            if a.block.kind != b.block.kind:
                return f"Is {_KINDS.get(a.block.kind, 'text')} in A, and {_KINDS.get(b.block.kind, 'text')} in B"
            return f"At level {a.block.level} in A, and {b.block.level} in B" if a.block.level != b.block.level else ""

        return [
            replace(x, layout=found) if self._is_one_format and x.a and x.b and (found := layout(x.a[0], x.b[0])) else x
            for x in matches
        ]

    def _tokens(
        self, side: int, support: Mapping[SentenceAt, float], read: Mapping[SentenceAt, list[TokenDifference]]
    ) -> Iterator[TokenDifference]:
        for index, segment in enumerate(self.segments[side]):
            wording = segment.wording
            if (side, index) in read:
                yield from read[side, index]
            elif segment.is_exact:
                yield TokenDifference(segment.start, segment.end, 1 - support[side, index])
            else:
                for start, end in token_places(wording.text, self.scorer.languages[side]):
                    yield TokenDifference(wording.starts[start], wording.ends[end - 1], 0.0)

    def _warnings(self, matches: Sequence[SentenceMatch]) -> tuple[str, ...]:
        scorer = self.scorer
        warnings = [note for outline in self.outlines for note in outline.notes]
        warnings += [notice.message for notice in scorer.setting_notices()]
        foreign = sum(match.meaning is not None and match.meaning.is_foreign for match in matches)
        if language_warning := scorer.judge().language_warning:
            warnings.append(f"{language_warning} Every other edit counts as a possible change.")
        elif foreign:
            warnings.append(
                f"In {foreign:,} of the matches the text {NOT_ENGLISH}, so they count as changed. Set its language."
            )
        return tuple(dict.fromkeys(warnings))
