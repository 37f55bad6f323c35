"""The embeddings by name. Listing them loads none."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.models.embeddings.base import Embedding
    from synwmd_core.models.embeddings.pooling import SentenceModel

OBJECT = "SentenceTransformer object"
_OBJECTS_KEPT = 8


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
    own_model: Callable[[], "SentenceModel"] | None = None
    """What makes the model's own sentence vector. A table of words has none."""
    fitted: frozenset[str] = frozenset()
    """What was fitted with this embedding, of "links" and "prices". The rest is borrowed from another."""
    only_english: bool = False


def _module(name: str) -> Any:
    return import_module(f"synwmd_core.models.embeddings.{name}")


def _mean_pooled(name: str, module: str) -> "SentenceModel":
    pooling = _module("pooling")
    model: SentenceModel = pooling.PooledModel(load_embedding(name), pooling.PoolingRecipe(_module(module).WINDOW))
    return model


def _as_configured(name: str, model: str) -> "SentenceModel":
    pooling, encoder = _module("pooling"), load_embedding(name)
    most_pieces = getattr(encoder, "most_pieces", None)
    recipe = pooling.recipe_of(model, most_pieces) if most_pieces else None
    found: SentenceModel = (
        pooling.PooledModel(encoder, recipe) if recipe else _module("library_models").LibraryModel.named(model)
    )
    return found


def _transformer(
    name: str, model: str, size: str, title: str, first_last: bool = False, needs_torch: bool = False, **facts: Any
) -> EmbeddingEntry:
    return EmbeddingEntry(
        name,
        title,
        size,
        lambda: _module("transformer" if needs_torch else "hub_encoders").load(model, first_last),
        lambda: (
            _module("transformer").is_downloaded(model) and (not needs_torch or _module("transformer").is_installed())
        ),
        is_contextual=True,
        own_model=lambda: _as_configured(name, model),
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
        own_model=lambda: _mean_pooled("minilm", "minilm"),
        fitted=frozenset({"links", "prices"}),
        only_english=True,
    ),
    EmbeddingEntry(
        "multilingual",
        "Multilingual MiniLM (in context)",
        "480 MB",
        lambda: _module("multilingual").load(),
        lambda: _module("multilingual").MODEL.is_downloaded(),
        is_contextual=True,
        repair=lambda: _module("multilingual").MODEL.fetch(repair=True),
        subtree_weight=1.0,
        own_model=lambda: _mean_pooled("multilingual", "multilingual"),
    ),
    EmbeddingEntry(
        "spacy-lg",
        "spaCy large (static)",
        "310 MB",
        lambda: _module("spacy_vectors").load(),
        lambda: _module("spacy_vectors").is_downloaded(),
        repair=lambda: _module("spacy_vectors").repair(),
        subtree_weight=0.2,
        fitted=frozenset({"links", "prices"}),
        only_english=True,
    ),
    EmbeddingEntry(
        "word2vec",
        "word2vec, Google News (static)",
        "1.7 GB",
        lambda: _module("vector_files").load(_module("vector_files").fetch_google_news()),
        lambda: _module("vector_files").find_google_news() is not None,
        subtree_weight=0.2,
        only_english=True,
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
        only_english=True,
    ),
    _transformer(
        "simcse",
        "princeton-nlp/unsup-simcse-bert-base-uncased",
        "440 MB",
        "SimCSE (in context)",
        needs_torch=True,
        only_english=True,
        subtree_weight=0.2,
        cased=False,
    ),
)
EMBEDDINGS = {entry.name: entry for entry in _ENTRIES}

_loaded: dict[object, "Embedding"] = {}
_loading: dict[object, threading.Lock] = {}
_objects: dict[str, EmbeddingEntry] = {}
_object_numbers = count(1)


def name_for(embedding: object) -> object:
    """A ``SentenceTransformer`` gets a name, and a new one at each call, since it may have been trained in between."""
    if not (hasattr(embedding, "encode") and hasattr(embedding, "prompts")):
        return embedding
    name, model = f"{OBJECT} {next(_object_numbers)}", _module("library_models").LibraryModel(embedding)
    _objects[name] = EmbeddingEntry(
        name,
        OBJECT,
        "",
        lambda: model.word_embedding(name),
        lambda: True,
        1.0,
        is_contextual=True,
        own_model=lambda: model,
    )
    for old in list(_objects)[:-_OBJECTS_KEPT]:
        for table in (_objects, _loaded, _loading):
            table.pop(old, None)
    return name


@lru_cache(4)
def load_own_model(name: str) -> "SentenceModel | None":
    entry = describe(name)
    return entry.own_model() if entry.own_model else None


def describe(name: str) -> EmbeddingEntry:
    """The entry for a name, for ``hf:NAME_OR_FOLDER`` or for the path of a vector file."""
    if entry := EMBEDDINGS.get(name) or _objects.get(name):
        return entry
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
