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
    """The largest first. They sum to the first similarity less the second."""
    gaps = Counter(_parts(first))
    gaps.subtract(_parts(second))
    return sorted((WordGap(*word, gap) for word, gap in gaps.items()), key=lambda found: -abs(found.gap))


def accounting_for(gaps: list[WordGap], most: int) -> list[WordGap]:
    """The largest of those that pull the way of the whole gap."""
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
    whole = match.similarity - (match.transport is not None or match.charges is not None)
    total = sum(shares.values())
    return {word: whole * share / total if total else whole / len(shares) for word, share in shares.items()}
