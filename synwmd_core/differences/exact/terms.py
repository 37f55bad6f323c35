"""One term written two ways: by the user's glossary, as an abbreviation, or in another spelling."""

import re
from collections.abc import Iterator

from synwmd_core.differences.exact.sides import Sides, in_order, take_pairs
from synwmd_core.differences.findings import Finding
from synwmd_core.differences.glossary import Glossary


def glossary_terms(sides: Sides, glossary: Glossary) -> Iterator[Finding]:
    left, right = (list(glossary.mentions(tokens)) for tokens in sides.tokens)
    pairs = take_pairs(left, right, lambda x, y: x.groups & y.groups and sides.linked(x.words, y.words))
    for one, other in pairs + take_pairs(left, right, lambda x, y: x.groups & y.groups):
        if one.term != other.term:
            yield sides.finding(
                "replaced", "equal", one.words, other.words, "{a} and {b} are the same in your glossary"
            )


def abbreviations(sides: Sides) -> Iterator[Finding]:
    for side in (0, 1):
        own, other = sides.tokens[side], sides.tokens[1 - side]
        new, others_new = set(sides.new_words(side)), set(sides.new_words(1 - side))
        shorts, longs = sides.cues[side].short_forms, sides.cues[1 - side].long_forms
        found = [(words, long) for words, key in shorts for long, again in longs if key == again]
        for index in sorted(new):
            if letters := sides.vocabulary.initials_of(own[index]):
                spelt = (sides.vocabulary.spelt_out(letters, other, start) for start in sorted(others_new))
                # Two words can have these initials by chance, so they must also be linked to them.
                found += [
                    ((index,), long)
                    for long in spelt
                    if long and (len(letters) > 2 or sides.partners(side, [index]) & set(long))
                ]
        for short, long in found:
            if short[0] in new:
                reason = "{b} is short for {a}" if side ^ sides.pair.swapped else "{a} is short for {b}"
                yield sides.finding("replaced", "equal", *in_order(side, short, long), reason)


def spellings(sides: Sides) -> Iterator[Finding]:
    """British and American, and with or without a hyphen."""
    left, right = (list(_spelt(sides, side)) for side in (0, 1))
    for (a, _), (b, _) in take_pairs(left, right, lambda x, y: x[1] == y[1] and sides.linked(x[0], y[0])):
        if sides.spelling(0, a) != sides.spelling(1, b):
            yield sides.finding("replaced", "equal", a, b, "{a} and {b} are two spellings of one word")


def _spelt(sides: Sides, side: int) -> Iterator[tuple[tuple[int, ...], str]]:
    tokens = sides.tokens[side]
    for index in sides.new_words(side):
        word = tokens[index].norm
        if word == "-" and 0 < index < len(tokens) - 1:
            yield (index - 1, index, index + 1), tokens[index - 1].norm + tokens[index + 1].norm
        elif re.fullmatch(r"[^\W\d]{4,}", word) and tokens[index].pos != "PROPN":
            yield (index,), sides.vocabulary.common_spelling(word)
