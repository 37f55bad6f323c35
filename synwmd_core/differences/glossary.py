"""A user's equivalent terms: how they are written down, and where a sentence uses them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from synwmd_core.errors import InputError
from synwmd_core.languages.registry import cue_reader
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.tokens import Token

MOST_TERMS = 20_000
MOST_CHARACTERS = 1_000_000
LONGEST_TERM = 100
"""In characters."""

_CELL = re.compile(
    r""" *(?:["“](?P<quoted>(?:[^"”]|"")*)["”] *|(?P<plain>(?![ "“])[^,;\t=]*?))([,;\t=]|$|(?<!\S)\#.*)"""
)
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_PARTS = re.compile(r"\w+|[+#&%$€£¥§@]")
_SMALL_PARTS = ("PRON", "ADP", "AUX", "DET", "CCONJ", "SCONJ", "PART")


def _key(term: str) -> str:
    """What is left of a term without case, spaces, punctuation, possessives and plurals."""
    plain = _POSSESSIVE.sub("", unicodedata.normalize("NFKC", term))
    return "".join(map(cue_reader(ENGLISH).vocabulary.singular, _PARTS.findall(plain)))


class Mention(NamedTuple):
    words: tuple[int, ...]
    term: str
    """Equal for two spellings of one term."""
    groups: frozenset[int]


@dataclass(frozen=True)
class Glossary:
    """Groups of terms that mean the same. Make one with ``Glossary.of`` or ``parse_glossary``.

    Two terms are equivalent when one group holds both. Groups that share a term are not joined, since "MS" may stand
    for two things.
    """

    groups: tuple[tuple[str, ...], ...] = ()

    @staticmethod
    def of(groups: Iterable[Iterable[str]]) -> "Glossary":
        return _checked((f"Group {number}", group) for number, group in enumerate(groups, 1))

    def __bool__(self) -> bool:
        return bool(self.groups)

    @cached_property
    def _groups_of(self) -> dict[str, set[int]]:
        found: dict[str, set[int]] = {}
        for number, group in enumerate(self.groups):
            for term in group:
                found.setdefault(_key(term), set()).add(number)
        return found

    @cached_property
    def _acronyms(self) -> frozenset[str]:
        return frozenset(_key(term) for group in self.groups for term in group if term.isupper())

    def mentions(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        """From left to right, the longest term at each place."""
        keys = [_key(token.text) for token in tokens] if self.groups else []
        free = 0
        for start, key in enumerate(keys):
            if key and start >= free and (found := self._longest_at(tokens, keys, start)):
                free = found.words[-1] + 1
                yield found

    def _longest_at(self, tokens: Sequence[Token], keys: Sequence[str], start: int) -> Mention | None:
        found, before = None, ""
        for end in range(start, len(tokens)):
            token = tokens[end]
            if len(before) > LONGEST_TERM:
                break
            # The lemma knows irregular plurals.
            for last in (keys[end], _key(token.lemma)) if token.tag in ("NNS", "NNPS") else (keys[end],):
                if last and (term := before + last) in self._groups_of:
                    # "IT" and "US" in a glossary are not the pronouns.
                    is_small = end == start and token.pos in _SMALL_PARTS and not token.text.isupper()
                    if not (is_small and term in self._acronyms):
                        found = Mention(tuple(range(start, end + 1)), term, frozenset(self._groups_of[term]))
            before += keys[end]
        return found


def _checked(groups: Iterable[tuple[str, Iterable[str]]]) -> Glossary:
    kept, count = [], 0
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
                "Give two or more that mean the same, as in: Buyer, Purchaser"
            )
        count += len(terms)
        if count > MOST_TERMS:
            raise InputError(f"The glossary has more than {MOST_TERMS:,} terms. Keep those that these texts use.")
        if terms:
            kept.append(terms)
    return Glossary(tuple(kept))


def _cells(line: str, number: int) -> Iterator[str]:
    position = 0
    while position < len(line):
        cell = _CELL.match(line, position)
        if cell is None:
            raise InputError(
                f"Line {number} of the glossary has a quotation mark out of place. "
                'Put quotes round a whole term, as in: "Acme, Inc.", Supplier'
            )
        yield cell["plain"] or (cell["quoted"] or "").replace('""', '"')
        position = cell.end()


def parse_glossary(text: str) -> Glossary:
    """One group a line, its terms separated by commas, semicolons, tabs or "=". A "#" after a space opens a comment."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The glossary has more than {MOST_CHARACTERS:,} characters. Keep the terms that you need.")
    lines = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    return _checked((f"Line {number}", _cells(line.strip(), number)) for number, line in lines)
