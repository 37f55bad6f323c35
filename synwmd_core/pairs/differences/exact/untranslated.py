"""Text that a translation left in the other language. Names, codes, units and loan words may stay as they are.

The evidence is how common each word is in the two languages. Only tokens are read, and no tags or links, so a plain
score can afford this and finds the same as the meaning check.
"""

import math
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from synwmd_core.pairs.differences.exact.carried import fixed_words
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.differences.sides import Sides
from synwmd_core.text.frequencies import has_frequencies, is_international, lead_of
from synwmd_core.text.language import Language
from synwmd_core.text.languages.conventions import conventions_of
from synwmd_core.text.tokens import Parse, Token
from synwmd_core.text.words import zipf

_IN_DOUBT, _CERTAIN = 1.0, 1.2
"""Leads, on the Zipf scale. English leads German by 1.6 for "Save", and by 0.4 for the loan word "Status"."""
_COMMON, _CERTAIN_IF_COMMON = 4.2, 1.7
"""A word that is this common in both languages may belong to both, as "Home" does in German, and needs this lead."""
_SHORTEST_RUN = 4
_LEAD_OF_A_RUN = 4.0
_LONGEST_ACRONYM = 3
_RUN = re.compile(r"[!-~]+")
_CODE = re.compile(r"_|\\|^/|^--|[a-z][A-Z]|[a-z]\.[a-z]")


class Leftover(NamedTuple):
    """Tokens of the first text and of the second that are the same, and belong to only one of the two languages."""

    a: range
    b: range
    source: int
    """The text, 0 or 1, whose language they are in."""
    is_certain: bool = True


def leftovers(a: Parse, b: Parse, glossary: Glossary) -> list[Leftover]:
    """The whole of both texts if one is a copy, and otherwise the long runs that they share."""
    if a.language == b.language:
        return []
    letters_a, letters_b = (list(filter(str.isalnum, parse.text.casefold())) for parse in (a, b))
    return list(_of_a_copy(a, b, glossary) if letters_a == letters_b else _shared_runs(a, b, glossary))


def untranslated(sides: Sides, glossary: Glossary) -> Iterator[Finding]:
    parses = sides.cues[0].parse, sides.cues[1].parse
    for a, b, source, is_certain in leftovers(*parses, glossary):
        target = 1 - source
        label, words, language = sides.label(target), sides.field(target), parses[source].language.title
        if is_certain:
            reason = f"{label} leaves {words} untranslated, in {language}"
            yield sides.exact("untranslated", "different", a, b, reason=reason)
        elif not all(token.pos == "PROPN" for parse in parses for token in parse.tokens if token.is_word):
            reason = f"{label} may leave {words} untranslated, in {language}, unless it is a name or a loan word"
            yield sides.exact("untranslated", "ambiguous", a, b, reason=reason)


def _to_translate(parse: Parse, glossary: Glossary, languages: Sequence[Language]) -> dict[int, Token]:
    """By index, the words outside placeholders, codes and the terms that the glossary keeps."""
    exempt = fixed_words(parse) | glossary.kept_words(parse.tokens, languages)
    codes = {place for run in _RUN.finditer(parse.text) if _CODE.search(run[0]) for place in range(*run.span())}
    return {
        index: token
        for index, token in enumerate(parse.tokens)
        if _is_of_letters(token.text) and index not in exempt and token.start not in codes
    }


def _is_of_letters(text: str) -> bool:
    """Not ``isalpha``, which fails on the vowel signs of scripts such as Hindi's."""
    return text[:1].isalpha() and not any(map(str.isdigit, text))


def _of_a_copy(a: Parse, b: Parse, glossary: Glossary) -> Iterator[Leftover]:
    languages = a.language, b.language
    # A text that is cut by another script's rules has no true words, so both cuts are tried.
    cuts = [list(_ordinary_words(_to_translate(parse, glossary, languages), languages)) for parse in (a, b)]
    # Someone who wrote "Singleplayer" for "Single player" chose a word, so then the weaker evidence counts.
    choose = max if len(a.text.split()) == len(b.text.split()) else min
    total, words = choose(
        ((sum(lead_of(word, *languages, in_detail=True) for word in words), words) for words in cuts),
        key=lambda found: (abs(found[0]), found[1]),
    )
    # By chance alone, the sum of n leads grows with the root of n.
    lead = abs(total) / math.sqrt(len(words) or 1)
    if lead < _IN_DOUBT:
        return
    may_be_a_name = len(words) == 1 or all(word[0].isupper() for word in words)
    is_certain = _is_surely_no_name(words, abs(total), languages) if may_be_a_name else lead >= _CERTAIN
    yield Leftover(range(len(a.tokens)), range(len(b.tokens)), source=int(total < 0), is_certain=is_certain)


def _ordinary_words(tokens: dict[int, Token], languages: Sequence[Language]) -> Iterator[str]:
    """Without acronyms, the units and months that both languages write alike, and names such as "Google Drive"."""
    conventions = [conventions_of(language.code) for language in languages]
    end_of_name = None
    for index, token in tokens.items():
        word = token.text
        is_capitalised = word[0].isupper() and word.isascii()
        if is_capitalised and (index == end_of_name or is_international(word, languages)):
            end_of_name = index + 1
            continue
        is_acronym = word.isupper() and len(word) <= _LONGEST_ACRONYM
        is_shared = all(word in known.symbols or word.lower() in known.calendar for known in conventions)
        if not is_acronym and not is_shared:
            yield word


def _is_surely_no_name(words: Sequence[str], total: float, languages: Sequence[Language]) -> bool:
    if not all(map(has_frequencies, languages)):
        return False
    are_common = all(zipf(word, language) >= _COMMON for word in words for language in languages)
    return total / len(words) >= (_CERTAIN_IF_COMMON if are_common else _CERTAIN)


def _shared_runs(a: Parse, b: Parse, glossary: Glossary) -> Iterator[Leftover]:
    norms_a, norms_b = ([token.norm for token in parse.tokens] for parse in (a, b))
    if sum(map(set(norms_b).__contains__, norms_a)) < _SHORTEST_RUN:
        return
    tokens = _to_translate(a, glossary, (a.language, b.language))
    for start_a, start_b, size in SequenceMatcher(a=norms_a, b=norms_b, autojunk=False).get_matching_blocks():
        run = range(start_a, start_a + size)
        words = [tokens[index].text for index in run if index in tokens]
        plain = [word for word in words if not word.istitle() and not word.isupper()]
        if len(plain) < max(_SHORTEST_RUN, len(words) / 2):
            continue
        lead = sum(lead_of(word, a.language, b.language) for word in plain)
        if abs(lead) >= _LEAD_OF_A_RUN:
            yield Leftover(run, range(start_b, start_b + size), source=int(lead < 0))
