"""Collects the judgements of single matches, and makes the record of the whole comparison from them."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from synwmd_core.documents.match.moves import in_reading_order, moved_groups
from synwmd_core.documents.rank.entries import ranked_entries
from synwmd_core.documents.rank.overview import overview_of
from synwmd_core.documents.rank.repeats import with_repeats
from synwmd_core.documents.rank.wholes import with_wholes
from synwmd_core.documents.readers.outline import BULLET, Outline
from synwmd_core.documents.records import (
    Document,
    DocumentComparison,
    Edit,
    Group,
    Judgement,
    Segment,
    Segments,
    SentenceAt,
    SentenceMatch,
    TokenDifference,
)
from synwmd_core.documents.remainder.formatting import formatting_changes
from synwmd_core.documents.remainder.not_compared import not_compared
from synwmd_core.documents.remainder.positions import Positions
from synwmd_core.documents.remainder.properties import differing_properties
from synwmd_core.documents.word_diff import word_edits
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import NOT_ENGLISH
from synwmd_core.text.parser import token_places
from synwmd_core.text.tokens import Span

_LABEL_REACH = 60
"""How many characters before its sentence a label is looked for."""
_KINDS = {"heading": "a heading", "item": "an item of a list", "code": "code", "cell": "a cell"}


def label_span(text: str, segment: Segment) -> Span | None:
    """Where the segment's number or bullet stands in the document."""
    if not segment.label:
        return None
    first = max(0, segment.start - _LABEL_REACH)
    start = text.rfind(segment.label, first, segment.start)
    if start >= 0 and segment.label != BULLET:
        return start, start + len(segment.label)
    # A bullet may be typed as any character, so it is the last one before the text.
    end = first + len(text[first : segment.start].rstrip())
    return (end - 1, end) if end else None


