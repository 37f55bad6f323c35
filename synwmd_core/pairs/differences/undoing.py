"""B with any choice of its differences undone, by putting A's phrase in. With all of them undone, it is A.

Both texts are cut into units, each a stretch of one with its counterpart in the other. A unit whose two sides differ is
one difference, and the order of the units is another. So a word that changed inside a clause that moved stands apart.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import covering, tokens_in
from synwmd_core.pairs.differences.order import Phrase, out_of_order
from synwmd_core.pairs.differences.phrases import has_content
from synwmd_core.pairs.differences.quoting import whole_words
from synwmd_core.pairs.differences.runs import Difference, paired, runs_of
from synwmd_core.pairs.differences.wording import Wording, linked_phrases
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Parse


class Edit(NamedTuple):
    """Tokens of the user's A, and those of B that stand for them. Either may be empty."""

    a: tuple[int, ...]
    b: tuple[int, ...]
    units: frozenset[Difference] = frozenset()
    """Those that it replaces. The edit that only restores A's order has none."""


class Undoing:
    """``edits`` are in B's order, and that of the order is last."""

    def __init__(self, pair: PairAnalysis, most: int) -> None:
        """Where there are over ``most`` differences, small neighbours become one edit."""
        self._parses = pair.as_given(pair.cues[0].parse, pair.cues[1].parse)
        unchanged, changed = ([Difference(*pair.as_given(*unit)) for unit in units] for units in _units(pair))
        self._unchanged = frozenset(unchanged)
        self._orders = [_in_order_of(side, [*unchanged, *changed]) for side in (0, 1)]
        edits = [Edit(tuple(unit.a), tuple(unit.b), frozenset({unit})) for unit in self._orders[1] if unit in changed]
        moved = _moved(pair, [unit for unit in self._orders[0] if unit.a and unit.b])
        self.edits = [*_at_most(edits, most - 1), *([moved] if moved else [])]
        if not self.edits and self._parses[0].text != self._parses[1].text:
            # Only the spaces or a first capital differ.
            self.edits = [Edit((), ())]

    def text(self, undone: Collection[int]) -> str:
        """B with these of ``edits`` undone."""
        if len(undone) in (0, len(self.edits)):
            return self._parses[0 if undone else 1].text
        from_a = {unit for edit in undone for unit in self.edits[edit].units}
        has_order_of_a = any(not self.edits[edit].units for edit in undone)
        if has_order_of_a:
            # The capital that opens the text goes with the order.
            from_a |= self._unchanged
        sides = ((unit, 0 if unit in from_a else 1) for unit in self._orders[0 if has_order_of_a else 1])
        return "".join(_spaced(self._parses[side], word) for unit, side in sides for word in unit[side]).strip()


def _spaced(parse: Parse, word: int) -> str:
    """The token as typed, with the space before it."""
    token = parse.tokens[word]
    return parse.text[parse.tokens[word - 1].end : token.end] if word else f" {parse.text[: token.end]}"


def _units(pair: PairAnalysis) -> tuple[list[Difference], list[Difference]]:
    """Those whose sides are typed alike, and the others. Every token is in one."""
    tokens_a, tokens_b = pair.tokens
    # Without the rules' findings, which would hide the words of equal values.
    kept = Wording(pair, findings=()).kept
    phrases = linked_phrases((i, j) for i, j in kept if tokens_a[i].text.lower() == tokens_b[j].text.lower())
    moved = out_of_order(phrases)
    if any(pair.cues[0].is_content(i) for phrase in moved for i, _ in phrase):
        phrases += [(link,) for link in _lone_copies(pair, phrases)]
    else:
        # Where nothing else moved, a small word that stands elsewhere is another one, and part of an edit.
        phrases = [phrase for phrase in phrases if phrase not in moved]
    alike = [Difference(covering([i for i, _ in phrase]), covering([j for _, j in phrase])) for phrase in phrases]
    runs = [runs_of(set(range(len(pair.tokens[side]))).difference(*(unit[side] for unit in alike))) for side in (0, 1)]
    others: list[Difference] = []
    for unit in (part for difference in paired(pair, *runs) for part in _cut_at_links(pair, difference)):
        is_alike = [tokens_a[i].text for i in unit.a] == [tokens_b[j].text for j in unit.b]
        (alike if is_alike else others).append(unit)
    return alike, others


