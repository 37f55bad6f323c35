"""How well word links agree with people's."""

from collections.abc import Sequence

from benchmarks.quality.rated_data import Linked
from synwmd_core.pairs.explanation import Link
from synwmd_core.text.links import link_groups, link_score


def link_quality(found: Sequence[Sequence[Link]], pairs: Sequence[Linked]) -> dict[str, float]:
    """× 100. A gold link is inside a phrase if either of its words has another."""
    predicted = [[(link.a, link.b) for link in links] for links in found]
    in_phrases = [
        {(i, j) for a, b in link_groups(pair.sure) if len(a + b) > 2 for i in a for j in b} & pair.sure
        for pair in pairs
    ]
    score = link_score(zip(predicted, (pair.sure for pair in pairs), strict=True))
    figures = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
    figures["phrase_recall"] = link_score(zip(predicted, in_phrases, strict=True)).recall
    return {name: round(100 * value, 1) for name, value in figures.items()}
