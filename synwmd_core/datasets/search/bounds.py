"""Lower bounds on the corrected transport distance from one sentence to many, without solving anything.

The corrected cost of a cell is word_cost(uᵢ·uⱼ) + a·|cᵢ − cⱼ|²/2. No plan can do better on the sum than the
best plan for each part alone, so each part is bounded alone:

- words: any potentials with αᵢ + βⱼ ≤ costᵢⱼ give the bound Σ flowᵢ·αᵢ + Σ flowⱼ·βⱼ (weak duality). With β = 0
  this is Kusner et al.'s relaxed WMD.
- subtrees: by Jensen's inequality, a·|c̄ − c̄′|²/2 for the flow-weighted means c̄.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from synwmd_core.pairs.methods.transport import Cloud, TransportMethod
from synwmd_core.support.arrays import Floats, Ints

# The bounds are computed in 32 bits. This is more than rounding can add to a product of unit vectors.
_SLACK = 5e-5


class CloudTable:
    """Many sentences' words, each distinct vector stored once."""

    def __init__(self, method: TransportMethod, subtree_weight: float, clouds: Iterable[Cloud]) -> None:
        self._method = method
        self._subtree_weight = subtree_weight
        self._row_of_unknown: dict[str, int] = {}
        row_of: dict[Hashable, int] = {}
        vectors: list[Floats] = []
        rows, flows, centres = [], [], []
        for cloud in clouds:
            unknown = dict(_unknown_words(cloud))
            for word, vector in enumerate(cloud.units.known_part.astype(np.float32)):
                key = unknown.get(word) or vector.tobytes()
                if key not in row_of:
                    row_of[key] = len(vectors)
                    vectors.append(np.frombuffer(key, np.float32) if isinstance(key, bytes) else vector)
                rows.append(row_of[key])
            self._row_of_unknown.update({spelling: row_of[spelling] for spelling in unknown.values()})
            flows.append(cloud.flow)
            if cloud.contexts is not None:
                centres.append(_centre(cloud))
        self._vectors = np.array(vectors)
        self._rows = np.array(rows)
        self._flows = np.concatenate(flows)
        self._lengths = np.array([len(flow) for flow in flows])
        ends = self._lengths.cumsum()
        self._starts = ends - self._lengths
        self._flow_matrix = csr_array((self._flows, self._rows, np.append(0, ends)), (len(flows), len(vectors)))
        self._centres = np.array(centres)
        self._centre_squares = (self._centres**2).sum(axis=-1)

    def against(self, query: Cloud) -> "Bounds":
        cosines = np.ascontiguousarray((self._vectors @ query.units.known_part.astype(np.float32).T).T)
        for word, spelling in _unknown_words(query):
            if spelling in self._row_of_unknown:
                cosines[word, self._row_of_unknown[spelling]] = 1
        subtree_part = np.zeros(len(self._lengths))
        if query.contexts is not None:
            centre = _centre(query)
            squares = self._centre_squares - 2 * (self._centres @ centre) + centre @ centre
            subtree_part += self._subtree_weight / 2 * (squares - 4 * _SLACK)
        costs = self._method.word_cost(cosines + _SLACK)
        return Bounds(self, query.flow, costs, subtree_part - _SLACK)

    def mean_over_words(self, values: Floats) -> Floats:
        """Each sentence's flow-weighted mean of ``values``, which has one entry for each distinct vector."""
        means: Floats = self._flow_matrix @ values
        return means

    def words_of(self, sentences: Ints) -> tuple[Ints, Floats, Ints]:
        """These sentences' words in a row, as vector numbers and flows, and each sentence's number of words."""
        lengths = self._lengths[sentences]
        shifts = self._starts[sentences] - (lengths.cumsum() - lengths)
        places = np.arange(lengths.sum()) + shifts.repeat(lengths)
        return self._rows[places], self._flows[places], lengths


@dataclass(frozen=True)
class Bounds:
    table: CloudTable
    flow: Floats
    costs: Floats
    """(the query's words, distinct vectors)"""
    subtree_part: Floats

    def rough(self) -> Floats:
        """For every sentence: each of its words moves to the query's nearest."""
        return self.table.mean_over_words(self.costs.min(axis=0)) + self.subtree_part

    def tight(self, sentences: Ints) -> Floats:
        """For some sentences: one side takes its cheapest cells, then the other its cheapest of what is left."""
        rows, flows, lengths = self.table.words_of(sentences)
        starts = lengths.cumsum() - lengths
        costs = self.costs.take(rows, axis=1)
        best = np.zeros(len(sentences))
        cheapest = np.minimum.reduceat(costs, starts, axis=1)
        if_they_go_first = costs.min(axis=0)
        if_the_query_goes_first = (costs - cheapest.repeat(lengths, axis=1)).min(axis=0)
        for their_potentials in (if_they_go_first, if_the_query_goes_first):
            query_potentials = np.minimum.reduceat(costs - their_potentials, starts, axis=1)
            bound = self.flow @ query_potentials + np.add.reduceat(flows * their_potentials, starts)
            best = np.maximum(best, bound)
        return best + self.subtree_part[sentences]


def _unknown_words(cloud: Cloud) -> list[tuple[int, str]]:
    """The place and spelling of each word that the embedding lacks."""
    units = cloud.units
    if not units.unknown:
        return []
    words, axes = units.rows[:, -len(units.unknown) :].nonzero()
    return [(word, units.unknown[axis]) for word, axis in zip(words.tolist(), axes.tolist(), strict=True)]


def _centre(cloud: Cloud) -> Floats:
    """The flow-weighted mean of the contexts, without the axes of unknown words, which can only shorten a distance."""
    assert cloud.contexts is not None
    return (cloud.flow @ cloud.contexts.known_part).astype(np.float32)
