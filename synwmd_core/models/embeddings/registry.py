"""The embeddings by name. Listing them loads none."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.models.embeddings.base import Embedding
    from synwmd_core.models.embeddings.pooling import SentenceModel
    from synwmd_core.support.downloads import PinnedModel

OBJECT = "SentenceTransformer object"
"""How the name starts that ``name_for`` gives to a user's model object."""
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


# Each function from here to the list imports its model's module when it is called, since those import NumPy.


def _load_minilm() -> "Embedding":
    from synwmd_core.models.embeddings import minilm

    return minilm.load()


def _minilm_files() -> "PinnedModel":
    from synwmd_core.models.embeddings import minilm

    return minilm.MODEL


def _minilm_own_model() -> "SentenceModel":
    from synwmd_core.models.embeddings import minilm

    return _mean_pooled("minilm", minilm.WINDOW)


def _load_multilingual() -> "Embedding":
    from synwmd_core.models.embeddings import multilingual

    return multilingual.load()


def _multilingual_files() -> "PinnedModel":
    from synwmd_core.models.embeddings import multilingual

    return multilingual.MODEL


def _multilingual_own_model() -> "SentenceModel":
    from synwmd_core.models.embeddings import multilingual

    return _mean_pooled("multilingual", multilingual.WINDOW)


def _mean_pooled(name: str, window: int) -> "SentenceModel":
    from synwmd_core.models.embeddings.contextual import ContextualEmbedding
    from synwmd_core.models.embeddings.pooling import PooledModel, PoolingRecipe

    encoder = load_embedding(name)
    assert isinstance(encoder, ContextualEmbedding)
    return PooledModel(encoder, PoolingRecipe(window))


def _load_spacy_vectors() -> "Embedding":
    from synwmd_core.models.embeddings import spacy_vectors

    return spacy_vectors.load()


def _has_spacy_vectors() -> bool:
    from synwmd_core.models.embeddings import spacy_vectors

    return spacy_vectors.is_downloaded()


def _repair_spacy_vectors() -> None:
    from synwmd_core.models.embeddings import spacy_vectors

    spacy_vectors.repair()


def _load_google_news() -> "Embedding":
    from synwmd_core.models.embeddings import vector_files

    return vector_files.load(vector_files.fetch_google_news())


def _has_google_news() -> bool:
    from synwmd_core.models.embeddings import vector_files

    return vector_files.find_google_news() is not None


def _load_vector_file(path: Path) -> "Embedding":
    from synwmd_core.models.embeddings import vector_files

    return vector_files.load(path)


@dataclass(frozen=True)
class _HubModel:
    """An encoder on huggingface.co, or in a folder."""

    location: str
    first_last: bool = False
    """Whether a word's vector is the mean of the first and the last layer, and not the last alone."""
    needs_torch: bool = False

    def load(self) -> "Embedding":
        from synwmd_core.models.embeddings import hub_encoders, transformer

        if self.needs_torch:
            return transformer.load(self.location, self.first_last)
        return hub_encoders.load(self.location, self.first_last)

    def is_ready(self) -> bool:
        from synwmd_core.models.embeddings import transformer

        return transformer.is_downloaded(self.location) and (not self.needs_torch or transformer.is_installed())

    def own_model(self, embedding: str) -> "SentenceModel":
        """Pooled here if its configuration allows that, and by sentence-transformers otherwise."""
        from synwmd_core.models.embeddings.contextual import ContextualEmbedding
        from synwmd_core.models.embeddings.library_models import LibraryModel
        from synwmd_core.models.embeddings.pooling import PooledModel, recipe_of

        encoder = load_embedding(embedding)
        if isinstance(encoder, ContextualEmbedding) and encoder.most_pieces:
            recipe = recipe_of(self.location, encoder.most_pieces)
            if recipe:
                return PooledModel(encoder, recipe)
        return LibraryModel.named(self.location)


_BERT = _HubModel("google-bert/bert-base-uncased", first_last=True)
_SIMCSE = _HubModel("princeton-nlp/unsup-simcse-bert-base-uncased", needs_torch=True)

