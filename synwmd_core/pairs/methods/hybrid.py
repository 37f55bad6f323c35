"""The hybrid method: overall meaning (SIF) mixed with a pairing of words that minds their order (Word Mover's Order).

Equation numbers are those of Haakman and Murukannaiah, "A Hybrid Approach for Sentence Similarity: Combining Semantic
and Structural Similarity Metrics".

1. A sentence's vector is a sum of its word vectors, in which common words weigh less (``sif_bag``, Eq. 1).
2. The semantic similarity is the cosine of the two sentences' vectors (``cosine_shares``, Eq. 2).
3. The order similarity is the mean cosine of paired words, discounted by how far they moved (``order_pairs``, Eq. 3).
4. The similarity is a weighted mean of the two (``mixed``, Eq. 4).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, word_vectors
from synwmd_core.pairs.explanation import Match, Mix, WordPair, WordValues
from synwmd_core.pairs.methods.base import Context, Score, clipped
from synwmd_core.support.arrays import Floats
from synwmd_core.text.words import zipf


class Bag(NamedTuple):
    """A sentence as a weighted bag of words."""

    words: list[int]
    """The indices of the tokens that take part."""
    spellings: tuple[str, ...]
    weights: Floats
    """(words,) Sums to 1."""
    parts: Vectors
    """(words, dimensions) Each word's weighted vector, scaled so that their sum has length 1."""
    units: Vectors
    """(words, dimensions) Each word's vector, of length 1."""


def weighted_bag(sentence: Sentence, words: list[int], weights: Floats) -> Bag:
    vectors = word_vectors(sentence, words)
    parts = vectors.rows * weights[:, None]
    length_of_sum = float(np.linalg.norm(parts.sum(axis=0)))
    parts /= max(length_of_sum, 1e-30)
    return Bag(
        words=words,
        spellings=tuple(sentence.words[word] for word in words),
        weights=weights / weights.sum(),
        parts=Vectors(parts, vectors.unknown),
        units=vectors.units(),
    )


def sif_bag(sentence: Sentence, context: Context) -> Bag:
    """Eq. 1: v(s) = (1/n) Σ α / (α + zipf(w)) · v(w), over the n words w. The cosine cancels the 1/n."""
    words, alpha = context.words_of(sentence), context.settings.alpha
    frequencies = np.array([zipf(sentence.parse.tokens[word].norm, sentence.parse.language) for word in words])
    return weighted_bag(sentence, words, alpha / (alpha + frequencies))


def cosine_shares(a: Bag, b: Bag) -> tuple[float, Floats, Floats]:
    """Eq. 2: v(s₁)·v(s₂) / (|v(s₁)|·|v(s₂)|), with the shares of A's words and of B's words in it.

    The cosine is the sum of the (A's words, B's words) products of the parts, and each product is split between its two
    words. So each sentence holds half.
    """
    products = a.parts.dot(b.parts)
    return float(products.sum()), products.sum(axis=1) / 2, products.sum(axis=0) / 2


def greedy_pairs(cosines: Floats, shifts: Floats) -> list[tuple[int, int, bool]]:
    """``(row, column, leftover)`` for every row; there are at least as many rows as columns.

    The most similar free words pair first, and the nearer of equals. A row left over takes its most similar column.
    """
    rows, columns = cosines.shape
    # Rounded, so that copies of one word tie whatever the order of the arithmetic.
    ranked = np.lexsort((shifts.round(9).ravel(), -cosines.round(9).ravel())).tolist()
    best: dict[int, int] = {}
    paired: dict[int, int] = {}
    taken: set[int] = set()
    for cell in ranked:
        row, column = divmod(cell, columns)
        best.setdefault(row, column)
        if row not in paired and column not in taken:
            paired[row] = column
            taken.add(column)
        if len(taken) == columns and len(best) == rows:
            break
    return [(row, paired.get(row, best[row]), row not in paired) for row in range(rows)]


def order_pairs(a: Bag, b: Bag, context: Context) -> list[WordPair]:
    """The terms of Eq. 3: WMO = (1/n) Σ cos(w₁, w₂) / (1 + κ·dist(w₁, w₂)), with a pair for each of n words.

    n is the length of the longer sentence, and dist is how far apart the two words stand: as a share of their
    sentences' lengths, or in places, by the setting ``positions``.
    """
    # A fixed choice of which sentence gives the rows makes the pairing the same in both directions.
    swapped = (len(a.words), a.spellings) < (len(b.words), b.spellings)
    longer, shorter = (b, a) if swapped else (a, b)
    cosines = np.minimum(longer.units.dot(shorter.units), 1)
    rows, columns = np.arange(len(longer.words))[:, None], np.arange(len(shorter.words))
    places = np.abs(rows - columns)
    relative = np.abs(rows / len(longer.words) - columns / len(shorter.words))
    shifts = relative if context.settings.positions == "relative" else places.astype(float)
    pairs = []
    for row, column, leftover in greedy_pairs(cosines, shifts):
        i, j = (column, row) if swapped else (row, column)
        shift = float(shifts[row, column])
        pairs.append(
            WordPair(
                a.words[i],
                b.words[j],
                similarity=float(cosines[row, column]),
                order_distance=shift,
                places=abs(row - column),
                relative=float(relative[row, column]),
                discount=1 / (1 + context.settings.kappa * shift),
                leftover=leftover,
            )
        )
    return sorted(pairs, key=lambda pair: (pair.a, pair.b))


def mixed(semantic: float, order: float, iota: float) -> float:
    """Eq. 4: ι · SIF + (1 − ι) · WMO. Only this total is clipped."""
    return clipped(iota * semantic + (1 - iota) * order)


@dataclass(frozen=True)
class HybridMethod:
    """The hybrid, with ι from the settings. A ``fixed_iota`` of 1 makes it SIF alone, and one of 0 WMO alone."""

    fixed_iota: float | None = None

    def prepare(self, sentence: Sentence, context: Context) -> Bag:
        if self.fixed_iota == 0:
            words = context.words_of(sentence)
            return weighted_bag(sentence, words, np.ones(len(words)))
        return sif_bag(sentence, context)

    def score(self, a: Bag, b: Bag, context: Context) -> Score:
        return Score(self.match(a, b, context).similarity)

    def match(self, a: Bag, b: Bag, context: Context) -> Match:
        iota = context.settings.iota if self.fixed_iota is None else self.fixed_iota
        semantic, shares_a, shares_b = cosine_shares(a, b)
        side_a = WordValues.of(a.words, a.weights, shares=iota * shares_a)
        side_b = WordValues.of(b.words, b.weights, shares=iota * shares_b)
        if self.fixed_iota == 1:
            return Match(clipped(semantic), side_a, side_b)
        pairs = order_pairs(a, b, context)
        terms = [pair.similarity * pair.discount / len(pairs) for pair in pairs]
        order = sum(terms)
        # The two words of a pair split its term.
        halves = [(1 - iota) * term / 2 for term in terms]
        return Match(
            mixed(semantic, order, iota),
            side_a.plus([pair.a for pair in pairs], halves),
            side_b.plus([pair.b for pair in pairs], halves),
            mix=Mix(semantic, order, iota) if self.fixed_iota is None else None,
            pairs=tuple(pairs),
        )
