"""All and some, always and sometimes, "only", and "and" against "or"."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
from synwmd_core.text.languages.records import Level, Quantifier

_AFTER_NOT = {Level.ALL: Level.NOT_ALL, Level.ANY: Level.NONE, Level.MANY: Level.FEW}
_OF_THE_CONTRARY = ((Level.NONE, Level.ALL), (Level.NOT_ALL, Level.SOME))
"""That all failed is that none passed."""


def _quantifiers(sides: Sides, side: int) -> Iterator[Quantifier]:
    """With the "not" that belongs to each: "not all", "not … any"."""
    for item in sides.cues[side].quantifiers:
        denials = [x.words for x in sides.denials_in(side, item.words[0]) if x.words[-1] < item.words[0]]
        if denials and item.level in _AFTER_NOT:
            item = item._replace(words=(*denials[-1], *item.words), level=_AFTER_NOT[item.level])
        if sides.is_free(side, item.words):
            yield item


def compare_quantifiers(sides: Sides) -> Iterator[Finding]:
    left, right = (list(_quantifiers(sides, side)) for side in (0, 1))

    def of_one_thing(x: Quantifier, y: Quantifier) -> bool:
        return x.scale == y.scale and sides.linked((x.target, *x.words), (y.target, *y.words))

    take_pairs(left, right, lambda x, y: x.level == y.level and of_one_thing(x, y))
    for one, other in take_pairs(left, right, of_one_thing):
        low, high = sorted((one.level, other.level))
        if (low, high) in ((Level.ANY, Level.ALL), (Level.ANY, Level.SOME)):
            continue
        denials = [
            [x for x in sides.negations(side) if x.words[0] not in item.words] for side, item in enumerate((one, other))
        ]
        if (low, high) in _OF_THE_CONTRARY and (
            len(denials[0]) != len(denials[1]) or any(map(sides.may_deny_otherwise, (0, 1)))
        ):
            continue
        if low is Level.NONE and len(denials[0]) != len(denials[1]):
            continue
        is_clear = (high - low > 1 or high is Level.ALL or low is Level.NONE) and sides.shared_part >= 0.4
        kind = "negation" if low is Level.NONE else "quantifier"
        is_conflict = low < Level.ANY <= high and (low, high) != (Level.NOT_ALL, Level.SOME)
        yield sides.finding(kind, "conflict" if is_conflict else "different", one.words, other.words, is_clear=is_clear)


def compare_restrictions(sides: Sides) -> Iterator[Finding]:
    for side, (own, other) in enumerate((sides.cues, sides.cues[::-1])):
        if other.negations or any(token.lemma in sides.vocabulary.restricting for token in other.tokens):
            continue
        for words in own.restrictions:
            following = sides.tokens[side][min(words[-1] + 1, len(sides.tokens[side]) - 1)]
            # "Only five" is mere emphasis.
            is_clear = following.pos != "NUM" and not sides.partners(side, words) and sides.shared_part >= 0.7
            yield sides.finding("quantifier", "different", *in_order(side, words, ()), is_clear=is_clear)


def compare_connectives(sides: Sides) -> Iterator[Finding]:
    left, right = (list(cues.connectives) for cues in sides.cues)

    def join_the_same(x: tuple[tuple[int, ...], str], y: tuple[tuple[int, ...], str]) -> bool:
        a, b = _joined(sides, 0, x[0]), _joined(sides, 1, y[0])
        return any(
            all(any(sides.are_alike(i, j) for i in one for j in other) for one, other in zip(a, order, strict=True))
            for order in (b, b[::-1])
        )

    take_pairs(left, right, lambda x, y: x[1] == y[1] and join_the_same(x, y))
    for (a, one), (b, other) in take_pairs(left, right, join_the_same):
        if "nor" not in (one, other):
            # Under a negation, "or" joins as "and" does.
            is_denied = any(sides.cues[side].negations or sides.may_deny_otherwise(side) for side in (0, 1))
            yield sides.finding("connective", "different", a, b, is_clear=not is_denied)


def _joined(sides: Sides, side: int, words: tuple[int, ...]) -> list[list[int]]:
    """The content words just before it, and those just after it."""
    cues = sides.cues[side]
    before = [i for i in range(max(0, words[0] - 3), words[0]) if cues.is_content(i)]
    after = [i for i in range(words[-1] + 1, min(len(cues.tokens), words[-1] + 5)) if cues.is_content(i)]
    return [before[-2:], after[:2]]
