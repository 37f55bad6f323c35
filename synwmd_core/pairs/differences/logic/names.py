"""Another name or another person in the same place, and a name against its initials."""

from collections.abc import Iterator, Sequence

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.words import edit_distance

_RELATED = rel.SAME_LEMMA | rel.SYNONYM | rel.DERIVED | rel.SAME_THING | rel.PHRASE | rel.BROADER


def _new_names(sides: Sides, side: int) -> list[tuple[int, ...]]:
    """Of each name, the words that the other sentence does not have."""
    new = set(sides.new_words(side))
    parts = [tuple(word for word in name if word in new) for name in sides.cues[side].names]
    return [part for part in parts if part]


def _are_related(sides: Sides, a: Sequence[int], b: Sequence[int]) -> bool:
    return any(sides.pair.relations[i, j] & _RELATED for i in a for j in b)


def compare_names(sides: Sides) -> Iterator[Finding]:
    left, right = _new_names(sides, 0), _new_names(sides, 1)
    for a, b in take_pairs(left, right, lambda a, b: sides.linked(a, b) or sides.same_surroundings(a, b)):
        one, other = "".join(sides.spelling(0, a)), "".join(sides.spelling(1, b))
        is_respelt = edit_distance(one, other) <= max(len(one), len(other)) // 4 or one in other or other in one
        is_label = len(one) == len(other) <= 2
        if (is_respelt and not is_label) or _are_related(sides, a, b):
            continue
        tokens = [sides.tokens[0][i] for i in a] + [sides.tokens[1][j] for j in b]
        may_be_initials = len(a) != len(b) and any(sides.vocabulary.initials_of(token) for token in tokens)
        is_clear = sides.same_surroundings(a, b, reach=3) and sides.shared_part >= 0.5 and not may_be_initials
        yield sides.finding("name", "conflict", a, b, is_clear=is_clear)


def abbreviations(sides: Sides) -> Iterator[Finding]:
    for side in (0, 1):
        reason = f"{sides.field(side)} may be short for {sides.field(1 - side)}"
        for short in list(sides.new_words(side)):
            letters = sides.vocabulary.initials_of(sides.tokens[side][short])
            if not letters:
                continue
            for start in list(sides.new_words(1 - side)):
                long = sides.vocabulary.spelt_out(letters, sides.tokens[1 - side], start)
                # Two words can have these initials by chance, so they must also be linked to them.
                if long and (len(letters) > 2 or sides.partners(side, [short]) & set(long)):
                    a, b = in_order(side, (short,), long)
                    yield sides.finding("replaced", "equal", a, b, reason=reason)


def compare_persons(sides: Sides) -> Iterator[Finding]:
    for i, j, _ in sides.pair.all_links:
        persons = {sides.vocabulary.person_of(sides.tokens[0][i]), sides.vocabulary.person_of(sides.tokens[1][j])}
        if len(persons) == 2 and "" not in persons:
            is_clear = persons in sides.vocabulary.different_persons and sides.same_surroundings([i], [j])
            yield sides.finding("name", "conflict", [i], [j], is_clear=is_clear)
