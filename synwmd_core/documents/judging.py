"""What a group of sentences, or a sentence without a partner, does to the meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from synwmd_core.analysis.sentence import Sentence
from synwmd_core.analysis.vectors import unit_word_vectors
from synwmd_core.documents.joining import Joined, both_joined
from synwmd_core.documents.matching import RELATED, Group, Likeness
from synwmd_core.documents.records import Segment, SentenceMatch, TokenDifference
from synwmd_core.explanation import Meaning
from synwmd_core.languages.registry import cue_reader
from synwmd_core.meaning.judge import SAID_ELSEWHERE, SUPPORTED, among_neighbours
from synwmd_core.meaning.options import MeaningOptions
from synwmd_core.scoring.scorer import Scorer

Place = tuple[int, int]
"""A side, and a sentence's index there."""

_PARTLY_SUPPORTED = 0.75
"""The most that a sentence gets for its other words, where some do not follow and none conflict."""


class Judgement(NamedTuple):
    match: SentenceMatch
    backing: dict[Place, float]
    tokens: dict[Place, list[TokenDifference]]


@dataclass(frozen=True)
class GroupJudge:
    scorer: Scorer
    options: MeaningOptions
    segments: Sequence[Sequence[Segment]]
    sentences: Sequence[Mapping[int, Sentence]]
    likeness: Likeness
    context: Sequence[Mapping[int, Sequence[int]]]
    """For a sentence, those of the other text that were matched word for word, and that it may draw on as well."""

    def judge(self, group: Group) -> Judgement:
        return (
            self._of_both(group) if all(group) else self._of_one(*((0, group[0][0]) if group[0] else (1, group[1][0])))
        )

    def _support(self, side: int, index: int, partners: Sequence[int]) -> tuple[float, Sequence[int]]:
        """The best chance that the sentence follows from its partners or its nearest sentences, and from which."""
        if not self.scorer.settings.is_english:
            return 0.0, ()
        claim = self.segments[side][index].wording.text
        near = [
            other for other in self.likeness.nearest[side][index] if self._likeness(side, index, other) >= RELATED / 2
        ]
        near = list(dict.fromkeys([*partners, *near[:1], *self.context[side].get(index, ()), *near[1:]]))
        counts = range(max(1, len(partners)), min(len(near), max(3, len(partners) + 1)) + 1)
        passages = (Joined(self.segments[1 - side], near[:count], claim).text for count in counts)
        chance, place = self.scorer.judge(self.options).support(claim, passages)
        return chance, () if place is None else near[: counts[place]]

    def _likeness(self, side: int, index: int, other: int) -> float:
        return self.likeness.of(other, index) if side else self.likeness.of(index, other)

    def _of_both(self, group: Group) -> Judgement:
        joined = both_joined(self.segments, group)
        a, b = self.scorer.analyse([own.text for own in joined])
        [meaning] = self.scorer.check_meaning([(a, b)], self.options)
        chances, backing = {}, {}
        # Between two languages every sentence differs, so one that nothing speaks against counts as a rewording.
        is_translation = len(set(self.scorer.languages)) > 1 and not meaning.material
        for side in (0, 1):
            spans = [(change.b if side else change.a) for change in meaning.material if change.is_certain]
            touched = {span and joined[side].member_at(span[0]) for span in spans}
            for index in group[side]:
                place = side, index
                if meaning.relation == "same":
                    chances[place] = backing[place] = 1.0
                elif is_translation:
                    chances[place] = backing[place] = round(self.likeness.covered(side, index, group[1 - side]), 4)
                elif index in touched or (None in touched and len(group[side]) == 1) or meaning.is_foreign:
                    chances[place] = backing[place] = meaning.same
                else:
                    chances[place] = chance = max(meaning.same, self._support(side, index, group[1 - side])[0])
                    kept = 0 if meaning.relation == "conflict" else self._kept(side, index, joined[side], meaning)
                    backing[place] = round(chance + (1 - chance) * _PARTLY_SUPPORTED * kept, 4)
        least = min(chances.values())
        meaning, is_changed = (meaning, least < SUPPORTED) if is_translation else among_neighbours(meaning, least)
        changes = [
            change._replace(a=joined[0].in_document(change.a), b=joined[1].in_document(change.b))
            for change in meaning.changes
        ]
        meaning = replace(meaning, changes=tuple(changes))
        explanation = self.scorer.explain(a, b)
        weight = (1 - meaning.same) * (0.7 + 0.3 * (meaning.relation == "conflict")) * is_changed
        status = "changed" if is_changed else "reworded"
        reason = meaning.reason if is_changed else ""
        match = SentenceMatch(*group, status, explanation.similarity, meaning, explanation, reason, round(weight, 4))
        tokens = {(side, index): self._tokens(side, index, group[1 - side], meaning) for side, index in backing}
        return Judgement(match, backing, tokens)

    def _kept(self, side: int, index: int, joined: Joined, meaning: Meaning) -> float:
        """The share of a sentence's content words that lie outside the material changes, or are said elsewhere."""
        spans = [joined.in_document(change.b if side else change.a) for change in meaning.material]
        starts = self.segments[side][index].wording.starts
        parse = self.sentences[side][index].parse
        cues = cue_reader(parse.language)(parse)
        kept = [
            token.lemma in self.lemmas[1 - side] or not any(x and x[0] <= starts[token.start] < x[1] for x in spans)
            for word, token in enumerate(parse.tokens)
            if cues.is_content(word)
        ]
        return fmean(kept or [0])

    @cached_property
    def lemmas(self) -> list[set[str]]:
        return [{token.lemma for sentence in own.values() for token in sentence.parse.tokens} for own in self.sentences]

    def _of_one(self, side: int, index: int) -> Judgement:
        chance, sources = self._support(side, index, ())
        segment, near = self.segments[side][index], self.likeness.nearest[side][index][:1]
        tokens = self._tokens(
            side, index, [other for other in sources if other in self.sentences[1 - side]] or near, None
        )
        if chance >= SUPPORTED:
            members = (tuple(sorted(sources)), (index,)) if side else ((index,), tuple(sorted(sources)))
            a, b = self.scorer.analyse([own.text for own in both_joined(self.segments, members)])
            explanation, meaning = self.scorer.explain(a, b), Meaning("unsure", chance, note=SAID_ELSEWHERE)
            match = SentenceMatch(
                members[0], members[1], "reworded", explanation.similarity, meaning, explanation, draws_on_others=True
            )
        else:
            tokens = [token._replace(difference=round(0.3 + 0.7 * token.difference, 4)) for token in tokens]
            match = lone_match(side, index, segment, chance)
        return Judgement(match, {(side, index): chance}, {(side, index): tokens})

    def _tokens(self, side: int, index: int, partners: Sequence[int], meaning: Meaning | None) -> list[TokenDifference]:
        """Each word's distance to the nearest of its partners' words, raised where it changes the meaning."""
        sentence, wording = self.sentences[side][index], self.segments[side][index].wording
        own = unit_word_vectors(sentence, range(len(sentence.words)))
        nearest = [0.0] * len(sentence.words)
        for other in (self.sentences[1 - side][partner] for partner in partners):
            cosines = own.dot(unit_word_vectors(other, range(len(other.words)))).max(axis=1).tolist()
            nearest = list(map(max, nearest, cosines))
        loud = [
            (span, change.weight)
            for change in (meaning.material if meaning else ())
            if (span := change.b if side else change.a)
        ]
        tokens = []
        for token, cosine in zip(sentence.parse.tokens, nearest, strict=True):
            start, end, distance = wording.starts[token.start], wording.ends[token.end - 1], max(0.0, 1 - cosine)
            weight = max((weight for span, weight in loud if span[0] <= start < span[1]), default=0.0)
            tokens.append(TokenDifference(start, end, round(max(distance, (distance + weight) / 2), 4)))
        return tokens


def lone_match(side: int, index: int, segment: Segment, backing: float) -> SentenceMatch:
    """A longer sentence weighs more."""
    weight = round((1 - backing) * (0.3 + 0.4 * min(1, segment.words / 20)), 4)
    members = ((), (index,)) if side else ((index,), ())
    return SentenceMatch(members[0], members[1], "added" if side else "removed", 0.0, weight=weight)
