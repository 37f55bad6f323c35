"""SynWMD, WMD and their relatives, which differ only in word flow and word cost.

Equation numbers are those of Wei, Wang and Kuo, "SynWMD: Syntax-aware Word Mover's Distance for Sentence Similarity
Evaluation". For sentences of n and m words:

1. Each word i has a flow fᵢ, its share of its sentence's mass (``word_flow``, Eq. 1 and 5).
2. Moving a unit of mass from word i to word j has a cost c(i, j) (``TransportMethod.costs``, Eq. 6 and 7).
3. The plan T, of shape (n, m), moves all of A's flow onto B's as cheaply as can be. What it costs, Σ Tᵢⱼ·c(i, j), is
   the distance (``solver.solve``, Eq. 2 and 3).

The paper ends there. Its distance is above zero even for two identical sentences, so ``_corrected`` takes that part
off, and the similarity is exp(−corrected distance).
"""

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
    """A sentence as a point cloud: one point, with a mass, for each word that takes part.

    Only SynWMD has the last four fields.
    """

    words: list[int]
    """The indices of the tokens."""
    flow: Floats
    """(words,) fᵢ, which sums to 1."""
    units: Vectors
    """(words, dimensions) vᵢ, of length 1."""
    contexts: Vectors | None = None
    """(words, dimensions) s̄ᵢ, the mean of the unit vectors of the subtrees that hold word i."""
    own_cost: Floats | None = None
    """(words,) a·(1 − |s̄ᵢ|²)/2: half of what Eq. 6 charges word i against itself."""
    unavoidable: float = 0.0
    """Σ fᵢ·own_costᵢ: this sentence's part of the distance that no plan avoids."""
    subtrees: Sequence[Subtree] = ()


def word_flow(
    kind: FlowKind, norms: Sequence[str], table: FlowTable | FrequencyFlow, vectors: Vectors | None = None
) -> Floats:
    """(words,) Each word's share of its sentence's mass: fᵢ = wᵢ / Σ w. The weight wᵢ depends on ``kind``.

    - "syntax": 1 / PR(i), from the word's PageRank (Eq. 5). See ``FlowTable.syntax_weights``.
    - "uniform": 1, so that a word's flow is its count over the sentence's length (Eq. 1).
    - "idf": the word's inverse document frequency.
    - "length": the length of the word's vector. Only this kind needs ``vectors``.
    """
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
    """(words, dimensions) s̄ᵢ = Σ s / |Sᵢ|, over the vectors s of the subtrees Sᵢ that hold word i.

    A subtree's vector is Σ fₖ·vₖ over its words, scaled to length 1. Eq. 6 takes the mean of 1 − sᵢ·sⱼ over all pairs
    of subtrees of two words. That mean equals 1 − s̄ᵢ·s̄ⱼ, so the double sum is one product.
    """
    column_of = {word: column for column, word in enumerate(words)}
    members = [[column_of[word] for word in group.words] for group in groups]
    # A word in no subtree counts as its own.
    outside = set(range(len(words))).difference(*members)
    members += [[column] for column in sorted(outside)]
    # (subtrees, words) 1 where the subtree holds the word.
    holds = np.zeros((len(members), len(words)))
    holds.put([row * len(words) + column for row, columns in enumerate(members) for column in columns], 1.0)
    subtree_vectors = unit_rows((holds * flow) @ units.rows)
    subtrees_per_word = holds.sum(axis=0)
    return Vectors((holds / subtrees_per_word).T @ subtree_vectors, units.unknown)


