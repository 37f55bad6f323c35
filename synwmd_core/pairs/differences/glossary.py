"""A user's equivalent and distinct terms: how they are written down, and where a sentence uses them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from synwmd_core.errors import InputError
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.registry import cue_reader
from synwmd_core.text.tokens import Token

MOST_TERMS = 20_000
MOST_CHARACTERS = 1_000_000
LONGEST_TERM = 100
"""In characters."""

_CELL = re.compile(
    r""" *(?:["“](?P<quoted>(?:[^"”]|"")*)["”] *|(?P<plain>(?![ "“])[^,;\t=≠]*?))"""
    r"""(?P<end>!=|[,;\t=≠]|$|(?<!\S)\#.*)"""
)
_Entry = tuple[str, Iterable[str]]
"""A group as the user gave it: where it stands, such as "Line 3", and its terms."""
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_PARTS = re.compile(r"\w+|[+#&%$€£¥§@]")
_SMALL_PARTS = ("PRON", "ADP", "AUX", "DET", "CCONJ", "SCONJ", "PART")


def _key(term: str) -> str:
    """What is left of a term without case, spaces, punctuation, possessives and plurals."""
    plain = _POSSESSIVE.sub("", unicodedata.normalize("NFKC", term))
    return "".join(map(cue_reader(ENGLISH).vocabulary.singular, _PARTS.findall(plain)))


def _numbers_by_term(groups: Sequence[Sequence[str]]) -> dict[str, set[int]]:
    """For each term's key, the numbers of the groups that hold it."""
    found: dict[str, set[int]] = {}
    for number, group in enumerate(groups):
        for term in group:
            found.setdefault(_key(term), set()).add(number)
    return found


class Mention(NamedTuple):
    """A term of the glossary where it stands in a sentence."""

    words: tuple[int, ...]
    term: str
    """Equal for two spellings of one term."""
    groups: frozenset[int]
    """The numbers of the groups of equivalent terms that hold it."""


