"""The sentence that another belongs to: an answer's question, a value's label, the sentence that cites a note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from synwmd_core.documents.readers.characters import raised
from synwmd_core.documents.readers.structure import is_question
from synwmd_core.documents.records import Group, Segment, Segments, opening
from synwmd_core.documents.word_diff import RAISED, RAISED_MARK
from synwmd_core.pairs.explanation import Change

_NOTES = ("footnote", "endnote")
_CITATION = re.compile(rf"(?:[{RAISED}†‡]|\[\d{{1,3}}(?:[,–-] ?\d{{1,3}})*+\])++")
_RUN_IN = re.compile(r"[^\s.:]++(?: [^\s.:]++)?(?:\.\Z|: )")
_MOST_RUNS = 200
FRAGMENT_WORDS = 4
"""A text of no more words, such as "Yes." or "900 euros", says nothing by itself."""
_VERBS = {"answer": "answers", "value": "follows", "sentence": "stands under", "note": "is a note on"}


class Owner(NamedTuple):
    relation: str
    """What the owned sentence is: answer, value, sentence or note."""
    sentences: tuple[int, ...]
    """Several only for a note whose mark occurs more than once."""
    is_one_of: bool = False
    """Whether only one of them is meant, and the others have an exponent or the like that looks the same."""
    mark: str = ""


def owners_in(text: str, segments: Sequence[Segment]) -> dict[int, Owner]:
    """By the index of each sentence that has one."""
    return dict(chain(_under_run_in_titles(segments), _values(segments), _answers(segments), _notes(text, segments)))


def _values(segments: Sequence[Segment]) -> Iterator[tuple[int, Owner]]:
    """A few words in a paragraph of their own belong to what stands before them, unless that is one more such line."""
    for index, (before, segment) in enumerate(pairwise(segments), 1):
        block = segment.block
        is_alone = block is not before.block and segment.end == block.end and block.as_read[0] == "paragraph"
        is_in_flow = not (block.place.table or block.label or before.block.place.table) and block.place.part == "body"
        if is_alone and is_in_flow and _is_fragment(segment):
            is_in_list = _is_fragment(before) and before.wording.text[-1] != "." and _has_words(segment)
            if not is_in_list:
                yield index, Owner("value", (index - 1,))


def _is_fragment(segment: Segment) -> bool:
    """With a full stop, three words may well be a sentence. With a colon, they have a label of their own."""
    text = segment.wording.text
    most_words = FRAGMENT_WORDS // 2 if text[-1] in ".!" else FRAGMENT_WORDS
    return segment.words <= most_words and "?" not in text and ":" not in text


def _has_words(segment: Segment) -> bool:
    return segment.wording.text[0].isalpha() and len(segment.wording.text) > 1


def _answers(segments: Sequence[Segment]) -> Iterator[tuple[int, Owner]]:
    """The sentence after a question, unless the question is its parent or the head of its row."""
    for index, (question, segment) in enumerate(pairwise(segments), 1):
        block, asking = segment.block, question.block
        is_beside = (asking.place.part, asking.place.table) == (block.place.part, block.place.table)
        may_answer = block.kind != "heading" and not is_question(segment.wording.text)
        if is_question(question.wording.text) and is_beside and may_answer and asking not in block.parents:
            yield index, Owner("answer", (index - 1,))


def _under_run_in_titles(segments: Sequence[Segment]) -> Iterator[tuple[int, Owner]]:
    """The sentences of a paragraph that opens with a title or a speaker, as "Gold plan." or "Ann:"."""
    for _, own in groupby(range(len(segments)), key=lambda index: segments[index].block):
        first, *others = own
        if _RUN_IN.match(segments[first].wording.text):
            yield from ((index, Owner("sentence", (first,))) for index in others)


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
        for found in set(RAISED_MARK.findall(text, *segment.span)):
            # Cleaning keeps what it takes for an exponent, as in "m²".
            (exponents if found in segment.wording.text else marks)[found].append(index)
    # Where two notes are cited at one point, their marks may run together.
    of_no_note = sorted(marks.keys() - in_notes.values())[:_MOST_RUNS]
    for index, mark in in_notes.items():
        if mark in marks:
            yield index, Owner("note", tuple(marks[mark]), mark=mark)
        elif mark:
            candidates = [*exponents[mark], *(citing for run in of_no_note if mark in run for citing in marks[run])]
            if candidates:
                yield index, Owner("note", tuple(candidates), is_one_of=True)


class OwnerChanges:
    """For use once all sentences are matched."""

    def __init__(
        self,
        texts: Sequence[str],
        segments: Segments,
        owners: Sequence[Mapping[int, Owner]],
        groups: Sequence[Group],
        moved: Set[Group],
    ) -> None:
        self._texts, self._segments, self._owners = texts, segments, owners
        self._group_of = [{index: group for group in groups for index in group[side]} for side in (0, 1)]
        self._have_notes = any(owner.relation == "note" for own in owners for owner in own.values())
        self._explains_marks = bool(moved) or any(len(self._group_of[side]) < len(segments[side]) for side in (0, 1))
        """A sentence that comes, goes or moves explains other numbers for the marks."""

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
            return self._other_point(a, b)
        # A question or a label that only comes or goes is an addition or a removal of its own.
        if b.relation != "note" and (None in in_a | in_b or self._is_a_title(group)):
            return ""
        is_long_answer = b.relation == "answer" and self._segments[1][j].words > FRAGMENT_WORDS
        if (b.relation == "value" or is_long_answer) and self._stays_before_the_same(group):
            return ""
        old, new = self._owner_in_words(0, a, unlike=in_b), self._owner_in_words(1, b, unlike=in_a)
        return f"{opening(self._segments[1][j].wording.text, 60)} {_VERBS[b.relation]} {old} in A, and {new} in B"

    def _other_point(self, a: Owner, b: Owner) -> str:
        """The reason, if a note's mark stands at other words of the same sentence."""
        if not (a.mark and b.mark):
            return ""
        citing = [self._segments[side][own.sentences[0]] for side, own in enumerate((a, b))]
        written = [self._texts[side][slice(*citing[side].span)] for side in (0, 1)]
        marks = [RAISED_MARK.findall(text) for text in written]
        is_unedited = RAISED_MARK.split(written[0]) == RAISED_MARK.split(written[1])
        if is_unedited and marks[0].index(a.mark) != marks[1].index(b.mark):
            return f"The note's mark stands at other words of {opening(written[1], 60)}"
        return ""

    def _stays_before_the_same(self, group: Group) -> bool:
        """Then it is the text before it that has moved, as the paragraphs above a letter's closing words may."""
        following = []
        for side, own in enumerate(self._segments):
            index = group[side][-1]
            while index < len(own) and own[index].block is own[group[side][-1]].block:
                index += 1
            following.append(self._group_of[side].get(index) if index < len(own) else "end")
        return following[0] == following[1]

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
        """The reason, if the same words cite something at other points, or cite another note that A has too."""
        old, new = self._texts[0][slice(*a.span)], self._texts[1][slice(*b.span)]
        if old == new or a.wording.text != b.wording.text:
            return ""
        points = [[sum(map(str.isalnum, part)) for part in _CITATION.split(own)[:-1]] for own in (old, new)]
        if points[0] == points[1]:
            marks = zip(_CITATION.findall(old), _CITATION.findall(new), strict=True)
            taken = [(was, now) for was, now in marks if was != now and now in self._texts[0]]
            return f"The mark {taken[0][0]} becomes {taken[0][1]}" if taken and not self._explains_marks else ""
        if len(points[0]) == len(points[1]):
            return "The mark of a note or a source stands at other words"
        # A note that comes or goes with its mark has an entry of its own.
        side = "A" if len(points[0]) > len(points[1]) else "B"
        return "" if self._have_notes else f"{side} has one more mark of a note or a source"
