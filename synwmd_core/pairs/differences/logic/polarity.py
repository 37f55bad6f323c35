"""What turns a statement round: negations, negating affixes and opposites."""

from collections.abc import Iterator, Sequence

import numpy as np

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
from synwmd_core.text.languages.records import Negation
from synwmd_core.text.links import IndexPair

_OPPOSITES = "{a} and {b} are opposites"


def answers(sides: Sides) -> Iterator[Finding]:
    for i, j in zip(sides.cues[0].answers, sides.cues[1].answers, strict=False):
        if sides.tokens[0][i].norm != sides.tokens[1][j].norm:
            yield sides.finding("opposite", "conflict", [i], [j], _OPPOSITES)


def negating_affixes(sides: Sides) -> Iterator[Finding]:
    """ "Non-refundable" against "not refundable" or "refundable"."""
    forms = [cues.negated_forms for cues in sides.cues]
    for side in (0, 1):
        others = {word for form in forms[1 - side] for word in form.words}
        for form in forms[side]:
            if any(rival.stem == form.stem for rival in forms[1 - side]):
                continue
            plain = next(
                (
                    j
                    for j, token in enumerate(sides.tokens[1 - side])
                    if form.stem in (token.norm, token.lemma, token.norm.removesuffix("ful"))
                    and j not in others
                    and (sides.partners(1 - side, [j]) <= set(form.words) or not sides.has_same_lemma(1 - side, j))
                ),
                None,
            )
            if plain is None:
                continue
            own, denying = (
                [x for x in sides.negations(s) if word in x.scope] for s, word in ((side, form.core), (1 - side, plain))
            )
            a, b = [*form.words, *(own[0].words if own else ())], [plain, *(denying[0].words if denying else ())]
            if bool(own) != bool(denying):
                is_exact = form.exact and not own and not denying[0].implied and denying[0].words[-1] == plain - 1
                yield sides.finding(
                    "negation",
                    "equal",
                    *in_order(side, a, b),
                    is_clear=is_exact and sides.tokens[1 - side][plain].pos != "NOUN",
                )
            else:
                is_clear = len(sides.negations(0)) == len(sides.negations(1)) and not sides.may_deny_otherwise(1 - side)
                yield sides.finding(
                    "opposite", "conflict", *in_order(side, list(form.words), [plain]), _OPPOSITES, is_clear
                )


def negations_and_opposites(sides: Sides) -> Iterator[Finding]:
    opposites = list(_opposites(sides))
    negations = list(_negations(sides, opposites))
    yield from negations
    for i, j in opposites:
        is_alone = len(opposites) == 1 and all(item.effect == "equal" and item.is_clear for item in negations)
        # "Ann sold to Bob" is "Bob bought from Ann".
        is_converse = sides.vocabulary.are_converse(sides.tokens[0][i], sides.tokens[1][j])
        if is_converse and _subject_changes(sides, i, j):
            yield sides.finding("roles", "equal", [i], [j], is_clear=False)
            continue
        reach = 3 if is_converse or sides.tokens[0][i].tag == "JJR" else 1
        is_clear = is_alone and sides.same_surroundings([i], [j], reach)
        yield sides.finding("opposite", "conflict", [i], [j], _OPPOSITES, is_clear)


def _subject_changes(sides: Sides, i: int, j: int) -> bool:
    """Whether each verb's subject stands elsewhere in the other sentence."""
    one, other = sides.cues[0].clauses.subject(i), sides.cues[1].clauses.subject(j)
    if one is None or other is None:
        return False
    return sides.has_same_lemma(0, one) and sides.has_same_lemma(1, other) and not sides.are_alike(one, other)


def _opposites(sides: Sides) -> Iterator[IndexPair]:
    """Opposites that stand in for each other: they are linked, or neither has a related partner."""
    pair, (tokens_a, tokens_b) = sides.pair, sides.tokens
    related = [link for link, bits in pair.links.items() if bits and not bits & rel.OPPOSITE]
    taken_a, taken_b = {i for i, _ in related}, {j for _, j in related}
    linked = [
        (i, j)
        for (i, j), bits in pair.links.items()
        if not bits & rel.SAME_LEMMA and (bits & rel.OPPOSITE or sides.vocabulary.are_opposed(tokens_a[i], tokens_b[j]))
    ]
    cells = np.argwhere(pair.relations & (rel.OPPOSITE | rel.SAME_LEMMA) == rel.OPPOSITE).tolist()
    loose = [(i, j) for i, j in cells if i not in taken_a and j not in taken_b and tokens_a[i].pos == tokens_b[j].pos]
    used: tuple[set[int], set[int]] = set(), set()
    for i, j in linked + loose:
        if i not in used[0] and j not in used[1] and sides.is_free(0, [i]) and sides.is_free(1, [j]):
            used[0].add(i)
            used[1].add(j)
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
            if denied := next((link for link in opposites if link[side] in negation.scope), None):
                opposites.remove(denied)
                words = sorted({denied[side], *negation.words})
                yield sides.finding("negation", "equal", *in_order(side, words, [denied[1 - side]]), is_clear=False)
            elif not negation.implied:
                is_clear = (
                    sides.has_same_lemma(side, negation.target)
                    and not (sides.may_deny_otherwise(1 - side) or sides.may_deny_otherwise(side) or opposites)
                    and not sides.cues[side].clauses.is_question(negation.target)
                    and len(negations) == 1
                )
                a, b = in_order(side, negation.words, _displaced(sides, side, negation.words))
                yield sides.finding("negation", "conflict", a, b, is_clear=is_clear)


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
    if own[negation[0]].norm == "not":
        return ()
    linked = sides.partners(side, negation)
    articles = {index for index, token in enumerate(other) if token.dep == "det" and token.head in linked}
    free = (j for j in linked | articles if not sides.has_same_lemma(1 - side, j) and sides.is_free(1 - side, [j]))
    return tuple(sorted(free))
