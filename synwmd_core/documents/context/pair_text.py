"""The two texts that are judged for a match: its sentences, with what governs them and what their pronouns mean."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from synwmd_core.documents.context.as_written import certain_changes, is_address
from synwmd_core.documents.context.cells import CellChanges
from synwmd_core.documents.context.cross_references import CrossReferences
from synwmd_core.documents.context.exchanges import Exchanges
from synwmd_core.documents.context.joined_text import JoinedText, Wordings, in_order_of, with_words
from synwmd_core.documents.context.numbers import MovedAmong, NumberChanges
from synwmd_core.documents.context.owners import OwnerChanges
from synwmd_core.documents.context.paragraphs import paragraph_around
from synwmd_core.documents.context.parents import Contexts, Parents, is_strong, own_parents
from synwmd_core.documents.context.pronouns import Pronouns
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.outline import Block, Outline
from synwmd_core.documents.records import Group, opening
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.cleaning import Cleaned
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import stop_words

_SHORT_WORDS = 8
"""A sentence of no more words needs its heading to be understood."""
_MOST_PARENTS = 3


class PairText(NamedTuple):
    """A match as it is put before the judge."""

    group: Group
    joined: tuple[JoinedText, JoinedText]
    context_change: str = ""
    """In words, where the sides have other parents or a pronoun stands for something else."""
    certain: tuple[Change, ...] = ()
    """What no reading of the two texts could show: what is compared as written, and what a place says."""
    paragraphs: tuple[str, str] = ("", "")
    """Each side with the sentences around it. Empty where there are none, or where the context itself has changed."""


class PairTextBuilder:
    """For use once all sentences are matched."""

    def __init__(
        self,
        outlines: Sequence[Outline],
        contexts: Contexts,
        groups: Sequence[Group],
        *,
        moved_among: MovedAmong,
        languages: Sequence[Language],
    ) -> None:
        self._texts = [outline.text for outline in outlines]
        self._contexts, self._segments = contexts, contexts.segments
        self._moved, self._languages = moved_among(groups), languages
        self._references = CrossReferences(self._texts, contexts, groups)
        self._pronouns = Pronouns(self._segments, groups, languages)
        self._owners = OwnerChanges(self._texts, self._segments, contexts.owners, groups, self._moved)
        self._exchanges = Exchanges(self._segments, groups)
        self._cells = CellChanges(contexts)
        self._numbers = NumberChanges(contexts, groups, languages, moved_among)

    def build(self, group: Group) -> PairText:
        wordings = [{index: self._segments[side][index].wording for index in group[side]} for side in (0, 1)]
        certain = self._references.follow(group, wordings)
        certain += certain_changes(self._texts, self._segments, group)
        for change in filter(is_address, certain):
            self._spell_alike(group, wordings, change)
        self._references.follow_contents(group, wordings)
        # Several of these may see the same move, and the first tells it best.
        of_place = (*self._numbers.of(group), *self._owners.of(group), *self._exchanges.of(group))
        certain += [*of_place[:1], *self._cells.merged_otherwise(group)]
        context_changes = [self._pronouns.resolve(group, wordings)]

        parents: list[list[Cleaned]] = [[], []]
        if other_parents := self._other_parents(group):
            certain += self._cells.under_other_head(group)
            parents = [self._parent_wordings(side, other_parents[side]) for side in (0, 1)]
            if _texts_of(parents[0]) != _texts_of(parents[1]):
                context_changes.append(self._parents_in_words(other_parents))
        elif _texts_of(wordings[0].values()) != _texts_of(wordings[1].values()):
            shared = self._shared_question(group) or self._shared_parents(group, wordings)
            parents = [shared, shared]

        sentences = [self._in_order(side, wordings) for side in (0, 1)]
        starts_in_lower_case = all(own[0].text[0].islower() for own in sentences)
        a, b = (
            JoinedText(sentences[side], parents[side], runs_on=starts_in_lower_case and _ends_in_colon(parents[side]))
            for side in (0, 1)
        )
        pair = PairText(group, (a, b), "; ".join(filter(None, context_changes)), tuple(certain))
        if a.text == b.text or other_parents or (pair.context_change and self._pronouns.start_both_sides(group)):
            return pair
        around_a, around_b = (paragraph_around(self._contexts, side, group[side]) for side in (0, 1))
        return pair._replace(paragraphs=(around_a, around_b))

    def _spell_alike(self, group: Group, wordings: Wordings, change: Change) -> None:
        """Gives both sides B's words for a certain change, so that the meaning check weighs only what else differs."""
        words = self._texts[1][slice(*change.b)] if change.b else ""
        for side, span in enumerate((change.a, change.b)):
            for index in group[side]:
                segment = self._segments[side][index]
                if span and segment.start <= span[0] < segment.end:
                    wordings[side][index] = with_words(wordings[side][index], span, words)

    def _in_order(self, side: int, wordings: Wordings) -> list[Cleaned]:
        """One side's sentences in the order in which the other side says things."""
        texts = {index: wording.text for index, wording in wordings[side].items()}
        other_side = " ".join(sorted(_texts_of(wordings[1 - side].values())))
        return [wordings[side][index] for index in in_order_of(texts, other_side, self._languages[side])]

    def _other_parents(self, group: Group) -> Parents | None:
        """The parents that tell the sides apart. A group that spans sections is in place if any two sentences are."""
        has_moved = group in self._moved
        differences = [self._contexts.difference(i, j, has_moved=has_moved) for i in group[0] for j in group[1]]
        return differences[0] if all(differences) else None

    def _parent_wordings(self, side: int, parents: Sequence[Block]) -> list[Cleaned]:
        wordings = []
        for parent in parents[-_MOST_PARENTS:]:
            if members := self._contexts.members.get(parent):
                wordings.append(self._segments[side][members[-1]].wording)
            else:
                wordings.append(_without_offsets(parent.text))
        return wordings

    def _parents_in_words(self, parents: Parents) -> str:
        a, b = (
            ", ".join(opening(self._contexts.wording(side, parent), 50) for parent in parents[side][-_MOST_PARENTS:])
            for side in (0, 1)
        )
        if a and b:
            return f"Under {a} in A, and under {b} in B"
        return f"Under {a} only in A" if a else f"Under {b} only in B"

    def _shared_question(self, group: Group) -> list[Cleaned]:
        """The question that both sides answer in a few words, if there is one."""
        questions = {self._contexts.short_answer_to(side, group[side][0]) for side in (0, 1)}
        return [_without_offsets(question) for question in questions if question] if len(questions) == 1 else []

    def _shared_parents(self, group: Group, wordings: Wordings) -> list[Cleaned]:
        """The parents that both sides need, in one wording, since an edit of a parent is a match of its own."""
        if self._languages[0] != self._languages[1]:
            return []
        parents_a, parents_b = (own_parents(self._segments[side][group[side][0]].block) for side in (0, 1))
        words_a, words_b = (WORD.findall(" ".join(_texts_of(own.values())).lower()) for own in wordings)
        is_short = min(len(words_a), len(words_b)) <= _SHORT_WORDS
        edited = (set(words_a) ^ set(words_b)) - stop_words(self._languages[0])
        shared = []
        for a, b in zip(parents_a, parents_b, strict=False):
            if self._contexts.are_partners(a, b) and is_strong(a) and a in self._contexts.members:
                text = min(self._contexts.wording(0, a), self._contexts.wording(1, b))
                has_edited_word = not edited.isdisjoint(WORD.findall(text.lower()))
                if a.kind != "heading" or is_short or has_edited_word:
                    shared.append(_without_offsets(text))
        return shared


def _without_offsets(text: str) -> Cleaned:
    return Cleaned(text, starts=(), ends=())


def _texts_of(wordings: Iterable[Cleaned]) -> list[str]:
    return [wording.text for wording in wordings]


def _ends_in_colon(parents: Sequence[Cleaned]) -> bool:
    return bool(parents) and parents[-1].text.endswith(":")
