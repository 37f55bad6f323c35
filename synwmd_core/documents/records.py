"""The frozen records of a comparison of two documents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from synwmd_core.documents.readers.outline import Block, Outline, Reference
from synwmd_core.pairs.explanation import Change, Explanation, Meaning
from synwmd_core.settings import Settings
from synwmd_core.support.wording import counted, first_of
from synwmd_core.text.cleaning import Cleaned
from synwmd_core.text.tokens import Span

DOCUMENT_SCHEMA = 1
STATUSES = ("changed", "added", "removed", "reworded", "identical")
MATERIAL = ("changed", "added", "removed")
"""The statuses that change what a document says."""
_NOUNS = {
    "changed": "change of meaning",
    "added": "addition",
    "removed": "removal",
    "reworded": "rewording",
    "moved": "move",
}
_IN_A_CLAUSE = {"changed": "change", "added": "addition", "removed": "removal", "not compared": "notice"}
_MOST_PLACES = 5
_DIFFERS = {True: "different", None: "perhaps different", False: "the same in both"}

Group = tuple[tuple[int, ...], tuple[int, ...]]
"""The indices of sentences of A and of B. Throughout the package ``i`` is one of A, and ``j`` one of B."""
SentenceAt = tuple[int, int]
"""A side, which is 0 for A and 1 for B, and a sentence's index there."""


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


Segments = Sequence[Sequence[Segment]]
"""Of A and of B."""


class TokenDifference(NamedTuple):
    start: int
    end: int
    difference: float
    """From 0 (said on both sides) to 1."""


@dataclass(frozen=True)
class Document:
    outline: Outline
    sentences: tuple[Segment, ...]
    support: tuple[float, ...]
    """For each sentence, from 0 to 1: how far the other document says it too."""
    tokens: tuple[TokenDifference, ...]
    """Empty while the comparison goes on."""

    @property
    def text(self) -> str:
        return self.outline.text

    @cached_property
    def words(self) -> int:
        return sum(sentence.words for sentence in self.sentences)

    @property
    def supported(self) -> float:
        """The mean of ``support``, with each sentence weighted by its words."""
        total = sum(sentence.words * support for sentence, support in zip(self.sentences, self.support, strict=True))
        return round(total / self.words, 9) if self.words else 1.0

    def span_of(self, members: Sequence[int]) -> Span | None:
        """From the first of these sentences to the last. None if there are none."""
        if not members:
            return None
        return self.sentences[members[0]].start, self.sentences[members[-1]].end

    def text_of(self, members: Sequence[int]) -> str:
        """These sentences as written, on one line."""
        return " ".join(word for index in members for word in self.text[slice(*self.sentences[index].span)].split())

    def to_dict(self) -> dict[str, Any]:
        sentences = [
            {"start": sentence.start, "end": sentence.end, "backing": support}
            for sentence, support in zip(self.sentences, self.support, strict=True)
        ]
        return {"text": self.text, "tokens": [token._asdict() for token in self.tokens], "sentences": sentences}


class Edit(NamedTuple):
    """Characters that differ as written, whatever that means. A side is None where it has none."""

    a: Span | None
    b: Span | None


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
    """Of the two sides, each joined into one text with what governs it. None unless models read them."""
    reason: str = ""
    weight: float = 0.0
    """From 0 to 1: how much it matters. See ``rank``."""
    moved: bool = False
    mass: float = 0.0
    """The share of both documents that is carried between its sides."""
    edits: tuple[Edit, ...] = ()
    """In its sentences and their numbers."""
    layout: str = ""
    """An edit that no character shows, such as a new paragraph break."""
    place_a: str | None = None
    place_b: str | None = None
    is_judged: bool = True
    """Until it is, an edit counts as a change."""

    @property
    def members(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return self.a, self.b


class Judgement(NamedTuple):
    """A match as the judge leaves it, with what ranking and the documents' records need besides."""

    match: SentenceMatch
    support: Mapping[SentenceAt, float]
    tokens: Mapping[SentenceAt, list[TokenDifference]] = {}
    weights: tuple[float, ...] = ()
    """Of each of the match's material changes."""
    context_change: str = ""
    """In words, where the sides have other parents or a pronoun stands for something else."""
    is_said_elsewhere: bool = False
    """Of a sentence without a partner: whether the check finds it the same as one of the other document."""


class NotCompared(NamedTuple):
    """A part of one file that could not be read, such as a picture, or a difference that no reader accounts for."""

    side: str
    place: str
    what: str
    differs: bool | None
    """None where that cannot be told."""
    content: str = ""
    """Of such a difference: what this file has there. It may be something that no page shows."""


class FormattingChange(NamedTuple):
    """A difference that cannot change a reading."""

    place: str
    what: str
    """Such as "bold, font size"."""


class Entry(NamedTuple):
    """One thing for a reviewer to decide on."""

    status: str
    """That of its matches, or "moved" or "not compared"."""
    reason: str
    place: str
    weight: float
    keys: tuple[str, ...]
    """One for each match, made from its words and their place, so that a decision outlasts a new comparison."""
    matches: tuple[int, ...] = ()
    """Their places in the comparison. Several if they repeat one replacement, or were added or removed together."""
    not_compared: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "reason": self.reason,
            "place": self.place,
            "weight": self.weight,
            "matches": list(self.matches),
            "not_compared": list(self.not_compared),
        }


class ClauseChanges(NamedTuple):
    place: str
    counts: Mapping[str, int]
    """Of its matches and notices, by their status."""
    entries: tuple[int, ...]
    """Their places in the comparison's list."""

    @property
    def in_words(self) -> str:
        """Such as "2 changes, 1 removal"."""
        return ", ".join(counted(self.counts[key], noun) for key, noun in _IN_A_CLAUSE.items() if key in self.counts)