@dataclass(frozen=True)
class TransportMethod:
    """One choice of word flow and word cost. SynWMD has "syntax" for both, and WMD has "uniform" and "l2"."""

    flow: FlowKind
    cost: CostKind

    def prepare(self, sentence: Sentence, context: Context) -> Cloud:
        settings = context.settings
        words = context.words_of(sentence)
        flow = self._flow_of(sentence, words, context)
        units = unit_word_vectors(sentence, words)
        if self.cost != "syntax":
            return Cloud(words, flow, units)
        if settings.distance_context == "ngrams":
            groups = ngrams(words)
        else:
            groups = subtrees(sentence.parse.heads, words, settings.subtree_hops)
        contexts = context_vectors(units, flow, words, groups)
        subtree_weight = settings.subtree_weight or 0.0
        own_cost = subtree_weight / 2 * (1 - contexts.lengths() ** 2)
        unavoidable = float(flow @ own_cost)
        return Cloud(words, flow, units, contexts=contexts, own_cost=own_cost, unavoidable=unavoidable, subtrees=groups)

    def _flow_of(self, sentence: Sentence, words: Sequence[int], context: Context) -> Floats:
        if self.flow == "uniform":
            return _uniform_flow(len(words))
        tokens = sentence.parse.tokens
        vectors = word_vectors(sentence, words) if self.flow == "length" else None
        return word_flow(self.flow, [tokens[word].norm for word in words], context.weights_for(sentence.parse), vectors)

    def word_cost(self, cosines: Floats) -> Floats:
        """dist(vᵢ, vⱼ) = 1 − cos (Eq. 7); for "l2", the Euclidean distance of two unit vectors, √(2 − 2·cos).

        It never grows with the cosine, and search relies on that.
        """
        cost: Floats = 1.0 - cosines
        cost[cost < 1e-12] = 0.0
        return np.sqrt(cost + cost) if self.cost == "l2" else cost

    def costs(self, a: Cloud, b: Cloud, context: Context) -> tuple[Floats, Floats | None]:
        """The two parts of Eq. 6, c(i, j) = dist(vᵢ, vⱼ) + a·(1 − s̄ᵢ·s̄ⱼ). Each is (A's words, B's words).

        The paper's a is the setting ``subtree_weight``. Only SynWMD has the second part.
        """
        word_part = self.word_cost(a.units.dot(b.units))
        if a.contexts is None or b.contexts is None:
            return word_part, None
        subtree_weight = context.settings.subtree_weight or 0.0
        subtree_distance = np.maximum(1 - a.contexts.dot(b.contexts), 0)
        return word_part, subtree_weight * subtree_distance

    def score(self, a: Cloud, b: Cloud, context: Context) -> Score:
        """The distance min Σ Tᵢⱼ·c(i, j) over all plans T (Eq. 2), and the similarity that follows from it."""
        word_part, subtree_part = self.costs(a, b, context)
        cost = word_part if subtree_part is None else word_part + subtree_part
        _, distance = solver.solve(a.flow, b.flow, cost)
        return Score(similarity_at(_corrected(distance, a, b)), distance)

    def match(self, a: Cloud, b: Cloud, context: Context) -> Match:
        """The score with its plan. Each flow pays Tᵢⱼ·(c(i, j) − own_costᵢ − own_costⱼ) of the corrected distance."""
        similarity, distance = self.score(a, b, context)
        assert distance is not None
        word_part, subtree_part = self.costs(a, b, context)
        if subtree_part is None:
            subtree_part = np.zeros_like(word_part)
        cost = word_part + subtree_part
        plan = solver.readable_plan(a.flow, b.flow, cost)
        if a.own_cost is None or b.own_cost is None:
            avoidable_cost = cost
        else:
            avoidable_cost = np.maximum(cost - a.own_cost[:, None] - b.own_cost, 0)
        paid = plan * avoidable_cost
        flows = tuple(
            Flow(a.words[i], b.words[j], mass=float(plan[i, j]), cost=float(cost[i, j]), paid=float(paid[i, j]))
            for i, j in np.argwhere(plan).tolist()
        )
        transport = Transport(
            word_cost=word_part,
            subtree_cost=subtree_part,
            plan=flows,
            distance=distance,
            corrected=_corrected(distance, a, b),
            subtrees_a=tuple(a.subtrees),
            subtrees_b=tuple(b.subtrees),
        )
        # The two words of a flow split what it pays.
        return Match(
            similarity,
            WordValues.of(a.words, a.flow, shares=paid.sum(axis=1) / 2),
            WordValues.of(b.words, b.flow, shares=paid.sum(axis=0) / 2),
            transport=transport,
        )


def similarity_at(corrected: Distances) -> Distances:
    """exp(−corrected distance), for one distance or for an array of them."""
    similarity: Distances = math.e**-corrected
    return similarity


def _corrected(distance: float, a: Cloud, b: Cloud) -> float:
    """The distance less what Eq. 6 charges each sentence against itself: zero for identical sentences.

    1 − s̄ᵢ·s̄ⱼ = (1 − |s̄ᵢ|²)/2 + (1 − |s̄ⱼ|²)/2 + |s̄ᵢ − s̄ⱼ|²/2. Each of the first two terms depends on one word only,
    so every plan pays the same for them, and taking them off leaves the cheapest plan as it is.
    """
    corrected = distance - (a.unavoidable + b.unavoidable)
    return corrected if corrected > _ROUNDING_ERROR else 0.0
