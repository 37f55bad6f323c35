"""Word vectors in which each unknown word has an axis of its own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.analysis import Sentence
from synwmd_core.arrays import Floats, row_lengths, unit_rows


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
        return row_lengths(self.rows)

    def units(self) -> "Vectors":
        return Vectors(unit_rows(self.rows), self.unknown)

    def mixed(self, weights: Floats) -> "Vectors":
        """One weighted sum of the rows for each row of ``weights``."""
        return Vectors(weights @ self.rows, self.unknown)

    def dot(self, other: "Vectors") -> Floats:
        """(count, other's count)"""
        if not (self.unknown or other.unknown):
            return self.rows @ other.rows.T
        products = self.known_part @ other.known_part.T
        dimensions = self.known_part.shape[1]
        for column, word in enumerate(self.unknown, start=dimensions):
            if word in other.unknown:
                products += np.outer(self.rows[:, column], other.rows[:, dimensions + other.unknown.index(word)])
        return products


def word_vectors(sentence: Sentence, words: Sequence[int], layer: Floats | None = None) -> Vectors:
    """The raw vectors of these tokens, in float64; ``layer`` stands in for the sentence's main vectors."""
    encoded = sentence.encoded
    rows = (encoded.vectors if layer is None else layer).take(words, axis=0).astype(np.float64)
    if encoded.known.all():
        return Vectors(rows)
    spellings = {row: sentence.words[word] for row, word in enumerate(words) if not encoded.known[word]}
    unknown = tuple(dict.fromkeys(spellings.values()))
    own_axes = np.zeros((len(words), len(unknown)))
    for row, spelling in spellings.items():
        rows[row] = 0
        own_axes[row, unknown.index(spelling)] = encoded.unknown_length
    return Vectors(np.hstack([rows, own_axes]), unknown)
