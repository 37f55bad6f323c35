"""Parses and vectors of searched sentences, kept on disk so that the next search of a file runs no model on it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.search import index_folder
from synwmd_core.models.embeddings import registry
from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.pairs.analysis.sentence import Sentence, analyse
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import private
from synwmd_core.support.atomic import replacing
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Parse, Token

_fields_of = attrgetter(*Token.__slots__)


def analysed(scorer: Scorer, chunk: corpus.Chunk, key: str | None) -> list[Sentence]:
    """Each text of the chunk as side B. Without a ``key``, nothing is read from the disk or kept there."""
    settings = scorer.settings
    language = scorer.languages[1]
    # Nothing tells when a model that is named by hf: has changed.
    if not key or scorer.reads_text_as_typed or settings.embedding.startswith(("hf:", registry.OBJECT)):
        return scorer.analyse_parses(corpus.parses_of(chunk, [language]))
    with_links = scorer.entry.is_rating
    reading = [registry.identity(settings.embedding), settings.language, settings.lowercase, settings.stem, with_links]
    path = index_folder.part_path(key, corpus.texts_of_chunk(chunk), [version("spacy"), reading])
    try:
        sentences = _read(path, language)
    except (OSError, EOFError, BadZipFile, KeyError, ValueError):
        parses = corpus.parses_of(chunk, [language])
        sentences = analyse(
            parses, settings.embedding, lowercase=settings.lowercase, stem=settings.stem, languages=scorer.languages
        )
        # A full or read-only disk only makes the next search slower.
        with suppress(OSError):
            _write(path, sentences, with_links)
            index_folder.prune(path.parent)
    return [scorer.whitened(sentence) for sentence in sentences]


def _write(path: Path, sentences: Sequence[Sentence], with_links: bool) -> None:
    records = []
    for sentence in sentences:
        parse = sentence.parse
        tokens = [_fields_of(token) for token in parse.tokens]
        records.append((parse.text, parse.cleaned, parse.spans, tokens, sentence.words))
    encodings = [sentence.encoded for sentence in sentences]
    arrays = {
        "records": np.frombuffer(json.dumps(records).encode(), np.uint8),
        "vectors": np.concatenate([encoded.vectors for encoded in encodings]),
        "known": np.concatenate([encoded.known for encoded in encodings]),
        "unknown_length": np.array([encoded.unknown_length for encoded in encodings]),
    }
    pooled = [encoded.pooled for encoded in encodings if encoded.pooled is not None]
    if pooled:
        arrays["pooled"] = np.stack(pooled)
    shallow = [encoded.shallow for encoded in encodings if encoded.shallow is not None]
    if with_links and shallow:
        arrays["shallow"] = np.concatenate(shallow)
    with replacing(path) as scratch:
        np.savez(scratch, **arrays)  # type: ignore[arg-type]
        # It holds the sentences themselves.
        private.close_to_others(scratch)


def _read(path: Path, language: Language) -> list[Sentence]:
    with path.open("rb") as file, np.load(file) as stored:
        arrays = dict(stored)
    # Its time says when it was last used.
    with suppress(OSError):
        path.touch()
    sentences = []
    start = 0
    for place, (text, cleaned, spans, tokens, words) in enumerate(json.loads(arrays["records"].tobytes())):
        parse = Parse(
            text=text,
            tokens=tuple(Token(*fields) for fields in tokens),
            cleaned=cleaned,
            spans=tuple(map(tuple, spans)),
            language=language,
        )
        rows = slice(start, start + len(spans))
        start = rows.stop
        encoded = Encoded(
            vectors=arrays["vectors"][rows],
            known=arrays["known"][rows],
            unknown_length=float(arrays["unknown_length"][place]),
            pooled=arrays["pooled"][place] if "pooled" in arrays else None,
            shallow=arrays["shallow"][rows] if "shallow" in arrays else None,
        )
        sentences.append(Sentence(parse, tuple(words), encoded))
    return sentences
