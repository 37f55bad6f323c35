"""Parses that were uploaded to the app, stored under an id that links carry."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from synwmd_core.pairs.scoring.fitted_store import FittedStore
from synwmd_core.support.atomic import replacing
from synwmd_core.support.versioned import StoredFormat
from synwmd_core.text.conllu import read_conllu
from synwmd_core.text.tokens import Parse

_FILE = StoredFormat(
    "synwmd-parse", version=1, noun="parse", remedy="Upload its CoNLL-U file again.", most_bytes=16 << 20
)


@dataclass(frozen=True)
class GivenParse:
    conllu: str

    @property
    def id(self) -> str:
        return hashlib.sha256(json.dumps(self.conllu).encode()).hexdigest()[:16]

    @cached_property
    def parse(self) -> Parse:
        return next(read_conllu(self.conllu.split("\n"), "the stored parse"))


def _read(path: Path) -> GivenParse:
    with _FILE.reading(path.name):
        return GivenParse(_FILE.decoded(_FILE.bytes_at(path), path.name)["conllu"])


def _write(given: GivenParse, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(_FILE.heading | {"conllu": given.conllu}), encoding="ascii")


given_parses = FittedStore("given parse", _read, _write, shipped=())


def text_or_parse(text: str, identifiers: Sequence[str]) -> str | Parse:
    """The stored parse of this very text, if one of the ids names it. Otherwise the text."""
    parses = (given_parses.find(identifier).parse for identifier in identifiers)
    return next((parse for parse in parses if parse.text == text), text)
