"""Word vectors from a table: one vector a word, whatever its context."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.support.arrays import Floats, row_lengths
from synwmd_core.text.encoder_input import EncoderInput

_SAMPLE_ROWS = 20_000


class StaticEmbedding:
    def __init__(
        self,
        table: Floats,
        row_of: Callable[[str], int | None],
        centre: Floats | None = None,
        compose: Callable[[str], Floats] | None = None,
    ) -> None:
        """``compose`` makes a vector for a word that has no row, as fastText does from its letters."""
        self._compose = compose
        self._table = table
        self._row_of = row_of
        self._centre = centre
        self._find = lru_cache(maxsize=100_000)(self._find_in_any_case)
        sample = np.asarray(table[:_SAMPLE_ROWS])
        if centre is not None:
            sample = sample - centre
        self._typical_length = float(np.median(row_lengths(sample))) or 1.0

    def encode(self, inputs: Sequence[EncoderInput]) -> list[Encoded]:
        return [self._encode(wording.words) for wording in inputs]

    def _encode(self, words: Sequence[str]) -> Encoded:
        rows = np.array([self._find(word) for word in words])
        vectors = np.asarray(self._table[rows])
        if self._centre is not None:
            vectors -= self._centre
        known = rows >= 0
        vectors[~known] = 0
        if self._compose:
            for row in np.flatnonzero(~known).tolist():
                vectors[row] = self._compose(words[row])
            known = np.asarray(vectors.any(axis=1))
        return Encoded(vectors, known, self._typical_length)

    def _find_in_any_case(self, word: str) -> int:
        """The row of the word, or -1. Cased tables hold "Paris" and "NASA" but often not their lower case."""
        for spelling in (word, word.lower(), word.title(), word.upper()):
            row = self._row_of(spelling)
            if row is not None and self._table[row].any():
                return row
        return -1
