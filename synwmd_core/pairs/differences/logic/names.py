"""Another name or another person in the same place, and a name against its initials."""

from collections.abc import Iterator, Sequence

from spacy.matcher import levenshtein

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs

_RELATED = rel.SAME_LEMMA | rel.SYNONYM | rel.DERIVED | rel.SAME_THING | rel.PHRASE | rel.BROADER
_OTHER_PERSONS = ({"he", "she"}, {"we", "you"}, {"i", "you"})


def _new_names(sides: Sides, side: int) -> list[tuple[int, ...]]:
    new = set(sides.new_words(side))
    return list(filter(None, (tuple(i for i in name if i in new) for name in sides.cues[side].names)))


def _are_related(sides: Sides, a: Sequence[int], b: Sequence[int]) -> bool:
    return any(sides.pair.relations[i, j] & _RELATED for i in a for j in b)


def compare_names(sides: Sides) -> Iterator[Finding]:
    left, right = (_new_names(sides, side) for side in (0, 1))
    for a, b in take_pairs(left, right, lambda a, b: sides.linked(a, b) or sides.same_surroundings(a, b)):
        one, other = "".join(sides.spelling(0, a)), "".join(sides.spelling(1, b))
        is_respelt = levenshtein(one, other) <= max(len(one), len(other)) // 4 or one in other or other in one
        is_label = len(one) == len(other) <= 2
        if (is_label or not is_respelt) and not _are_related(sides, a, b):
            has_initials = any(sides.vocabulary.initials_of(sides.tokens[s][w]) for s in (0, 1) for w in (a, b)[s])
            is_clear = sides.same_surroundings(a, b, 3) and sides.shared_part >= 0.5
            yield sides.finding("name", "conflict", a, b, is_clear=is_clear and not (has_initials and len(a) != len(b)))


def abbreviations(sides: Sides) -> Iterator[Finding]:
    for side in (0, 1):
        reason = "{b} may be short for {a}" if side ^ sides.pair.swapped else "{a} may be short for {b}"
        for index in list(sides.new_words(side)):
            letters = sides.vocabulary.initials_of(sides.tokens[side][index])
            for start in list(sides.new_words(1 - side)) if letters else ():
                long = sides.vocabulary.spelt_out(letters, sides.tokens[1 - side], start)
                # Two words can have these initials by chance, so they must also be linked to them.
                if long and (len(letters) > 2 or sides.partners(side, [index]) & set(long)):
                    yield sides.finding("replaced", "equal", *in_order(side, (index,), long), reason)


def compare_persons(sides: Sides) -> Iterator[Finding]:
    for i, j, _ in sides.pair.all_links:
        persons = set(map(sides.vocabulary.person_of, (sides.tokens[0][i], sides.tokens[1][j])))
        if len(persons) == 2 and "" not in persons:
            is_clear = persons in _OTHER_PERSONS and sides.same_surroundings([i], [j])
            yield sides.finding("name", "conflict", [i], [j], is_clear=is_clear)
