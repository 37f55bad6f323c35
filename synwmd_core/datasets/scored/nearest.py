"""Nearest sentences within a file. A file of moderate size keeps its index for the next query."""

import weakref
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.batch.jobs import SMALL_CHUNK
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.search.index import SearchIndex
from synwmd_core.datasets.search.streaming import Neighbour, nearest_in_stream
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.caching import BoundedCache
from synwmd_core.text.limits import check_sentence

INDEXED_WORDS = 100_000
"""For all visitors together: with MiniLM, about 0.6 GB."""
_PREPARED_BYTES = 8 << 20

_indexes: BoundedCache["weakref.ref[Lookup]", tuple[SearchIndex, int]] = BoundedCache(
    INDEXED_WORDS, lambda entry: entry[1], owner_forgets=True
)


@dataclass(frozen=True, eq=False)
class Lookup:
    scorer: Scorer
    lines: Mapping[str, int]
    """Each distinct sentence, with the first row that has it."""

    @staticmethod
    def of(scorer: Scorer, sentences: Iterable[tuple[int, str]]) -> "Lookup":
        lines: dict[str, int] = {}
        for line, text in sentences:
            lines.setdefault(text, line)
        return Lookup(scorer, lines)

    def forget_index(self) -> None:
        _indexes.forget(weakref.ref(self))

    def nearest(self, query: str, top: int, runner: Runner) -> list[Neighbour]:
        check_sentence(query, "query")
        scorer = self.scorer
        texts = list(self.lines)
        chunks = corpus.with_progress(corpus.chunks_of(texts, SMALL_CHUNK), "Reading the sentences", len(texts))
        words = sum(len(text.split()) + 2 for text in texts)
        if words > INDEXED_WORDS:
            best: list[Neighbour] = []
            for _, so_far in nearest_in_stream(scorer, query, chunks, top=top, runner=runner):
                best = so_far
            return best
        key = weakref.ref(self)
        entry = _indexes.get(key)
        if entry is None:
            sentences: list[Sentence] = []
            for analysed in runner.map(partial(Scorer.analyse, side=1), scorer, chunks):
                sentences += analysed
            with progress.task("Indexing", 1):
                entry = SearchIndex(scorer, sentences, _PREPARED_BYTES), words
            _indexes.put(key, entry)
        index, _ = entry
        hits = index.nearest(scorer.analyse([query])[0], top)
        return [Neighbour(hit.place, texts[hit.place], hit.similarity, hit.distance) for hit in hits]
