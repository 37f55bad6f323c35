"""Every similarity method by name. Listing them loads none, and no NumPy.

To add a method:

1. Write a class with the ``prepare``, ``score`` and ``match`` of ``base.Method``. ``baselines.Jaccard`` is a short one.
2. Add a function below that imports the class and makes it, like ``_jaccard``.
3. Add a ``MethodEntry`` to ``_ENTRIES``. The commands, the pages and the Python functions all read that list.
   A setting of its own goes into ``Settings``, in ``synwmd_core/settings.py``, and into the entry's ``parameters``.
4. Check the words of its steps on Compare. ``assets/steps.toml`` has a general text for each step, which says that all
   words weigh the same and gives the hybrid's formula for word pairs. A table such as ``[order.NAME]`` replaces one.
5. Fit its ratings from 0 to 5: ``python -m benchmarks.fitting.fit_calibration --data DATA``. ``docs/evaluation.md``
   says what ``DATA`` must hold. Until then the method works without a rating, and ``test_rating.py`` fails.
   For ratings outside English, add it to ``METHODS`` in ``benchmarks/fitting/fit_translated_ratings.py`` and run that.
6. List it in ``docs/methods.md``.

From step 3 on, ``tests/pairs/methods/test_transport.py`` checks that it keeps the promises of ``base.Method``.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from synwmd_core.errors import InputError
from synwmd_core.settings import Settings

if TYPE_CHECKING:
    from synwmd_core.pairs.methods.base import Method
    from synwmd_core.pairs.methods.transport import CostKind, FlowKind

# The sets of settings that can change a score.
_WORDS = frozenset({"lowercase", "drop_punctuation", "drop_stop_words", "stem"})
_VECTORS = _WORDS | {"embedding", "whitening"}
_TABLE = _VECTORS | {"flow"}
_SUBTREES = _TABLE | {"subtree_hops", "subtree_weight", "distance_context"}
_ORDER = _VECTORS | {"kappa", "positions"}

_WEIGHTINGS = {"uniform": "Uniform", "idf": "IDF", "syntax": "Syntax-aware", "length": "Vector length"}


@dataclass(frozen=True, kw_only=True)
class MethodEntry:
    name: str
    """As in ``--method``."""
    title: str
    summary: str
    parameters: frozenset[str]
    """The settings that can change its score."""
    weighting: str
    """What its word weights are called."""
    load: "Callable[[], Method[Any]]"
    """Imports the method and makes it. Entries are pickled for worker processes, so this cannot be a lambda."""
    is_main: bool = False
    """One of the methods that the product leads with. It is explained beside both papers' methods."""
    is_rating: bool = False
    """Its score is a rating already, and must stay 5 less its charges: a calibration adds only the interval."""
    pools_sentence: bool = False
    """With a contextual embedding it takes the model's own sentence vector, which holds every token."""
    reads_text_as_typed: bool = False
    """The embedding's own model reads the whole text, so no setting about words acts on it."""
    is_cross_encoder: bool = False
    """The setting ``embedding`` names a cross-encoder. Word links then come from the language's default embedding."""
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
        return self.load()


def _transport(flow: "FlowKind", cost: "CostKind") -> "Method[Any]":
    from synwmd_core.pairs.methods.transport import TransportMethod

    return TransportMethod(flow=flow, cost=cost)


def _hybrid(fixed_iota: float | None = None) -> "Method[Any]":
    from synwmd_core.pairs.methods.hybrid import HybridMethod

    return HybridMethod(fixed_iota=fixed_iota)


def _itemised() -> "Method[Any]":
    from synwmd_core.pairs.methods.itemised.method import ItemisedMethod

    return ItemisedMethod()


def _bertscore() -> "Method[Any]":
    from synwmd_core.pairs.methods.baselines import BertScore

    return BertScore()


def _word_order() -> "Method[Any]":
    from synwmd_core.pairs.methods.baselines import WordOrder

    return WordOrder()


def _semantic_order() -> "Method[Any]":
    from synwmd_core.pairs.methods.baselines import SemanticOrder

    return SemanticOrder()


def _jaccard() -> "Method[Any]":
    from synwmd_core.pairs.methods.baselines import Jaccard

    return Jaccard()


def _mean_vector() -> "Method[Any]":
    from synwmd_core.pairs.methods.baselines import MeanVector

    return MeanVector()


def _model_cosine() -> "Method[Any]":
    from synwmd_core.pairs.methods.model_cosine import ModelCosine

    return ModelCosine()


def _cross_encoder() -> "Method[Any]":
    from synwmd_core.pairs.methods.cross_encoder import CrossEncoderMethod

    return CrossEncoderMethod()


def _transport_entry(*, name: str, title: str, summary: str, flow: "FlowKind", cost: "CostKind") -> MethodEntry:
    """The entry of a transport method, all of which follows from its flow and its cost."""
    if cost == "syntax":
        parameters = _SUBTREES
    elif flow in ("idf", "syntax"):
        parameters = _TABLE
    else:
        parameters = _VECTORS
    return MethodEntry(
        name=name,
        title=title,
        summary=summary,
        parameters=parameters,
        weighting=_WEIGHTINGS[flow],
        load=partial(_transport, flow=flow, cost=cost),
        is_main=cost == "syntax",
        has_subtrees=cost == "syntax",
        has_syntax_flow=flow == "syntax",
        unrelated_cost=math.sqrt(2) if cost == "l2" else 1.0,
    )


