"""Word importance learnt from a corpus: SynWMD's PageRank (Eq. 4–5 of its paper) and IDF.

Two words that stand within n hops of each other in a tree add 1 / hops to the weight of the edge between them. A word
with much weight in that graph goes with everything, so it has a high PageRank and gets little flow.
"""

import hashlib
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Floats
from synwmd_core.text.tokens import Parse
from synwmd_core.text.trees import pairs_within

_NEIGHBOURS = 5


@dataclass(frozen=True)
class FlowRecipe:
    """How a flow table is built."""

    hops: int = 3
    """The paper's n."""
    damping: float = 0.2
    """The paper's d."""
    context: str = "tree"
    """Whether hops are counted in the "tree", or else along the sentence."""
    power: float = 1.0
    """Flow is PageRank to the minus this power. The paper's is 1; a general corpus needs less."""

    @staticmethod
    def of(settings: Settings, power: float = 1.0) -> "FlowRecipe":
        return FlowRecipe(
            hops=settings.flow_hops or FlowRecipe.hops,
            damping=FlowRecipe.damping if settings.damping is None else settings.damping,
            context=settings.flow_context or FlowRecipe.context,
            power=power,
        )


@dataclass(frozen=True, eq=False)
class FlowTable:
    recipe: FlowRecipe
    sentences: int
    pageranks: Mapping[str, float]
    sentence_counts: Mapping[str, int]
    """In how many sentences each word stands."""
    neighbours: Mapping[str, Sequence[str]]
    """Each word's commonest neighbours, punctuation aside."""
    source: str = ""

    @cached_property
    def id(self) -> str:
        """A hash of all that can change a score."""
        recipe = self.recipe
        rows = sorted((word, rank, self.sentence_counts[word]) for word, rank in self.pageranks.items())
        content = [
            recipe.hops,
            float(recipe.damping),
            recipe.context,
            float(recipe.power),
            self.sentences,
            rows,
        ]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]

    def pagerank(self, word: str) -> float:
        """An unseen word has the floor of Eq. 4, 1 − d."""
        return self.pageranks.get(word, 1 - self.recipe.damping)

    def syntax_weights(self, words: Sequence[str]) -> Floats:
        """(words,) Eq. 5, 1 / PR(i), raised to the recipe's ``power``. They are not yet scaled to sum to 1."""
        weights: Floats = np.array([self.pagerank(word) for word in words]) ** -self.recipe.power
        return weights

    def idf_weights(self, words: Sequence[str]) -> Floats:
        """ln((N + 1) / (df + ½)), which stays above zero for a word that is in every sentence."""
        counts = self.sentence_counts
        return np.array([math.log((self.sentences + 1) / (counts.get(word, 0) + 0.5)) for word in words])


def build_flow_table(parses: Iterable[Parse], recipe: FlowRecipe, source: str = "") -> FlowTable:
    """Count co-occurrence in one pass, then rank. Memory grows with the vocabulary, not with the corpus."""
    edges: defaultdict[tuple[str, str], float] = defaultdict(float)
    sentence_counts: Counter[str] = Counter()
    punctuation: set[str] = set()
    spellings: dict[str, str] = {}
    sentences = 0
    for parse in parses:
        # One string object for each word, however many edges name it.
        words = [spellings.setdefault(token.norm, token.norm) for token in parse.tokens]
        sentences += 1
        sentence_counts.update(set(words))
        punctuation.update(token.norm for token in parse.tokens if not token.is_word)
        for i, j, hops in _co_occurrences(parse, recipe):
            one, other = words[i], words[j]
            if one != other:
                edges[(one, other) if one < other else (other, one)] += 1 / hops
    if not sentences:
        raise InputError("There is no sentence to build a flow table from. Give a file with at least one.")
    vocabulary = sorted(sentence_counts)
    graph = _adjacency(vocabulary, edges)
    ranks = weighted_pagerank(graph, recipe.damping)
    return FlowTable(
        recipe=recipe,
        sentences=sentences,
        # Rounded so that the id is the same on every machine.
        pageranks={word: round(float(rank), 5) for word, rank in zip(vocabulary, ranks, strict=True)},
        sentence_counts={word: sentence_counts[word] for word in vocabulary},
        neighbours=dict(_commonest_neighbours(vocabulary, graph, punctuation)),
        source=source,
    )


def _co_occurrences(parse: Parse, recipe: FlowRecipe) -> Iterator[tuple[int, int, int]]:
    # A sliding window is a tree in which each token hangs from the one before it.
    chain = [max(0, index - 1) for index in range(len(parse.tokens))]
    return pairs_within(parse.heads if recipe.context == "tree" else chain, recipe.hops)


def _adjacency(vocabulary: list[str], edges: Mapping[tuple[str, str], float]) -> Any:
    """(words, words) The sparse symmetric matrix of the weights wᵢⱼ."""
    from scipy.sparse import coo_array

    row_of = {word: row for row, word in enumerate(vocabulary)}
    ends = [np.fromiter((row_of[edge[side]] for edge in edges), np.int32, len(edges)) for side in (0, 1)]
    upper = coo_array((np.fromiter(edges.values(), float, len(edges)), ends), shape=(len(vocabulary),) * 2)
    return (upper + upper.T).tocsr()


def weighted_pagerank(graph: Any, damping: float) -> Floats:
    """Eq. 4, PR(i) = (1 − d) + d · Σⱼ wᵢⱼ PR(j) / Σₖ wⱼₖ, iterated on a sparse symmetric matrix.

    The tests check it against networkx, whose graph objects are too large for a corpus of millions of edges.
    """
    strengths = np.maximum(graph.sum(axis=1), 1e-300)
    ranks: Floats = np.ones(graph.shape[0])
    while True:
        previous = ranks
        received = graph @ (previous / strengths)
        ranks = 1 - damping + damping * received
        if np.abs(ranks - previous).max() < 1e-9:
            return np.asarray(ranks)


def _commonest_neighbours(vocabulary: list[str], graph: Any, punctuation: set[str]) -> Iterator[tuple[str, list[str]]]:
    is_word = np.array([word not in punctuation for word in vocabulary])
    for row, word in enumerate(vocabulary):
        cells = slice(graph.indptr[row], graph.indptr[row + 1])
        columns = graph.indices[cells][np.argsort(-graph.data[cells].round(6), kind="stable")]
        yield word, [vocabulary[column] for column in columns[is_word[columns]][:_NEIGHBOURS]]