class Replacement(NamedTuple):
    """Words of A that give way to the same words of B in several sentences."""

    a: str
    b: str
    places: tuple[str, ...]
    entries: tuple[int, ...]

    @property
    def where(self) -> str:
        """Such as "in 3.1, 3.3 and 5.4"."""
        *others, last = self.places
        if len(others) >= _MOST_PLACES:
            return f"in {first_of(self.places, _MOST_PLACES)}"
        return f"in {', '.join(others)} and {last}" if others else f"in {last}"


class Overview(NamedTuple):
    """What the entries come to, for a reader to see first."""

    clauses: tuple[ClauseChanges, ...] = ()
    """In reading order."""
    replacements: tuple[Replacement, ...] = ()
    """The most frequent first."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "clauses": [clause._asdict() | {"entries": list(clause.entries)} for clause in self.clauses],
            "replacements": [
                own._asdict() | {"places": list(own.places), "entries": list(own.entries)} for own in self.replacements
            ],
        }


def opening(text: str, length: int = 110) -> str:
    """The text's start, on one line and in quotation marks. It is cut between words if it can be."""
    shown = " ".join(text[: 4 * length].split())
    if len(shown) <= length:
        return f"“{shown}”"
    whole_words = shown[:length].rpartition(" ")[0]
    return f"“{whole_words or shown[:length]} …”"


@dataclass(frozen=True, repr=False)
class DocumentComparison:
    """What two documents share, and where their meaning differs. The manual lists what of it is public."""

    settings: Settings
    a: Document
    b: Document
    matches: tuple[SentenceMatch, ...]
    """In B's order; what was removed follows what stood before it in A."""
    warnings: tuple[str, ...] = ()
    not_compared: tuple[NotCompared, ...] = ()
    entries: tuple[Entry, ...] = ()
    """Heaviest first."""
    formatting: tuple[FormattingChange, ...] = ()
    overview: Overview = Overview()  # noqa: RUF009

    def __repr__(self) -> str:
        return f"<DocumentComparison: {self.summary}; support {self.support:.2f}, coverage {self.coverage:.2f}>"

    @property
    def changes(self) -> tuple[Change, ...]:
        """The material ones, those of the heaviest match first. Their offsets are into the documents."""
        found: list[Change] = []
        for place in self.material:
            match = self.matches[place]
            if match.meaning and match.meaning.material:
                found += match.meaning.material
            else:
                a, b = self.a.span_of(match.a), self.b.span_of(match.b)
                kind = "replaced" if a and b else match.status
                found.append(Change(kind, material=True, weight=match.weight, a=a, b=b, reason=match.reason))
        return tuple(found)

    @property
    def similarity(self) -> float:
        return round(sum(match.mass * match.similarity for match in self.matches), 9)

    @property
    def support(self) -> float:
        """The share of B that A backs up."""
        return self.b.supported

    @property
    def coverage(self) -> float:
        """The share of A that B keeps."""
        return self.a.supported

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
    def is_finished(self) -> bool:
        return all(match.is_judged for match in self.matches)

    @property
    def may_differ(self) -> bool:
        """False only if the meaning is the same, and all that was not compared is too."""
        return bool(self.material) or any(part.differs is not False for part in self.not_compared)

    @property
    def summary(self) -> str:
        """Such as "3 changes of meaning, 1 addition, 12 rewordings. Not compared: 1 image (different)"."""
        waiting = sum(match.status == "changed" and not match.is_judged for match in self.matches)
        counts = self.counts | {"changed": self.counts["changed"] - waiting}
        parts = [counted(counts[key], noun) for key, noun in _NOUNS.items() if counts[key]]
        if waiting:
            parts.append(f"{counted(waiting, 'edit')} not judged")
        if self.formatting:
            parts.append(counted(len(self.formatting), "change of formatting"))
        found = ", ".join(parts)
        unread = f"Not compared: {self._unread()}" if self.not_compared else ""
        if self.may_differ and not self.material:
            return f"{unread}. The rest has {found or 'the same words'}"
        if not self.material:
            found = f"No change of meaning: {found or 'every sentence is identical'}"
        return f"{found}. {unread}" if unread else found

    def _unread(self) -> str:
        sides = Counter((part.what, part.differs, part.side) for part in self.not_compared)
        named = []
        for differs, finding in _DIFFERS.items():
            for what in sorted({part.what for part in self.not_compared if part.differs is differs}):
                count = max(sides[what, differs, side] for side in "ab")
                is_countable = not what.endswith(("s", "text"))
                named.append(f"{counted(count, what) if is_countable else what} ({finding})")
        return ", ".join(named)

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
            "overview": self.overview.to_dict(),
            "similarity": self.similarity,
            "support": self.support,
            "coverage": self.coverage,
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
            "matches": [self._match_dict(match) for match in self.matches],
            "entries": [entry.to_dict() for entry in self.entries],
            "not_compared": [part._asdict() for part in self.not_compared],
            "formatting": [change._asdict() for change in self.formatting],
            "warnings": list(self.warnings),
        }

    def _match_dict(self, match: SentenceMatch) -> dict[str, Any]:
        return {
            "a": [list(self.a.sentences[index].span) for index in match.a],
            "b": [list(self.b.sentences[index].span) for index in match.b],
            "place_a": match.place_a,
            "place_b": match.place_b,
            "status": match.status,
            "moved": match.moved,
            "similarity": match.similarity,
            "mass": match.mass,
            "weight": match.weight,
            "reason": match.reason,
            "meaning": match.meaning and match.meaning.to_dict(),
            "edits": [{"a": a and list(a), "b": b and list(b)} for a, b in match.edits],
            "layout": match.layout,
        }
