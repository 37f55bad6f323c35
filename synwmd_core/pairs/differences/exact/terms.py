"""One term written two ways, by the user's glossary or in a known spelling, and terms that are never the same."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary, Mention
from synwmd_core.pairs.differences.sides import Sides, take_pairs


def glossary_terms(sides: Sides, glossary: Glossary) -> Iterator[Finding]:
    def same_place(x: Mention, y: Mention) -> bool:
        return sides.linked(x.words, y.words) or sides.same_surroundings(x.words, y.words)

    left, right = (list(glossary.mentions(tokens)) for tokens in sides.tokens)
    apart = take_pairs(
        left, right, lambda x, y: glossary.are_distinct(x, y) and sides.same_surroundings(x.words, y.words, 2)
    )
    pairs = take_pairs(left, right, lambda x, y: (x.groups & y.groups or x.term == y.term) and same_place(x, y))
    pairs += take_pairs(left, right, lambda x, y: x.groups & y.groups or x.term == y.term)
    for one, other in apart + take_pairs(left, right, glossary.are_distinct):
        yield sides.exact("replaced", "different", one.words, other.words, "{a} is never {b} in your glossary")
    for one, other in pairs:
        if one.term != other.term:
            yield sides.exact("replaced", "equal", one.words, other.words, "{a} and {b} are the same in your glossary")


def spellings(sides: Sides) -> Iterator[Finding]:
    left, right = (list(_spelt(sides, side)) for side in (0, 1))
    for (a, _), (b, _) in take_pairs(left, right, lambda x, y: x[1] == y[1] and sides.linked(x[0], y[0])):
        if sides.spelling(0, a) != sides.spelling(1, b):
            yield sides.exact("replaced", "equal", a, b, "{a} and {b} are two spellings of one word")


def _spelt(sides: Sides, side: int) -> Iterator[tuple[tuple[int, ...], str]]:
    tokens, others = sides.tokens[side], {token.norm for token in sides.tokens[1 - side]}
    for index, token in enumerate(tokens):
        words, parts = (index,), token.norm.split("-")
        # Mr Grey is not Mr Gray.
        is_surname = token.pos == "PROPN" and token.text.istitle() and not parts[1:]
        if token.norm == "-" and 0 < index < len(tokens) - 1 and tokens[index - 1].end + 1 == tokens[index + 1].start:
            parts = sides.spelling(side, (index - 1, index + 1))
            if all(map(str.isalpha, parts)):
                yield (index - 1, index, index + 1), sides.vocabulary.common_spelling(parts)
        elif token.norm not in others and len(token.norm) > 3 and all(map(str.isalpha, parts)) and not is_surname:
            yield words, sides.vocabulary.common_spelling(parts)
