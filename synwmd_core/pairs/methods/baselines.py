"""The simpler methods that the two papers compare themselves with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, sentence_vector
from synwmd_core.pairs.explanation import Match, Mix, WordPair, WordValues
from synwmd_core.pairs.methods.base import Context, Score, clipped
from synwmd_core.pairs.methods.hybrid import Bag, cosine_shares, sif_bag, weighted_bag
from synwmd_core.support.arrays import Floats

SEMANTIC_WEIGHT = 0.85
"""The share of meaning in ``semantic-order``; word order has the rest."""


class Spelt(NamedTuple):
    words: list[int]
    spellings: tuple[str, ...]


def _spelt(sentence: Sentence, context: Context) -> Spelt:
    words = context.words_of(sentence)
    return Spelt(words, tuple(sentence.words[word] for word in words))


def _first_places(spellings: Sequence[str]) -> dict[str, int]:
    return {spelling: spellings.index(spelling) for spelling in spellings}


def _pair(a: Spelt | Bag, b: Spelt | Bag, i: int, j: int, similarity: float, one_way: bool = False) -> WordPair:
    relative = abs(i / len(a.words) - j / len(b.words))
    return WordPair(a.words[i], b.words[j], similarity, abs(i - j), abs(i - j), relative, 1.0, one_way)


def _shared_pairs(a: Spelt | Bag, b: Spelt | Bag) -> tuple[WordPair, ...]:
    in_b = _first_places(b.spellings)
    return tuple(_pair(a, b, i, in_b[word], 1.0) for word, i in _first_places(a.spellings).items() if word in in_b)


def _even(side: Spelt) -> WordValues:
    return WordValues.of(side.words, np.full(len(side.words), 1 / len(side.words)), np.zeros(len(side.words)))


def _split_over(total: float, a: WordValues, b: WordValues, pairs: Sequence[WordPair]) -> tuple[WordValues, WordValues]:
    """Add ``total`` to the shares of the paired words, more where a word moved less."""
    closeness = np.array([1 / (1 + pair.places) for pair in pairs])
    halves = (total / 2 * closeness / closeness.sum()).tolist() if pairs else []
    return a.plus([pair.a for pair in pairs], halves), b.plus([pair.b for pair in pairs], halves)


def word_order_similarity(a: Sequence[str], b: Sequence[str]) -> float:
    """1 − |r₁ − r₂| / |r₁ + r₂|, where r holds each joint word's first position from 1, or 0 if it is absent."""
    places_a, places_b = _first_places(a), _first_places(b)
    joint = sorted({*a, *b})
    r_a, r_b = (np.array([places.get(word, -1) + 1 for word in joint]) for places in (places_a, places_b))
    return float(1 - np.linalg.norm(r_a - r_b) / np.linalg.norm(r_a + r_b))


class Jaccard:
    """Shared words over all words, each counted once."""

    def prepare(self, sentence: Sentence, context: Context) -> Spelt:
        return _spelt(sentence, context)

    def score(self, a: Spelt, b: Spelt, context: Context) -> Score:
        return Score(len({*a.spellings} & {*b.spellings}) / len({*a.spellings, *b.spellings}))

    def match(self, a: Spelt, b: Spelt, context: Context) -> Match:
        pairs = _shared_pairs(a, b)
        halves = [0.5 / len({*a.spellings, *b.spellings})] * len(pairs)
        return Match(
            self.score(a, b, context).similarity,
            _even(a).plus([pair.a for pair in pairs], halves),
            _even(b).plus([pair.b for pair in pairs], halves),
            pairs=pairs,
        )


class WordOrder:
    def prepare(self, sentence: Sentence, context: Context) -> Spelt:
        return _spelt(sentence, context)

    def score(self, a: Spelt, b: Spelt, context: Context) -> Score:
        return Score(clipped(word_order_similarity(a.spellings, b.spellings)))

    def match(self, a: Spelt, b: Spelt, context: Context) -> Match:
        similarity, pairs = self.score(a, b, context).similarity, _shared_pairs(a, b)
        return Match(similarity, *_split_over(similarity, _even(a), _even(b), pairs), pairs=pairs)


