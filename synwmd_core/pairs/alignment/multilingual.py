"""Chances of links from a multilingual model's middle layer, for languages that the fitted aligner does not know."""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.alignment.features import AlignerInput, padded, shifts
from synwmd_core.pairs.explanation import Link
from synwmd_core.support.arrays import Flags, Floats, Ints

_ROUNDS = 3


class LinkWeights(NamedTuple):
    """Chosen on XL-WA dev by ``benchmarks.fitting.choose_link_weights``. Most are added to a cosine."""

    sharpness: float = 20.0
    spelling: float = 0.1
    part_of_speech: float = 0.05
    mark_and_word: float = 0.2
    shift: float = 0.1
    neighbours: float = 0.08
    crossed_neighbours: float = 0.03
    heads: float = 0.05
    dependents: float = 0.03
    threshold: float = 0.4
    least_cosine: float = 0.2
    joining: float = 0.6
    """The chance from which a word without a link joins its neighbour's."""


def links_across(
    a: AlignerInput, b: AlignerInput, relations: Ints, weights: LinkWeights | None = None
) -> tuple[Link, ...]:
    """Two tokens are linked if each prefers the other. Each round adds the evidence of the links around them."""
    weights = weights or LinkWeights()
    cosines = a.shallow.dot(b.shallow)
    spelt_alike = relations & (rel.SAME_LEMMA | rel.SAME_START) > 0
    same_part_of_speech = a.parts[:, None] == b.parts
    mark_and_word = a.mark[:, None] != b.mark
    of_words = (
        cosines
        + np.where(spelt_alike, weights.spelling, 0)
        + np.where(same_part_of_speech, weights.part_of_speech, 0)
        - np.where(mark_and_word, weights.mark_and_word, 0)
        - weights.shift * shifts(*cosines.shape)
    )
    chances: Floats = np.zeros(cosines.shape)
    for _ in range(_ROUNDS):
        around = padded(chances)
        neighbours = around[:-2, :-2] + around[2:, 2:]
        crossed_neighbours = around[:-2, 2:] + around[2:, :-2]
        heads = a.below.T @ chances @ b.below
        dependents = np.minimum(a.below @ chances @ b.below.T, 1)
        scores = weights.sharpness * (
            of_words
            + weights.neighbours * neighbours
            + weights.crossed_neighbours * crossed_neighbours
            + weights.heads * heads
            + weights.dependents * dependents
        )
        choice_of_a, choice_of_b = softmax(scores, axis=1), softmax(scores, axis=0)
        chances = np.sqrt(choice_of_a * choice_of_b)
    is_near = cosines > weights.least_cosine
    sure = (chances > weights.threshold) & is_near
    joining_a = _joining(sure, likely=choice_of_a > weights.joining)
    joining_b = _joining(sure.T, likely=(choice_of_b > weights.joining).T).T
    linked = sure | ((joining_a | joining_b) & is_near)
    return tuple(Link(i, j, confidence=max(0.5, float(chances[i, j]))) for i, j in np.argwhere(linked).tolist())


def _joining(sure: Flags, likely: Flags) -> Flags:
    """The likely links of rows that have no sure link, to a column that the row before or after is surely linked to."""
    bordered = np.pad(sure, ((1, 1), (0, 0)))
    joins: Flags = likely & (bordered[:-2] | bordered[2:]) & ~sure.any(axis=1, keepdims=True)
    return joins
