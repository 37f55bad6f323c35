"""Relations between common English words, derived from WordNet 3.0 by ``benchmarks/fitting/build_lexicon.py``."""

import gzip
import json
from functools import cache, lru_cache

from synwmd_core.support.paths import asset
from synwmd_core.text.languages.records import Relation

FILE = "fitted/lexicon.json.gz"
FORMAT = "synwmd-lexicon"
FORMAT_VERSION = 1


@cache
def _tables() -> list[tuple[int, dict[str, str]]]:
    stored = json.loads(gzip.decompress(asset(FILE).read_bytes()))
    return [(relation.value, stored["relations"][str(relation.name).lower()]) for relation in Relation]


@lru_cache(maxsize=8192)
def relatives(lemma: str) -> dict[str, int]:
    """Related lemmas, with ``Relation`` bits. A phrase is spelt ``pass_away``.

    Each pair is stored under only one of its words, so look from both.
    """
    found: dict[str, int] = {}
    for bit, table in _tables():
        for other in table.get(lemma, "").split():
            found[other] = found.get(other, 0) | bit
    return found
