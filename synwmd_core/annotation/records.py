"""The frozen records that a project holds."""

from dataclasses import dataclass
from typing import NamedTuple

from synwmd_core.text.links import LinkSet

MAX_NOTE = 2_000
NO_LINKS = LinkSet(frozenset())

GOLD = ""
"""Adjudicated answers are filed under this name, which no annotator can take."""

AIDS = ("suggestions", "score", "ratings", "explanation")
"""What can be shown besides the pair: the model's links, its score, others' ratings, the Compare page."""

Span = tuple[int, int]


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

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.a.spans), len(self.b.spans)


@dataclass(frozen=True, slots=True)
class Answer:
    """What one person says about one pair."""

    rating: float | None = None
    links: LinkSet = NO_LINKS
    note: str = ""
    flagged: bool = False
    skipped: bool = False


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

    @property
    def suggestions_changed(self) -> bool | None:
        return None if self.suggested is None else self.suggested != self.answer.links
