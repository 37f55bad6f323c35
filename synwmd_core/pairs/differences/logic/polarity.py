"""What turns a statement round: negations, negating affixes and opposites."""

from collections.abc import Iterator, Sequence

import numpy as np

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.records import NegatedForm, Negation
from synwmd_core.text.links import IndexPair


def answers(sides: Sides) -> Iterator[Finding]:
    """A "yes" against a "no"."""
    for i, j in zip(sides.cues[0].answers, sides.cues[1].answers, strict=False):
        if sides.tokens[0][i].norm != sides.tokens[1][j].norm:
            yield sides.finding("opposite", "conflict", [i], [j])


def negating_affixes(sides: Sides) -> Iterator[Finding]:
    """A word such as "non-refundable" against "not refundable" or "refundable"."""
    for side in (0, 1):
        for form in sides.cues[side].negated_forms:
            plain = _plain_form(sides, side, form)
            if plain is not None:
                yield _of_affix(sides, side, form, plain)


def _plain_form(sides: Sides, side: int, form: NegatedForm) -> int | None:
    """The token of the other sentence that is this word without its negating affix."""
    other = 1 - side
    rivals = sides.cues[other].negated_forms
    if any(rival.stem == form.stem for rival in rivals):
        return None
    negated = {word for rival in rivals for word in rival.words}
    for word, token in enumerate(sides.tokens[other]):
        stems = (token.norm, token.lemma, token.norm.removesuffix(sides.vocabulary.having_suffix))
        if form.stem not in stems or word in negated:
            continue
        if sides.partners(other, [word]) <= set(form.words) or not sides.has_same_lemma(other, word):
            return word
    return None


def _of_affix(sides: Sides, side: int, form: NegatedForm, plain: int) -> Finding:
    """The two words agree if a negation denies just one of them. Otherwise they are opposites."""
    other = 1 - side
    of_form, of_plain = _negation_over(sides, side, form.core), _negation_over(sides, other, plain)
    if of_form and not of_plain:
        a, b = in_order(side, [*form.words, *of_form.words], [plain])
        return sides.finding("negation", "equal", a, b, is_clear=False)
    if of_plain and not of_form:
        a, b = in_order(side, list(form.words), [plain, *of_plain.words])
        stands_right_before = not of_plain.implied and of_plain.words[-1] == plain - 1
        is_clear = form.exact and stands_right_before and sides.tokens[other][plain].pos != "NOUN"
        return sides.finding("negation", "equal", a, b, is_clear=is_clear)
    a, b = in_order(side, list(form.words), [plain])
    return sides.finding("opposite", "conflict", a, b)


def _negation_over(sides: Sides, side: int, word: int) -> Negation | None:
    return next((negation for negation in sides.negations(side) if word in negation.scope), None)


def negations_and_opposites(sides: Sides) -> Iterator[Finding]:
    opposites = list(_opposites(sides))
    # All at once, since a word that one of them claims would hide the next.
    yield from list(_negations(sides, opposites))
    for i, j in opposites:
        # "Ann sold to Bob" is "Bob bought from Ann".
        is_converse = sides.vocabulary.are_converse(sides.tokens[0][i], sides.tokens[1][j])
        if is_converse and _subject_changes(sides, i, j):
            yield sides.finding("roles", "equal", [i], [j], is_clear=False)
        else:
            yield sides.finding("opposite", "conflict", [i], [j])


def _subject_changes(sides: Sides, i: int, j: int) -> bool:
    """Whether each verb's subject stands elsewhere in the other sentence."""
    one, other = sides.cues[0].clauses.subject(i), sides.cues[1].clauses.subject(j)
    if one is None or other is None:
        return False
    return sides.has_same_lemma(0, one) and sides.has_same_lemma(1, other) and not sides.are_alike(one, other)


