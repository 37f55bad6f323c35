"""The embeddings by name. Listing them loads none."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.embeddings.base import Embedding


@dataclass(frozen=True)
class EmbeddingEntry:
    name: str
    title: str
    size: str
    load: Callable[[], "Embedding"]
    is_ready: Callable[[], bool]
    """Whether it loads without a download."""
    subtree_weight: float
    """The default of SynWMD's a."""
    cased: bool = True
    whitening: str | None = None
    """The asset with its default whitening, if its vectors need one."""
    is_contextual: bool = False
    repair: Callable[[], object] = lambda: None
    """Reads a download in full, and fetches it again if it is damaged."""


def _module(name: str) -> Any:
    return import_module(f"synwmd_core.embeddings.{name}")


def _transformer(
    name: str, model: str, size: str, title: str, first_last: bool = False, **facts: Any
) -> EmbeddingEntry:
    return EmbeddingEntry(
        name,
        title,
        size,
        lambda: _module("transformer").load(model, first_last),
        lambda: _module("transformer").is_installed() and _module("transformer").is_downloaded(model),
        is_contextual=True,
        **facts,
    )


_ENTRIES = (
    EmbeddingEntry(
        "minilm",
        "MiniLM (in context)",
        "90 MB",
        lambda: _module("minilm").load(),
        lambda: _module("minilm").MODEL.is_downloaded(),
        is_contextual=True,
        repair=lambda: _module("minilm").MODEL.fetch(repair=True),
        subtree_weight=1.0,
        cased=False,
    ),
    EmbeddingEntry(
        "spacy-lg",
        "spaCy large (static)",
        "310 MB",
        lambda: _module("spacy_vectors").load(),
        lambda: _module("spacy_vectors").is_downloaded(),
        repair=lambda: _module("spacy_vectors").repair(),
        subtree_weight=0.2,
    ),
    EmbeddingEntry(
        "word2vec",
        "word2vec, Google News (static)",
        "1.7 GB",
        lambda: _module("vector_files").load(_module("vector_files").fetch_google_news()),
        lambda: _module("vector_files").find_google_news() is not None,
        subtree_weight=0.2,
    ),
    _transformer(
        "bert",
        "google-bert/bert-base-uncased",
        "440 MB",
        "BERT, whitened (in context)",
        first_last=True,
        subtree_weight=1.0,
        cased=False,
        whitening="fitted/bert-whitening.npz",
    ),
    _transformer(
        "simcse",
        "princeton-nlp/unsup-simcse-bert-base-uncased",
        "440 MB",
        "SimCSE (in context)",
        subtree_weight=0.2,
        cased=False,
    ),
)
EMBEDDINGS = {entry.name: entry for entry in _ENTRIES}

_loaded: dict[object, "Embedding"] = {}
_loading: dict[object, threading.Lock] = {}


def describe(name: str) -> EmbeddingEntry:
    """The entry for a name, for ``hf:NAME_OR_FOLDER`` or for the path of a vector file."""
    if name in EMBEDDINGS:
        return EMBEDDINGS[name]
    if name.startswith("hf:") and name[3:]:
        return _transformer(name, name[3:], "", name, subtree_weight=1.0)
    if identity(name) != name:
        path = Path(name).expanduser()
        return EmbeddingEntry(name, path.name, "", lambda: _module("vector_files").load(path), path.is_file, 0.2)
    raise InputError(
        f"{name[:200]!r} is neither an embedding nor a file. Choose {', '.join(EMBEDDINGS)} or hf:NAME_OR_FOLDER, or "
        "give the path of a vector file."
    )


def identity(name: str) -> str:
    """A cache key for the embedding, which changes when a vector file does."""
    if name in EMBEDDINGS or name.startswith("hf:"):
        return name
    try:
        path = Path(name).expanduser().resolve()
        return f"{path}|{path.stat().st_size}|{path.stat().st_mtime_ns}" if path.is_file() else name
    except (OSError, ValueError, RuntimeError):
        return name


def load_embedding(name: str) -> "Embedding":
    """Load an embedding once for the process, downloading it if need be."""
    key = identity(name)
    if key not in _loaded:
        entry = describe(name)
        with _loading.setdefault(key, threading.Lock()):
            if key not in _loaded:
                _loaded[key] = entry.load()
    return _loaded[key]
