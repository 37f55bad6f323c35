"""The leftovers that are properties of some text. They are compared between the two sides of each match.

So a sentence that is added, removed or moved brings no notice with it, and a property of many sentences brings one.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from synwmd_core.documents.readers.outline import NUMBERING
from synwmd_core.documents.records import Document, NotCompared, SentenceMatch
from synwmd_core.documents.remainder.positions import shifts_numbers

_Property = tuple[str, str]
"""The ``what`` and the ``content`` of a leftover."""
_Stretches = dict[_Property, list[tuple[int, int]]]
"""Those of one sentence that have each property, as offsets from its start."""


def differing_properties(documents: Sequence[Document], matches: Sequence[SentenceMatch]) -> Iterator[NotCompared]:
    """Each is listed once, at the first place where the other side lacks it."""
    if documents[0].outline.format != documents[1].outline.format:
        return
    of_sentence = [_by_sentence(document) for document in documents]
    if not any(of_sentence):
        return
    found: dict[tuple[int, str, str], NotCompared] = {}
    renumbered: list[NotCompared] = []
    explains_numbers = shifts_numbers(matches)
    for match in matches:
        if not all(match.members):
            continue
        own = [_of_members(of_sentence[side], match.members[side]) for side in (0, 1)]
        firsts = [documents[side].sentences[match.members[side][0]] for side in (0, 1)]
        labels = [first.block.label for first in firsts]
        is_automatic = [any(what == NUMBERING for what, _ in properties) for properties in own]
        opens_blocks = all(first.start == first.block.start for first in firsts)
        is_typed_alike = not all(is_automatic) and (labels[0] == labels[1] or (all(labels) and explains_numbers))
        compares_rules = opens_blocks and not match.moved and not is_typed_alike
        shifted = _on_other_words(documents, of_sentence, match)
        for side in (0, 1):
            where = firsts[side].block.where
            for what, content in sorted((own[side] - own[1 - side]) | shifted):
                if what != NUMBERING or compares_rules:
                    notice = NotCompared("ab"[side], where, what, differs=True, content=content)
                    found.setdefault((side, what, content), notice)
            if opens_blocks and all(is_automatic) and labels[0] != labels[1]:
                label = labels[side] or "no label"
                renumbered.append(NotCompared("ab"[side], where, NUMBERING, differs=True, content=label))
        explains_numbers = explains_numbers or (bool(match.layout) and any(is_automatic))
    yield from found.values()
    if not explains_numbers and not any(what == NUMBERING for _, what, _ in found):
        # A list starts again, or counts on, where it did not before.
        yield from renumbered[:2]


def _by_sentence(document: Document) -> dict[int, _Stretches]:
    starts, ends = ([sentence.span[end] for sentence in document.sentences] for end in (0, 1))
    found: dict[int, _Stretches] = defaultdict(dict)
    for leftover in document.outline.leftovers:
        if leftover.at is not None and leftover.end is not None:
            # The property of a typed label goes to the sentence after it.
            first = min(bisect_right(ends, leftover.at), len(ends) - 1)
            for index in range(first, max(bisect_left(starts, leftover.end), first + 1)):
                stretch = max(leftover.at - starts[index], 0), max(min(leftover.end, ends[index]) - starts[index], 0)
                found[index].setdefault((leftover.what, leftover.content), []).append(stretch)
    return found


def _of_members(of_sentence: dict[int, _Stretches], members: Sequence[int]) -> set[_Property]:
    return {own for index in members for own in of_sentence.get(index, ())}


def _on_other_words(
    documents: Sequence[Document], of_sentence: Sequence[dict[int, _Stretches]], match: SentenceMatch
) -> set[_Property]:
    """The properties that both sides of an unedited sentence have, but not on the same characters."""
    if len(match.a) != 1 or len(match.b) != 1:
        return set()
    in_a, in_b = (of_sentence[side].get(match.members[side][0], {}) for side in (0, 1))
    text, other = (own.text[slice(*own.sentences[match.members[side][0]].span)] for side, own in enumerate(documents))
    if in_a == in_b or text != other:
        return set()

    def covered(stretches: list[tuple[int, int]]) -> set[int]:
        return {at for start, end in stretches for at in range(start, end) if not text[at].isspace()}

    return {
        own for own in in_a.keys() & in_b.keys() if own[0] != NUMBERING and covered(in_a[own]) != covered(in_b[own])
    }
