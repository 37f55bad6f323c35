"""The frozen records that a project holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from synwmd_core.text.links import LinkSet
from synwmd_core.text.tokens import Span

MAX_NOTE = 2_000
MAX_SECONDS = 86_400
NO_LINKS = LinkSet(frozenset())

GOLD = ""
"""Adjudicated answers are filed under this name, which no annotator can take."""

AIDS = ("suggestions", "score", "ratings", "explanation")
"""What can be shown besides the pair: the model's links, its score, others' ratings, the Compare page."""


class Tokenised(NamedTuple):
    text: str
    spans: tuple[Span, ...]
    """Each token's start and end in ``text``, in code points."""

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]


@dataclass(frozen=True, slots=True)
class ProjectPair:
    id: str
    a: Tokenised
    b: Tokenised
    disagreement: float | None = None
    """How far the methods disagree on it, from 0 to 1; None until that is measured."""
    columns: tuple[tuple[str, str], ...] = ()
    """The other filled cells of its row, each with its column's name."""
    known: float | None = None
    """The right rating, if this is a check question."""

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.a.spans), len(self.b.spans)

    def marked_words(self, marks: Iterable["Mark"]) -> str:
        tokens = {"a": self.a.tokens, "b": self.b.tokens}
        return ", ".join(f"{side.upper()}: {tokens[side][word]}" for side, word, _ in sorted(marks))


class Mark(NamedTuple):
    """A word that differs: its sentence "a" or "b", its token, and the kind of change."""

    side: str
    word: int
    kind: str


@dataclass(frozen=True, slots=True)
class Answer:
    """What one person says about one pair."""

    rating: float | None = None
    links: LinkSet = NO_LINKS
    note: str = ""
    flagged: bool = False
    skipped: bool = False
    marks: frozenset[Mark] | None = None
    """None where marks were not asked for."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One saved answer. A person's latest entry for a pair that is not undone is their current one."""

    pair: str
    annotator: str
    answer: Answer
    time: str
    shown: frozenset[str] = frozenset()
    """The aids that had been shown when the rating and links were given."""
    shown_later: frozenset[str] = frozenset()
    suggested: LinkSet | None = None
    """The model's links that the editor started from."""
    adjudicator: str = ""
    undone: bool = False
    serial: int = 0
    """Its number within one project file; 0 until it is stored."""
    links_asked: bool = True
    """False if links were switched off, so that having none says nothing."""
    suggested_marks: frozenset[Mark] | None = None
    seconds: float | None = None
    """How long the pair had been on screen, over all visits."""

    @property
    def suggestions_changed(self) -> bool | None:
        return None if self.suggested is None else self.suggested != self.answer.links
