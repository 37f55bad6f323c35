"""The flow table's file format: gzipped JSON."""

import gzip
import io
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from synwmd_core.pairs.methods.flow_table import FlowRecipe, FlowTable
from synwmd_core.settings import Settings
from synwmd_core.support.atomic import replacing
from synwmd_core.support.versioned import StoredFormat

_FILE = StoredFormat(
    "synwmd-flow-table",
    version=1,
    noun="flow table",
    remedy="Build one with: synwmd flow CORPUS --out FILE",
    most_bytes=128 << 20,
)


def flow_table_to_bytes(table: FlowTable) -> bytes:
    row_of = {word: row for row, word in enumerate(table.pageranks)}
    content = {
        **_FILE.heading,
        "source": table.source,
        "recipe": asdict(table.recipe),
        "sentences": table.sentences,
        "words": list(row_of),
        "pageranks": list(table.pageranks.values()),
        "sentence_counts": [table.sentence_counts[word] for word in row_of],
        "neighbours": [[row_of[other] for other in table.neighbours.get(word, ())] for word in row_of],
    }
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0)


def flow_table_from_bytes(packed: bytes, name: str) -> FlowTable:
    with _FILE.reading(name):
        # One byte beyond the limit is enough to refuse a file, however large it unpacks.
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(_FILE.most_bytes + 1)
        return _table(_FILE.decoded(unpacked, name))


def _table(stored: dict[str, Any]) -> FlowTable:
    recipe, words, sentences = stored["recipe"], stored["words"], int(stored["sentences"])
    checked = Settings(flow_hops=recipe["hops"], damping=recipe["damping"], flow_context=recipe["context"])
    power = float(recipe["power"])
    pageranks = dict(zip(words, map(float, stored["pageranks"]), strict=True))
    counts = dict(zip(words, map(int, stored["sentence_counts"]), strict=True))
    neighbours = {word: [words[row] for row in rows] for word, rows in zip(words, stored["neighbours"], strict=True)}
    source = str(stored["source"])
    # Joining and encoding fails unless every word is valid text.
    "".join([source, *words]).encode()
    if not (
        0 <= power <= 4
        and 0 < sentences < 1e15
        and all(1e-3 < rank < 1e15 for rank in pageranks.values())
        and all(0 <= count <= sentences for count in counts.values())
    ):
        raise ValueError("values out of range")
    return FlowTable(
        recipe=FlowRecipe.of(checked, power),
        sentences=sentences,
        pageranks=pageranks,
        sentence_counts=counts,
        neighbours=neighbours,
        source=source,
    )


def read_flow_table(path: Path) -> FlowTable:
    return flow_table_from_bytes(_FILE.bytes_at(path), path.name)


def write_flow_table(table: FlowTable, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(flow_table_to_bytes(table))
