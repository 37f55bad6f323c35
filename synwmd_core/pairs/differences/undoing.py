"""B with any choice of its differences undone, by putting A's phrase in. With all of them undone, it is A."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.phrases import has_content
from synwmd_core.pairs.differences.quoting import whole_words
from synwmd_core.pairs.differences.runs import Difference, runs_of
from synwmd_core.pairs.differences.wording import linked_phrases
from synwmd_core.text.tokens import Parse


class Edit(NamedTuple):
    """Tokens of one text, and those of the other that stand for them. Either may be empty."""

    a: tuple[int, ...]
    b: tuple[int, ...]

    def joined(self, other: "Edit") -> "Edit":
        return Edit(tuple(sorted(self.a + other.a)), tuple(sorted(self.b + other.b)))


class Undoing:
    """``edits`` hold every token that differs or moved, each once, with A and B as the user gave them."""

    def __init__(self, pair: AlignedPair, most: int) -> None:
        """Where there are over ``most`` differences, small neighbours become one edit."""
        self._a, self._b = pair.as_given(pair.cues[0].parse, pair.cues[1].parse)
        gaps = _gaps(pair)
        edits = [Edit(*pair.as_given(*edit)) for edit in _edits(pair, gaps)]
        self._gaps = [Difference(*pair.as_given(*gap)) for gap in gaps]
        self.edits = _at_most(edits, most)
        if not self.edits and self._a.text != self._b.text:
            # Only the spaces differ.
            self.edits = [Edit((), ())]

    def text(self, undone: Collection[int]) -> str:
        """B with these of ``edits`` undone."""
        if len(undone) == len(self.edits):
            return self._a.text
        if not undone:
            return self._b.text
        put_in = {i for edit in undone for i in self.edits[edit].a}
        taken_out = {j for edit in undone for j in self.edits[edit].b}
        pieces = []
        done = 0
        for a, b in self._gaps:
            pieces += [_spaced(self._b, j) for j in range(done, b.start)]
            runs = [*_placed(self._a, a, put_in.intersection(a)), *_placed(self._b, b, set(b) - taken_out)]
            pieces += [text for _, text in sorted(runs)]
            done = b.stop
        pieces += [_spaced(self._b, j) for j in range(done, len(self._b.tokens))]
        return "".join(pieces).strip()


def _placed(parse: Parse, gap: range, words: set[int]) -> Iterator[tuple[float, str]]:
    """Each run of these words, with its middle's place in the gap, from 0 to 1."""
    for run in runs_of(words):
        yield (run.start + len(run) / 2 - gap.start) / len(gap), "".join(_spaced(parse, word) for word in run)


def _spaced(parse: Parse, word: int) -> str:
    """The token as typed, with the space before it."""
    token = parse.tokens[word]
    return parse.text[parse.tokens[word - 1].end : token.end] if word else f" {parse.text[: token.end]}"


def _gaps(pair: AlignedPair) -> list[Difference]:
    """The stretches between the tokens that are typed alike, in the order of both texts."""
    texts_a, texts_b = ([token.text for token in tokens] for tokens in pair.tokens)
    linked = {(i, j) for i, j, _ in pair.all_links}
    gaps: list[Difference] = []
    start_a = start_b = 0
    # The fewest edits, and not the longest match, so that two words which trade places replace each other.
    for i, j, size in Levenshtein.editops(texts_a, texts_b).as_matching_blocks():
        # An article that two unrelated phrases share would cut both at an arbitrary place.
        is_by_chance = size == 1 and (i, j) not in linked and pair.tokens[0][i].is_word
        if is_by_chance and not pair.cues[0].is_content(i):
            continue
        if (i, j) != (start_a, start_b):
            gaps += _cut_at_links(pair, Difference(range(start_a, i), range(start_b, j)))
        start_a, start_b = i + size, j + size
    return gaps


def _edits(pair: AlignedPair, gaps: Sequence[Difference]) -> list[Edit]:
    """One for each phrase that moved from a gap to another, or for two that traded places. Then each gap's rest."""
    gap_of = [{word: place for place, gap in enumerate(gaps) for word in gap[side]} for side in (0, 1)]
    links = pair.partners.items()
    moved = [(i, j) for i, j in links if i in gap_of[0] and j in gap_of[1] and gap_of[0][i] != gap_of[1][j]]
    moves: dict[frozenset[int], Edit] = {}
    for phrase in linked_phrases(moved):
        a, b = zip(*phrase, strict=True)
        if any(map(pair.cues[0].is_content, a)):
            ends = frozenset({gap_of[0][a[0]], gap_of[1][b[0]]})
            moves[ends] = moves.get(ends, Edit((), ())).joined(Edit(a, b))
    in_moves = [{word for move in moves.values() for word in move[side]} for side in (0, 1)]
    rests = [
        Edit(*(tuple(word for word in gap[side] if word not in in_moves[side]) for side in (0, 1))) for gap in gaps
    ]
    return [*moves.values(), *(rest for rest in rests if _texts(pair, 0, rest.a) != _texts(pair, 1, rest.b))]


def _texts(pair: AlignedPair, side: int, words: Sequence[int]) -> list[str]:
    return [pair.tokens[side][word].text for word in words]


def _cut_at_links(pair: AlignedPair, difference: Difference) -> Iterator[Difference]:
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


def _is_inside_a_word(pair: AlignedPair, side: int, cut: int) -> bool:
    return cut > 0 and cut in whole_words(pair.cues[side].parse, [cut - 1])


def _at_most(edits: list[Edit], most: int) -> list[Edit]:
    while len(edits) > most:
        sizes = [len(one.a + one.b + other.a + other.b) for one, other in pairwise(edits)]
        place = sizes.index(min(sizes))
        one, other = edits[place : place + 2]
        edits[place : place + 2] = [one.joined(other)]
    return edits
