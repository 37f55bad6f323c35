"""The tokens that links refer to, and carrying links from one tokenisation to another."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from synwmd_core.annotation.records import Pair, Span, Tokenised
from synwmd_core.embeddings import downloads
from synwmd_core.pharaoh import IndexPair, LinkSet
from synwmd_core.text.cleaning import clean

_MAX_STRINGS = 300_000
_COMPONENTS = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]

# A tokenizer changes its vocabulary as it reads, so threads take turns.
_lock = threading.Lock()


@cache
def _tokenizer() -> Any:
    return downloads.load_spacy(downloads.PARSER, exclude=_COMPONENTS).tokenizer


def tokenise(text: str) -> Tokenised:
    """The parser's tokens, without the cost of parsing."""
    cleaned = clean(text)
    with _lock:
        tokenizer = _tokenizer()
        places = tokenizer(cleaned.text).to_array(["IDX", "LENGTH"]).tolist()
        if len(tokenizer.vocab.strings) > _MAX_STRINGS:
            _tokenizer.cache_clear()
    return Tokenised(text, tuple((cleaned.starts[at], cleaned.ends[at + size - 1]) for at, size in places))


def carry_links(links: LinkSet, source: Pair, target: Pair) -> LinkSet:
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
