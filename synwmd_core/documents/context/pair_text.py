"""The two texts that stand for a match: its sentences, with what governs them and what their pronouns mean."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from synwmd_core.documents.as_written import certain_changes, is_address
from synwmd_core.documents.context.joined_text import Joined, in_order_of, with_words
from synwmd_core.documents.context.parents import Contexts, Parents, is_strong, own_parents
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.outline import Block, Outline
from synwmd_core.documents.records import Group, opening
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.cleaning import Cleaned
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import discourse, stop_words
from synwmd_core.text.parser import parse_texts

_FIRST_WORD = re.compile(r"[^\W\d]*")
_SHORT_WORDS = 8
"""A sentence of no more words leans on its heading."""
_MOST_PARENTS = 3
_LOOK_BACK = 4


class Framed(NamedTuple):
    group: Group
    joined: tuple[Joined, Joined]
    context_change: str = ""
    """In words, where the sides have other parents or a pronoun stands for something else."""
    certain: tuple[Change, ...] = ()
    """What no reading of the two texts could show: references that lead elsewhere, and what is compared as written."""


class Framer:
    """For use once all sentences are matched."""

    def __init__(
        self,
        outlines: Sequence[Outline],
        contexts: Contexts,
        groups: Sequence[Group],
        moved: Set[Group],
        languages: Sequence[Language],
    ) -> None:
        self._texts, self._contexts, self._segments = [x.text for x in outlines], contexts, contexts.segments
        self._moved, self._languages = moved, languages
        firsts = ([self._segments[side][group[side][0]] for side in (0, 1)] for group in groups)
        self._renumbered = {
            (a.label, b.label, _first_word(b.block.text))
            for a, b in firsts
            if a.block.kind == "heading" and a.label != b.label
        }
        self._group_of = [{index: group for group in groups for index in group[side]} for side in (0, 1)]

    def frame(self, group: Group) -> Framed:
        wordings = [{index: self._segments[side][index].wording for index in group[side]} for side in (0, 1)]
        certain = (*self._follow_references(group, wordings), *certain_changes(self._texts, self._segments, group))
        for change in filter(is_address, certain):
            self._spell_alike(group, wordings, change)
        self._follow_contents(group, wordings)
        notes = [self._resolve_pronouns(group, wordings)]
        texts = [{index: wording.text for index, wording in own.items()} for own in wordings]
        orders = [
            in_order_of(texts[side], " ".join(sorted(texts[1 - side].values())), self._languages[side])
            for side in (0, 1)
        ]
        parents: list[list[Cleaned]] = [[], []]
        # The sides of a group that spans sections are in place if any two of their sentences are.
        differences = [self._contexts.difference(i, j, group in self._moved) for i in group[0] for j in group[1]]
        if all(differences) and (own := differences[0]):
            parents = [[self._wording(side, x) for x in own[side][-_MOST_PARENTS:]] for side in (0, 1)]
            notes.append(self._parents_in_words(own) if _texts_of(parents[0]) != _texts_of(parents[1]) else "")
        elif list(texts[0].values()) != list(texts[1].values()):
            parents = [shared := self._shared_parents(group, texts), shared]
        runs_on = all(texts[side][orders[side][0]][0].islower() for side in (0, 1))
        a, b = (
            Joined({i: wordings[side][i] for i in orders[side]}, own, runs_on and bool(own) and own[-1].text[-1] == ":")
            for side, own in enumerate(parents)
        )
        return Framed(group, (a, b), "; ".join(filter(None, notes)), certain)

    def _spell_alike(self, group: Group, wordings: Sequence[dict[int, Cleaned]], change: Change) -> None:
        """So that the judge weighs only what else differs."""
        words = self._texts[1][slice(*change.b)] if change.b else ""
        for side, span in enumerate((change.a, change.b)):
            for index in group[side]:
                if span and self._segments[side][index].start <= span[0] < self._segments[side][index].end:
                    wordings[side][index] = with_words(wordings[side][index], span, words)

    def _follow_contents(self, group: Group, wordings: Sequence[dict[int, Cleaned]]) -> None:
        """A line of a table of contents refers to its heading, by the number and the title's first word."""
        a, b = (self._segments[side][group[side][0]] for side in (0, 1))
        (old, title), (new, new_title) = (own.block.text.partition(" ")[::2] for own in (a, b))
        is_entry = a.start == a.block.start and b.start == b.block.start and title == new_title
        if is_entry and (old.rstrip(".:"), new.rstrip(".:"), _first_word(title)) in self._renumbered:
            wordings[0][group[0][0]] = with_words(wordings[0][group[0][0]], (a.start, a.start + len(old)), new)

    def _wording(self, side: int, parent: Block) -> Cleaned:
        members = self._contexts.members.get(parent)
        return self._segments[side][members[-1]].wording if members else Cleaned(parent.text, (), ())

    def _parents_in_words(self, parents: Parents) -> str:
        a, b = (
            ", ".join(opening(self._contexts.wording(side, parent), 50) for parent in own[-_MOST_PARENTS:])
            for side, own in enumerate(parents)
        )
        return f"Under {a} in A, and under {b} in B" if a and b else f"Under {a or b} only in {'A' if a else 'B'}"

    def _shared_parents(self, group: Group, texts: Sequence[dict[int, str]]) -> list[Cleaned]:
        """In one wording for both sides, since an edit of the parent is a match of its own."""
        if self._languages[0] != self._languages[1]:
            return []
        blocks = [self._segments[side][group[side][0]].block for side in (0, 1)]
        words = [WORD.findall(" ".join(own.values()).lower()) for own in texts]
        edited = (set(words[0]) ^ set(words[1])) - stop_words(self._languages[0])
        shared = []
        for a, b in zip(*map(own_parents, blocks), strict=False):
            if self._contexts.are_partners(a, b) and is_strong(a) and a in self._contexts.members:
                text = min(self._contexts.wording(0, a), self._contexts.wording(1, b))
                is_leant_on = min(map(len, words)) <= _SHORT_WORDS or not edited.isdisjoint(WORD.findall(text.lower()))
                if a.kind != "heading" or is_leant_on:
                    shared.append(Cleaned(text, (), ()))
        return shared

    def _follow_references(self, group: Group, wordings: Sequence[dict[int, Cleaned]]) -> Iterator[Change]:
        """A number that follows its clause is spelt alike on both sides. One that stays behind is a change."""
        first, second = ([(i, x) for i in group[side] for x in self._segments[side][i].references] for side in (0, 1))
        for index, a in first:
            old = self._texts[0][a.start : a.end]
            followed = [entry for entry in second if self._contexts.are_partners(a.target, entry[1].target)]
            stayed = [entry for entry in second if self._texts[1][entry[1].start : entry[1].end] == old]
            if followed:
                second.remove(entry := next((x for x in followed if x in stayed), followed[0]))
                new = self._texts[1][entry[1].start : entry[1].end]
                wordings[0][index] = with_words(wordings[0][index], (a.start, a.end), new)
            elif stayed:
                b = stayed[0][1]
                reason = (
                    f"“{old}” points to {opening(a.target.text, 50)} in A, and to {opening(b.target.text, 50)} in B"
                )
                yield Change("replaced", True, 1.0, (a.start, a.end), (b.start, b.end), reason, "rule")

    def _resolve_pronouns(self, group: Group, wordings: Sequence[dict[int, Cleaned]]) -> str:
        """Puts in what a leading pronoun stands for, unless both sides have it after the same sentence."""
        firsts = [own[0] for own in group]
        pronouns = [self._pronoun(side, firsts[side]) for side in (0, 1)]
        if not any(pronouns):
            return ""
        sources = [list(self._before(side, firsts[side])) for side in (0, 1)]
        if all(pronouns) and all(sources) and sources[1][0] in self._group_of[0].get(sources[0][0], ((), ()))[1]:
            return ""
        wanted = [side for side in (0, 1) if pronouns[side] and sources[side] and self._refers_back(side, firsts[side])]
        meant = {side: self._antecedent(side, sources[side], pronouns[side]) for side in wanted}
        if not all(meant.values()) or (all(pronouns) and (len(meant) < 2 or _is_one_thing(*meant.values()))):
            return ""
        for side, words in meant.items():
            wording = wordings[side][firsts[side]]
            span = wording.starts[0], wording.ends[len(pronouns[side]) - 1]
            wordings[side][firsts[side]] = with_words(wording, span, words)
        said = ", and for ".join(f"{opening(words)} in {'AB'[side]}" for side, words in meant.items())
        return f"“{pronouns[wanted[0]]}” stands for {said}" if meant else ""

    def _pronoun(self, side: int, index: int) -> str:
        segment = self._segments[side][index]
        word = _FIRST_WORD.findall(segment.wording.text[:20])[0]
        is_pronoun = word.istitle() and word.lower() in discourse(self._languages[side]).pronouns
        return word if is_pronoun and not segment.is_exact else ""

    def _before(self, side: int, index: int) -> Iterator[int]:
        """The sentences that may hold the antecedent, nearest first. None lies beyond a heading or in another cell."""
        own = self._segments[side][index].block
        for earlier in range(index - 1, max(-1, index - 1 - _LOOK_BACK), -1):
            segment = self._segments[side][earlier]
            if segment.block.kind == "heading" or (segment.block is not own and (own.place.table or own.label)):
                return
            if not segment.is_exact:
                yield earlier

    def _refers_back(self, side: int, index: int) -> bool:
        language = self._languages[side]
        return discourse(language).refers_back(parse_texts([self._segments[side][index].wording.text], language)[0])

    def _antecedent(self, side: int, sources: Sequence[int], pronoun: str) -> str:
        language = self._languages[side]
        for index in sources:
            # A run of sentences with one pronoun goes on about one thing.
            if self._pronoun(side, index) != pronoun or not self._refers_back(side, index):
                [parse] = parse_texts([self._segments[side][index].wording.text], language)
                if words := discourse(language).antecedent(parse, pronoun.lower()):
                    return words
        return ""


def _first_word(text: str) -> str:
    return text.partition(" ")[0].casefold()


def _texts_of(parents: Sequence[Cleaned]) -> list[str]:
    return [parent.text for parent in parents]


def _is_one_thing(a: str, b: str) -> bool:
    """As "A pump" and "The pump" are."""
    first, second = (words.lower().split() for words in (a, b))
    return (first[1:] or first) == (second[1:] or second)
