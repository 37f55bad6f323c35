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


class WordList(NamedTuple):
    """A sentence without vectors: the indices of the tokens that take part, and their spellings."""

    words: list[int]
    spellings: tuple[str, ...]


def _word_list(sentence: Sentence, context: Context) -> WordList:
    words = context.words_of(sentence)
    return WordList(words, tuple(sentence.words[word] for word in words))


def _first_places(spellings: Sequence[str]) -> dict[str, int]:
    return {spelling: spellings.index(spelling) for spelling in spellings}


def _pair(
    a: WordList | Bag, b: WordList | Bag, i: int, j: int, *, similarity: float, one_way: bool = False
) -> WordPair:
    places = abs(i - j)
    return WordPair(
        a=a.words[i],
        b=b.words[j],
        similarity=similarity,
        order_distance=places,
        places=places,
        relative=abs(i / len(a.words) - j / len(b.words)),
        discount=1.0,
        leftover=one_way,
    )


def _shared_pairs(a: WordList | Bag, b: WordList | Bag) -> tuple[WordPair, ...]:
    """For each word that both sentences use, its first place in each."""
    in_a, in_b = _first_places(a.spellings), _first_places(b.spellings)
    return tuple(_pair(a, b, in_a[word], in_b[word], similarity=1.0) for word in in_a if word in in_b)


def _even(side: WordList) -> WordValues:
    """Equal weights, and no shares yet."""
    count = len(side.words)
    return WordValues.of(side.words, flows=np.full(count, 1 / count), shares=np.zeros(count))


def _split_over(total: float, a: WordValues, b: WordValues, pairs: Sequence[WordPair]) -> tuple[WordValues, WordValues]:
    """Add ``total`` to the shares of the paired words, more where a word moved less."""
    closeness = np.array([1 / (1 + pair.places) for pair in pairs])
    halves = (total / 2 * closeness / closeness.sum()).tolist() if pairs else []
    return a.plus([pair.a for pair in pairs], halves), b.plus([pair.b for pair in pairs], halves)


def word_order_similarity(a: Sequence[str], b: Sequence[str]) -> float:
    """1 − |r₁ − r₂| / |r₁ + r₂|, where r holds each joint word's first position from 1, or 0 if it is absent."""
    places_a, places_b = _first_places(a), _first_places(b)
    joint = sorted({*a, *b})
    order_a = np.array([places_a[word] + 1 if word in places_a else 0 for word in joint])
    order_b = np.array([places_b[word] + 1 if word in places_b else 0 for word in joint])
    return float(1 - np.linalg.norm(order_a - order_b) / np.linalg.norm(order_a + order_b))


class Jaccard:
    """Shared words over all words, each counted once."""

    def prepare(self, sentence: Sentence, context: Context) -> WordList:
        return _word_list(sentence, context)

    def score(self, a: WordList, b: WordList, context: Context) -> Score:
        in_a, in_b = set(a.spellings), set(b.spellings)
        return Score(len(in_a & in_b) / len(in_a | in_b))

    def match(self, a: WordList, b: WordList, context: Context) -> Match:
        pairs = _shared_pairs(a, b)
        # Each shared word adds 1 / (all words) to the score, half of it in each sentence.
        all_words = len({*a.spellings, *b.spellings})
        halves = [0.5 / all_words] * len(pairs)
        return Match(
            self.score(a, b, context).similarity,
            _even(a).plus([pair.a for pair in pairs], halves),
            _even(b).plus([pair.b for pair in pairs], halves),
            pairs=pairs,
        )


class WordOrder:
    """The score of ``word_order_similarity``."""

    def prepare(self, sentence: Sentence, context: Context) -> WordList:
        return _word_list(sentence, context)

    def score(self, a: WordList, b: WordList, context: Context) -> Score:
        return Score(clipped(word_order_similarity(a.spellings, b.spellings)))

    def match(self, a: WordList, b: WordList, context: Context) -> Match:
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
        places_apart = np.abs(np.arange(len(a.words))[:, None] - np.arange(len(b.words)))
        # Of equally similar words, the nearest is shown.
        preference = cosines.round(9) - 1e-12 * places_apart
        from_a = set(enumerate(preference.argmax(axis=1).tolist()))
        from_b = {(i, j) for j, i in enumerate(preference.argmax(axis=0).tolist())}
        mutual = from_a & from_b
        return Match(
            similarity,
            WordValues.of(a.words, a.weights, shares_a),
            WordValues.of(b.words, b.weights, shares_b),
            pairs=tuple(
                _pair(a, b, i, j, similarity=float(cosines[i, j]), one_way=(i, j) not in mutual)
                for i, j in sorted(from_a | from_b)
            ),
        )

    def _shares(self, a: Bag, b: Bag) -> tuple[float, Floats, Floats]:
        """F1 = 2·P·R / (P + R) of the two sentences' weighted means, with the shares of A's words and of B's."""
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
