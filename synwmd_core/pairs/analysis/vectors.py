"""Word vectors in which each unknown word has an axis of its own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.support.arrays import Floats, unit_rows


class Vectors(NamedTuple):
    """An unknown word has cosine 1 with itself and 0 with any other, also inside a sum of vectors."""

    rows: Floats
    """(count, dimensions + len(unknown))"""
    unknown: tuple[str, ...] = ()
    """The word that each of the last columns stands for."""

    @property
    def known_part(self) -> Floats:
        return self.rows[:, : self.rows.shape[1] - len(self.unknown)]

    def lengths(self) -> Floats:
        lengths: Floats = np.sqrt(np.vecdot(self.rows, self.rows))
        return lengths

    def units(self) -> "Vectors":
        """Each row scaled to length 1; a zero row stays zero."""
        return Vectors(_scaled_to_units(self.rows.copy()), self.unknown)

    def mixed(self, weights: Floats) -> "Vectors":
        """One weighted sum of the rows for each row of ``weights``."""
        return Vectors(weights @ self.rows, self.unknown)

    def dot(self, other: "Vectors") -> Floats:
        """(count, other's count)"""
        if not (self.unknown or other.unknown):
            products: Floats = self.rows.dot(other.rows.T)
            return products
        products = self.known_part @ other.known_part.T
        # An unknown word that both have adds its own axis, which lies in another column on each side.
        dimensions = self.known_part.shape[1]
        theirs = {word: column for column, word in enumerate(other.unknown, start=dimensions)}
        shared = {column: theirs[word] for column, word in enumerate(self.unknown, start=dimensions) if word in theirs}
        if shared:
            products += self.rows[:, list(shared)] @ other.rows[:, list(shared.values())].T
        return products


def _scaled_to_units(rows: Floats) -> Floats:
    # In place and in few calls: at these sizes, each call to NumPy costs more than its arithmetic.
    rows *= ((np.vecdot(rows, rows) + 1e-60) ** -0.5)[:, None]
    return rows


def unit_word_vectors(sentence: Sentence, words: Sequence[int]) -> Vectors:
    """``word_vectors(...).units()`` without the copy."""
    vectors = word_vectors(sentence, words)
    _scaled_to_units(vectors.rows)
    return vectors


def word_vectors(sentence: Sentence, words: Sequence[int], layer: Floats | None = None) -> Vectors:
    """The raw vectors of these tokens, in float64; ``layer`` stands in for the sentence's main vectors."""
    encoded = sentence.encoded
    rows = (encoded.vectors if layer is None else layer).take(words, axis=0).astype(np.float64)
    if np.count_nonzero(encoded.known) == len(encoded.known):
        return Vectors(rows)
    spellings = {row: sentence.words[word] for row, word in enumerate(words) if not encoded.known[word]}
    unknown = tuple(dict.fromkeys(spellings.values()))
    own_axes = np.zeros((len(words), len(unknown)))
    for row, spelling in spellings.items():
        rows[row] = 0
        own_axes[row, unknown.index(spelling)] = encoded.unknown_length
    return Vectors(np.hstack([rows, own_axes]), unknown)


def sentence_vector(sentence: Sentence, words: list[int]) -> Vectors | None:
    """(1, dimensions) A contextual model's own unit vector for the sentence. None for a table of word vectors.

    The model reads all unknown words as one, so their share of its vector goes to axes of their own.
    """
    encoded = sentence.encoded
    if encoded.pooled is None:
        return None
    pooled = encoded.pooled.astype(np.float64)
    known = encoded.known[words]
    if known.all():
        return Vectors(unit_rows(pooled[None]))
    vectors = word_vectors(sentence, words)
    own_axes = vectors.rows[:, len(pooled) :].mean(axis=0)
    return Vectors(np.concatenate([known.mean() * pooled, own_axes])[None], vectors.unknown).units()
