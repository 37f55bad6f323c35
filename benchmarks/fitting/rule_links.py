"""Word links by rule. They label the pairs that the aligner is fitted on, which no person has linked.

The rule's nine thresholds were chosen on MTRef dev, one at a time in steps of 0.1 and then 0.05.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from synwmd_core.alignment import relations as rel
from synwmd_core.alignment.features import AlignerInput
from synwmd_core.support.arrays import Flags, Floats, Ints


class Rule(NamedTuple):
    """A link's score is the cosine in the shallow layer, with these added or taken off."""

    related: float = 0.05
    """For words that the lexicon relates."""
    shift: float = 0.1
    """Taken off for each unit of difference in relative position."""
    beside: float = 0.1
    """For each neighbouring pair that is linked."""
    tree: float = 0.1
    """For linked heads, and for linked dependents."""
    function: float = 0.3
    """Taken off for a function word, which looks like every other copy of itself."""
    threshold: float = 0.45
    phrase: float = 0.45
    """What a free word needs to join the link of the word beside it."""
    phrase_tree: float = 0.1
    """How much less it needs if one of the two depends on the other."""
    phrase_function: float = 0.15
    """How much more a function word needs."""


def _matching(scores: Floats, threshold: float) -> Floats:
    links = np.zeros(scores.shape)
    links[linear_sum_assignment(np.maximum(scores - threshold, 0), maximize=True)] = 1
    kept: Floats = links * (scores > threshold)
    return kept


def rule_links(a: AlignerInput, b: AlignerInput, relations: Ints, rule: Rule) -> Flags:
    """The best one-to-one matching, improved by the links around each word, then grown into phrases."""
    rows, columns = relations.shape
    alike = a.shallow.dot(b.shallow) + rule.related * (relations > 0)
    shift = np.abs(((np.arange(rows) + 0.5) / rows)[:, None] - (np.arange(columns) + 0.5) / columns)
    possible = a.mark[:, None] == b.mark
    scores = (alike - rule.shift * shift - rule.function * np.maximum(a.function[:, None], b.function)) * possible
    links = _matching(scores, rule.threshold)
    for _ in range(3):
        around = np.pad(links, 1)
        around[0, 0] = around[-1, -1] = 1
        tree = a.below.T @ links @ b.below + np.minimum(a.below @ links @ b.below.T, 1)
        support = rule.beside * (around[:-2, :-2] + around[2:, 2:]) + rule.tree * tree
        links = _matching((scores + support) * possible, rule.threshold)
    # Two copies of one word are a whole link already.
    loose = links * (relations & rel.SAME_LEMMA == 0)
    joined = _joining(a, links, loose, alike, rule) | _joining(b, links.T, loose.T, alike.T, rule).T
    free = (links.sum(axis=1)[:, None] == 0) | (links.sum(axis=0) == 0)
    found: Flags = (links > 0) | (possible & (joined | (free & (relations & (rel.PHRASE | rel.SAME_THING) > 0))))
    return found


def _joining(side: AlignerInput, links: Floats, loose: Floats, alike: Floats, rule: Rule) -> Flags:
    """Where a free word of ``side``, which gives the rows, forms a phrase with the word beside it."""
    beside = np.eye(len(links), k=1) + np.eye(len(links), k=-1)
    attached = (beside * (side.below + side.below.T)) @ loose > 0
    needed = rule.phrase - rule.phrase_tree * attached + rule.phrase_function * side.function[:, None]
    joins: Flags = (links.sum(axis=1)[:, None] == 0) & (beside @ loose > 0) & (alike > needed)
    return joins
