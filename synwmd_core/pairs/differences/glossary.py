"""A user's equivalent and distinct terms: how they are written down, and where a sentence uses them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from babel import localedata

from synwmd_core.errors import InputError
from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.languages.registry import cue_reader
from synwmd_core.text.tokens import Parse, Token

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
_LANGUAGE_CODE = re.compile(r"([a-z]{2}): ?(?=\S)")
UNSPACED = re.compile("[\u0e00-\u0eff\u3005\u3040-\u9fff\uac00-\ud7a3]")
"""A letter of Thai, Lao, Chinese, Japanese or Korean, in which no space need end a term."""
_SHORTEST_IN_A_COMPOUND = 5


class Term(NamedTuple):
    text: str
    language: str = ""
    """The code that stood before it, as in "de:Mieter". Without one it serves in any language."""
    is_kept: bool = False
    """Whether its line has it twice, which says that a translation keeps it as it is."""

    @property
    def key(self) -> str:
        return _key(self.text)


@cache
def _is_a_language(code: str) -> bool:
    return localedata.exists(code)


def _term_in(cell: str) -> Term:
    code = _LANGUAGE_CODE.match(cell)
    return Term(cell[code.end() :], code[1]) if code and _is_a_language(code[1]) else Term(cell)


def _key(term: str) -> str:
    """What is left of a term without case, spaces, punctuation, possessives and plurals."""
    plain = _POSSESSIVE.sub("", unicodedata.normalize("NFKC", term))
    return "".join(map(cue_reader(ENGLISH).vocabulary.singular, _PARTS.findall(plain)))


def _numbers_by_term(groups: Sequence[Sequence[str]]) -> dict[str, set[int]]:
    """For each term's key, the numbers of the groups that hold it."""
    found: dict[str, set[int]] = {}
    for number, group in enumerate(groups):
        for cell in group:
            found.setdefault(_term_in(cell).key, set()).add(number)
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

    def terms_of(self, group: int, languages: Collection[Language]) -> list[Term]:
        """The terms of one group that serve in these languages."""
        codes = {"", *(language.code for language in languages)}
        terms = [term for term in map(_term_in, self.groups[group]) if term.language in codes]
        counts = Counter(term.text.casefold() for term in terms)
        return [term._replace(is_kept=counts[term.text.casefold()] > 1) for term in terms]

    def in_language(self, language: Language) -> "Glossary":
        """Without the terms that have another language's code. The groups keep their numbers."""

        def own(groups: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
            codes = ("", language.code)
            return tuple(tuple(cell for cell in group if _term_in(cell).language in codes) for group in groups)

        if language.code not in self._by_language:
            self._by_language[language.code] = Glossary(own(self.groups), own(self.distinct))
        return self._by_language[language.code]

    @cached_property
    def _by_language(self) -> dict[str, "Glossary"]:
        return {}

    def kept_words(self, tokens: Sequence[Token], languages: Collection[Language]) -> set[int]:
        """The tokens of the terms that stay as they are between these languages."""

        def is_kept(mention: Mention) -> bool:
            terms = (term for group in mention.groups for term in self.terms_of(group, languages))
            return any(term.is_kept and term.key == mention.term for term in terms)

        return {word for mention in self.mentions(tokens) if is_kept(mention) for word in mention.words}

    def are_distinct(self, one: Mention, other: Mention) -> bool:
        """Whether the glossary says that the two terms, or any of their equivalents, are never the same."""
        return any(
            group == other_group and term != other_term
            for group, term in self._distinct_entries(one)
            for other_group, other_term in self._distinct_entries(other)
        )

    def _distinct_entries(self, mention: Mention) -> set[tuple[int, str]]:
        """(number of a distinct group, term) wherever such a group lists this term or one of its equivalents."""
        terms = {mention.term, *(_term_in(cell).key for group in mention.groups for cell in self.groups[group])}
        return {(number, term) for term in terms for number in self._distinct_of.get(term, ())}

    @cached_property
    def _distinct_of(self) -> dict[str, set[int]]:
        return _numbers_by_term(self.distinct)

    @cached_property
    def _groups_of(self) -> dict[str, set[int]]:
        return _numbers_by_term(self.groups)

    @cached_property
    def _acronyms(self) -> frozenset[str]:
        terms = (_term_in(cell) for group in self.groups + self.distinct for cell in group)
        return frozenset(term.key for term in terms if term.text.isupper())

    def mentions(self, tokens: Sequence[Token], *, in_any_form: bool = False) -> Iterator[Mention]:
        """The terms that a sentence uses: from left to right, the longest at each place.

        With ``in_any_form``, "deleted" is a mention of "delete". It cannot stand in for the term, as a plural can.
        """
        if not self:
            return
        keys = [_key(token.text) for token in tokens]
        first_free = 0
        for start, key in enumerate(keys):
            if key and start >= first_free and (found := self._longest_at(tokens, keys, start, in_any_form)):
                first_free = found.words[-1] + 1
                yield found

    def inside_words(self, parse: Parse) -> Iterator[Mention]:
        """For each token, the longest term that is a part of it: in a compound, or in a script without spaces."""
        for index, token in enumerate(parse.tokens):
            key = _key(token.text)
            if UNSPACED.search(key):
                shortest = 2
            elif parse.language.capitalises_nouns and token.text.istitle():
                shortest = _SHORTEST_IN_A_COMPOUND
            else:
                continue
            sizes = range(min(len(key), LONGEST_TERM), shortest - 1, -1)
            parts = (key[start : start + size] for size in sizes for start in range(len(key) - size + 1))
            if term := next((part for part in parts if part in self._groups_of), None):
                yield Mention((index,), term, frozenset(self._groups_of[term]))

    def _longest_at(
        self, tokens: Sequence[Token], keys: Sequence[str], start: int, in_any_form: bool
    ) -> Mention | None:
        found = None
        before = ""
        for end in range(start, len(tokens)):
            if len(before) > LONGEST_TERM:
                break
            token = tokens[end]
            endings = [keys[end]]
            # The lemma knows irregular plurals. Terms that are distinct are so in every tense.
            if in_any_form or token.tag in ("NNS", "NNPS") or before + _key(token.lemma) in self._distinct_of:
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
    glossary = Glossary(_terms(groups), tuple(map(_without_repeats, _terms(distinct))))
    for terms in glossary.distinct:
        keys = [_term_in(cell).key for cell in terms]
        equivalent_groups = [number for key in keys for number in glossary._groups_of.get(key, ())]
        if len(set(keys)) < len(keys) or len(set(equivalent_groups)) < len(equivalent_groups):
            raise InputError(
                f"The glossary says both that terms of “{' != '.join(terms)}” differ and that they are the same "
                "(case and plurals do not count). Remove one of the two lines."
            )
    return glossary


def _without_repeats(terms: tuple[str, ...]) -> tuple[str, ...]:
    """A line of one repeated term stays as it is, to be refused."""
    distinct = tuple(dict.fromkeys(terms))
    return distinct if len(distinct) > 1 else terms


def _terms(groups: Sequence[_Entry]) -> tuple[tuple[str, ...], ...]:
    """The terms of each group, tidied. A group or a term that cannot be used is refused."""
    kept = []
    count = 0
    for place, group in groups:
        cells = list(group) if isinstance(group, Iterable) and not isinstance(group, str) else None
        if cells is None or not all(isinstance(cell, str) for cell in cells):
            raise InputError(f"{place} of the glossary is not a list of terms. Write it as ['Buyer', 'Purchaser'].")
        terms = tuple(" ".join(cell.split()) for cell in cells if cell.strip())
        for term in terms:
            if len(term) > LONGEST_TERM:
                raise InputError(
                    f"{place} of the glossary has a term of {len(term):,} characters. "
                    f"The limit is {LONGEST_TERM}: list terms, not their definitions."
                )
            if not _term_in(term).key:
                raise InputError(f"{place} of the glossary has “{term}”, which holds no word. Remove it.")
        if len(terms) == 1:
            raise InputError(
                f"{place} of the glossary has only one term, “{terms[0]}”. "
                "Give two or more, as in “Buyer, Purchaser” or “warrants != believes”. "
                f"If translations keep it as it is, give it twice: “{terms[0]} = {terms[0]}”."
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

    With "!=" anywhere between them, the terms of the line are never the same. A term may start with the code of its
    language, as in "de:Mieter".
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
