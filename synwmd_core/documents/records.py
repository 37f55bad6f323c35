"""The frozen records of a comparison of two documents."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from synwmd_core.documents.outline import Block, Outline, Reference
from synwmd_core.explanation import Change, Explanation, Meaning, Span
from synwmd_core.settings import Settings
from synwmd_core.support.drawable import Drawable
from synwmd_core.text.cleaning import Cleaned

DOCUMENT_SCHEMA = 1
STATUSES = ("changed", "added", "removed", "reworded", "identical")
MATERIAL = STATUSES[:3]
"""The statuses that change what a document says."""


@dataclass(frozen=True, slots=True)
class Segment:
    """A sentence, or what stands for one: a heading, a list item or a table's cell."""

    start: int
    end: int
    wording: Cleaned
    """What the models read, with each character's place in the document."""
    words: int
    label: str
    """The bullet or clause number before it."""
    block: Block
    is_exact: bool = False
    """Code, or something else that is not prose. Its wording is as written, and no model may read it."""
    references: tuple[Reference, ...] = ()

    @property
    def span(self) -> Span:
        return self.start, self.end


class TokenDifference(NamedTuple):
    start: int
    end: int
    difference: float
    """From 0 (said on both sides) to 1."""


@dataclass(frozen=True)
class Document:
    outline: Outline
    sentences: tuple[Segment, ...]
    backing: tuple[float, ...]
    """For each sentence, from 0 to 1: how far the other document says it too."""
    tokens: tuple[TokenDifference, ...]

    @property
    def text(self) -> str:
        return self.outline.text

    @cached_property
    def words(self) -> int:
        return sum(sentence.words for sentence in self.sentences)

    @property
    def backed(self) -> float:
        """The mean of ``backing``, with each sentence weighted by its words."""
        pairs = zip(self.sentences, self.backing, strict=True)
        return (
            round(sum(sentence.words * backing for sentence, backing in pairs) / self.words, 9) if self.words else 1.0
        )

    def to_dict(self) -> dict[str, Any]:
        sentences = [
            {"start": sentence.start, "end": sentence.end, "backing": backing}
            for sentence, backing in zip(self.sentences, self.backing, strict=True)
        ]
        return {"text": self.text, "tokens": [token._asdict() for token in self.tokens], "sentences": sentences}


@dataclass(frozen=True)
class SentenceMatch:
    """Sentences of A and of B, by their indices, that speak of the same thing. One side may be empty."""

    a: tuple[int, ...]
    b: tuple[int, ...]
    status: str
    similarity: float
    meaning: Meaning | None = None
    """Its offsets are into the documents. None if a side is empty."""
    explanation: Explanation | None = None
    """Of the two sides, each joined into one text. None unless models read them."""
    reason: str = ""
    weight: float = 0.0
    """From 0 to 1: how much it matters, for sorting."""
    moved: bool = False
    draws_on_others: bool = False
    """One side is a sentence that follows from the other's, and those have matches of their own."""
    mass: float = 0.0
    """The share of both documents that is carried between its sides."""


@dataclass(frozen=True, repr=False)
class DocumentComparison(Drawable):
    """What two documents share, and where their meaning differs. The manual lists what of it is public."""

    settings: Settings
    a: Document
    b: Document
    matches: tuple[SentenceMatch, ...]
    """In B's order; what was removed follows what stood before it in A."""
    warnings: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<DocumentComparison: {self.summary}; support {self.support:.2f}, coverage {self.coverage:.2f}>"

    @property
    def changes(self) -> tuple[Change, ...]:
        """The material ones, those of the heaviest match first. Their offsets are into the documents."""
        found: list[Change] = []
        for match in (self.matches[place] for place in self.material):
            a, b = (own.sentences[x[0]].span if x else None for own, x in ((self.a, match.a), (self.b, match.b)))
            whole = Change("replaced" if a and b else match.status, True, match.weight, a, b, match.reason)
            found += (match.meaning and match.meaning.material) or [whole]
        return tuple(found)

    @property
    def similarity(self) -> float:
        return round(sum(match.mass * match.similarity for match in self.matches), 9)

    @property
    def support(self) -> float:
        """The share of B that A backs up."""
        return self.b.backed

    @property
    def coverage(self) -> float:
        """The share of A that B keeps."""
        return self.a.backed

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(match.status for match in self.matches)
        return {status: found[status] for status in STATUSES} | {"moved": sum(match.moved for match in self.matches)}

    @property
    def material(self) -> list[int]:
        """The places in ``matches`` of the changes, additions and removals, heaviest first."""
        places = [place for place, match in enumerate(self.matches) if match.status in MATERIAL]
        return sorted(places, key=lambda place: -self.matches[place].weight)

    @property
    def meaning_changed(self) -> bool:
        return bool(self.material)

    @property
    def summary(self) -> str:
        """Such as "3 changes of meaning, 1 addition, 12 rewordings"."""
        counts = self.counts
        nouns = {"added": "addition", "removed": "removal", "reworded": "rewording", "moved": "move"}
        parts = [f"{counts[key]:,} {noun}{'s' * (counts[key] > 1)}" for key, noun in nouns.items() if counts[key]]
        if changed := counts["changed"]:
            return ", ".join([f"{changed:,} change{'s' * (changed > 1)} of meaning", *parts])
        if self.meaning_changed:
            return ", ".join(parts)
        if counts["reworded"] and not self.settings.is_english:
            return f"No change of numbers or of whole sentences: {', '.join(parts)}"
        return f"No change of meaning: {', '.join(parts) or 'every sentence is identical'}"

    @property
    def reason(self) -> str:
        """One line, for a table: the summary and the heaviest change."""
        return "; ".join([self.summary, *(self.matches[place].reason for place in self.material[:1])])

    def to_dict(self) -> dict[str, Any]:
        """What ``synwmd diff --json`` prints."""
        return {
            "schema": DOCUMENT_SCHEMA,
            "settings": self.settings.to_dict(),
            "summary": self.summary,
            "counts": self.counts,
            "similarity": self.similarity,
            "support": self.support,
            "coverage": self.coverage,
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
            "matches": [self._match_dict(match) for match in self.matches],
            "warnings": list(self.warnings),
        }

    def _match_dict(self, match: SentenceMatch) -> dict[str, Any]:
        return {
            "a": [list(self.a.sentences[index].span) for index in match.a],
            "b": [list(self.b.sentences[index].span) for index in match.b],
            "status": match.status,
            "moved": match.moved,
            "similarity": match.similarity,
            "mass": match.mass,
            "weight": match.weight,
            "reason": match.reason,
            "meaning": match.meaning and match.meaning.to_dict(),
        }
