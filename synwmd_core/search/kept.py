"""Parses and vectors of searched sentences, kept on disk so that the next search of a file runs no model on it."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from itertools import accumulate, pairwise
from operator import attrgetter
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from synwmd_core.analysis.sentence import Sentence, analyse
from synwmd_core.batch import corpus
from synwmd_core.embeddings import registry
from synwmd_core.embeddings.base import Encoded
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.support import private
from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import cache_dir
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Parse, Token

VERSION = 2
"""Raise it when the layout changes, or how a text is cleaned, parsed or encoded."""
MOST_BYTES = 1 << 30
MOST_SENTENCES = 25_000
"""A longer file would push out its own start."""

_fields_of = attrgetter(*Token.__slots__)


def _hash(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def _origin(file: Path) -> str:
    """All pipes share one index, since nothing tells whether two of them are the same."""
    is_pipe = str(file) == "-" or (os.path.exists(file) and not (file.is_file() or file.is_dir()))  # noqa: PTH110
    return "" if is_pipe else os.path.realpath(file)


def key_of(file: Path) -> str:
    """How the names of all the parts of this file's index start."""
    return f"{VERSION}-{_hash(_origin(file))}"


def keep_only(file: Path, chunks: Iterable[Sequence[str]]) -> None:
    """Delete each part of the file's index, under any settings, that is not one of these chunks.

    The indexes of files that are gone go too, and those of other versions, which may not say whose they are.
    """
    folder, key = cache_dir() / "search", key_of(file)
    current = tuple(f"{key}-{_hash(texts)}-" for texts in chunks)
    others = []
    for note in folder.glob(f"{VERSION}-*.path"):
        with suppress(OSError):
            origin = note.read_bytes()
            if note.stem == key or (origin and not Path(os.fsdecode(origin)).exists()):
                continue
            others.append(note.stem)
    wanted = (*current, *others, *[f"{key}.path"] * bool(current))
    for path in folder.glob("[0-9]*-*"):
        if not path.name.startswith(wanted):
            with suppress(OSError):
                path.unlink()


def begin(file: Path) -> str | None:
    """The key for ``analysed``, or None if nothing can be written."""
    note = cache_dir() / "search" / f"{key_of(file)}.path"
    try:
        private.make_folder(note.parent)
        note.touch(0o600)
        note.write_bytes(os.fsencode(_origin(file)))
    except OSError:
        return None
    return note.stem


def analysed(scorer: Scorer, chunk: corpus.Chunk, key: str | None) -> list[Sentence]:
    """Each text of the chunk as side B. Without a ``key``, nothing is read from the disk or kept there."""
    settings, language = scorer.settings, scorer.languages[1]
    # Nothing tells when a model that is named by hf: has changed.
    if not key or scorer.reads_text_as_typed or settings.embedding.startswith(("hf:", registry.OBJECT)):
        return scorer.analyse_parses(corpus.parses_of(chunk, [language]))
    with_links = scorer.entry.is_rating
    reading = [registry.identity(settings.embedding), settings.language, settings.lowercase, settings.stem, with_links]
    name = f"{key}-{_hash(corpus.texts_of_chunk(chunk))}-{_hash([version('spacy'), reading])}.npz"
    path = cache_dir() / "search" / name
    try:
        sentences = _read(path, language)
    except (OSError, EOFError, BadZipFile, KeyError, ValueError):
        parses = corpus.parses_of(chunk, [language])
        sentences = analyse(parses, settings.embedding, settings.lowercase, settings.stem, scorer.languages)
        # A full or read-only disk only makes the next search slower.
        with suppress(OSError):
            _write(path, sentences, with_links)
            _prune(path.parent)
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


def _prune(folder: Path) -> None:
    """Removes the least recently used."""
    files = sorted(((path.stat(), path) for path in folder.glob("[0-9]*.npz")), key=lambda item: -item[0].st_mtime_ns)
    for total, (_, path) in zip(accumulate(stat.st_size for stat, _ in files), files, strict=True):
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)
