"""Parses and vectors of searched sentences, kept on disk so that the next search of a file runs no model on it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from itertools import accumulate, pairwise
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
    settings, language = scorer.settings, scorer.languages[1]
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
        sentences = analyse(parses, settings.embedding, settings.lowercase, settings.stem, scorer.languages)
        # A full or read-only disk only makes the next search slower.
        with suppress(OSError):
            _write(path, sentences, with_links)
            index_folder.prune(path.parent)
    return [scorer.whitened(sentence) for sentence in sentences]


def _write(path: Path, sentences: Sequence[Sentence], with_links: bool) -> None:
    records = [
        (x.parse.text, x.parse.cleaned, x.parse.spans, list(map(_fields_of, x.parse.tokens)), x.words)
        for x in sentences
    ]
    encodings = [sentence.encoded for sentence in sentences]
    arrays = {
        "records": np.frombuffer(json.dumps(records).encode(), np.uint8),
        "vectors": np.concatenate([x.vectors for x in encodings]),
        "known": np.concatenate([x.known for x in encodings]),
        "unknown_length": np.array([x.unknown_length for x in encodings]),
    }
    if pooled := [x.pooled for x in encodings if x.pooled is not None]:
        arrays["pooled"] = np.stack(pooled)
    if shallow := [x.shallow for x in encodings if with_links and x.shallow is not None]:
        arrays["shallow"] = np.concatenate(shallow)
    with replacing(path) as scratch:
        np.savez(scratch, **arrays)  # type: ignore[arg-type]
        # It holds the sentences themselves.
        private.close_to_others(scratch)


def _read(path: Path, language: Language) -> list[Sentence]:
    with path.open("rb") as file, np.load(file) as stored:
        arrays = dict(stored)
    with suppress(OSError):
        path.touch()
    records, sentences = json.loads(arrays["records"].tobytes()), []
    rows = pairwise(accumulate((len(spans) for _, _, spans, _, _ in records), initial=0))
    for place, ((text, cleaned, spans, tokens, words), (start, end)) in enumerate(zip(records, rows, strict=True)):
        parse = Parse(text, tuple(Token(*fields) for fields in tokens), cleaned, tuple(map(tuple, spans)), language)
        encoded = Encoded(
            arrays["vectors"][start:end],
            arrays["known"][start:end],
            float(arrays["unknown_length"][place]),
            arrays["pooled"][place] if "pooled" in arrays else None,
            arrays["shallow"][start:end] if "shallow" in arrays else None,
        )
        sentences.append(Sentence(parse, tuple(words), encoded))
    return sentences
