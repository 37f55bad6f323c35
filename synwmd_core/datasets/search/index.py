"""Exact nearest sentences. Transport methods skip most candidates by lower bounds; others try them all."""

import heapq
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from synwmd_core.datasets.search.bounds import Bounds, CloudTable
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.methods.transport import similarity_at
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support.arrays import Flags, Ints
from synwmd_core.support.caching import BoundedCache

_FIRST_ROUND = 256
_ROUND = 2_048
# A prepared sentence holds up to two 64-bit copies of its 32-bit vectors.
_PREPARED_PER_BYTE = 4


class Hit(NamedTuple):
    place: int
    """Among the indexed sentences."""
    similarity: float
    distance: float | None


class SearchIndex:
    """Sentences must have been analysed by this scorer. Up to ``memory`` bytes keep them prepared."""

    def __init__(self, scorer: Scorer, sentences: Sequence[Sentence], memory: int = 1 << 30) -> None:
        self.scorer = scorer
        self.sentences = sentences
        self.scored = 0
        """How many pairs all queries so far have had to score in full."""
        self._prepared: BoundedCache[int, tuple[Any, int]] = BoundedCache(memory, lambda entry: entry[1])
        self._table = None
        if (transport := scorer.transport) and sentences:
            clouds = (self._prepare(place).form for place in range(len(sentences)))
            self._table = CloudTable(transport, scorer.settings.subtree_weight or 0.0, clouds)

    def __len__(self) -> int:
        return len(self.sentences)

    def nearest(self, query: Sentence, top: int = 10, allowed: Flags | None = None, prune: bool = True) -> list[Hit]:
        """The most similar first, and the earlier of equals. ``allowed`` masks the candidates."""
        candidates = np.arange(len(self)) if allowed is None else np.flatnonzero(allowed)
        best = _Best(top)
        prepared = self.scorer.prepare(query)
        if self._table is None or not prune or top >= len(candidates):
            for place in candidates.tolist():
                best.offer(self._score(prepared, place))
        elif top > 0:
            self._search(prepared, self._table.against(prepared.form), candidates, best)
        return best.hits()

    def _search(self, query: Any, bounds: Bounds, candidates: Ints, best: "_Best") -> None:
        rough = bounds.rough()
        waiting = candidates[np.argsort(rough[candidates])]
        # A small first round finds good neighbours early, which then rule out most of the rest.
        size = max(_FIRST_ROUND, 4 * best.top)
        while True:
            waiting = waiting[similarity_at(rough[waiting]) >= best.lowest]
            if not len(waiting):
                return
            batch, waiting = waiting[:size], waiting[size:]
            size = _ROUND
            ceilings = similarity_at(bounds.tight(batch))
            order = np.argsort(-ceilings)
            for place, ceiling in zip(batch[order].tolist(), ceilings[order].tolist(), strict=True):
                if ceiling < best.lowest:
                    break
                best.offer(self._score(query, place))

    def _score(self, query: Any, place: int) -> Hit:
        self.scored += 1
        return Hit(place, *self.scorer.score(query, self._prepare(place)))

    def _prepare(self, place: int) -> Any:
        entry = self._prepared.get(place)
        if entry is None:
            sentence = self.sentences[place]
            entry = self.scorer.prepare(sentence), _PREPARED_PER_BYTE * sentence.encoded.vectors.nbytes
            self._prepared.put(place, entry)
        return entry[0]


class _Best:
    """The ``top`` best hits so far."""

    def __init__(self, top: int) -> None:
        self.top = top
        self.lowest = -np.inf
        """The similarity that a candidate must reach to have a chance."""
        self._heap: list[tuple[float, int, Hit]] = []

    def offer(self, hit: Hit) -> None:
        if hit.similarity < self.lowest:
            return
        entry = hit.similarity, -hit.place, hit
        if len(self._heap) < self.top:
            heapq.heappush(self._heap, entry)
        else:
            heapq.heappushpop(self._heap, entry)
        if self._heap and len(self._heap) == self.top:
            self.lowest = self._heap[0][0]

    def hits(self) -> list[Hit]:
        return [hit for _, _, hit in sorted(self._heap, reverse=True)]