class SemanticOrder:
    """Li et al.'s mix of a semantic score, here SIF, and word order."""

    def prepare(self, sentence: Sentence, context: Context) -> Bag:
        return sif_bag(sentence, context)

    def score(self, a: Bag, b: Bag, context: Context) -> Score:
        return Score(self.match(a, b, context).similarity)

    def match(self, a: Bag, b: Bag, context: Context) -> Match:
        semantic, shares_a, shares_b = cosine_shares(a, b)
        order, pairs = word_order_similarity(a.spellings, b.spellings), _shared_pairs(a, b)
        side_a = WordValues.of(a.words, a.weights, SEMANTIC_WEIGHT * shares_a)
        side_b = WordValues.of(b.words, b.weights, SEMANTIC_WEIGHT * shares_b)
        return Match(
            clipped(SEMANTIC_WEIGHT * semantic + (1 - SEMANTIC_WEIGHT) * order),
            *_split_over((1 - SEMANTIC_WEIGHT) * order, side_a, side_b, pairs),
            mix=Mix(semantic, order, SEMANTIC_WEIGHT),
            pairs=pairs,
        )


class BertScore:
    """Every word takes its most similar word; the F1 of the two IDF-weighted means."""

    def prepare(self, sentence: Sentence, context: Context) -> Bag:
        words = context.words_of(sentence)
        norms = [sentence.parse.tokens[word].norm for word in words]
        return weighted_bag(sentence, words, context.weights_for(sentence.parse).idf_weights(norms))

    def score(self, a: Bag, b: Bag, context: Context) -> Score:
        return Score(self._shares(a, b)[0])

    def match(self, a: Bag, b: Bag, context: Context) -> Match:
        similarity, shares_a, shares_b = self._shares(a, b)
        cosines = np.minimum(a.units.dot(b.units), 1)
        nearer = cosines.round(9) - 1e-12 * np.abs(np.arange(len(a.words))[:, None] - np.arange(len(b.words)))
        from_a = set(enumerate(nearer.argmax(axis=1).tolist()))
        from_b = {(i, j) for j, i in enumerate(nearer.argmax(axis=0).tolist())}
        return Match(
            similarity,
            WordValues.of(a.words, a.weights, shares_a),
            WordValues.of(b.words, b.weights, shares_b),
            pairs=tuple(
                _pair(a, b, i, j, float(cosines[i, j]), (i, j) not in from_a & from_b)
                for i, j in sorted(from_a | from_b)
            ),
        )

    def _shares(self, a: Bag, b: Bag) -> tuple[float, Floats, Floats]:
        cosines = np.clip(a.units.dot(b.units), 0, 1)
        terms_a, terms_b = a.weights * cosines.max(axis=1), b.weights * cosines.max(axis=0)
        mean_a, mean_b = terms_a.sum(), terms_b.sum()
        both = max(mean_a + mean_b, 1e-30)
        return clipped(2 * mean_a * mean_b / both), terms_a * mean_b / both, terms_b * mean_a / both


@dataclass(frozen=True)
class Pooled:
    bag: Bag
    unit: Vectors | None
    """One row: a contextual model's own sentence vector."""


class MeanVector:
    """The cosine of mean vectors. With a contextual model, the mean of all its pieces, as in Sentence-BERT."""

    def prepare(self, sentence: Sentence, context: Context) -> Pooled:
        words = context.words_of(sentence)
        return Pooled(weighted_bag(sentence, words, np.ones(len(words))), sentence_vector(sentence, words))

    def score(self, a: Pooled, b: Pooled, context: Context) -> Score:
        if a.unit is None or b.unit is None:
            return Score(clipped(cosine_shares(a.bag, b.bag)[0]))
        return Score(clipped(a.unit.dot(b.unit).item()))

    def match(self, a: Pooled, b: Pooled, context: Context) -> Match:
        cosine, shares_a, shares_b = cosine_shares(a.bag, b.bag)
        # Punctuation and special pieces have no bar of their own, so all words share their part evenly.
        rest = 0.0 if a.unit is None or b.unit is None else (a.unit.dot(b.unit).item() - cosine) / 2
        return Match(
            self.score(a, b, context).similarity,
            WordValues.of(a.bag.words, a.bag.weights, shares_a + rest * a.bag.weights),
            WordValues.of(b.bag.words, b.bag.weights, shares_b + rest * b.bag.weights),
        )
