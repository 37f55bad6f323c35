"""Word weights from wordfreq, for languages that have no flow table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synwmd_core.support.arrays import Floats
from synwmd_core.text.language import Language
from synwmd_core.text.words import zipf

POWER = 0.2
"""Chosen on the translated STS-B dev files."""
_RARE = 3.0
"""wordfreq's small lists end here, so all rarer words weigh the same."""
_WORDS_A_SENTENCE = 15


@dataclass(frozen=True)
class FrequencyFlow:
    """It stands in for a ``FlowTable``."""

    language: Language

    def _frequencies(self, words: Sequence[str]) -> Floats:
        """Each word's share of running text. The Zipf scale is the log₁₀ of its count in 10⁹ words."""
        return np.array([math.pow(10, max(_RARE, zipf(word, self.language)) - 9) for word in words])

    def syntax_weights(self, words: Sequence[str]) -> Floats:
        """Frequency takes the place of PageRank: both are high for a word that goes with everything."""
        return self._frequencies(words) ** -POWER

    def idf_weights(self, words: Sequence[str]) -> Floats:
        """−ln of the chance that a sentence holds the word."""
        chance_absent = (1 - self._frequencies(words)) ** _WORDS_A_SENTENCE
        return -np.log1p(-chance_absent)
