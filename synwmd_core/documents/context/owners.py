"""The sentence that another belongs to: an answer's question, a value's label, the sentence that cites a note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from synwmd_core.documents.readers.characters import raised
from synwmd_core.documents.readers.structure import is_question
from synwmd_core.documents.records import Group, Segment, Segments, opening
from synwmd_core.documents.word_diff import RAISED
from synwmd_core.pairs.explanation import Change

_NOTES = ("footnote", "endnote")
_MARK = re.compile(f"[{RAISED}]+")
_CITATION = re.compile(rf"(?:[{RAISED}†‡]|\[\d{{1,3}}(?:[,–-] ?\d{{1,3}})*+\])++")
_MOST_RUNS = 200
FRAGMENT_WORDS = 4
"""A text of no more words, such as "Yes." or "900 euros", says nothing by itself."""
_VERBS = {"answer": "answers", "value": "follows", "note": "is a note on"}


class Owner(NamedTuple):
    relation: str
    """What the owned sentence is: answer, value or note."""
    sentences: tuple[int, ...]
    """Several only for a note whose mark occurs more than once."""
    is_one_of: bool = False
    """Whether only one of them is meant, and the others have an exponent or the like that looks the same."""


def owners_in(text: str, segments: Sequence[Segment]) -> dict[int, Owner]:
    """By the index of each sentence that has one."""
    return dict(_values(segments)) | dict(_answers(segments)) | dict(_notes(text, segments))


def _values(segments: Sequence[Segment]) -> Iterator[tuple[int, Owner]]:
    """A few words in a paragraph of their own belong to what stands before them. Cells and items have parents."""
    for index, segment in enumerate(segments[1:], 1):
        block, before = segment.block, segments[index - 1].block
        is_alone = block is not before and segment.end == block.end
        is_in_flow = not (block.place.table or block.label or before.place.table) and block.place.part == "body"
        if is_alone and is_in_flow and block.as_read[0] == "paragraph" and _is_fragment(segment):
            yield index, Owner("value", (index - 1,))


def _is_fragment(segment: Segment) -> bool:
    """With a full stop, three words may well be a sentence."""
    last = segment.wording.text[-1]
    return last not in "?:" and segment.words <= (FRAGMENT_WORDS // 2 if last in ".!" else FRAGMENT_WORDS)


def _answers(segments: Sequence[Segment]) -> Iterator[tuple[int, Owner]]:
    """An answer runs from its question to the end of the paragraph in which it starts."""
    question = None
    for index, segment in enumerate(segments):
        block = segment.block
        if is_question(segment.wording.text):
            question = index
        elif question is not None:
            asking = segments[question].block
            goes_on = question == index - 1 or block is segments[index - 1].block
            is_beside = (asking.place.part, asking.place.cell) == (block.place.part, block.place.cell)
            if goes_on and is_beside and block.kind != "heading" and asking not in block.parents:
                yield index, Owner("answer", (question,))
            else:
                question = None


def _notes(text: str, segments: Sequence[Segment]) -> Iterator[tuple[int, Owner]]:
    marks: dict[str, list[int]] = defaultdict(list)
    exponents: dict[str, list[int]] = defaultdict(list)
    in_notes = {}
    mark = ""
    for index, segment in enumerate(segments):
        if segment.block.place.part in _NOTES:
            # A note's further paragraphs have no label.
            mark = in_notes[index] = raised(segment.block.label) or mark
            continue
        for found in set(_MARK.findall(text, *segment.span)):
            # Cleaning keeps what it takes for an exponent, as in "m²".
            (exponents if found in segment.wording.text else marks)[found].append(index)
    # Where two notes are cited at one point, their marks may run together.
    of_no_note = sorted(marks.keys() - in_notes.values())[:_MOST_RUNS]
    for index, mark in in_notes.items():
        if mark in marks:
            yield index, Owner("note", tuple(marks[mark]))
        elif mark:
            candidates = [*exponents[mark], *(citing for run in of_no_note if mark in run for citing in marks[run])]
            if candidates:
                yield index, Owner("note", tuple(candidates), is_one_of=True)


class OwnerChanges:
    """For use once all sentences are matched."""

    def __init__(
        self, texts: Sequence[str], segments: Segments, owners: Sequence[Mapping[int, Owner]], groups: Sequence[Group]
    ) -> None:
        self._texts, self._segments, self._owners = texts, segments, owners
        self._group_of = [{index: group for group in groups for index in group[side]} for side in (0, 1)]
        self._have_notes = any(owner.relation == "note" for own in owners for owner in own.values())

    def of(self, group: Group) -> Iterator[Change]:
        a, b = (self._segments[side][group[side][0]] for side in (0, 1))
        if reason := self._other_owner(group) or self._other_marks(a, b):
            yield Change.certain("order", a.span, b.span, reason=reason)

    def _other_owner(self, group: Group) -> str:
        """The reason, if the match belongs to another sentence in B than in A."""
        i, j = group[0][0], group[1][0]
        a, b = self._owners[0].get(i), self._owners[1].get(j)
        if not (a and b):
            return ""
        in_a, in_b = ({self._group_of[side].get(index) for index in own.sentences} for side, own in enumerate((a, b)))
        if in_a == in_b or ((a.is_one_of or b.is_one_of) and in_a & in_b):
            return ""
        # A question or a label that only comes or goes is an addition or a removal of its own.
        if (a.relation != "note" and None in in_a | in_b) or self._is_a_title(group):
            return ""
        old, new = self._owner_in_words(0, a, unlike=in_b), self._owner_in_words(1, b, unlike=in_a)
        return f"{opening(self._segments[1][j].wording.text, 60)} {_VERBS[b.relation]} {old} in A, and {new} in B"

    def _owner_in_words(self, side: int, owner: Owner, unlike: Set[Group | None]) -> str:
        telling = (index for index in owner.sentences if self._group_of[side].get(index) not in unlike)
        return opening(self._segments[side][next(telling, owner.sentences[0])].wording.text, 60)

    def _is_a_title(self, group: Group) -> bool:
        """A few words that read as a title are one if, on both sides, the first text under them stays there."""
        heads = [self._segments[side][group[side][0]].block for side in (0, 1)]
        for side, own in enumerate(self._segments):
            index = group[side][-1] + 1
            while index < len(own) and heads[side] in own[index].block.parents and index not in self._group_of[side]:
                index += 1
            if index == len(own) or heads[side] not in own[index].block.parents:
                return index > group[side][-1] + 1
            partner = self._group_of[side][index][1 - side][0]
            if heads[1 - side] not in self._segments[1 - side][partner].block.parents:
                return False
        return True

    def _other_marks(self, a: Segment, b: Segment) -> str:
        """The reason, if the same words cite something at other points. Other numbers for the marks are no change."""
        old, new = self._texts[0][slice(*a.span)], self._texts[1][slice(*b.span)]
        if old == new or a.wording.text != b.wording.text:
            return ""
        points = [[sum(map(str.isalnum, part)) for part in _CITATION.split(own)[:-1]] for own in (old, new)]
        if points[0] == points[1]:
            return ""
        if len(points[0]) == len(points[1]):
            return "The mark of a note or a source stands at other words"
        # A note that comes or goes with its mark has an entry of its own.
        side = "A" if len(points[0]) > len(points[1]) else "B"
        return "" if self._have_notes else f"{side} has one more mark of a note or a source"
