"""How well word links agree with people's."""

from collections.abc import Sequence
from itertools import product

from benchmarks.quality.rated_data import Linked
from synwmd_core.pairs.explanation import Link
from synwmd_core.text.links import IndexPair, link_groups, link_score


def _inside_phrases(sure: frozenset[IndexPair]) -> frozenset[IndexPair]:
    """The links of which either word has another link."""
    in_phrases: set[IndexPair] = set()
    for words_a, words_b in link_groups(sure):
        if len(words_a) + len(words_b) > 2:
            in_phrases.update(product(words_a, words_b))
    return sure & in_phrases


def link_quality(found: Sequence[Sequence[Link]], pairs: Sequence[Linked]) -> dict[str, float]:
    """Precision, recall, F1 and the recall inside phrases, each × 100, over the sure links of all pairs together."""
    predicted = [[(link.a, link.b) for link in links] for links in found]
    in_phrases = [_inside_phrases(pair.sure) for pair in pairs]
    score = link_score(zip(predicted, (pair.sure for pair in pairs), strict=True))
    figures = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
    figures["phrase_recall"] = link_score(zip(predicted, in_phrases, strict=True)).recall
    return {name: round(100 * value, 1) for name, value in figures.items()}
