"""A whole dataset analysed at once, for work that goes over it many times."""

from collections.abc import Sequence

from synwmd_core.analysis import Sentence
from synwmd_core.datasets.fitting import CHUNK, chunks_of, counted, scorer_for_dataset
from synwmd_core.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.text.parser import parse_texts


def analysed_dataset(settings: Settings, texts: Sequence[str], source: str) -> tuple[Scorer, list[Sentence]]:
    """The scorer, fitted on these texts if the settings ask for it, and each text's analysis."""
    parses = [
        parse for chunk in counted(chunks_of(texts, CHUNK), "Parsing", len(texts)) for parse in parse_texts(chunk)
    ]
    scorer = scorer_for_dataset(settings, parses, source)
    chunks = counted(chunks_of(parses, CHUNK), "Encoding", len(parses))
    return scorer, [sentence for chunk in chunks for sentence in scorer.analyse_parses(chunk)]