_ENTRIES = (
    EmbeddingEntry(
        name="minilm",
        title="MiniLM (in context)",
        size="90 MB",
        load=_load_minilm,
        is_ready=lambda: _minilm_files().is_downloaded(),
        repair=lambda: _minilm_files().fetch(repair=True),
        own_model=_minilm_own_model,
        subtree_weight=1.0,
        is_contextual=True,
        cased=False,
        fitted=frozenset({"links", "prices"}),
        only_english=True,
    ),
    EmbeddingEntry(
        name="multilingual",
        title="Multilingual MiniLM (in context)",
        size="480 MB",
        load=_load_multilingual,
        is_ready=lambda: _multilingual_files().is_downloaded(),
        repair=lambda: _multilingual_files().fetch(repair=True),
        own_model=_multilingual_own_model,
        subtree_weight=1.0,
        is_contextual=True,
    ),
    EmbeddingEntry(
        name="spacy-lg",
        title="spaCy large (static)",
        size="310 MB",
        load=_load_spacy_vectors,
        is_ready=_has_spacy_vectors,
        repair=_repair_spacy_vectors,
        subtree_weight=0.2,
        fitted=frozenset({"links", "prices"}),
        only_english=True,
    ),
    EmbeddingEntry(
        name="word2vec",
        title="word2vec, Google News (static)",
        size="1.7 GB",
        load=_load_google_news,
        is_ready=_has_google_news,
        subtree_weight=0.2,
        only_english=True,
    ),
    EmbeddingEntry(
        name="bert",
        title="BERT, whitened (in context)",
        size="440 MB",
        load=_BERT.load,
        is_ready=_BERT.is_ready,
        own_model=lambda: _BERT.own_model("bert"),
        subtree_weight=1.0,
        is_contextual=True,
        cased=False,
        whitening="fitted/bert-whitening.npz",
        only_english=True,
    ),
    EmbeddingEntry(
        name="simcse",
        title="SimCSE (in context)",
        size="440 MB",
        load=_SIMCSE.load,
        is_ready=_SIMCSE.is_ready,
        own_model=lambda: _SIMCSE.own_model("simcse"),
        subtree_weight=0.2,
        is_contextual=True,
        cased=False,
        only_english=True,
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
    from synwmd_core.models.embeddings.library_models import LibraryModel

    name = f"{OBJECT} {next(_object_numbers)}"
    model = LibraryModel(embedding)
    _objects[name] = EmbeddingEntry(
        name=name,
        title=OBJECT,
        size="",
        load=lambda: model.word_embedding(name),
        is_ready=lambda: True,
        subtree_weight=1.0,
        is_contextual=True,
        own_model=lambda: model,
    )
    for old in list(_objects)[:-_OBJECTS_KEPT]:
        for table in (_objects, _loaded, _loading):
            table.pop(old, None)
    return name


@lru_cache(4)
def load_own_model(name: str) -> "SentenceModel | None":
    """What makes the embedding's own vector for a whole text. None for a table of words."""
    entry = describe(name)
    return entry.own_model() if entry.own_model else None


def describe(name: str) -> EmbeddingEntry:
    """The entry for a name, for ``hf:NAME_OR_FOLDER`` or for the path of a vector file."""
    if entry := EMBEDDINGS.get(name) or _objects.get(name):
        return entry
    if name.startswith("hf:") and name != "hf:":
        model = _HubModel(name.removeprefix("hf:"))
        return EmbeddingEntry(
            name=name,
            title=name,
            size="",
            load=model.load,
            is_ready=model.is_ready,
            own_model=lambda: model.own_model(name),
            subtree_weight=1.0,
            is_contextual=True,
        )
    is_file = identity(name) != name
    if is_file:
        path = Path(name).expanduser()
        return EmbeddingEntry(
            name=name,
            title=path.name,
            size="",
            load=lambda: _load_vector_file(path),
            is_ready=path.is_file,
            subtree_weight=0.2,
        )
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
