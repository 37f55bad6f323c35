"""In any language: whether the words round two unequal values could make up for the difference."""

import math
from collections.abc import Iterable

from synwmd_core.pairs.differences.sides import Sides, Words

_REACH = 4
"""In tokens. What stands further from a value is not taken for a part of it."""
_JOINING = ("ADP", "AUX", "CCONJ", "PART", "PRON", "SCONJ", "VERB")
"""Parts of speech that join a value to the sentence, and do not change its size."""
_NEAR = 0.12
"""People give 4 lb for 2 kg, and 1 GB for 1024 MB."""


def is_all_else_the_same(sides: Sides, a: Words, b: Words) -> bool:
    """Whether the texts have the same words in the same order, but for these and the articles."""
    rest_a, rest_b = (
        [
            token.lemma or token.norm
            for word, token in enumerate(sides.tokens[side])
            if token.is_word and word not in own and token.norm not in sides.cues[side].vocabulary.articles
        ]
        for side, own in enumerate((a, b))
    )
    return rest_a == rest_b


def is_beside(words: Words, others: Words) -> bool:
    """Whether the two stand within a few tokens."""
    return max(others[0] - words[-1], words[0] - others[-1]) <= _REACH


def is_nearby(sides: Sides, side: int, words: Words, others: Words) -> bool:
    """Whether the two stand in one clause, or within a few tokens."""
    clause_of = sides.cues[side].clauses.head_of
    return is_beside(words, others) or clause_of[words[0]] == clause_of[others[0]]


def counted(sides: Sides, side: int, words: Words) -> int | None:
    """The noun that follows a number and that the number depends on: the "pairs" of "two pairs of socks"."""
    tokens = sides.tokens[side]
    heads = (tokens[word].head for word in words)
    nouns = (head for head in heads if words[-1] < head <= words[-1] + _REACH and tokens[head].pos in ("NOUN", "PROPN"))
    return next(nouns, None)


def have_other_modifiers(sides: Sides, a: Words, b: Words) -> bool:
    """Whether a word that the other text lacks hangs on either value, as in "half a dozen" and "$20 per couple"."""
    in_a, in_b = (
        any(not _has_counterpart(sides, side, word, outside=other) for word in _modifiers(sides, side, own))
        for side, (own, other) in enumerate(((a, b), (b, a)))
    )
    # Links between languages are sparse, so two such words may well translate each other.
    return in_a != in_b if sides.pair.is_across else in_a or in_b


def _modifiers(sides: Sides, side: int, words: Words) -> list[int]:
    """The words near a value that depend on it. An article or a classifier says nothing of its size."""
    tokens, clauses = sides.tokens[side], sides.cues[side].clauses
    below = {word for top in words for word in clauses.subtree(top) if is_beside(words, [word])}
    # A language without cues has no list of its articles.
    ignored = _JOINING if sides.cues[side].covers else (*_JOINING, "DET")
    hanging = {word for word in below if tokens[word].pos not in ignored} | _attached(sides, side, words)
    articles = sides.cues[side].vocabulary.articles
    return [
        word
        for word in hanging.difference(words)
        if tokens[word].is_word and tokens[word].norm not in articles and "clf" not in tokens[word].dep
    ]


def is_part_of_more(sides: Sides, side: int, words: Words) -> bool:
    """Whether a hyphen or a further value continues these words: "two-yearly", "every quarter of an hour"."""
    following = (value.core[0] - words[-1] for value in sides.cues[side].values)
    goes_on = 2 in following and sides.tokens[side][words[-1] + 1].head in words
    return goes_on or bool(_attached(sides, side, words))


def _attached(sides: Sides, side: int, words: Words) -> set[int]:
    """The words that a hyphen joins to these, as in "two-yearly". The tree is unreliable there."""
    tokens = sides.tokens[side]
    attached = set()
    for edge, step in ((words[0], -1), (words[-1], 1)):
        hyphen, word = edge + step, edge + 2 * step
        if 0 <= word < len(tokens) and tokens[hyphen].norm == "-":
            first, last = sorted((edge, word))
            if tokens[first].end + 1 == tokens[last].start:
                attached.add(word)
    return attached


def _has_counterpart(sides: Sides, side: int, word: int, outside: Words) -> bool:
    """Whether the other text has this word or one like it, ``outside`` its value. Without a lexicon, a link must do."""
    lemma = sides.tokens[side][word].lemma
    same = {other for other, token in enumerate(sides.tokens[1 - side]) if lemma and token.lemma == lemma}
    linked = sides.alike_partners(side, word) if sides.pair.covers else sides.partners(side, [word])
    return bool((same | linked).difference(outside))


def are_roughly_equal(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_NEAR)


def follow_from_each_other(one: float, other: float, stated: Iterable[float]) -> bool:
    """Whether a third number turns one into the other: "20% off" and "80%", "5 mg in each of 2 doses" and "10 mg"."""
    low, high = sorted((abs(one), abs(other)))
    return any(
        math.isclose(low + high, third) or math.isclose(high - low, third) or math.isclose(low * third, high)
        for third in stated
        if low != high
    )


def cancel_out(ratio: float | None, other_ratio: float | None) -> bool:
    """Whether two values changed by one factor, as in "$100 a month" and "$1,200 a year", or changed places."""
    if ratio is None or other_ratio is None:
        return False
    return are_roughly_equal(ratio, other_ratio) or are_roughly_equal(ratio * other_ratio, 1)
