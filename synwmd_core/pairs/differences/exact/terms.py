"""One term written two ways, by the user's glossary or in a known spelling, and terms that are never the same."""

from collections.abc import Iterator
from typing import NamedTuple

from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary, Mention
from synwmd_core.pairs.differences.sides import Sides, take_pairs


class _Word(NamedTuple):
    tokens: tuple[int, ...]
    common_spelling: str
    """Equal for the known variants of one word."""


def glossary_terms(sides: Sides, glossary: Glossary) -> Iterator[Finding]:
    def same_place(one: Mention, other: Mention) -> bool:
        return sides.linked(one.words, other.words) or sides.same_surroundings(one.words, other.words)

    def are_equivalent(one: Mention, other: Mention) -> bool:
        return one.term == other.term or not one.groups.isdisjoint(other.groups)

    def are_distinct_in_one_place(one: Mention, other: Mention) -> bool:
        return glossary.are_distinct(one, other) and sides.same_surroundings(one.words, other.words, reach=2)

    left, right = (list(glossary.in_language(cues.parse.language).mentions(cues.tokens)) for cues in sides.cues)
    distinct = take_pairs(left, right, are_distinct_in_one_place)
    equivalent = take_pairs(left, right, lambda x, y: are_equivalent(x, y) and same_place(x, y))
    equivalent += take_pairs(left, right, are_equivalent)
    distinct += take_pairs(left, right, glossary.are_distinct)
    for one, other in distinct:
        yield sides.exact("replaced", "different", one.words, other.words, reason="{a} is never {b} in your glossary")
    for one, other in equivalent:
        if one.term != other.term:
            reason = "{a} and {b} are the same in your glossary"
            yield sides.exact("replaced", "equal", one.words, other.words, reason=reason)


def spellings(sides: Sides) -> Iterator[Finding]:
    def are_one_word(one: _Word, other: _Word) -> bool:
        return one.common_spelling == other.common_spelling and sides.linked(one.tokens, other.tokens)

    left, right = list(_possible_variants(sides, 0)), list(_possible_variants(sides, 1))
    for (a, _), (b, _) in take_pairs(left, right, are_one_word):
        if sides.spelling(0, a) != sides.spelling(1, b):
            yield sides.exact("replaced", "equal", a, b, reason="{a} and {b} are two spellings of one word")


def _possible_variants(sides: Sides, side: int) -> Iterator[_Word]:
    """Hyphenated words, and longer words that the other side does not spell so."""
    tokens = sides.tokens[side]
    other_words = {token.norm for token in sides.tokens[1 - side]}
    for index, token in enumerate(tokens):
        if token.norm == "-" and 0 < index < len(tokens) - 1 and tokens[index - 1].end + 1 == tokens[index + 1].start:
            parts = sides.spelling(side, (index - 1, index + 1))
            if all(map(str.isalpha, parts)):
                yield _Word((index - 1, index, index + 1), sides.vocabulary.common_spelling(parts))
        elif token.norm not in other_words and len(token.norm) > 3:
            parts = token.norm.split("-")
            # Mr Grey is not Mr Gray.
            is_surname = token.pos == "PROPN" and token.text.istitle() and len(parts) == 1
            if all(map(str.isalpha, parts)) and not is_surname:
                yield _Word((index,), sides.vocabulary.common_spelling(parts))
