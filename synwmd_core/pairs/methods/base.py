"""What every method offers, and what it is given."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from synwmd_core.pairs.alignment.features import side_of
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.analysis import PairAnalysis, analysis_of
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
    settings: Settings
    """With every default filled in."""
    table: FlowTable
    by_frequency: bool = False
    """Whether wordfreq stands in for the table, which is another language's."""

    def weights_for(self, parse: Parse) -> FlowTable | FrequencyFlow:
        return FrequencyFlow(parse.language) if self.by_frequency else self.table

    def words_of(self, sentence: Sentence) -> list[int]:
        """Indices of the tokens that take part."""
        stops = stop_words(sentence.parse.language) if self.settings.drop_stop_words else frozenset()
        return taking_part(sentence.parse, self.settings.drop_punctuation, stops)

    def analysis(self, a: Sentence, b: Sentence) -> PairAnalysis:
        return analysis_of(side_of(a), side_of(b), tuple(self.words_of(a)), tuple(self.words_of(b)))


class Score(NamedTuple):
    similarity: float
    distance: float | None = None


class Method(Protocol[P]):
    """``prepare`` does all that needs only one sentence, so that batches and searches do it once."""

    def prepare(self, sentence: Sentence, context: Context) -> P: ...

    def score(self, a: P, b: P, context: Context) -> Score:
        """Only the numbers, as fast as can be."""
        ...

    def match(self, a: P, b: P, context: Context) -> Match:
        """The same numbers with their working."""
        ...


def clipped(similarity: float) -> float:
    """Within 0 to 1, and exactly 1 where only rounding keeps it from that."""
    return 1.0 if similarity > 1 - _ROUNDING_ERROR else max(0.0, float(similarity))
