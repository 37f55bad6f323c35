"""The differences that cannot change a reading: of type, of layout, and of numbers and signs as written."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from synwmd_core.documents.readers.builder import WHOLE_FILE
from synwmd_core.documents.readers.outline import Block, Formatting
from synwmd_core.documents.records import Document, FormattingChange, SentenceMatch
from synwmd_core.documents.remainder.positions import Positions, shifts_numbers
from synwmd_core.documents.word_diff import kept_words

_Look = frozenset[tuple[str, str]]


def formatting_changes(
    documents: Sequence[Document], matches: Sequence[SentenceMatch], positions: Positions
) -> tuple[FormattingChange, ...]:
    """One for each paragraph that looks different, and one for each kind of thing in each other place.

    Two formats lay one text out differently, so between them there are none.
    """
    a, b = (document.outline for document in documents)
    if a.format != b.format:
        return ()
    found = [*_of_paragraphs(documents, matches), *_of_leftovers(documents, positions)]
    if not found and all(match.status == "identical" and not match.moved for match in matches):
        pages = enumerate(zip_longest(a.pictures, b.pictures), 1)
        places = (f"page {number}" if a.format == "pdf" else WHOLE_FILE for number, (old, new) in pages if old != new)
        found = [FormattingChange(place, "layout") for place in places]
    return tuple(found)


def _of_paragraphs(documents: Sequence[Document], matches: Sequence[SentenceMatch]) -> Iterator[FormattingChange]:
    looks = [_Looks(document) for document in documents]
    explains_numbers = shifts_numbers(matches)
    names: dict[Block, set[str]] = defaultdict(set)
    for match in matches:
        if not all(match.members):
            continue
        found = _differing_properties(looks, match)
        old, new = ([documents[side].sentences[index] for index in match.members[side]] for side in (0, 1))
        if match.layout:
            found.add("layout")
        if match.status == "identical" and match.edits:
            if documents[0].text_of(match.a) != documents[1].text_of(match.b):
                found.add("spaces or signs")
            elif not explains_numbers or bool(old[0].label) != bool(new[0].label):
                found.add("numbering")
        if found:
            names[new[0].block] |= found
    return (FormattingChange(block.where, ", ".join(sorted(own))) for block, own in names.items())


class _Looks:
    """How each character of a document's sentences looks."""

    def __init__(self, document: Document) -> None:
        self._document = document
        starts, ends = ([sentence.span[end] for sentence in document.sentences] for end in (0, 1))
        self._of_sentence: dict[int, list[Formatting]] = defaultdict(list)
        """With offsets from the sentence's start."""
        for start, end, properties in document.outline.formatting:
            for index in range(bisect_right(ends, start), bisect_left(starts, end)):
                first = starts[index]
                own = Formatting(max(start, first) - first, min(end, ends[index]) - first, properties)
                self._of_sentence[index].append(own)

    def stretches(self, members: Sequence[int]) -> list[list[Formatting]]:
        return [self._of_sentence.get(index, []) for index in members]

    def text(self, members: Sequence[int]) -> str:
        return "".join(self._document.text[slice(*self._document.sentences[index].span)] for index in members)

    def of_characters(self, members: Sequence[int]) -> list[_Look]:
        """For each character of ``text``."""
        found: list[_Look] = []
        for index, stretches in zip(members, self.stretches(members), strict=True):
            sentence = self._document.sentences[index]
            cuts = {0, sentence.end - sentence.start, *(cut for own in stretches for cut in (own.start, own.end))}
            for start, end in pairwise(sorted(cuts)):
                covering = (own.properties for own in stretches if own.start <= start < own.end)
                found += [frozenset().union(*covering)] * (end - start)
        return found


def _differing_properties(looks: Sequence[_Looks], match: SentenceMatch) -> set[str]:
    """Their names, for the words that both sides have. The look of a new word is part of its edit."""
    stretches_a, stretches_b = looks[0].stretches(match.a), looks[1].stretches(match.b)
    if stretches_a == stretches_b:
        return set()
    text_a, text_b = looks[0].text(match.a), looks[1].text(match.b)
    in_a, in_b = looks[0].of_characters(match.a), looks[1].of_characters(match.b)
    if text_a == text_b:
        pairs = set(zip(in_a, in_b, strict=True))
    else:
        kept = kept_words(text_a, text_b)
        pairs = {pair for a, b in kept for pair in zip(in_a[slice(*a)], in_b[slice(*b)], strict=False)}
    return {name for old, new in pairs for name, _ in old ^ new}


def _of_leftovers(documents: Sequence[Document], positions: Positions) -> Iterator[FormattingChange]:
    leftovers = [[own for own in document.outline.leftovers if own.is_formatting] for document in documents]
    located = [[((leftover.what, leftover.content), leftover.at) for leftover in own] for own in leftovers]
    found = []
    for side, unpaired in enumerate(positions.unpaired(*located)):
        differing = (leftovers[side][number] for number, is_in_unmatched in unpaired if not is_in_unmatched)
        found += [FormattingChange(leftover.where, leftover.what) for leftover in differing]
    return iter(dict.fromkeys(found))
