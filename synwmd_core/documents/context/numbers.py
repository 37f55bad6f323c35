"""Where an item's number is its meaning: the order of steps and ranks, and the word before the number.

The numbers of clauses only name them, so clauses may change places. In doubt, numbered items are steps.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise

from synwmd_core.documents.context.parents import Contexts, is_strong
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.markers import following, is_first, number_of
from synwmd_core.documents.readers.outline import BULLET, Block
from synwmd_core.documents.readers.structure import has_run_in_title, is_question
from synwmd_core.documents.records import Group, Segment, opening
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.language import Language
from synwmd_core.text.languages.records import Force
from synwmd_core.text.languages.registry import cue_reader, discourse
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Parse

MovedAmong = Callable[[Sequence[Group]], set[Group]]
"""Finds the fewest of some matches that must move to put the others in order."""
_Item = tuple[int, str]
"""The index at which an item's list starts, and its label there."""


def _items(segments: Sequence[Segment]) -> dict[int, _Item]:
    """By the index of its first sentence: each item of a list, and each row of a table that starts with a number."""
    items: dict[int, _Item] = {}
    lists: dict[Hashable, int] = {}
    for index, segment in enumerate(segments):
        block, place = segment.block, segment.block.place
        before = segments[index - 1].block
        if segment.label and place.part == "body":
            label, siblings = segment.label, (block.parents[-1:], block.kind, block.level)
        elif place.table and _numbers_row(before) and before is not block and before.place.cell[:2] == place.cell[:2]:
            label, siblings = before.text.rstrip("."), ((), "row", place.table)
        else:
            continue
        if is_first(label) or siblings not in lists:
            lists[siblings] = index
        items[index] = lists[siblings], label
    return items


def _numbers_row(block: Block) -> bool:
    return block.place.column == 1 and len(block.text) < 4 and block.text.rstrip(".").isdecimal()


class NumberChanges:
    """For use once all sentences are matched."""

    def __init__(
        self, contexts: Contexts, groups: Sequence[Group], languages: Sequence[Language], moved_among: MovedAmong
    ) -> None:
        self._segments, self._languages = contexts.segments, languages
        self._items = [_items(own) for own in self._segments]
        self._cited = {cited.target for own in self._segments for segment in own for cited in segment.references}
        in_lists: dict[Hashable, list[Group]] = defaultdict(list)
        numbered = sorted(group for group in groups if all(group[side][0] in self._items[side] for side in (0, 1)))
        for group in numbered:
            in_lists[self._item(0, group)[0], self._item(1, group)[0]].append(group)
        self._reordered = set(self._numbered_out_of_turn(numbered))
        for members in in_lists.values():
            moved = moved_among(members)
            if moved and not self._are_clauses(members):
                self._reordered |= moved

    def of(self, group: Group) -> Iterator[Change]:
        a, b = (self._segments[side][group[side][0]] for side in (0, 1))
        if group in self._reordered:
            old, new = (number_of(self._item(side, group)[1]) for side in (0, 1))
            where = "elsewhere in its list" if old == new else f"at “{old}” in A, and at “{new}” in B"
            reason = f"The order differs: {opening(b.wording.text, 60)} stands {where}"
            yield Change.certain("order", a.span, b.span, reason=reason)
        old, new = (segment.label.removesuffix(number_of(segment.label)).strip().casefold() for segment in (a, b))
        if old.isalpha() and new.isalpha() and old != new and self._languages[0] == self._languages[1]:
            yield Change.certain("name", a.span, b.span, reason=f"{opening(a.label)} becomes {opening(b.label)}")

    def _item(self, side: int, group: Group) -> _Item:
        return self._items[side][group[side][0]]

    def _numbered_out_of_turn(self, numbered: Sequence[Group]) -> Iterator[Group]:
        """Items that keep their places, and whose typed numbers now give them another order."""
        for first, second in pairwise(numbered):
            (list_a, before_a), (next_list_a, after_a) = self._item(0, first), self._item(0, second)
            before_b, after_b = self._item(1, first)[1], self._item(1, second)[1]
            were_in_turn = list_a == next_list_a and number_of(after_a) in following(before_a)
            count_down = number_of(before_b) in following(after_b)
            if were_in_turn and count_down and first[1] < second[1] and not self._are_clauses([first, second]):
                yield second

    def _are_clauses(self, members: Sequence[Group]) -> bool:
        """Whether there is a sign that the items stand each for itself, and none that their order is meant."""
        if any(self._is_said_to_be_in_order(side, members[0]) for side in (0, 1)):
            return False
        labels = [[self._item(side, group)[1] for group in members] for side in (0, 1)]
        if labels[0] == labels[1]:
            # They have bullets, or each takes its number along.
            return True
        return all(self._read_as_clauses(side, members) for side in (0, 1) if BULLET not in labels[side])

    def _is_said_to_be_in_order(self, side: int, member: Group) -> bool:
        """By a word of its label, of its nearest parent, or of the paragraph before its list."""
        start, label = self._item(side, member)
        segments = self._segments[side]
        before = [segments[start - 1].block] if start else []
        texts = [label, *(block.text for block in (*segments[start].block.parents[-1:], *before))]
        return not discourse(self._languages[side]).ordering.isdisjoint(WORD.findall(" ".join(texts).lower()))

    def _read_as_clauses(self, side: int, members: Sequence[Group]) -> bool:
        segments = [self._segments[side][group[side][0]] for group in members]
        parses = parse_texts([segment.wording.text for segment in segments], self._languages[side])
        if any(map(_is_instruction, parses)):
            return False
        blocks = [segment.block for segment in segments]
        if all(map(_has_a_name, segments)) or not self._cited.isdisjoint(blocks):
            return True
        lead_in = [parent for parent in blocks[0].parents[-1:] if parent.kind != "heading" and is_strong(parent)]
        return not lead_in and ("." in blocks[0].label or any(map(_states_duty_or_right, parses)))


def _has_a_name(first: Segment) -> bool:
    block = first.block
    return block.kind == "heading" or has_run_in_title(block) or " " in block.label or is_question(first.wording.text)


def _is_instruction(parse: Parse) -> bool:
    """A title such as "Support" may be taken for a verb, so an instruction needs an object too."""
    tokens = parse.tokens
    for index, token in enumerate(tokens):
        if token.dep == "ROOT" and token.tag == "VB":
            below = {other.dep for other in tokens if other.head == index}
            if not any(dep.startswith("nsubj") for dep in below) and ("dobj" in below or tokens[-1].text in ".!"):
                return True
    return False


def _states_duty_or_right(parse: Parse) -> bool:
    cues = cue_reader(parse.language)(parse)
    return any(modal.senses[0].force in (Force.DUTY, Force.PERMISSION) for modal in cues.modals(cues.negations))
