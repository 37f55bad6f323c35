"""Why two models score one pair differently under one method: each word's part of the gap."""

from collections import Counter
from typing import NamedTuple

from synwmd_core.pairs.explanation import Explanation


class WordGap(NamedTuple):
    side: str
    word: int
    gap: float
    """Positive where the word makes the pair more alike under the first model than under the second."""


def word_gaps(first: Explanation, second: Explanation) -> list[WordGap]:
    """Each word's gap, the largest first. They sum to the first similarity less the second."""
    gaps = Counter(_parts(first))
    gaps.subtract(_parts(second))
    return sorted((WordGap(side, word, gap) for (side, word), gap in gaps.items()), key=lambda found: -abs(found.gap))


def accounting_for(gaps: list[WordGap], most: int) -> list[WordGap]:
    """The ``most`` largest gaps that have the sign of the whole gap."""
    whole = sum(found.gap for found in gaps)
    return [found for found in gaps if found.gap * whole > 0][:most]


def _parts(explanation: Explanation) -> dict[tuple[str, int], float]:
    """What each word adds to the similarity, or takes from a perfect one where shares are of a distance or charges."""
    match = explanation.match
    shares = {
        (side, word): share
        for side, values in (("a", match.a), ("b", match.b))
        for word, share in zip(values.words, values.shares, strict=True)
    }
    whole = match.similarity - 1 if match.shares_are_losses else match.similarity
    total = sum(shares.values())
    if not total:
        return {word: whole / len(shares) for word in shares}
    return {word: whole * share / total for word, share in shares.items()}
