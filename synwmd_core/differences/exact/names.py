"""Another name or another person in the same place."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

from spacy.matcher import levenshtein

from synwmd_core.alignment import relations as rel
from synwmd_core.differences.exact.sides import Sides, take_pairs
from synwmd_core.differences.findings import Finding
from synwmd_core.text.words import zipf

_RELATED = rel.SAME_LEMMA | rel.SYNONYM | rel.DERIVED | rel.SAME_THING | rel.PHRASE | rel.BROADER
_RARE, _KNOWN = 3.3, 1.3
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
            yield sides.finding(
                "name", "conflict", a, b, is_certain=is_clear and not (has_initials and len(a) != len(b))
            )


def compare_technical_terms(sides: Sides) -> Iterator[Finding]:
    """Two rare words that look alike, as the names of drugs do. Models take them for one."""
    left, right = (
        [
            i
            for i in sides.new_words(side)
            if len(tokens[i].norm) > 6
            and tokens[i].pos in ("NOUN", "ADJ", "PROPN")
            and _KNOWN < zipf(tokens[i].norm) < _RARE
        ]
        for side, tokens in enumerate(sides.tokens)
    )
    for i, j in take_pairs(left, right, lambda i, j: sides.linked([i], [j]) or sides.same_surroundings([i], [j])):
        one, other = sides.tokens[0][i].norm, sides.tokens[1][j].norm
        start = sum(1 for _ in takewhile(bool, map(eq, one, other)))
        look_alike = 4 <= start < 0.7 * min(len(one), len(other)) or one[-6:] == other[-6:]
        if look_alike and levenshtein(one, other) > 1 and not _are_related(sides, [i], [j]):
            yield sides.finding("replaced", "conflict", [i], [j], "{a} and {b} look alike, but are different terms")


def compare_persons(sides: Sides) -> Iterator[Finding]:
    for i, j, _ in sides.pair.all_links:
        persons = set(map(sides.vocabulary.person_of, (sides.tokens[0][i], sides.tokens[1][j])))
        if len(persons) == 2 and "" not in persons:
            is_clear = persons in _OTHER_PERSONS and sides.same_surroundings([i], [j])
            yield sides.finding("name", "conflict", [i], [j], is_certain=is_clear)
