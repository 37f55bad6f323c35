"""Glossaries that were typed into the app, stored under an id that links carry."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from synwmd_core.pairs.differences.glossary import Glossary, parse_glossary
from synwmd_core.pairs.scoring.fitted_store import FittedStore
from synwmd_core.support.atomic import replacing
from synwmd_core.support.versioned import StoredFormat

_FILE = StoredFormat(
    "synwmd-glossary", version=1, noun="glossary", remedy="Type its terms in again.", most_bytes=16 << 20
)


@dataclass(frozen=True)
class TypedGlossary:
    text: str
    terms: Glossary

    @staticmethod
    def of(text: str) -> "TypedGlossary":
        return TypedGlossary(text, parse_glossary(text))

    @property
    def id(self) -> str:
        return hashlib.sha256(json.dumps(self.text).encode()).hexdigest()[:16]


def _read(path: Path) -> TypedGlossary:
    with _FILE.reading(path.name):
        return TypedGlossary.of(_FILE.decoded(_FILE.bytes_at(path), path.name)["text"])


def _write(glossary: TypedGlossary, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(_FILE.heading | {"text": glossary.text}), encoding="ascii")


glossaries = FittedStore("term list", _read, _write, shipped=())
