"""What every method offers, and what it is given."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from synwmd_core.pairs.alignment.features import AlignerInput, aligner_input
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.explanation import Match
from synwmd_core.pairs.methods.flow_table import FlowTable
from synwmd_core.pairs.methods.frequency_flow import FrequencyFlow
from synwmd_core.settings import Settings
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.tokens import Parse
from synwmd_core.text.words import taking_part

_ROUNDING_ERROR = 1e-9

P = TypeVar("P")


@dataclass(frozen=True)
class Context:
    """What a method is given besides the sentences."""

    settings: Settings
    """With every default filled in."""
    table: FlowTable
    by_frequency: bool = False
    """Whether wordfreq stands in for the table, which is another language's."""
    pair: PairAnalysis | None = None
    """The analysis of the pair at hand, if the caller has one."""

    def weights_for(self, parse: Parse) -> FlowTable | FrequencyFlow:
        return FrequencyFlow(parse.language) if self.by_frequency else self.table

    def words_of(self, sentence: Sentence) -> list[int]:
        """Indices of the tokens that take part."""
        stops = stop_words(sentence.parse.language) if self.settings.drop_stop_words else frozenset()
        return taking_part(sentence.parse, self.settings.drop_punctuation, stops)

    def analysis(self, a: Sentence, b: Sentence) -> PairAnalysis:
        """``pair`` if that is of these sentences and of the words that take part here. Otherwise a new analysis."""
        return self.analysis_of_inputs(aligner_input(a), aligner_input(b))

    def analysis_of_inputs(self, a: AlignerInput, b: AlignerInput) -> PairAnalysis:
        """``analysis``, for sentences that were prepared for the aligner already."""
        words_a, words_b = self.words_of(a.sentence), self.words_of(b.sentence)
        if self.pair is not None and self.pair.is_of(a.sentence, b.sentence, words_a, words_b):
            return self.pair
        return PairAnalysis(a, b, words_a, words_b)


class Score(NamedTuple):
    similarity: float
    distance: float | None = None


class Method(Protocol[P]):
    """A similarity method. ``P`` is its own form of one sentence, and may be any type.

    Its similarity is the same in both directions, and exactly 1 for identical sentences (see ``clipped``). In a
    ``Match``, each sentence's flows add up to 1. The shares of all words add up to the similarity or, for a transport
    method, to the corrected distance. A cross-encoder's score is its model's, and keeps none of these promises.
    """

    def prepare(self, sentence: Sentence, context: Context) -> P:
        """Do all that needs only one sentence, so that batches and searches do it once."""
        ...

    def score(self, a: P, b: P, context: Context) -> Score:
        """Only the numbers, as fast as can be. The similarity runs from 0 to 1."""
        ...

    def match(self, a: P, b: P, context: Context) -> Match:
        """The same similarity with its working: at least each word's weight and its share of the score."""
        ...


def clipped(similarity: float) -> float:
    """Within 0 to 1, and exactly 1 where only rounding keeps it from that."""
    return 1.0 if similarity > 1 - _ROUNDING_ERROR else max(0.0, float(similarity))
