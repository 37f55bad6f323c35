"""Pairs the things that stand at the same point of two documents, whatever was edited around them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from synwmd_core.documents.records import Document, SentenceMatch
from synwmd_core.documents.word_diff import common_items

Located = tuple[Hashable, int | None]
"""What a thing is, and its offset in its document. None stands for the file as a whole."""


class _Position(NamedTuple):
    name: Hashable
    """Equal for the same point of both documents."""
    following: int | None = None
    """For a point between two sentences, the next match. It is the same point if either neighbour is the same."""
    is_in_unmatched: bool = False


class Unpaired(NamedTuple):
    number: int
    """In the list that was given."""
    is_in_unmatched: bool
    """Whether it stands in a sentence that was added or removed."""


def shifts_numbers(matches: Sequence[SentenceMatch]) -> bool:
    """Whether a clause comes, goes or moves, which explains the new numbers of the others."""
    return any(match.moved or not all(match.members) for match in matches)


class Positions:
    def __init__(self, documents: Sequence[Document], matches: Sequence[SentenceMatch]) -> None:
        self._documents = documents
        self._matches = [match for match in matches if match.a and match.b]
        self._ends = [[sentence.end for sentence in document.sentences] for document in documents]
        self._match_of = [
            {index: number for number, match in enumerate(self._matches) for index in match.members[side]}
            for side in (0, 1)
        ]
        self._matched = [sorted(own) for own in self._match_of]

    def unpaired(self, a: Sequence[Located], b: Sequence[Located]) -> tuple[list[Unpaired], list[Unpaired]]:
        """Of each side, what the other lacks at that point. Things at one point must also be in the same order."""
        things = a, b
        positions = [[self._position(side, at) for _, at in things[side]] for side in (0, 1)]
        at_point: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side in (0, 1):
            for number, position in enumerate(positions[side]):
                at_point[position.name][side].append(number)
        left = [set(range(len(own))) for own in things]
        for in_a, in_b in at_point.values():
            for i, j in common_items([a[number][0] for number in in_a], [b[number][0] for number in in_b]):
                left[0].remove(in_a[i])
                left[1].remove(in_b[j])

        before_match: dict[Hashable, list[int]] = defaultdict(list)
        for j in sorted(left[1]):
            if positions[1][j].following is not None:
                before_match[b[j][0], positions[1][j].following].append(j)
        for i in sorted(left[0]):
            waiting = before_match.get((a[i][0], positions[0][i].following))
            if waiting and positions[1][waiting[0]].name != positions[0][i].name:
                left[0].remove(i)
                left[1].remove(waiting.pop(0))
        of_a, of_b = (
            [Unpaired(number, positions[side][number].is_in_unmatched) for number in sorted(left[side])]
            for side in (0, 1)
        )
        return of_a, of_b

    def _position(self, side: int, at: int | None) -> _Position:
        if at is None:
            return _Position("file")
        document, ends = self._documents[side], self._ends[side]
        index = bisect_left(ends, at)
        if index == len(ends) or at == ends[index]:
            last, following = self._match_until(side, index), self._match_from(side, index + 1)
            is_in_unmatched = index < len(ends) and index not in self._match_of[side]
            return _Position(("after", last), following, is_in_unmatched)
        number = self._match_of[side].get(index)
        if number is None:
            # What starts a paragraph still does so when a sentence is put before the first.
            return _Position(("in", self._match_from(side, index), 0), is_in_unmatched=True)
        match = self._matches[number]
        start = document.sentences[match.members[side][0]].start
        is_edited = document.text_of(match.members[side]) != self._documents[1 - side].text_of(match.members[1 - side])
        letters_before = 0 if is_edited else len("".join(document.text[start:at].split()))
        return _Position(("in", number, letters_before))

    def _match_until(self, side: int, index: int) -> int:
        """The match of this sentence or of the last before it that has one, and else -1."""
        place = bisect_right(self._matched[side], index)
        return self._match_of[side][self._matched[side][place - 1]] if place else -1

    def _match_from(self, side: int, index: int) -> int:
        """The match of this sentence or of the first after it that has one, and else -1."""
        place = bisect_left(self._matched[side], index)
        return self._match_of[side][self._matched[side][place]] if place < len(self._matched[side]) else -1
