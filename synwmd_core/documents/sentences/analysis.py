"""The parses and vectors of a document's sentences, made a few at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support.mapping import Mapper

_SENTENCES_AT_ONCE = 32


def analysed_in_chunks(
    scorer: Scorer, texts: Sequence[str], *, side: int, mapper: Mapper, advance: Callable[[int], object]
) -> Iterator[Sentence]:
    """Yields the analysis of each text, in the language of ``side``.

    Each chunk is one item for ``mapper``, so that a long document can be stopped. ``advance`` is told its size.
    """
    chunks = [texts[first : first + _SENTENCES_AT_ONCE] for first in range(0, len(texts), _SENTENCES_AT_ONCE)]
    for sentences in mapper(partial(Scorer.analyse, side=side), scorer, chunks):
        yield from sentences
        advance(len(sentences))