def _lone_copies(pair: PairAnalysis, phrases: Sequence[Phrase]) -> list[IndexPair]:
    """The tokens that each side has left over once, as it has the "and" between two clauses that traded places."""
    places = []
    for side in (0, 1):
        taken = {link[side] for phrase in phrases for link in phrase}
        left = {word: token.text for word, token in enumerate(pair.tokens[side]) if word not in taken}
        counts = Counter(left.values())
        places.append({text: word for word, text in left.items() if counts[text] == 1})
    return [(i, places[1][text]) for text, i in places[0].items() if text in places[1]]


def _in_order_of(side: int, units: Sequence[Difference]) -> list[Difference]:
    """A unit that has no token on this side stays behind the one that it follows on the other, or else in front."""
    order = sorted((unit for unit in units if unit[side]), key=lambda unit: unit[side].start)
    on_other_side = sorted((unit for unit in units if unit[1 - side]), key=lambda unit: unit[1 - side].start)
    for before, unit in pairwise([None, *on_other_side]):
        if unit and not unit[side]:
            order.insert(order.index(before) + 1 if before else 0, unit)
    return order


def _moved(pair: PairAnalysis, units: Sequence[Difference]) -> Edit | None:
    """The edit of the order, if that differs. ``units`` are the user's way round, in A's order, and two-sided."""
    # As links, for ``out_of_order``, which reads only their number and where they start.
    unit_of = {tuple((i, unit.b.start) for i in unit.a): unit for unit in units}
    moved = [unit_of[phrase] for phrase in out_of_order(list(unit_of))]
    if not moved:
        return None
    if pair.shifts:
        # They know that two words swapped, where the fewest moves would name the verb between them.
        in_a, in_b = pair.as_given(*tokens_in(pair.shifts))
    else:
        in_a, in_b = ({word for unit in moved for word in unit[side]} for side in (0, 1))
    return Edit(tuple(sorted(in_a)), tuple(sorted(in_b)))


def _cut_at_links(pair: PairAnalysis, difference: Difference) -> Iterator[Difference]:
    """A stretch falls into parts, so that a linked content word stands apart from the content words around it."""
    a, b = difference
    links = [(i, j) for i, j, _ in pair.all_links if i in a and j in b]
    cuts = [(a.start, b.start)]
    for i, j in sorted(links):
        if not (pair.cues[0].is_content(i) and pair.cues[1].is_content(j)):
            continue
        is_unchanged = pair.tokens[0][i].text == pair.tokens[1][j].text
        for cut_a, cut_b in ((i, j), (i + 1, j + 1)):
            start_a, start_b = cuts[-1]
            is_crossed = any((other_i < cut_a) != (other_j < cut_b) for other_i, other_j in links)
            splits_a_word = _is_inside_a_word(pair, 0, cut_a) or _is_inside_a_word(pair, 1, cut_b)
            has_before = has_content(pair, 0, range(start_a, cut_a)) or has_content(pair, 1, range(start_b, cut_b))
            has_after = has_content(pair, 0, range(cut_a, a.stop)) or has_content(pair, 1, range(cut_b, b.stop))
            is_at_an_end = (cut_a, cut_b) in (cuts[-1], (a.stop, b.stop))
            if (is_unchanged or (has_before and has_after)) and not (is_crossed or splits_a_word or is_at_an_end):
                cuts.append((cut_a, cut_b))
    for (start_a, start_b), (stop_a, stop_b) in pairwise([*cuts, (a.stop, b.stop)]):
        yield Difference(range(start_a, stop_a), range(start_b, stop_b))


def _is_inside_a_word(pair: PairAnalysis, side: int, cut: int) -> bool:
    return cut > 0 and cut in whole_words(pair.cues[side].parse, [cut - 1])


def _at_most(edits: list[Edit], most: int) -> list[Edit]:
    while len(edits) > most:
        sizes = [len(one.a + one.b + other.a + other.b) for one, other in pairwise(edits)]
        place = sizes.index(min(sizes))
        one, other = edits[place : place + 2]
        edits[place : place + 2] = [Edit(tuple(sorted(one.a + other.a)), one.b + other.b, one.units | other.units)]
    return edits
