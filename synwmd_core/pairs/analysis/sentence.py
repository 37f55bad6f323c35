"""From a parse to a ``Sentence`` with word vectors. This runs the embedding, so its results are cached."""

from collections.abc import Sequence
from dataclasses import dataclass

from synwmd_core.models.embeddings import registry
from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.models.embeddings.pooling import WholeText
from synwmd_core.support.caching import BoundedCache
from synwmd_core.text import parser
from synwmd_core.text.encoder_input import EncoderInput, encoder_input
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Parse


@dataclass(frozen=True, slots=True)
class Sentence:
    """Tokens with offsets, their tree, and one vector each."""

    parse: Parse
    words: tuple[str, ...]
    """Each token's spelling after lower-casing and stemming; equal spellings are the same word."""
    encoded: Encoded


_OVERHEAD = 4096
"""The bytes that an entry of a cache is taken to need besides its arrays."""

_encodings: BoundedCache[tuple[str, EncoderInput], Encoded] = BoundedCache(
    96 << 20, size_of=lambda encoded: encoded.nbytes + _OVERHEAD
)


def analyse(
    parses: Sequence[Parse],
    embedding: str,
    lowercase: bool = True,
    stem: bool = False,
    languages: Sequence[Language] = (),
) -> list[Sentence]:
    model = registry.load_embedding(embedding)
    identity = registry.identity(embedding)
    inputs = [encoder_input(parse, lowercase, stem, languages) for parse in parses]
    encodings = _encodings.get_many(
        [(identity, wording) for wording in inputs],
        lambda keys: model.encode([wording for _, wording in keys]),
    )
    return [
        Sentence(parse, wording.words, encoded)
        for parse, wording, encoded in zip(parses, inputs, encodings, strict=True)
    ]


_wholes: BoundedCache[tuple[str, str | None, str], WholeText] = BoundedCache(
    48 << 20, size_of=lambda whole: _OVERHEAD + (0 if whole.pieces is None else whole.pieces.nbytes)
)


def read_whole(texts: Sequence[str], embedding: str, prompt: str | None) -> list[WholeText]:
    """The texts as typed, as the embedding's own model reads them. It must have one."""
    model = registry.load_own_model(embedding)
    assert model is not None
    keys = [(embedding, prompt, text) for text in texts]
    return _wholes.get_many(keys, lambda missing: model.read([text for _, _, text in missing], prompt))


def clear_caches() -> None:
    """Forget every parse and vector, as a benchmark of first-time work must."""
    parser.clear_cache()
    _encodings.clear()
    _wholes.clear()
