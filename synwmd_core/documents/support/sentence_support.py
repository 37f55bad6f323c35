"""How far the other document says a sentence too, and each of its words. These are figures, and never a verdict."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synwmd_core.documents.context.joined_text import in_order_of
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import Likeness
from synwmd_core.documents.records import Group, Segments, TokenDifference
from synwmd_core.documents.support.reading import stated
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import unit_word_vectors
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support.arrays import Floats
from synwmd_core.text.languages.registry import cue_reader, stop_words
from synwmd_core.text.tokens import Span

_WORTH_ASKING = 0.225
"""The least likeness of a sentence that could support another."""
_SURELY_SUPPORTED = 0.9
_SHARED_WORDS = 0.4
"""The share of a sentence's words that an unchanged sentence must have to be asked about."""
_MOST_HOLDERS = 200
"""A word that more sentences have tells none of them apart."""
_NEIGHBOURS, _OF_THE_SENTENCE = (0.15, 0.2, 0.3, 0.2, 0.15), 0.2
"""What a translated word takes from those around it and from its sentence. Chosen on REFreSD dev's marked words."""
_PARTLY_SUPPORTED = 0.75
"""The most that a sentence gets for its other words, where some do not follow and none conflict."""


@dataclass(frozen=True)
class SentenceSupport:
    scorer: Scorer
    options: MeaningOptions
    segments: Segments
    likeness: Likeness

    @property
    def sentences(self) -> Sequence[Mapping[int, Sentence]]:
        """Those that the models have read: all but the unchanged, and code."""
        return self.likeness.sentences

    def chance(self, side: int, index: int, partners: Sequence[int] = ()) -> tuple[float, Sequence[int]]:
        """The best chance that the sentence follows from its partners or its nearest sentences, and from which."""
        claim, others = self.segments[side][index].wording.text, self.segments[1 - side]
        similar = [
            other
            for other in self.likeness.nearest[side][index]
            if self.likeness.with_other(side, index, other) >= _WORTH_ASKING
        ]
        sources = list(dict.fromkeys([*partners, *similar[:1], *self._unchanged_source(side, claim), *similar[1:]]))
        # Each passage has one more of the sources than the one before.
        fewest = max(1, len(partners))
        most = min(len(sources), max(3, len(partners) + 1))
        counts = range(fewest, most + 1)

        def passage(count: int) -> str:
            texts = {other: others[other].wording.text for other in sources[:count]}
            return " ".join(texts[other] for other in in_order_of(texts, claim, self.scorer.languages[1 - side]))

        model = self.scorer.judge(self.options).model
        best_chance, best_count = 0.0, 0
        for count in counts:
            chance = round(stated(model, passage(count), claim), 4)
            if chance > best_chance:
                best_chance, best_count = chance, count
            if chance >= _SURELY_SUPPORTED:
                break
        return best_chance, sources[:best_count]

    def _unchanged_source(self, side: int, claim: str) -> list[int]:
        """The unchanged sentence of the other side that has most of the claim's words, if that is a fair part."""
        words = self._words(side, claim)
        holders = (self._holders[1 - side].get(word, ()) for word in words)
        shared = Counter(other for found in holders if len(found) <= _MOST_HOLDERS for other in found)
        most = max(shared.values(), default=0)
        if most < max(2, _SHARED_WORDS * len(words)):
            return []
        best = (other for other, count in shared.items() if count == most)
        return [min(best, key=lambda other: self.segments[1 - side][other].wording.text)]

    def _words(self, side: int, text: str) -> set[str]:
        return set(WORD.findall(text.lower())) - stop_words(self.scorer.languages[side])

    @cached_property
    def _holders(self) -> list[dict[str, list[int]]]:
        """For each side, the unchanged sentences that have each word."""
        holders: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
        for side, own in enumerate(self.segments):
            for index, segment in enumerate(own):
                if not (segment.is_exact or index in self.sentences[side]):
                    for word in self._words(side, segment.wording.text):
                        holders[side][word].append(index)
        return holders

    def in_changed_match(self, side: int, index: int, group: Group, meaning: Meaning) -> float:
        """The support of one sentence of a match whose meaning is not the same."""
        if meaning.is_foreign or self._has_certain_change(side, index, group, meaning):
            return meaning.same
        from_passage, _ = self.chance(side, index, group[1 - side])
        chance = max(meaning.same, from_passage)
        kept = 0 if meaning.relation == "conflict" else self._kept(side, index, meaning.material)
        for_kept_words = (1 - chance) * _PARTLY_SUPPORTED * kept
        return round(chance + for_kept_words, 4)

    def _has_certain_change(self, side: int, index: int, group: Group, meaning: Meaning) -> bool:
        """A change that has no words on this side counts only if the sentence has its side to itself."""
        is_alone = len(group[side]) == 1
        for change in meaning.material:
            if change.is_certain:
                span = _span_on(side, change)
                is_its_own = _lies_in(span[0], self.segments[side][index].span) if span else is_alone
                if is_its_own:
                    return True
        return False

    def _kept(self, side: int, index: int, changes: Sequence[Change]) -> float:
        """The share of a sentence's content words that lie outside the changes, or are said elsewhere."""
        starts = self.segments[side][index].wording.starts
        parse = self.sentences[side][index].parse
        cues = cue_reader(parse.language)(parse)
        content = [token for word, token in enumerate(parse.tokens) if cues.is_content(word)]
        kept = 0
        for token in content:
            is_changed = any(_lies_in(starts[token.start], _span_on(side, change)) for change in changes)
            if not is_changed or token.lemma in self._lemmas[1 - side]:
                kept += 1
        return kept / len(content) if content else 0.0

    @cached_property
    def _lemmas(self) -> list[set[str]]:
        return [{token.lemma for sentence in own.values() for token in sentence.parse.tokens} for own in self.sentences]

    def tokens(
        self, side: int, index: int, partners: Sequence[int], *, changes: Sequence[Change] = (), same: float = 0.0
    ) -> list[TokenDifference]:
        """Each word's distance to the nearest of its partners' words, raised where it changes the meaning."""
        sentence, wording = self.sentences[side][index], self.segments[side][index].wording
        spans = [(wording.starts[token.start], wording.ends[token.end - 1]) for token in sentence.parse.tokens]
        distances = self._distances(sentence, [self.sentences[1 - side][partner] for partner in partners])
        change_weights = np.array([_heaviest_change_at(start, side, changes) for start, _ in spans])
        if self.scorer.is_translation:
            # A translation differs by phrases, and single words have poor partners by chance.
            padded = np.pad(distances + change_weights / 2, len(_NEIGHBOURS) // 2, mode="edge")
            smoothed = np.convolve(padded, _NEIGHBOURS, mode="valid")
            differences = np.minimum(1, smoothed + _OF_THE_SENTENCE * (1 - same))
        else:
            differences = np.maximum(distances, (distances + change_weights) / 2)
        return [
            TokenDifference(*span, round(difference, 4))
            for span, difference in zip(spans, differences.tolist(), strict=True)
        ]

    def tokens_of_unmatched(
        self, side: int, index: int, sources: Sequence[int], *, is_supported: bool
    ) -> list[TokenDifference]:
        """The same for a sentence without partners. If nothing supports it, every word differs by 0.3 or more."""
        analysed = [other for other in sources if other in self.sentences[1 - side]]
        tokens = self.tokens(side, index, analysed or self.likeness.nearest[side][index][:1])
        if is_supported:
            return tokens
        return [token._replace(difference=round(0.3 + 0.7 * token.difference, 4)) for token in tokens]

    @staticmethod
    def _distances(sentence: Sentence, others: Sequence[Sentence]) -> Floats:
        own = unit_word_vectors(sentence, range(len(sentence.words)))
        nearest = np.zeros(len(sentence.words))
        for other in others:
            cosines = own.dot(unit_word_vectors(other, range(len(other.words))))
            nearest = np.maximum(nearest, cosines.max(axis=1))
        return np.maximum(0, 1 - nearest)


def _span_on(side: int, change: Change) -> Span | None:
    return change.a if side == 0 else change.b


def _lies_in(offset: int, span: Span | None) -> bool:
    return span is not None and span[0] <= offset < span[1]


def _heaviest_change_at(offset: int, side: int, changes: Sequence[Change]) -> float:
    return max((change.weight for change in changes if _lies_in(offset, _span_on(side, change))), default=0.0)