@dataclass(frozen=True)
class Glossary:
    """Groups of terms that mean the same. Make one with ``Glossary.of`` or ``parse_glossary``.

    Two terms are equivalent when one group holds both. Groups that share a term are not joined, since "MS" may stand
    for two things.
    """

    groups: tuple[tuple[str, ...], ...] = ()
    distinct: tuple[tuple[str, ...], ...] = ()
    """In each of these, no two terms are ever the same."""

    @staticmethod
    def of(groups: Iterable[Iterable[str]], distinct: Iterable[Iterable[str]] = ()) -> "Glossary":
        return _checked(
            [(f"Group {number}", group) for number, group in enumerate(groups, 1)],
            [(f"Distinct group {number}", group) for number, group in enumerate(distinct, 1)],
        )

    def __bool__(self) -> bool:
        return bool(self.groups or self.distinct)

    def lines(self) -> list[str]:
        """The glossary as ``parse_glossary`` reads it."""
        equivalent = [line_of(group, are_same=True) for group in self.groups]
        distinct = [line_of(group, are_same=False) for group in self.distinct]
        return equivalent + distinct

    def are_distinct(self, one: Mention, other: Mention) -> bool:
        """Whether the glossary says that the two terms, or any of their equivalents, are never the same."""
        return any(
            group == other_group and term != other_term
            for group, term in self._distinct_entries(one)
            for other_group, other_term in self._distinct_entries(other)
        )

    def _distinct_entries(self, mention: Mention) -> set[tuple[int, str]]:
        """(number of a distinct group, term) wherever such a group lists this term or one of its equivalents."""
        terms = {mention.term, *(_key(term) for group in mention.groups for term in self.groups[group])}
        return {(number, term) for term in terms for number in self._distinct_of.get(term, ())}

    @cached_property
    def _distinct_of(self) -> dict[str, set[int]]:
        return _numbers_by_term(self.distinct)

    @cached_property
    def _groups_of(self) -> dict[str, set[int]]:
        return _numbers_by_term(self.groups)

    @cached_property
    def _acronyms(self) -> frozenset[str]:
        return frozenset(_key(term) for group in self.groups + self.distinct for term in group if term.isupper())

    def mentions(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        """The terms that a sentence uses: from left to right, the longest at each place."""
        if not self:
            return
        keys = [_key(token.text) for token in tokens]
        first_free = 0
        for start, key in enumerate(keys):
            if key and start >= first_free and (found := self._longest_at(tokens, keys, start)):
                first_free = found.words[-1] + 1
                yield found

    def _longest_at(self, tokens: Sequence[Token], keys: Sequence[str], start: int) -> Mention | None:
        found = None
        before = ""
        for end in range(start, len(tokens)):
            if len(before) > LONGEST_TERM:
                break
            token = tokens[end]
            endings = [keys[end]]
            # The lemma knows irregular plurals. Terms that are distinct are so in every tense.
            if token.tag in ("NNS", "NNPS") or before + _key(token.lemma) in self._distinct_of:
                endings.insert(0, _key(token.lemma))
            # "IT" and "US" in a glossary are not the pronouns.
            is_small_word = end == start and token.pos in _SMALL_PARTS and not token.text.isupper()
            for ending in endings:
                term = before + ending
                is_listed = term in self._groups_of or term in self._distinct_of
                if ending and is_listed and not (is_small_word and term in self._acronyms):
                    found = Mention(tuple(range(start, end + 1)), term, frozenset(self._groups_of.get(term, ())))
            before += keys[end]
        return found


def _checked(groups: Sequence[_Entry], distinct: Sequence[_Entry]) -> Glossary:
    glossary = Glossary(_terms(groups), _terms(distinct))
    for terms in glossary.distinct:
        keys = [_key(term) for term in terms]
        equivalent_groups = [number for key in keys for number in glossary._groups_of.get(key, ())]
        if len(set(keys)) < len(keys) or len(set(equivalent_groups)) < len(equivalent_groups):
            raise InputError(
                f"The glossary says both that terms of “{' != '.join(terms)}” differ and that they are the same "
                "(case and plurals do not count). Remove one of the two lines."
            )
    return glossary


def _terms(groups: Sequence[_Entry]) -> tuple[tuple[str, ...], ...]:
    """The terms of each group, tidied. A group or a term that cannot be used is refused."""
    kept = []
    count = 0
    for place, group in groups:
        cells = list(group) if isinstance(group, Iterable) and not isinstance(group, str) else None
        if cells is None or not all(isinstance(cell, str) for cell in cells):
            raise InputError(f"{place} of the glossary is not a list of terms. Write it as ['Buyer', 'Purchaser'].")
        terms = tuple(dict.fromkeys(" ".join(cell.split()) for cell in cells if cell.strip()))
        for term in terms:
            if len(term) > LONGEST_TERM:
                raise InputError(
                    f"{place} of the glossary has a term of {len(term):,} characters. "
                    f"The limit is {LONGEST_TERM}: list terms, not their definitions."
                )
            if not _key(term):
                raise InputError(f"{place} of the glossary has “{term}”, which holds no word. Remove it.")
        if len(terms) == 1:
            raise InputError(
                f"{place} of the glossary has only one term, “{terms[0]}”. "
                "Give two or more, as in “Buyer, Purchaser” or “warrants != believes”."
            )
        count += len(terms)
        if count > MOST_TERMS:
            raise InputError(f"The glossary has more than {MOST_TERMS:,} terms. Keep those that these texts use.")
        if terms:
            kept.append(terms)
    return tuple(kept)


def _cells(line: str, number: int) -> Iterator[tuple[str, str]]:
    """Each term, and what ends it."""
    position = 0
    while position < len(line):
        cell = _CELL.match(line, position)
        if cell is None:
            raise InputError(
                f"Line {number} of the glossary has a quotation mark out of place. "
                'Put quotes round a whole term, as in: "Acme, Inc.", Supplier'
            )
        yield cell["plain"] or (cell["quoted"] or "").replace('""', '"'), cell["end"]
        position = cell.end()


def parse_glossary(text: str) -> Glossary:
    """One group a line, its terms separated by commas, semicolons, tabs or "=". A "#" after a space opens a comment.

    With "!=" anywhere between them, the terms of the line are never the same.
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The glossary has more than {MOST_CHARACTERS:,} characters. Keep the terms that you need.")
    equivalent: list[_Entry] = []
    distinct: list[_Entry] = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        cells = list(_cells(line.strip(), number))
        entry = (f"Line {number}", [term for term, _ in cells])
        if any(end in ("!=", "≠") for _, end in cells):
            distinct.append(entry)
        else:
            equivalent.append(entry)
    return _checked(equivalent, distinct)


def line_of(terms: Sequence[str], are_same: bool) -> str:
    separator = ", " if are_same else " != "
    return separator.join(_as_cell(term) for term in terms)


def _as_cell(term: str) -> str:
    """In quotation marks, if the term holds a character that means something in a line."""
    if not re.search('[,;=≠#"“”]', term):
        return term
    return '"' + re.sub('["“”]', '""', term) + '"'


def _is_about(line: str, terms: Sequence[str]) -> bool:
    """Whether a line lists just these terms."""
    return {_key(term) for term, _ in _cells(line.strip(), 0)} - {""} == set(map(_key, terms))


def ruling_on(text: str, terms: Sequence[str]) -> bool | None:
    """Whether the glossary's line for just these terms calls them the same. None without such a line."""
    for line in text.splitlines():
        if _is_about(line, terms):
            return not parse_glossary(line).distinct
    return None


def with_pair(text: str, terms: Sequence[str], are_same: bool | None) -> str:
    """The glossary's text without any line for just these terms, and with a new one unless ``are_same`` is None."""
    lines = [line for line in text.splitlines() if not _is_about(line, terms)]
    if are_same is not None:
        lines.append(line_of(terms, are_same))
    return "\n".join(lines)
