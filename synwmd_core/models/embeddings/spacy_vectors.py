"""The static vectors of spaCy's en_core_web_lg."""

import numpy as np
import spacy
import srsly
from wordfreq import top_n_list

from synwmd_core.models.embeddings.static import StaticEmbedding
from synwmd_core.support import downloads

_COMMON_WORDS = 20_000


def is_downloaded() -> bool:
    return downloads.find_spacy(downloads.LARGE_VECTORS) is not None


def repair() -> None:
    downloads.fetch_spacy(downloads.LARGE_VECTORS, repair=True)


def load() -> StaticEmbedding:
    """Centred: all vectors share a part that says nothing about the word, and that blurs every cosine."""
    folder = downloads.fetch_spacy(downloads.LARGE_VECTORS)
    try:
        table = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))
        rows = srsly.read_msgpack(folder / "vocab" / "key2row")
    except Exception as error:
        raise downloads.damaged(folder, error) from error

    def row_of(word: str) -> int | None:
        row: int | None = rows.get(spacy.strings.hash_string(word))
        return row

    # The mean of the whole table is that of rare names and codes, and subtracting it makes scores worse.
    common = [row for word in top_n_list("en", _COMMON_WORDS) if (row := row_of(word)) is not None]
    return StaticEmbedding(table, row_of, table[common].mean(axis=0))
