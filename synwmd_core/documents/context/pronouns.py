"""What the pronoun at the start of a sentence stands for, where that differs between the documents.

If "It is free" follows "Delivery takes a day" in A and "Parking is limited" in B, the pair that is judged is
"Delivery is free" and "Parking is free".
"""

import re
from collections.abc import Iterator, Sequence

from synwmd_core.documents.context.joined_text import Wordings, with_words
from synwmd_core.documents.records import Group, Segments, opening
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import discourse
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Parse

_FIRST_WORD = re.compile(r"[^\W\d]*")
_LOOK_BACK = 4
"""Sentences."""


class Pronouns:
    def __init__(self, segments: Segments, groups: Sequence[Group], languages: Sequence[Language]) -> None:
        self._segments, self._languages = segments, languages
        self._partners_in_b = {i: in_b for in_a, in_b in groups for i in in_a}

    def resolve(self, group: Group, wordings: Wordings) -> str:
        """Puts into ``wordings`` what a leading pronoun stands for, and says so in words.

        It does nothing, and returns "", if both sides mean the same by theirs or if that cannot be told.
        """
        firsts = [members[0] for members in group]
        pronouns = [self._pronoun(side, firsts[side]) for side in (0, 1)]
        if not any(pronouns):
            return ""
        before = [list(self._before(side, firsts[side])) for side in (0, 1)]
        follows_one_match = all(before) and before[1][0] in self._partners_in_b.get(before[0][0], ())
        if all(pronouns) and follows_one_match:
            return ""

        meant = {}
        for side in (0, 1):
            if pronouns[side] and before[side] and self._refers_back(side, firsts[side]):
                meant[side] = self._antecedent(side, before[side], pronouns[side])
        if not meant or not all(meant.values()):
            return ""
        if all(pronouns) and (len(meant) < 2 or _is_one_thing(meant[0], meant[1])):
            return ""

        for side, words in meant.items():
            wording = wordings[side][firsts[side]]
            span = wording.starts[0], wording.ends[len(pronouns[side]) - 1]
            wordings[side][firsts[side]] = with_words(wording, span, words)
        said = ", and for ".join(f"{opening(words)} in {'AB'[side]}" for side, words in meant.items())
        return f"“{pronouns[min(meant)]}” stands for {said}"

    def start_both_sides(self, group: Group) -> bool:
        return all(self._pronoun(side, group[side][0]) for side in (0, 1))

    def _pronoun(self, side: int, index: int) -> str:
        """The sentence's first word if that is a pronoun, and else ""."""
        segment = self._segments[side][index]
        word = _FIRST_WORD.findall(segment.wording.text[:20])[0]
        is_pronoun = word.istitle() and word.lower() in discourse(self._languages[side]).pronouns
        return word if is_pronoun and not segment.is_exact else ""

    def _before(self, side: int, index: int) -> Iterator[int]:
        """The sentences that may hold the antecedent, nearest first. None lies beyond a heading or in another cell."""
        block = self._segments[side][index].block
        is_cell_or_item = block.place.table or block.label
        for earlier in reversed(range(max(0, index - _LOOK_BACK), index)):
            segment = self._segments[side][earlier]
            if segment.block.kind == "heading" or (is_cell_or_item and segment.block is not block):
                return
            if not segment.is_exact:
                yield earlier

    def _parse(self, side: int, index: int) -> Parse:
        return parse_texts([self._segments[side][index].wording.text], self._languages[side])[0]

    def _refers_back(self, side: int, index: int) -> bool:
        """The "It" of "It is agreed that" does not."""
        return discourse(self._languages[side]).refers_back(self._parse(side, index))

    def _antecedent(self, side: int, before: Sequence[int], pronoun: str) -> str:
        for index in before:
            # A run of sentences with one pronoun goes on about one thing.
            if self._pronoun(side, index) == pronoun and self._refers_back(side, index):
                continue
            if words := discourse(self._languages[side]).antecedent(self._parse(side, index), pronoun.lower()):
                return words
        return ""


def _is_one_thing(a: str, b: str) -> bool:
    """As "A pump" and "The pump" are."""
    first, second = a.lower().split(), b.lower().split()
    return (first[1:] or first) == (second[1:] or second)