def _opposites(sides: Sides) -> Iterator[IndexPair]:
    """Opposites that stand in for each other: they are linked, or neither has a related partner."""
    used_a: set[int] = set()
    used_b: set[int] = set()
    for i, j in [*_linked_opposites(sides), *_unlinked_opposites(sides)]:
        if i not in used_a and j not in used_b and sides.is_free(0, [i]) and sides.is_free(1, [j]):
            used_a.add(i)
            used_b.add(j)
            yield i, j


def _linked_opposites(sides: Sides) -> Iterator[IndexPair]:
    for (i, j), bits in sides.pair.links.items():
        if bits & rel.SAME_LEMMA:
            continue
        if bits & rel.OPPOSITE or sides.vocabulary.are_opposed(sides.tokens[0][i], sides.tokens[1][j]):
            yield i, j


def _unlinked_opposites(sides: Sides) -> Iterator[IndexPair]:
    related = [link for link, bits in sides.pair.links.items() if bits and not bits & rel.OPPOSITE]
    taken_a, taken_b = {i for i, _ in related}, {j for _, j in related}
    are_opposites = sides.pair.relations & (rel.OPPOSITE | rel.SAME_LEMMA) == rel.OPPOSITE
    for i, j in np.argwhere(are_opposites).tolist():
        if i not in taken_a and j not in taken_b and sides.tokens[0][i].pos == sides.tokens[1][j].pos:
            yield i, j


def _negations(sides: Sides, opposites: list[IndexPair]) -> Iterator[Finding]:
    """Negations cancel in pairs. One that denies the opposite ("not open", "closed") takes it off ``opposites``."""
    left, right = sides.negations(0), sides.negations(1)
    pairs = take_pairs(left, right, lambda x, y: sides.linked(x.scope, y.scope) and not (x.implied or y.implied))
    pairs += take_pairs(left, right, lambda x, y: sides.linked(x.words, y.words))
    pairs += take_pairs(left, right, lambda x, y: not (x.implied or y.implied))
    pairs += take_pairs(left, right, lambda x, y: x.implied != y.implied)
    for one, other in pairs:
        if _deny_other_things(sides, one, other):
            left.append(one)
            right.append(other)
        elif not (one.implied and other.implied):
            is_equal = sides.spelling(0, one.words) == sides.spelling(1, other.words)
            yield sides.finding("negation", "equal", one.words, other.words, is_clear=is_equal)
    for side, negations in enumerate((left, right)):
        for negation in negations:
            denied = next((link for link in opposites if link[side] in negation.scope), None)
            if denied:
                opposites.remove(denied)
                other_words = [word for word in negation.words if word != denied[side]]
                a, b = in_order(side, (denied[side], *other_words), (denied[1 - side],))
                yield sides.finding("negation", "equal", a, b, is_clear=False)
            elif not negation.implied:
                a, b = in_order(side, negation.words, _displaced(sides, side, negation.words))
                yield sides.finding("negation", "conflict", a, b)


def _deny_other_things(sides: Sides, one: Negation, other: Negation) -> bool:
    """As in "he did not say she left" and "he said she did not leave": each verb is denied on one side only."""
    in_a, in_b = sides.tokens[0][one.words[0]], sides.tokens[1][other.words[0]]
    return (
        in_a.dep == in_b.dep == "neg"
        and not sides.linked(one.scope, other.scope)
        and sides.has_same_lemma(0, in_a.head)
        and sides.has_same_lemma(1, in_b.head)
    )


def _displaced(sides: Sides, side: int, negation: Sequence[int]) -> tuple[int, ...]:
    """What stands in the other sentence in place of a negation: "a" for "no", "with" for "without"."""
    own, other = sides.tokens[side], sides.tokens[1 - side]
    if own[negation[0]].norm == sides.vocabulary.plain_negation:
        return ()
    linked = sides.partners(side, negation)
    articles = {index for index, token in enumerate(other) if token.dep == "det" and token.head in linked}
    free = (j for j in linked | articles if not sides.has_same_lemma(1 - side, j) and sides.is_free(1 - side, [j]))
    return tuple(sorted(free))
