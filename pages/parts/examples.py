"""The bundled example pairs."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from synwmd_core.support.paths import asset


@dataclass(frozen=True)
class Example:
    title: str
    lesson: str
    a: str
    b: str
    languages: Sequence[str] = ("en", "en")
    question: Sequence[str] = ()
    as_documents: bool = False
    answers: str | None = None
    """If B is an answer and A its source: the question, which may be empty."""


@cache
def examples(collection: str = "examples") -> tuple[Example, ...]:
    """The pairs in assets/COLLECTION.toml."""
    stored = tomllib.loads(asset(f"{collection}.toml").read_text(encoding="utf-8"))
    return tuple(Example(**entry) for entry in stored["example"])
