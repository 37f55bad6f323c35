"""From evidence to links: three rounds of logistic regression, each seeing the chances of the one before."""

from collections.abc import Iterable

import numpy as np

from synwmd_core.alignment import relations as rel
from synwmd_core.alignment.features import AlignerInput, Feature, link_features, side_of, word_features
from synwmd_core.analysis.sentence import Sentence
from synwmd_core.explanation import Link
from synwmd_core.support.arrays import Floats, Ints
from synwmd_core.support.coefficients import Model, Weights, shipped_models

ROUNDS = ("words", "links", "links again")
THRESHOLD = 0.45
_MAX_CELLS = 600 * 600
"""Only a text full of symbols has more tokens. The later rounds take cubic time, so it goes without them."""


def align(a: Sentence, b: Sentence) -> tuple[Link, ...]:
    """Links between all tokens, punctuation included, in order. Swapping the sentences only mirrors them."""
    if a.words == b.words:
        return tuple(Link(index, index, 1.0) for index in range(len(a.words)))
    side_a, side_b = side_of(a), side_of(b)
    return link_sides(side_a, side_b, rel.relations(side_a.spellings, side_b.spellings))


def link_sides(a: AlignerInput, b: AlignerInput, relations: Ints, model: Model | None = None) -> tuple[Link, ...]:
    # Computed in one fixed direction, so that ties and rounding fall the same way in both.
    if a.sentence.words > b.sentence.words:
        return tuple(sorted(Link(j, i, chance) for i, j, chance in link_sides(b, a, relations.T, model)))
    if a.sentence.words == b.sentence.words:
        return align(a.sentence, b.sentence)
    model = model or shipped_models("alignment")[model_name(a.sentence)]
    first = weighted_sum(word_features(a, b, relations), model[ROUNDS[0]])
    chances = chances_of(first)
    for name in ROUNDS[1:] if chances.size <= _MAX_CELLS else ():
        chances = chances_of(weighted_sum(link_features(a, b, relations, first, chances), model[name]))
    return _chosen(a, b, relations, chances)


def model_name(sentence: Sentence) -> str:
    return "static" if sentence.encoded.shallow is None else "contextual"


def weighted_sum(features: Iterable[Feature], weights: Weights) -> Floats:
    """One feature at a time, so that long texts never hold them all."""
    total: Floats = np.zeros(())
    for name, values in features:
        total = total + weights[name] * values
    return total


def chances_of(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _chosen(a: AlignerInput, b: AlignerInput, relations: Ints, chances: Floats) -> tuple[Link, ...]:
    """The likely links, surest first. A content word always gets its twin, if that is free of other twins."""
    twins = (relations & rel.SAME_WORD > 0) & (a.content[:, None] * b.content > 0)
    # Two words that changed places look alike to a contextual model, but each belongs with its twin.
    spoken_for = twins.any(axis=1, keepdims=True) & twins.any(axis=0)
    rows, columns = np.nonzero(((chances > THRESHOLD) & ~spoken_for) | twins)
    order = np.argsort(-chances[rows, columns], kind="stable")
    words_a, words_b = a.sentence.words, b.sentence.words
    partners_a: list[set[str]] = [set() for _ in words_a]
    partners_b: list[set[str]] = [set() for _ in words_b]
    links = []
    for i, j in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        # A phrase never holds one word twice: those are rivals for the link.
        if words_b[j] in partners_a[i] or words_a[i] in partners_b[j]:
            continue
        partners_a[i].add(words_b[j])
        partners_b[j].add(words_a[i])

        links.append(Link(i, j, max(float(chances[i, j]), THRESHOLD)))
    return tuple(sorted(links))
