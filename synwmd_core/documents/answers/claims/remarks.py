"""Tells a courtesy or a refusal from a claim, by a fitted direction among the sentence vectors."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.support.arrays import Floats
from synwmd_core.support.paths import asset

WEIGHTS = "fitted/remarks.npz"
SURELY_A_REMARK = 0.7


def vector_of(sentence: Sentence) -> Floats:
    """From a middle layer, which holds more of how a thing is said than of its topic."""
    shallow = sentence.encoded.shallow
    vector = (sentence.encoded.vectors if shallow is None else shallow).mean(axis=0)
    unit: Floats = vector / (np.linalg.norm(vector) or 1)
    return unit


@cache
def _weights(embedding: str) -> Floats:
    with np.load(asset(WEIGHTS)) as fitted:
        weights: Floats = fitted[embedding]
    return weights


def chances_of_a_remark(sentences: Sequence[Sentence], embedding: str) -> list[float]:
    weights = _weights(embedding)
    direction, constant = weights[:-1], weights[-1]
    return [float(expit(vector_of(sentence) @ direction + constant)) for sentence in sentences]
