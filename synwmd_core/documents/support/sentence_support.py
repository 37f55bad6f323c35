"""How far the other document says a sentence too, and each of its words. These are figures, and never a verdict."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from synwmd_core.documents.context.joined_text import in_order_of
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import Likeness
from synwmd_core.documents.records import Segments, TokenDifference
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import unit_word_vectors
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.text.languages.registry import cue_reader, stop_words

_WORTH_ASKING = 0.225
"""The least likeness of a sentence that could support another."""
_SHARED_WORDS = 0.4
_MOST_HOLDERS = 200
_NEIGHBOURS, _OF_THE_SENTENCE = (0.15, 0.2, 0.3, 0.2, 0.15), 0.2
"""Chosen on the marked words of REFreSD dev."""
_PARTLY_SUPPORTED = 0.75
"""The most that a sentence gets for its other words, where some do not follow and none conflict."""


@dataclass(frozen=True)
class Support:
    scorer: Scorer
    options: MeaningOptions
    segments: Segments
    sentences: Sequence[Mapping[int, Sentence]]
    """Those that the models have read: all but the unchanged, and code."""
    likeness: Likeness

    def chance(self, side: int, index: int, partners: Sequence[int] = ()) -> tuple[float, Sequence[int]]:
        """The best chance that the sentence follows from its partners or its nearest sentences, and from which."""
        claim, others = self.segments[side][index].wording.text, self.segments[1 - side]
        near = [
            x for x in self.likeness.nearest[side][index] if self.likeness.with_other(side, index, x) >= _WORTH_ASKING
        ]
        near = list(dict.fromkeys([*partners, *near[:1], *self._unchanged_source(side, claim), *near[1:]]))
        counts = range(max(1, len(partners)), min(len(near), max(3, len(partners) + 1)) + 1)

        def passage(count: int) -> str:
            texts = {other: others[other].wording.text for other in near[:count]}
            return " ".join(texts[other] for other in in_order_of(texts, claim, self.scorer.languages[1 - side]))

        chance, place = self.scorer.judge(self.options).support(claim, map(passage, counts))
        return chance, () if place is None else near[: counts[place]]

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
        holders: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
        for side, own in enumerate(self.segments):
            for index, segment in enumerate(own):
                if not (segment.is_exact or index in self.sentences[side]):
                    for word in self._words(side, segment.wording.text):
                        holders[side][word].append(index)
        return holders

    def despite(self, side: int, index: int, partners: Sequence[int], meaning: Meaning, alone: bool) -> float:
        """Of a sentence in a match that is not the same. ``alone`` is whether it has its side to itself."""
        start, end = self.segments[side][index].span
        spans = [change.b if side else change.a for change in meaning.material if change.is_certain]
        if meaning.is_foreign or any(start <= span[0] < end if span else alone for span in spans):
            return meaning.same
        chance = max(meaning.same, self.chance(side, index, partners)[0])
        kept = 0 if meaning.relation == "conflict" else self._kept(side, index, meaning.material)
        return round(chance + (1 - chance) * _PARTLY_SUPPORTED * kept, 4)

    def _kept(self, side: int, index: int, changes: Sequence[Change]) -> float:
        """The share of a sentence's content words that lie outside the changes, or are said elsewhere."""
        spans = [change.b if side else change.a for change in changes]
        starts = self.segments[side][index].wording.starts
        parse = self.sentences[side][index].parse
        cues = cue_reader(parse.language)(parse)
        kept = [
            token.lemma in self._lemmas[1 - side] or not any(x and x[0] <= starts[token.start] < x[1] for x in spans)
            for word, token in enumerate(parse.tokens)
            if cues.is_content(word)
        ]
        return fmean(kept or [0])

    @cached_property
    def _lemmas(self) -> list[set[str]]:
        return [{token.lemma for sentence in own.values() for token in sentence.parse.tokens} for own in self.sentences]

    def tokens(
        self, side: int, index: int, partners: Sequence[int], changes: Sequence[Change] = (), same: float = 0.0
    ) -> list[TokenDifference]:
        """Each word's distance to the nearest of its partners' words, raised where it changes the meaning."""
        sentence, wording = self.sentences[side][index], self.segments[side][index].wording
        own = unit_word_vectors(sentence, range(len(sentence.words)))
        nearest = [0.0] * len(sentence.words)
        for other in (self.sentences[1 - side][partner] for partner in partners):
            cosines = own.dot(unit_word_vectors(other, range(len(other.words)))).max(axis=1).tolist()
            nearest = list(map(max, nearest, cosines))
        loud = [(span, change.weight) for change in changes if (span := change.b if side else change.a)]
        spans = [(wording.starts[token.start], wording.ends[token.end - 1]) for token in sentence.parse.tokens]
        weights = np.array(
            [max((x for span, x in loud if span[0] <= start < span[1]), default=0.0) for start, _ in spans]
        )
        distances = np.maximum(0, 1 - np.array(nearest))
        if not self.scorer.is_translation:
            differences = np.maximum(distances, (distances + weights) / 2)
        else:
            # A translation differs by phrases, and single words have poor partners by chance.
            smoothed = np.convolve(np.pad(distances + weights / 2, 2, "edge"), _NEIGHBOURS, "valid")
            differences = np.minimum(1, smoothed + _OF_THE_SENTENCE * (1 - same))
        return [TokenDifference(*span, round(x, 4)) for span, x in zip(spans, differences.tolist(), strict=True)]
