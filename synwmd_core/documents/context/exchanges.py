"""Texts that take each other's places while what stands before each stays: answers, captions, replies and the like.

An editor moves one passage, or turns two neighbours round. Both leave another trace, so an exchange is reported
whatever its words are. Only sentences of one paragraph, items of one list, rows and sections may change places freely.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from synwmd_core.documents.context.owners import FRAGMENT_WORDS
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Group, Segment, Segments, opening
from synwmd_core.pairs.explanation import Change

_LONGEST_PROMPT = 40
"""Words. A longer paragraph is no prompt or label for the one after it."""


class Exchanges:
    """For use once all sentences are matched."""

    def __init__(self, segments: Segments, groups: Sequence[Group]) -> None:
        self._segments = segments
        in_order = [sorted(groups, key=lambda group: group[side]) for side in (0, 1)]
        self._after = [dict(pairwise(own)) for own in in_order]
        self._before = [{second: first for first, second in own.items()} for own in self._after]
        self._exchanged: set[Group] = set()
        for prompts in self._cycles():
            stay_in_order = sorted(prompts) == sorted(prompts, key=lambda group: group[1])
            if stay_in_order and not self._may_change_places(prompts):
                self._exchanged.update(self._after[0][prompt] for prompt in prompts)

    def of(self, group: Group) -> Iterator[Change]:
        if group in self._exchanged:
            a, b = (self._first(side, group) for side in (0, 1))
            old, new = (opening(self._last(side, self._before[side][group]).wording.text, 60) for side in (0, 1))
            reason = f"{opening(b.wording.text, 60)} follows {old} in A, and {new} in B"
            yield Change.certain("order", a.span, b.span, reason=reason)

    def _cycles(self) -> Iterator[list[Group]]:
        """Sets of matches that pass what follows them round among themselves."""
        taken_from = {
            group: self._before[0].get(following)
            for group, following in self._after[1].items()
            if self._after[0].get(group) != following
        }
        while taken_from:
            first, giver = taken_from.popitem()
            cycle = [first]
            while giver in taken_from:
                cycle.append(giver)
                giver = taken_from.pop(giver)
            if giver == first:
                yield cycle

    def _may_change_places(self, prompts: Sequence[Group]) -> bool:
        for side in (0, 1):
            before = [self._last(side, prompt) for prompt in prompts]
            exchanged = [self._first(side, self._after[side][prompt]) for prompt in prompts]
            if len({segment.block for segment in exchanged}) == 1:
                is_free = any(segment.words > FRAGMENT_WORDS for segment in exchanged)
            else:
                is_free = any(map(self._stands_alone, [side] * len(prompts), prompts, before, exchanged))
            if not is_free:
                return False
        return True

    def _stands_alone(self, side: int, prompt: Group, before: Segment, segment: Segment) -> bool:
        """Whether the segment starts something that does not depend on the sentence before it."""
        block, previous = segment.block, before.block
        if block is previous:
            return False
        if block.as_read[0] == "heading" or block.place.part != previous.place.part:
            return True
        if block.place.table or previous.place.table:
            return block.place.table == previous.place.table and not self._has_row_to_itself(side, prompt, previous)
        if previous in block.parents:
            # What its parents say of it is judged with them.
            return True
        return bool(block.label) or len(previous.text.split()) > _LONGEST_PROMPT

    def _has_row_to_itself(self, side: int, group: Group, cell: Block) -> bool:
        """Such a cell, as "Not covered", heads the rows below it."""
        index = group[side][-1]
        neighbours = (segment.block.place for segment in self._segments[side][max(0, index - 1) : index + 2])
        return all(place.cell == cell.place.cell or place.cell[:2] != cell.place.cell[:2] for place in neighbours)

    def _first(self, side: int, group: Group) -> Segment:
        return self._segments[side][group[side][0]]

    def _last(self, side: int, group: Group) -> Segment:
        return self._segments[side][group[side][-1]]
