"""Chances of links from a multilingual model's middle layer, for languages that the fitted aligner does not know."""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.alignment.features import AlignerInput, padded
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
    w, cosines = weights or LinkWeights(), a.shallow.dot(b.shallow)
    places_a, places_b = ((np.arange(count) + 0.5) / count for count in cosines.shape)
    first = (
        cosines
        + w.spelling * (relations & (rel.SAME_LEMMA | rel.SAME_START) > 0)
        + w.part_of_speech * (a.parts[:, None] == b.parts)
        - w.mark_and_word * (a.mark[:, None] != b.mark)
        - w.shift * np.abs(places_a[:, None] - places_b)
    )
    chances: Floats = np.zeros(cosines.shape)
    for _ in range(_ROUNDS):
        around = padded(chances)
        scores = w.sharpness * (
            first
            + w.neighbours * (around[:-2, :-2] + around[2:, 2:])
            + w.crossed_neighbours * (around[:-2, 2:] + around[2:, :-2])
            + w.heads * (a.below.T @ chances @ b.below)
            + w.dependents * np.minimum(a.below @ chances @ b.below.T, 1)
        )
        of_a, of_b = softmax(scores, axis=1), softmax(scores, axis=0)
        chances = np.sqrt(of_a * of_b)
    is_near = cosines > w.least_cosine
    sure = (chances > w.threshold) & is_near
    linked = sure | (_joining(sure, of_a > w.joining) | _joining(sure.T, w.joining < of_b.T).T) & is_near
    rows, columns = (axis.tolist() for axis in np.nonzero(linked))
    return tuple(Link(i, j, max(0.5, float(chances[i, j]))) for i, j in zip(rows, columns, strict=True))


def _joining(sure: Flags, likely: Flags) -> Flags:
    bordered = np.pad(sure, ((1, 1), (0, 0)))
    joins: Flags = likely & (bordered[:-2] | bordered[2:]) & ~sure.any(axis=1, keepdims=True)
    return joins