_ENTRIES = (
    _transport_entry(
        name="synwmd",
        title="SynWMD",
        summary="Moves meaning from word to word, guided by the sentences' structure.",
        flow="syntax",
        cost="syntax",
    ),
    MethodEntry(
        name="hybrid",
        title="Hybrid",
        summary="Mixes overall meaning (SIF) with a pairing of words that charges for moving them.",
        parameters=_ORDER | {"alpha", "iota"},
        weighting="SIF",
        load=_hybrid,
        is_main=True,
        discounts_moves=True,
        mixes_scores=True,
    ),
    MethodEntry(
        name="itemised",
        title="Itemised",
        summary="Starts from 5 and charges for each difference, like a receipt. Fitted to human ratings.",
        parameters=_TABLE,
        weighting=_WEIGHTINGS["syntax"],
        load=_itemised,
        is_main=True,
        is_rating=True,
    ),
    _transport_entry(
        name="synwmd-swf",
        title="SynWMD, flow only",
        summary="SynWMD's word flow with a plain cosine cost.",
        flow="syntax",
        cost="cosine",
    ),
    _transport_entry(
        name="wmd-l2",
        title="WMD, Euclidean",
        summary="Word Mover's Distance: every word weighs the same.",
        flow="uniform",
        cost="l2",
    ),
    _transport_entry(
        name="wmd-cos",
        title="WMD, cosine",
        summary="Word Mover's Distance with a cosine cost.",
        flow="uniform",
        cost="cosine",
    ),
    _transport_entry(
        name="wmd-l2-idf",
        title="WMD, Euclidean + IDF",
        summary="Word Mover's Distance in which rare words weigh more.",
        flow="idf",
        cost="l2",
    ),
    _transport_entry(
        name="wmd-cos-idf",
        title="WMD, cosine + IDF",
        summary="A cosine cost, and rare words weigh more.",
        flow="idf",
        cost="cosine",
    ),
    _transport_entry(
        name="wrd",
        title="Word Rotator's Distance",
        summary="A word weighs as much as its vector is long.",
        flow="length",
        cost="cosine",
    ),
    MethodEntry(
        name="bertscore",
        title="BERTScore",
        summary="Every word takes its most similar word.",
        parameters=_TABLE,
        weighting="IDF",
        load=_bertscore,
    ),
    MethodEntry(
        name="sif",
        title="SIF",
        summary="The cosine of two sums of word vectors, in which common words weigh less.",
        parameters=_VECTORS | {"alpha"},
        weighting="SIF",
        load=partial(_hybrid, fixed_iota=1.0),
    ),
    MethodEntry(
        name="wmo",
        title="Word Mover's Order",
        summary="Pairs similar words, and discounts those that moved.",
        parameters=_ORDER,
        weighting="Uniform",
        load=partial(_hybrid, fixed_iota=0.0),
        discounts_moves=True,
    ),
    MethodEntry(
        name="word-order",
        title="Word order",
        summary="Compares the positions of identical words.",
        parameters=_WORDS,
        weighting="Uniform",
        load=_word_order,
    ),
    MethodEntry(
        name="semantic-order",
        title="Meaning + word order",
        summary="85% overall meaning (SIF) and 15% order of identical words.",
        parameters=_VECTORS | {"alpha"},
        weighting="SIF",
        load=_semantic_order,
    ),
    MethodEntry(
        name="jaccard",
        title="Jaccard",
        summary="The share of words that both sentences use.",
        parameters=_WORDS,
        weighting="Uniform",
        load=_jaccard,
    ),
    MethodEntry(
        name="mean-vector",
        title="Mean vector",
        summary="The cosine of two sentence vectors; with MiniLM, this is Sentence-BERT.",
        parameters=_VECTORS,
        weighting="Uniform",
        load=_mean_vector,
        pools_sentence=True,
    ),
    MethodEntry(
        name="model-cosine",
        title="Model's own cosine",
        summary="The score that the model itself gives, with its own pooling, prompts and window.",
        parameters=_VECTORS | {"prompt", "prompt_b"},
        weighting="Uniform",
        load=_model_cosine,
        reads_text_as_typed=True,
    ),
    MethodEntry(
        name="cross-encoder",
        title="Cross-encoder",
        summary="The score of a model that reads both texts together, and what each difference takes from it.",
        parameters=frozenset({"embedding"}),
        weighting="Uniform",
        load=_cross_encoder,
        reads_text_as_typed=True,
        is_cross_encoder=True,
    ),
)
METHODS = {entry.name: entry for entry in _ENTRIES}
EMBEDDING_METHODS = {name: entry for name, entry in METHODS.items() if not entry.is_cross_encoder}
"""Those that run on any embedding."""


def method_entry(name: str) -> MethodEntry:
    if name not in METHODS:
        raise InputError(f"There is no method {name[:60]!r}. Choose one of: {', '.join(METHODS)}.")
    return METHODS[name]


def with_method(settings: Settings, method: str) -> Settings:
    """Only its own method can run a cross-encoder, so any other goes on with the default embedding."""
    if method_entry(settings.method).is_cross_encoder and not method_entry(method).is_cross_encoder:
        return settings.updated({"method": method, "embedding": settings.default_embedding})
    return settings.updated({"method": method})


def word_embedding(settings: Settings) -> str:
    """What gives the words their vectors."""
    return settings.default_embedding if method_entry(settings.method).is_cross_encoder else settings.embedding
