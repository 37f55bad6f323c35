"""word2vec, GloVe and fastText files, read through gensim once and memory-mapped from then on."""

import bz2
import gzip
import hashlib
import json
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
from filelock import FileLock

from synwmd_core.errors import ModelError
from synwmd_core.models.embeddings.static import StaticEmbedding
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.support.atomic import replacing
from synwmd_core.support.downloads import damaged, first_line
from synwmd_core.support.paths import cache_dir

Format = Literal["text", "headerless text", "binary", "fasttext"]

_LAYOUT = 2
"""Of a converted folder. A new number converts every file again."""
_GOOGLE_NEWS = "word2vec-google-news-300"
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_REMEDY = "Give a word2vec (text or binary), GloVe or fastText (.vec or .bin) file."


def load(path: Path) -> StaticEmbedding:
    folder = _converted(path)
    try:
        words = json.loads((folder / "words.json").read_text(encoding="utf-8"))
        table = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        compose = _from_subwords(folder) if (folder / "subwords.npy").is_file() else None
    except (OSError, ValueError, EOFError) as error:
        raise damaged(folder, error) from error
    return StaticEmbedding(table, {word: row for row, word in enumerate(words)}.get, compose=compose)


def _from_subwords(folder: Path) -> Callable[[str], Floats]:
    from gensim.models.fasttext import ft_ngram_hashes

    table = np.load(folder / "subwords.npy", mmap_mode="r")
    shortest, longest = np.load(folder / "lengths.npy").tolist()

    def compose(word: str) -> Floats:
        rows = ft_ngram_hashes(word, shortest, longest, len(table))
        return np.asarray(table[rows].sum(axis=0) / max(1, len(rows)))

    return compose


def _converted(path: Path) -> Path:
    """The cache's folder with this file's vectors, which is made unless it is there."""
    path = path.resolve()
    status = path.stat()
    identity = hashlib.sha256(repr((_LAYOUT, str(path), status.st_size, status.st_mtime_ns)).encode()).hexdigest()
    folder = cache_dir() / "vectors" / identity[:16]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            with progress.task(f"Converting {path.name}, once", 1, unit="file") as advance:
                vectors = _read(path, folder.parent)
                advance(1)
            with replacing(folder) as scratch:
                scratch.mkdir()
                np.save(scratch / "vectors.npy", vectors.vectors.astype(np.float32, copy=False))
                if getattr(vectors, "bucket", 0):
                    np.save(scratch / "subwords.npy", vectors.vectors_ngrams)
                    np.save(scratch / "lengths.npy", [vectors.min_n, vectors.max_n])
                (scratch / "words.json").write_text(json.dumps(vectors.index_to_key), encoding="utf-8")
    return folder


def _read(path: Path, work: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    try:
        kind = detect_format(path)
        if kind == "fasttext":
            vectors = load_facebook_vectors(str(path))
        elif kind == "binary":
            vectors = KeyedVectors.load_word2vec_format(str(path), binary=True, unicode_errors="replace")
        else:
            with TemporaryDirectory(dir=work) as folder, (Path(folder) / "vectors").open("wb") as tidy:
                tidy.writelines(_checked_lines(path, has_header=kind == "text"))
                tidy.flush()
                vectors = KeyedVectors.load_word2vec_format(tidy.name, no_header=True, unicode_errors="replace")
        if not vectors.vectors.size or not np.isfinite(vectors.vectors).all():
            raise ValueError("it holds no vectors, or values that are not finite numbers")
    except Exception as error:
        raise ModelError(f"{path.name} cannot be read as word vectors ({first_line(error)}). {_REMEDY}") from error
    return vectors


def _open(path: Path) -> Any:
    opener: Any = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix, open)
    return opener(path, "rb")


def _checked_lines(path: Path, has_header: bool) -> Iterator[bytes]:
    """gensim would keep a byte-order mark in the first word, and spread one stray number over a whole vector."""
    with _open(path) as file:
        rows = ((number, line.removeprefix(BOM_UTF8).split()) for number, line in enumerate(file, start=1))
        promised, size = None, 0
        if has_header:
            _, header = next(rows)
            promised, size = map(int, header)
        count = 0
        for number, fields in rows:
            if not fields:
                continue
            size = size or len(fields) - 1
            count += 1
            if len(fields) == size + 1:
                yield b" ".join(fields) + b"\n"
            # GloVe has a few words with spaces in them, which no token can equal.
            elif len(fields) <= size or _are_numbers(fields[1:]):
                raise ValueError(f"line {number} has {len(fields) - 1} numbers, not {size}")
    if promised is not None and count != promised:
        raise ValueError(f"its header promises {promised} words and it has {count}")


def detect_format(path: Path) -> Format:
    """Told by content, because gensim reads text as binary without complaint, and returns garbage."""
    with _open(path) as file:
        start: bytes = file.read(1 << 17).removeprefix(BOM_UTF8)
    if start.startswith(_FASTTEXT_MAGIC):
        return "fasttext"
    if start.startswith(b"\x80"):
        raise ValueError("it is a pickle, which could run code; export it with save_word2vec_format")
    first, _, rest = start.partition(b"\n")
    header = first.split()
    if len(header) == 2 and all(field.isdigit() for field in header):
        fields = rest.partition(b"\n")[0].split()
        return "text" if len(fields) > 1 and _are_numbers(fields[1:]) else "binary"
    if len(header) > 1 and _are_numbers(header[1:]):
        return "headerless text"
    raise ValueError("its first line is neither a header nor a word with numbers")


def _are_numbers(fields: list[bytes]) -> bool:
    try:
        for field in fields:
            float(field)
    except ValueError:
        return False
    return True


def find_google_news() -> Path | None:
    folder = Path(os.environ.get("GENSIM_DATA_DIR") or Path.home() / "gensim-data")
    path = folder / _GOOGLE_NEWS / f"{_GOOGLE_NEWS}.gz"
    return path if path.is_file() else None


def fetch_google_news() -> Path:
    if found := find_google_news():
        return found
    import gensim.downloader

    try:
        # gensim prints its progress on standard output, which is for results.
        with redirect_stdout(sys.stderr):
            return Path(gensim.downloader.load(_GOOGLE_NEWS, return_path=True))
    except Exception as error:
        raise ModelError(
            f"The word2vec vectors could not be downloaded ({first_line(error)}). Check the connection, or give the "
            "path of a vector file as the embedding."
        ) from error
