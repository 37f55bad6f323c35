"""One sentence as the itemised method sees it, and its words measured against another."""

import math
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.alignment.features import AlignerInput, aligner_input
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, sentence_vector, word_vectors
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.transport import word_flow
from synwmd_core.support.arrays import Floats
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import is_name

Features = dict[str, float]

_CLASSES = {
    "NOUN": "noun",
    "PROPN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "NUM": "numeral",
    "PRON": "pronoun",
}
_ROLES = {"nsubj": "subject", "nsubjpass": "subject", "ROOT": "root", "dobj": "object", "compound": "compound"}


class Prepared(NamedTuple):
    """Arrays have one row a token, and zero for those that take no part."""

    side: AlignerInput
    words: list[int]
    flow: Floats
    length_share: Floats
    """With MiniLM, the length of each vector as a share of the sentence's. Otherwise the flow."""
    whole: Vectors
    """(1, dimensions) The unit vector of the whole sentence."""
    model: str
    """Which coefficients apply: "minilm" or "general"."""


def prepare(sentence: Sentence, context: Context) -> Prepared:
    tokens, settings = sentence.parse.tokens, context.settings
    words = context.words_of(sentence)
    side = aligner_input(sentence)
    flow = np.zeros(len(tokens))
    flow[words] = word_flow("syntax", [tokens[word].norm for word in words], context.weights_for(sentence.parse))
    pooled = sentence_vector(sentence, words)
    if settings.embedding == "minilm" and settings.whitening == "none" and pooled is not None:
        length_share = np.zeros(len(tokens))
        length_share[words] = word_flow("length", norms=[], table=context.table, vectors=word_vectors(sentence, words))
        return Prepared(side, words, flow, length_share=length_share, whole=pooled, model="minilm")
    whole = side.deep.mixed(flow[None]).units()
    return Prepared(side, words, flow, length_share=flow, whole=whole, model="general")


def soft_log(value: float, floor: float = 0.02) -> float:
    """As a feature, it makes a price a power of ``value``; the floor keeps that finite at zero."""
    return math.log(max(value, 0.0) + floor)


def word_class(token: Token) -> str:
    return _CLASSES.get(token.pos, "function word")


class WordMeasures:
    """The features of each word of ``own``, as set against ``other``.

    ``cosines`` and ``shallow`` are (own's tokens, other's tokens), from the embedding's last layer and an early one.
    """

    def __init__(self, own: Prepared, other: Prepared, cosines: Floats, shallow: Floats) -> None:
        self.tokens = own.side.sentence.parse.tokens
        self._flow = own.flow.tolist()
        self._length_share = own.length_share.tolist()
        self._nearest = (1 - cosines[:, other.words].max(axis=1)).tolist()
        self._nearest_shallow = (1 - shallow[:, other.words].max(axis=1)).tolist()
        towards_own = own.side.deep.dot(own.whole)[:, 0]
        towards_other = own.side.deep.dot(other.whole)[:, 0]
        self._centrality = towards_own.tolist()
        # How much nearer a word is to its own sentence than to the other one.
        self._pull = (towards_own - towards_other).tolist()
        self._length = len(own.words)
        self._other_length = len(other.words)

    def features(self, word: int) -> Features:
        token = self.tokens[word]
        return {
            "flow": soft_log(self._flow[word] * self._length),
            "length share": soft_log(self._length_share[word] * self._length),
            "length": math.log(self._length / 10),
            "other length": math.log(self._other_length / 10),
            "distance to nearest": soft_log(self._nearest[word]),
            "shallow distance to nearest": soft_log(self._nearest_shallow[word]),
            "centrality": self._centrality[word],
            "pull": soft_log(self._pull[word]),
            word_class(token): 1,
            _ROLES.get(token.dep, "other role"): 1,
            "name": is_name(token),
        }
