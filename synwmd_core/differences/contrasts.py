"""The small changes that turn a meaning round: negation, numbers and opposites."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

import numpy as np

from synwmd_core.alignment import relations as rel
from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.records import Difference
from synwmd_core.languages.english.negation import Negation, find_negations
from synwmd_core.languages.english.numbers import Number
from synwmd_core.languages.english.opposites import opposed_by_rule
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Token

Phrase = TypeVar("Phrase", Negation, Number)


def find_contrasts(pairing: Pairing) -> list[Difference]:
    """No word is in two of them. Besides the three kinds there are "equal", and "agreeing" for two ways to say no."""
    opposites = list(_opposites(pairing))
    found = [*_negations(pairing, opposites), *_numbers(pairing)]
    found += [Difference("opposite", (i,), (j,)) for i, j in opposites]
    kept, free_a, free_b = [], set(pairing.words_a), set(pairing.words_b)
    for kind, a, b, _ in found:
        in_a, in_b = tuple(i for i in a if i in free_a), tuple(j for j in b if j in free_b)
        if (in_a or in_b) if kind == "negation" else (bool(in_a) == bool(a) and bool(in_b) == bool(b)):
            kept.append(Difference(kind, in_a, in_b))
            free_a.difference_update(a)
            free_b.difference_update(b)
    return kept


def _opposites(pairing: Pairing) -> Iterator[IndexPair]:
    """Opposites that stand in for each other: they are linked, or neither has a related partner."""
    related = [link for link, bits in pairing.links.items() if bits and not bits & rel.OPPOSITE]
    taken_a, taken_b = {i for i, _ in related}, {j for _, j in related}
    tokens_a, tokens_b = pairing.tokens_a, pairing.tokens_b
    for (i, j), bits in pairing.links.items():
        if not bits & rel.SAME_LEMMA and (bits & rel.OPPOSITE or opposed_by_rule(tokens_a[i], tokens_b[j])):
            taken_a.add(i)
            taken_b.add(j)
            yield i, j
    loose = pairing.relations & (rel.OPPOSITE | rel.SAME_LEMMA) == rel.OPPOSITE
    for i, j in np.argwhere(loose).tolist():
        if i not in taken_a and j not in taken_b and tokens_a[i].pos == tokens_b[j].pos:
            taken_a.add(i)
            taken_b.add(j)
            yield i, j


def _take_pairs(
    left: list[Phrase], right: list[Phrase], belong_together: Callable[[Phrase, Phrase], bool]
) -> list[tuple[Phrase, Phrase]]:
    """Remove from both lists the pairs that belong together."""
    pairs = []
    for one in list(left):
        other = next((other for other in right if belong_together(one, other)), None)
        if other is not None:
            left.remove(one)
            right.remove(other)
            pairs.append((one, other))
    return pairs


def _linked(pairing: Pairing, in_a: Collection[int], in_b: Collection[int]) -> bool:
    return any((i, j) in pairing.links for i in in_a for j in in_b)


def _negations(pairing: Pairing, opposites: list[IndexPair]) -> Iterator[Difference]:
    """Negations cancel in pairs. One that denies the opposite ("not open", "closed") takes it off ``opposites``."""
    left, right = list(find_negations(pairing.tokens_a)), list(find_negations(pairing.tokens_b))
    pairs = _take_pairs(left, right, lambda x, y: _linked(pairing, x.scope, y.scope) and not (x.implied or y.implied))
    pairs += _take_pairs(left, right, lambda x, y: _linked(pairing, x.words, y.words))
    pairs += _take_pairs(left, right, lambda x, y: not (x.implied or y.implied))
    pairs += _take_pairs(left, right, lambda x, y: x.implied != y.implied)
    for one, other in pairs:
        if _deny_other_things(pairing, one, other):
            left.append(one)
            right.append(other)
        elif not (one.implied and other.implied):
            words_a, words_b = pairing.a.sentence.words, pairing.b.sentence.words
            is_equal = [words_a[i] for i in one.words] == [words_b[j] for j in other.words]
            yield Difference("equal" if is_equal else "agreeing", one.words, other.words)
    for side, negations in enumerate((left, right)):
        for words, scope, implied in negations:
            if implied:
                continue
            denied = next((pair for pair in opposites if pair[side] in scope), None)
            sides: list[tuple[int, ...]] = [(denied[0],), (denied[1],)] if denied else [(), ()]
            sides[side] = tuple(sorted({*sides[side], *words}))
            if denied:
                opposites.remove(denied)
            else:
                sides[1 - side] = _displaced(pairing, side, words)
            yield Difference("agreeing" if denied else "negation", sides[0], sides[1])


def _deny_other_things(pairing: Pairing, one: Negation, other: Negation) -> bool:
    """As in "he did not say she left" and "he said she did not leave": each verb is denied on one side only."""
    in_a, in_b = pairing.tokens_a[one.words[0]], pairing.tokens_b[other.words[0]]
    twins = [(i, j) for i, j in pairing.partners.items() if pairing.links[i, j] & rel.SAME_LEMMA]
    return (
        in_a.dep == in_b.dep == "neg"
        and not _linked(pairing, one.scope, other.scope)
        and any(i == in_a.head for i, _ in twins)
        and any(j == in_b.head for _, j in twins)
    )


def _displaced(pairing: Pairing, side: int, negation: Sequence[int]) -> tuple[int, ...]:
    """What stands in the other sentence in place of a negation: "a" for "no", "a man" for "nobody"."""
    own, other = (pairing.tokens_b, pairing.tokens_a) if side else (pairing.tokens_a, pairing.tokens_b)
    if own[negation[0]].norm in ("not", "without"):
        return ()
    twins = {link[1 - side] for link, bits in pairing.links.items() if bits & rel.SAME_LEMMA}
    linked = {link[1 - side] for link in pairing.links if link[side] in negation}
    articles = {index for index, token in enumerate(other) if token.dep == "det" and token.head in linked}
    return tuple(sorted((linked | articles) - twins))


def _numbers(pairing: Pairing) -> Iterator[Difference]:
    left, right = list(pairing.a.spellings.numbers), list(pairing.b.spellings.numbers)
    equal = _take_pairs(left, right, lambda x, y: x.value == y.value and _linked(pairing, x.words, y.words))
    equal += _take_pairs(left, right, lambda x, y: x.value == y.value)
    yield from (Difference("equal", one.words, other.words) for one, other in equal)
    changed = _take_pairs(left, right, lambda x, y: _linked(pairing, x.words, y.words))
    changed += _take_pairs(left, right, lambda x, y: _count_the_same(pairing, x, y))
    yield from (Difference("number", one.words, other.words) for one, other in changed)
    partners_in_a = {j: i for i, j in pairing.partners.items()}
    for number in left:
        article = _article_for(number, pairing.tokens_a, pairing.tokens_b, pairing.partners)
        yield Difference("equal" if article and number.value == 1 else "number", number.words, article)
    for number in right:
        article = _article_for(number, pairing.tokens_b, pairing.tokens_a, partners_in_a)
        yield Difference("equal" if article and number.value == 1 else "number", article, number.words)


def _count_the_same(pairing: Pairing, one: Number, other: Number) -> bool:
    return (pairing.tokens_a[one.words[-1]].head, pairing.tokens_b[other.words[-1]].head) in pairing.links


def _article_for(
    number: Number, tokens: Sequence[Token], others: Sequence[Token], partners: dict[int, int]
) -> tuple[int, ...]:
    """The "a" that stands where this number counts a noun: "a dog" for "two dogs"."""
    last = tokens[number.words[-1]]
    noun = partners.get(last.head) if last.dep == "nummod" else None
    if noun is None or any(token.head == last.head and token.dep == "det" for token in tokens):
        return ()
    return tuple(j for j, token in enumerate(others) if token.head == noun and token.norm in ("a", "an"))[:1]