class PartialComparison:
    """A comparison under way. Any thread may ask for what it has so far."""

    def __init__(
        self, scorer: Scorer, outlines: Sequence[Outline], segments: Segments, *, backwards: bool, is_one_format: bool
    ) -> None:
        self.scorer, self.outlines, self.segments = scorer, outlines, segments
        self._backwards, self._is_one_format = backwards, is_one_format
        self._texts = [outline.text for outline in outlines]
        self._words = [sum(segment.words for segment in own) for own in segments]
        self._judged: dict[Group, Judgement] = {}
        self._lock = threading.Lock()
        self.count = 0
        """Grows with each judgement."""

    def add(self, *judgements: Judgement, instead_of: Sequence[Group] = ()) -> None:
        """Each takes the place of an earlier one of the same sentences."""
        new = {item.match.members: item._replace(match=self._described(item.match)) for item in judgements}
        with self._lock:
            for group in instead_of:
                del self._judged[group]
            self._judged |= new
            self.count += 1

    def matches(self) -> list[SentenceMatch]:
        """As they were judged, before any are ranked or merged."""
        with self._lock:
            return [judgement.match for judgement in self._judged.values()]

    def _described(self, match: SentenceMatch) -> SentenceMatch:
        """The match with its mass, its edits as written and its places."""
        a = [self.segments[0][index] for index in match.a]
        b = [self.segments[1][index] for index in match.b]
        share_of_a = sum(segment.words for segment in a) / (self._words[0] or 1)
        share_of_b = sum(segment.words for segment in b) / (self._words[1] or 1)
        return replace(
            match,
            # What is left of the greater share finds no partner, and costs in full.
            mass=min(share_of_a, share_of_b),
            edits=tuple(self._edits(a, b)),
            place_a=a[0].block.where if a else None,
            place_b=b[0].block.where if b else None,
        )

    def _edits(self, a: Sequence[Segment], b: Sequence[Segment]) -> Iterator[Edit]:
        labels_a, labels_b = ([segment.label for segment in own if segment.label] for own in (a, b))
        if labels_a != labels_b:
            for segment in a:
                if span := label_span(self._texts[0], segment):
                    yield Edit(span, None)
            for segment in b:
                if span := label_span(self._texts[1], segment):
                    yield Edit(None, span)
        is_code = any(segment.block.kind == "code" for segment in (*a, *b))
        yield from word_edits(self._texts, [[segment.span for segment in own] for own in (a, b)], exact_spaces=is_code)

    def comparison(self, with_tokens: bool = False) -> DocumentComparison:
        """The ranked comparison as it stands. The tokens' differences are slow to list, so they come only if asked."""
        with self._lock:
            judgements = list(self._judged.values())
        a, b = (self._document(side, judgements, with_tokens) for side in (0, 1))
        matches, repeats = with_repeats(judgements, self._texts)
        matches = self._with_moves(matches)
        matches = in_reading_order(self._with_layout(matches))
        positions = Positions((a, b), matches)
        unread = (*not_compared(a.outline, b.outline, positions), *differing_properties((a, b), matches))
        formatting = formatting_changes((a, b), matches, positions)
        said_elsewhere = {judgement.match.members for judgement in judgements if judgement.is_said_elsewhere}
        matches = in_reading_order(with_wholes(matches, self.segments, said_elsewhere))
        entries = ranked_entries((a, b), matches, repeats, unread)
        return DocumentComparison(
            settings=self.scorer.settings,
            a=a,
            b=b,
            matches=tuple(matches),
            warnings=(*self.scorer.standard_notes, *self._warnings(matches)),
            not_compared=unread,
            entries=entries,
            overview=overview_of((a, b), matches, entries),
            formatting=formatting,
        )

    def _document(self, side: int, judgements: Sequence[Judgement], with_tokens: bool) -> Document:
        support: dict[SentenceAt, float] = {}
        tokens: dict[SentenceAt, list[TokenDifference]] = {}
        for judgement in judgements:
            support.update(judgement.support)
            tokens.update(judgement.tokens)
        return Document(
            outline=self.outlines[side],
            sentences=tuple(self.segments[side]),
            support=tuple(support[side, index] for index in range(len(self.segments[side]))),
            tokens=tuple(self._tokens(side, support, tokens)) if with_tokens else (),
        )

    def _with_moves(self, matches: Sequence[SentenceMatch]) -> list[SentenceMatch]:
        moved = moved_groups((match.members for match in matches), self._backwards)
        return [replace(match, moved=True) if match.members in moved else match for match in matches]

    def _with_layout(self, matches: Sequence[SentenceMatch]) -> list[SentenceMatch]:
        """The matches with the edits that no character shows."""
        if not self._is_one_format:
            # Two formats lay one text out differently, and that is no edit.
            return list(matches)
        ends = {(match.a[-1], match.b[-1]) for match in matches if match.a and match.b}
        described = []
        for match in matches:
            layout = ""
            if match.a and match.b:
                i, j = match.a[0], match.b[0]
                layout = self._layout_edit(i, j, follows_one_match=(i - 1, j - 1) in ends)
            described.append(replace(match, layout=layout) if layout else match)
        return described

    def _layout_edit(self, i: int, j: int, *, follows_one_match: bool) -> str:
        starts_in_a, starts_in_b = _starts_block(self.segments[0], i), _starts_block(self.segments[1], j)
        if follows_one_match and starts_in_a != starts_in_b:
            return f"Starts a paragraph only in {'A' if starts_in_a else 'B'}"
        if not (starts_in_a and starts_in_b):
            return ""
        a, b = self.segments[0][i].block, self.segments[1][j].block
        if a.kind != b.kind:
            return f"Is {_KINDS.get(a.kind, 'text')} in A, and {_KINDS.get(b.kind, 'text')} in B"
        if a.level != b.level:
            return f"At level {a.level} in A, and {b.level} in B"
        return ""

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


def _starts_block(segments: Sequence[Segment], index: int) -> bool:
    return index == 0 or segments[index - 1].block is not segments[index].block
