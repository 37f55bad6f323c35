"""All and some, always and sometimes, "only", and "and" against "or"."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.records import Level, Quantifier

_AFTER_NOT = {Level.ALL: Level.NOT_ALL, Level.ANY: Level.NONE, Level.MANY: Level.FEW}
_OF_THE_CONTRARY = ((Level.NONE, Level.ALL), (Level.NOT_ALL, Level.SOME))
"""Two levels that agree if they are said of contraries: that all failed is that none passed."""
_COMPATIBLE = ((Level.ANY, Level.ALL), (Level.ANY, Level.SOME))

_Connective = tuple[tuple[int, ...], str]
"""Its words, and the name that its variants share."""


def _quantifiers(sides: Sides, side: int) -> Iterator[Quantifier]:
    """With the "not" that belongs to each: "not all", "not … any"."""
    for item in sides.cues[side].quantifiers:
        denials = [x.words for x in sides.denials_in(side, item.words[0]) if x.words[-1] < item.words[0]]
        if denials and item.level in _AFTER_NOT:
            item = item._replace(words=(*denials[-1], *item.words), level=_AFTER_NOT[item.level])
        if sides.is_free(side, item.words):
            yield item


def compare_quantifiers(sides: Sides) -> Iterator[Finding]:
    left, right = list(_quantifiers(sides, 0)), list(_quantifiers(sides, 1))

    def of_one_thing(one: Quantifier, other: Quantifier) -> bool:
        return one.scale == other.scale and sides.linked((one.target, *one.words), (other.target, *other.words))

    take_pairs(left, right, lambda x, y: x.level == y.level and of_one_thing(x, y))
    for one, other in take_pairs(left, right, of_one_thing):
        if _may_agree(sides, one, other):
            continue
        low, high = sorted((one.level, other.level))
        are_far_apart = high - low > 1 or high is Level.ALL or low is Level.NONE
        kind = "negation" if low is Level.NONE else "quantifier"
        is_conflict = low < Level.ANY <= high and (low, high) != (Level.NOT_ALL, Level.SOME)
        effect: Effect = "conflict" if is_conflict else "different"
        yield sides.finding(kind, effect, one.words, other.words, is_clear=are_far_apart and sides.shared_part >= 0.4)


def _may_agree(sides: Sides, one: Quantifier, other: Quantifier) -> bool:
    """Whether two different levels may still say the same, alone or with a negation elsewhere in one sentence."""
    low, high = sorted((one.level, other.level))
    if (low, high) in _COMPATIBLE:
        return True
    denials_a = [negation for negation in sides.negations(0) if negation.words[0] not in one.words]
    denials_b = [negation for negation in sides.negations(1) if negation.words[0] not in other.words]
    one_denies_more = len(denials_a) != len(denials_b)
    if (low, high) in _OF_THE_CONTRARY:
        return one_denies_more or sides.either_may_deny_otherwise()
    return low is Level.NONE and one_denies_more


def compare_restrictions(sides: Sides) -> Iterator[Finding]:
    """An "only" or the like for which the other sentence has nothing."""
    for side in (0, 1):
        own, other = sides.cues[side], sides.cues[1 - side]
        if other.negations or any(token.lemma in sides.vocabulary.restricting for token in other.tokens):
            continue
        for words in own.restrictions:
            following = own.tokens[min(words[-1] + 1, len(own.tokens) - 1)]
            # "Only five" is mere emphasis.
            is_clear = following.pos != "NUM" and not sides.partners(side, words) and sides.shared_part >= 0.7
            a, b = in_order(side, words, ())
            yield sides.finding("quantifier", "different", a, b, is_clear=is_clear)


def compare_connectives(sides: Sides) -> Iterator[Finding]:
    left, right = list(sides.cues[0].connectives), list(sides.cues[1].connectives)

    def share_a_word(a: list[int], b: list[int]) -> bool:
        return any(sides.are_alike(i, j) for i in a for j in b)

    def join_the_same(one: _Connective, other: _Connective) -> bool:
        before_a, after_a = _joined(sides, 0, one[0])
        before_b, after_b = _joined(sides, 1, other[0])
        in_one_order = share_a_word(before_a, before_b) and share_a_word(after_a, after_b)
        return in_one_order or (share_a_word(before_a, after_b) and share_a_word(after_a, before_b))

    take_pairs(left, right, lambda x, y: x[1] == y[1] and join_the_same(x, y))
    for (a, name_a), (b, name_b) in take_pairs(left, right, join_the_same):
        if sides.vocabulary.denying_connectives.isdisjoint((name_a, name_b)):
            # Under a negation, "or" joins as "and" does.
            is_denied = any(cues.negations for cues in sides.cues) or sides.either_may_deny_otherwise()
            yield sides.finding("connective", "different", a, b, is_clear=not is_denied)


def _joined(sides: Sides, side: int, words: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """Up to two content words just before a connective, and up to two just after it."""
    before = sides.content_words(side, range(max(0, words[0] - 3), words[0]))
    after = sides.content_words(side, range(words[-1] + 1, min(len(sides.tokens[side]), words[-1] + 5)))
    return before[-2:], after[:2]
