"""WMD, SynWMD and their relatives, which differ only in word flow and word cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, unit_word_vectors, word_vectors
from synwmd_core.pairs.explanation import Flow, Match, Transport, WordValues
from synwmd_core.pairs.methods import solver
from synwmd_core.pairs.methods.base import Context, Score
from synwmd_core.pairs.methods.flow_table import FlowTable
from synwmd_core.pairs.methods.frequency_flow import FrequencyFlow
from synwmd_core.support.arrays import Floats, unit_rows
from synwmd_core.text.trees import Subtree, ngrams, subtrees

FlowKind = Literal["uniform", "idf", "syntax", "length"]
CostKind = Literal["l2", "cosine", "syntax"]
Distances = TypeVar("Distances", float, Floats)

_ROUNDING_ERROR = 1e-9


class Cloud(NamedTuple):
    """A sentence as transport sees it: one point, with a mass, for each word that takes part."""

    words: list[int]
    flow: Floats
    """(words,) Sums to 1."""
    units: Vectors
    contexts: Vectors | None = None
    """cᵢ, the mean of the unit vectors of the subtrees that hold word i."""
    spread: Floats | None = None
    """(words,) a·(1 − |cᵢ|²)/2: what Eq. 6 charges a word even against itself."""
    floor: float = 0.0
    """Flow times spread: this sentence's part of the distance that no plan avoids."""
    subtrees: Sequence[Subtree] = ()


def word_flow(
    kind: FlowKind, norms: Sequence[str], table: FlowTable | FrequencyFlow, vectors: Vectors | None = None
) -> Floats:
    """Each word's share of its sentence's mass. Only the kind "length" needs ``vectors``."""
    if kind == "syntax":
        weights = table.syntax_weights(norms)
    elif kind == "idf":
        weights = table.idf_weights(norms)
    elif kind == "length" and vectors is not None:
        weights = np.maximum(vectors.lengths(), 1e-12)
    else:
        return _uniform_flow(len(norms))
    flow: Floats = weights / weights.sum()
    return flow


@cache
def _uniform_flow(count: int) -> Floats:
    flow = np.full(count, 1 / count)
    flow.setflags(write=False)
    return flow


def context_vectors(units: Vectors, flow: Floats, words: Sequence[int], groups: Sequence[Subtree]) -> Vectors:
    """cᵢ for each word. A subtree's vector is the flow-weighted mean of its words' unit vectors.

    Eq. 6's mean of 1 − sᵢ·sⱼ over all pairs of subtrees equals 1 − cᵢ·cⱼ, so the double sum is one product.
    """
    column_of = {word: column for column, word in enumerate(words)}
    members = [[column_of[word] for word in group.words] for group in groups]
    # A word in no subtree counts as its own.
    members += [[column] for column in sorted(set(range(len(words))).difference(*members))]
    holds = np.zeros((len(members), len(words)))
    holds.put([row * len(words) + column for row, columns in enumerate(members) for column in columns], 1.0)
    group_units = unit_rows((holds * flow) @ units.rows)
    return Vectors((holds / holds.sum(axis=0)).T @ group_units, units.unknown)


@dataclass(frozen=True)
class TransportMethod:
    flow: FlowKind
    cost: CostKind

    def prepare(self, sentence: Sentence, context: Context) -> Cloud:
        settings, tokens = context.settings, sentence.parse.tokens
        words = context.words_of(sentence)
        if self.flow == "uniform":
            flow = _uniform_flow(len(words))
        else:
            raw = word_vectors(sentence, words) if self.flow == "length" else None
            flow = word_flow(self.flow, [tokens[word].norm for word in words], context.weights_for(sentence.parse), raw)
        units = unit_word_vectors(sentence, words)
        if self.cost != "syntax":
            return Cloud(words, flow, units)
        if settings.distance_context == "ngrams":
            groups = ngrams(words)
        else:
            groups = subtrees(sentence.parse.heads, words, settings.subtree_hops)
        contexts = context_vectors(units, flow, words, groups)
        spread = (settings.subtree_weight or 0.0) / 2 * (1 - contexts.lengths() ** 2)
        return Cloud(words, flow, units, contexts, spread, float(flow @ spread), groups)

    def word_cost(self, cosines: Floats) -> Floats:
        """The cost between two words from their cosine. It never grows with the cosine; search relies on that."""
        cost: Floats = 1.0 - cosines
        cost[cost < 1e-12] = 0.0
        # Between unit vectors, as in gensim.
        return np.sqrt(cost + cost) if self.cost == "l2" else cost

    def costs(self, a: Cloud, b: Cloud, context: Context) -> tuple[Floats, Floats | None]:
        """The word part and the subtree part of Eq. 6, (A's words, B's words) each."""
        word_part = self.word_cost(a.units.dot(b.units))
        if a.contexts is None or b.contexts is None:
            return word_part, None
        return word_part, (context.settings.subtree_weight or 0.0) * np.maximum(1 - a.contexts.dot(b.contexts), 0)

    def score(self, a: Cloud, b: Cloud, context: Context) -> Score:
        word_part, subtree_part = self.costs(a, b, context)
        _, distance = solver.solve(a.flow, b.flow, word_part if subtree_part is None else word_part + subtree_part)
        return Score(similarity_at(_corrected(distance, a, b)), distance)

    def match(self, a: Cloud, b: Cloud, context: Context) -> Match:
        similarity, distance = self.score(a, b, context)
        assert distance is not None
        word_part, subtree_part = self.costs(a, b, context)
        subtree_part = np.zeros_like(word_part) if subtree_part is None else subtree_part
        cost = word_part + subtree_part
        plan = solver.readable_plan(a.flow, b.flow, cost)
        if a.spread is not None and b.spread is not None:
            paid = plan * np.maximum(cost - a.spread[:, None] - b.spread, 0)
        else:
            paid = plan * cost
        flows = tuple(
            Flow(a.words[i], b.words[j], float(plan[i, j]), float(cost[i, j]), float(paid[i, j]))
            for i, j in zip(*(axis.tolist() for axis in plan.nonzero()), strict=True)
        )
        transport = Transport(
            word_part,
            subtree_part,
            flows,
            distance,
            _corrected(distance, a, b),
            tuple(a.subtrees),
            tuple(b.subtrees),
        )
        # The two words of a flow split what it costs.
        return Match(
            similarity,
            WordValues.of(a.words, a.flow, paid.sum(axis=1) / 2),
            WordValues.of(b.words, b.flow, paid.sum(axis=0) / 2),
            transport=transport,
        )


def similarity_at(corrected: Distances) -> Distances:
    """The similarity for a corrected distance, or for an array of them."""
    similarity: Distances = math.e**-corrected
    return similarity


def _corrected(distance: float, a: Cloud, b: Cloud) -> float:
    """The distance less what Eq. 6 charges each sentence against itself: zero for identical sentences."""
    corrected = distance - (a.floor + b.floor)
    return corrected if corrected > _ROUNDING_ERROR else 0.0
