"""Analysed sentences kept on disk between benchmark runs, so that each is encoded once."""

import io
import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.models.embeddings.registry import load_embedding
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.support import progress
from synwmd_core.support.paths import cache_dir
from synwmd_core.text.encoder_input import EncoderInput, encoder_input
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Parse

_SLOW_EMBEDDINGS = ("minilm", "multilingual", "bert", "simcse")
_BATCH = 512


def stored_sentences(
    parses: Sequence[Parse], embedding: str, shallow: bool = False, languages: Sequence[Language] = ()
) -> list[Sentence]:
    """Like ``analysis.analyse``. The ``shallow`` layer doubles the size, and only word links need it."""
    inputs = [encoder_input(parse, beside=languages) for parse in parses]
    if embedding in _SLOW_EMBEDDINGS:
        encodings = _from_disk(inputs, embedding, shallow)
    else:
        encodings = load_embedding(embedding).encode(inputs)
    return [
        Sentence(parse, wording.words, encoded)
        for parse, wording, encoded in zip(parses, inputs, encodings, strict=True)
    ]


def _key(wording: EncoderInput) -> str:
    return f"{wording.text}{wording.spans}"


def _from_disk(inputs: list[EncoderInput], embedding: str, shallow: bool) -> list[Encoded]:
    folder = cache_dir() / "benchmarks"
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{embedding}{'-shallow' if shallow else ''}.sqlite"
    with closing(sqlite3.connect(file, timeout=600)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS encoded (key TEXT PRIMARY KEY, arrays BLOB)")
        stored = {key for (key,) in database.execute("SELECT key FROM encoded")}
        missing = [wording for wording in dict.fromkeys(inputs) if _key(wording) not in stored]
        with progress.task(f"Encoding with {embedding}", len(missing), unit="sentence") as advance:
            for first in range(0, len(missing), _BATCH):
                batch = missing[first : first + _BATCH]
                packed = [_pack(encoded, shallow) for encoded in load_embedding(embedding).encode(batch)]
                rows = zip(map(_key, batch), packed, strict=True)
                with database:
                    database.executemany("INSERT OR REPLACE INTO encoded VALUES (?, ?)", rows)
                advance(len(batch))
        query = "SELECT arrays FROM encoded WHERE key = ?"
        return [_unpack(database.execute(query, (_key(wording),)).fetchone()[0]) for wording in inputs]


def _pack(encoded: Encoded, shallow: bool) -> bytes:
    file = io.BytesIO()
    for array in (encoded.vectors, encoded.known, encoded.unknown_length, encoded.pooled):
        np.save(file, np.asarray(array))
    if shallow:
        np.save(file, np.asarray(encoded.shallow))
    return file.getvalue()


def _unpack(blob: bytes) -> Encoded:
    file = io.BytesIO(blob)
    vectors, known, unknown_length, pooled = (np.load(file) for _ in range(4))
    shallow = np.load(file) if file.tell() < len(blob) else None
    return Encoded(vectors, known, unknown_length=float(unknown_length), pooled=pooled, shallow=shallow)
