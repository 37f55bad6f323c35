"""The summary above the entries: the changes by clause, and the replacements that recur."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from synwmd_core.documents.context.as_written import is_address
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.outline import BULLET, Block
from synwmd_core.documents.records import (
    MATERIAL,
    ClauseChanges,
    Document,
    Entry,
    Overview,
    Replacement,
    SentenceMatch,
)
from synwmd_core.documents.word_diff import overlap

_MOST_WORDS = 5
"""On one side of a replacement."""
_MOST_REPLACEMENTS = 6


def overview_of(documents: Sequence[Document], matches: Sequence[SentenceMatch], entries: Sequence[Entry]) -> Overview:
    entry_of = {place: number for number, entry in enumerate(entries) for place in entry.matches}
    clauses = _Clauses(documents, matches)
    material = [(match, entry_of[place]) for place, match in enumerate(matches) if match.status in MATERIAL]

    in_clause: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for match, number in material:
        in_clause[clauses.of(match).name].append((match.status, number))
    for number, entry in enumerate(entries):
        if entry.not_compared:
            in_clause[entry.place.removesuffix(".")].append((entry.status, number))
    by_clause = tuple(
        ClauseChanges(
            name,
            counts=dict(Counter(status for status, _ in own)),
            entries=tuple(sorted({number for _, number in own})),
        )
        for name, own in in_clause.items()
    )

    # By both sides in lower case, since a sentence's first word has a capital.
    found: dict[tuple[str, str], list[Replacement]] = defaultdict(list)
    for match, number in material:
        for old, new in dict.fromkeys(_replaced_words(documents, match)):
            found[old.casefold(), new.casefold()].append(
                Replacement(old, new, (clauses.of(match).short_name,), (number,))
            )
    recurring = sorted((own for own in found.values() if len(own) > 1), key=lambda own: -len(own))
    replacements = tuple(
        own[0]._replace(
            places=tuple(dict.fromkeys(one.places[0] for one in own)),
            entries=tuple(sorted({one.entries[0] for one in own})),
        )
        for own in recurring[:_MOST_REPLACEMENTS]
    )
    return Overview(by_clause, replacements)


def _replaced_words(documents: Sequence[Document], match: SentenceMatch) -> Iterator[tuple[str, str]]:
    """The short edits as written that lie in a change of meaning."""
    changes = match.meaning.material if match.meaning else ()
    for a, b in match.edits:
        changes_there = [change for change in changes if overlap(a, change.a) or overlap(b, change.b)]
        if a and b and changes_there:
            old, new = (WORD.findall(documents[side].text, *span) for side, span in enumerate((a, b)))
            if all(0 < len(words) <= _MOST_WORDS for words in (old, new)) and not any(map(is_address, changes_there)):
                yield _trimmed(documents[0].text[slice(*a)]), _trimmed(documents[1].text[slice(*b)])


def _trimmed(text: str) -> str:
    """Without the quotation marks and stops around it."""
    return " ".join(text.split()).strip("\"'“”‘’.,;:")


class _Clause:
    """The block that heads a clause, or a place that is in none."""

    def __init__(self, head: Block) -> None:
        is_cell = bool(head.place.table) and head.kind != "heading"
        self.name = f"Table {head.place.table}" if is_cell else head.where.removesuffix(".")
        self.short_name = head.label if "." in head.label or " " in head.label else self.name


class _Clauses:
    def __init__(self, documents: Sequence[Document], matches: Sequence[SentenceMatch]) -> None:
        self._a, self._b = documents
        self._in_b = {
            self._a.sentences[match.a[0]].block: self._b.sentences[match.b[0]].block
            for match in matches
            if match.a and match.b
        }

    def of(self, match: SentenceMatch) -> _Clause:
        """By its name in B if it is still there, so that what was removed from it stands on the same line."""
        if match.b:
            return _Clause(_head_of(self._b.sentences[match.b[0]].block))
        head = _head_of(self._a.sentences[match.a[0]].block)
        return _Clause(_head_of(self._in_b[head]) if head in self._in_b else head)


def _head_of(block: Block) -> Block:
    """The numbered clause that it is in, or else the nearest heading, or else the block itself."""
    head = block
    for own in reversed((*block.parents, block)):
        if own.kind == "heading":
            is_clause = _is_numbered(head) and ("." in head.label or not own.label)
            return head if is_clause else own
        if _is_numbered(own) and not ("." in head.label and _is_numbered(head)):
            head = own
    return head


def _is_numbered(block: Block) -> bool:
    return block.label != BULLET and block.label[-1:].isdigit() and not block.place.table
