"""The tokens that links refer to, and carrying links from one tokenisation to another."""

from collections.abc import Iterable, Sequence

from synwmd_core.annotation.records import ProjectPair, Span, Tokenised
from synwmd_core.text.links import IndexPair, LinkSet
from synwmd_core.text.parser import token_places


def tokenise(text: str) -> Tokenised:
    return Tokenised(text, token_places(text))


def carry_links(links: LinkSet, source: ProjectPair, target: ProjectPair) -> LinkSet:
    """Links made for ``source``'s tokens, on the tokens of ``target`` that cover the same characters."""
    if (source.a, source.b) == (target.a, target.b):
        return links
    in_a, in_b = _overlaps(source.a.spans, target.a.spans), _overlaps(source.b.spans, target.b.spans)

    def carried(some: Iterable[IndexPair]) -> frozenset[IndexPair]:
        return frozenset((a, b) for i, j in some for a in in_a[i] for b in in_b[j])

    sure = carried(links.sure)
    return LinkSet(sure, carried(links.possible) - sure)


def _overlaps(source: Sequence[Span], target: Sequence[Span]) -> list[list[int]]:
    return [[index for index, (low, high) in enumerate(target) if low < end and start < high] for start, end in source]
