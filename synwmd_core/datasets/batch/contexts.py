"""Carries what a translators' file says of each string's use to the process that judges the string."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from synwmd_core.datasets.batch.corpus import Chunk
from synwmd_core.text.tokens import Parse

ChunkInContext = Sequence[tuple[str | Parse, str]]
"""A and B in turn, each with the context of its pair."""


def in_contexts(chunks: Iterable[Chunk], contexts: Iterable[str]) -> Iterator[ChunkInContext]:
    """``contexts`` has one for each pair, or none at all."""
    of_texts = chain((own for context in contexts for own in (context, context)), repeat(""))
    for chunk in chunks:
        yield [(text, next(of_texts)) for text in chunk]


def apart(chunk: ChunkInContext) -> tuple[Chunk, list[str]]:
    """The texts, and the context of each pair."""
    return [text for text, _ in chunk], [context for _, context in chunk[::2]]
