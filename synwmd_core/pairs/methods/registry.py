"""Every method by name. Listing them loads none."""

import math
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.pairs.methods.base import Method

_WORDS = frozenset({"lowercase", "drop_punctuation", "drop_stop_words", "stem"})
_VECTORS = _WORDS | {"embedding", "whitening"}
_TABLE = _VECTORS | {"flow"}
_SUBTREES = _TABLE | {"subtree_hops", "subtree_weight", "distance_context"}
_ORDER = _VECTORS | {"kappa", "positions"}


@dataclass(frozen=True)
class MethodEntry:
    name: str
    title: str
    summary: str
    parameters: frozenset[str]
    """The settings that can change its score."""
    weighting: str
    """What its word weights are called."""
    implementation: str
    """``module.Class`` in this package."""
    arguments: tuple[object, ...] = ()
    is_main: bool = False
    """One of the methods that the product leads with. It is explained beside both papers' methods."""
    is_rating: bool = False
    """Its score is a rating already, and must stay 5 less its charges: a calibration adds only the interval."""
    pools_sentence: bool = False
    """With a contextual embedding it takes the model's own sentence vector, which holds every token."""
    reads_text_as_typed: bool = False
    """The embedding's own model reads the whole text, so no setting about words acts on it."""
    has_subtrees: bool = False
    """Its cost includes Eq. 6's subtree term, so its distance has a corrected form."""
    has_syntax_flow: bool = False
    """It transports the flow table's PageRank, so tuning also tries how the table is built."""
    discounts_moves: bool = False
    """Its word pairs are discounted by their order distance."""
    mixes_scores: bool = False
    """It mixes meaning and order by the setting ι."""
    unrelated_cost: float = 1.0
    """Its word cost for two words with nothing in common."""

    @cached_property
    def method(self) -> "Method[Any]":
        module, name = self.implementation.rsplit(".", 1)
        method: Method[Any] = getattr(import_module(f"synwmd_core.pairs.methods.{module}"), name)(*self.arguments)
        return method


_WEIGHTINGS = {"uniform": "Uniform", "idf": "IDF", "syntax": "Syntax-aware", "length": "Vector length"}


def _transport(name: str, title: str, flow: str, cost: str, summary: str) -> MethodEntry:
    parameters = _SUBTREES if cost == "syntax" else _TABLE if flow in ("idf", "syntax") else _VECTORS
    return MethodEntry(
        name,
        title,
        summary,
        parameters,
        _WEIGHTINGS[flow],
        "transport.TransportMethod",
        (flow, cost),
        is_main=cost == "syntax",
        has_subtrees=cost == "syntax",
        has_syntax_flow=flow == "syntax",
        unrelated_cost=math.sqrt(2) if cost == "l2" else 1.0,
    )


_ENTRIES = (
    _transport(
        "synwmd",
        "SynWMD",
        "syntax",
        "syntax",
        "Moves meaning from word to word, guided by the sentences' structure.",
    ),
    MethodEntry(
        "hybrid",
        "Hybrid",
        "Mixes overall meaning (SIF) with a pairing of words that charges for moving them.",
        _ORDER | {"alpha", "iota"},
        "SIF",
        "hybrid.HybridMethod",
        is_main=True,
        discounts_moves=True,
        mixes_scores=True,
    ),
    MethodEntry(
        "itemised",
        "Itemised",
        "Starts from 5 and charges for each difference, like a receipt. Fitted to human ratings.",
        _TABLE,
        _WEIGHTINGS["syntax"],
        "itemised.method.ItemisedMethod",
        is_main=True,
        is_rating=True,
    ),
    _transport("synwmd-swf", "SynWMD, flow only", "syntax", "cosine", "SynWMD's word flow with a plain cosine cost."),
    _transport("wmd-l2", "WMD, Euclidean", "uniform", "l2", "Word Mover's Distance: every word weighs the same."),
    _transport("wmd-cos", "WMD, cosine", "uniform", "cosine", "Word Mover's Distance with a cosine cost."),
    _transport(
        "wmd-l2-idf",
        "WMD, Euclidean + IDF",
        "idf",
        "l2",
        "Word Mover's Distance in which rare words weigh more.",
    ),
    _transport("wmd-cos-idf", "WMD, cosine + IDF", "idf", "cosine", "A cosine cost, and rare words weigh more."),
    _transport("wrd", "Word Rotator's Distance", "length", "cosine", "A word weighs as much as its vector is long."),
    MethodEntry(
        "bertscore",
        "BERTScore",
        "Every word takes its most similar word.",
        _TABLE,
        "IDF",
        "baselines.BertScore",
    ),
    MethodEntry(
        "sif",
        "SIF",
        "The cosine of two sums of word vectors, in which common words weigh less.",
        _VECTORS | {"alpha"},
        "SIF",
        "hybrid.HybridMethod",
        (1.0,),
    ),
    MethodEntry(
        "wmo",
        "Word Mover's Order",
        "Pairs similar words, and discounts those that moved.",
        _ORDER,
        "Uniform",
        "hybrid.HybridMethod",
        (0.0,),
        discounts_moves=True,
    ),
    MethodEntry(
        "word-order",
        "Word order",
        "Compares the positions of identical words.",
        _WORDS,
        "Uniform",
        "baselines.WordOrder",
    ),
    MethodEntry(
        "semantic-order",
        "Meaning + word order",
        "85% overall meaning (SIF) and 15% order of identical words.",
        _VECTORS | {"alpha"},
        "SIF",
        "baselines.SemanticOrder",
    ),
    MethodEntry(
        "jaccard",
        "Jaccard",
        "The share of words that both sentences use.",
        _WORDS,
        "Uniform",
        "baselines.Jaccard",
    ),
    MethodEntry(
        "mean-vector",
        "Mean vector",
        "The cosine of two sentence vectors; with MiniLM, this is Sentence-BERT.",
        _VECTORS,
        "Uniform",
        "baselines.MeanVector",
        pools_sentence=True,
    ),
    MethodEntry(
        "model-cosine",
        "Model's own cosine",
        "The score that the model itself gives, with its own pooling, prompts and window.",
        _VECTORS | {"prompt", "prompt_b"},
        "Uniform",
        "model_cosine.ModelCosine",
        reads_text_as_typed=True,
    ),
)
METHODS = {entry.name: entry for entry in _ENTRIES}


def method_entry(name: str) -> MethodEntry:
    if name not in METHODS:
        raise InputError(f"There is no method {name[:60]!r}. Choose one of: {', '.join(METHODS)}.")
    return METHODS[name]
