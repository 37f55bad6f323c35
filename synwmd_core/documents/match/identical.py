"""The matches that need no model: sections first, then the sentences that both documents have word for word."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from synwmd_core.documents.context.parents import Contexts, is_strong, own_parents
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Segment
from synwmd_core.documents.word_diff import common_items
from synwmd_core.text.links import IndexPair

_SAME_CONTENT = 0.5
"""The share of their words by which two sections under other headings are versions of each other."""
_SAME_TITLE = 0.6
_MOST_HOLDERS = 50
"""A word that more sections have tells none of them apart."""
_LINES_AHEAD = 20
_SIMILAR_LINE = 0.5

Key = Callable[[int, int], Hashable]
"""Of a side and a sentence there. None leaves the sentence out."""


def same_sentences(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[IndexPair]:
    """A repeated sentence goes with the copy among the same neighbours, and copies keep their order."""
    in_runs = common_items(a, b)
    placed = {i for i, _ in in_runs}, {j for _, j in in_runs}
    copies: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, texts in enumerate((a, b)):
        for index, text in enumerate(texts):
            copies[text][side].append(index)
    pairs: list[IndexPair] = []
    for places in copies.values():
        count = min(map(len, places))
        chosen = (
            sorted(own, key=sure.__contains__, reverse=True)[:count] for own, sure in zip(places, placed, strict=True)
        )
        first, second = map(sorted, chosen)
        pairs += zip(first, second, strict=True)
    return sorted(pairs)


class Pairing:
    """``backwards`` breaks ties from B's side."""

    def __init__(self, contexts: Contexts, backwards: bool) -> None:
        self._contexts, self._segments, self._backwards = contexts, contexts.segments, backwards
        self.pairs: list[IndexPair] = []
        self.left = [dict(enumerate(own)) for own in self._segments]
        """The sentences without a partner."""
        self._match_sections()
        self._take(self._by(lambda side, index: (self._text(side, index), contexts.position(side, index))))
        self._take(self._by(self._cell))
        self._take(self._by(lambda side, index: (self._text(side, index), contexts.position(side, index)[:1])), True)
        self._take(self._by(self._text), True)
        self._take(self._by(lambda side, index: _without_references(self._segments[side][index])), True)
        self._take(list(self._edited_lines()))
        self.elsewhere = self._by(self._text)
        """The same words under another parent. An edited sentence under the old one may be the truer partner."""

    def _text(self, side: int, index: int) -> str:
        return self._segments[side][index].wording.text

    def _by(self, key: Key) -> list[IndexPair]:
        keys = [
            {index: found for index in own if (found := key(side, index)) is not None}
            for side, own in enumerate(self.left)
        ]
        a, b = (list(own.values()) for own in keys)
        pairs = [(i, j) for j, i in same_sentences(b, a)] if self._backwards else same_sentences(a, b)
        first, second = map(list, keys)
        return [(first[i], second[j]) for i, j in pairs]

    def _take(self, pairs: Sequence[IndexPair], only_in_place: bool = False) -> None:
        pairs = [
            (i, j)
            for i, j in pairs
            if not only_in_place or self.left[0][i].is_exact or not self._contexts.difference(i, j)
        ]
        for i, j in pairs:
            del self.left[0][i], self.left[1][j]
        self.pairs += pairs
        self._contexts.link(((i,), (j,)) for i, j in pairs)

    def _match_sections(self) -> None:
        """By their headings and those above them, by what they hold, and last by the heading alone."""
        contexts = self._contexts

        def with_path(side: int, index: int) -> Hashable:
            parents = self._segments[side][index].block.parents
            return self._text(side, index), *(contexts.wording(side, parent) for parent in parents)

        self._take(self._by(with_path))
        parents = {x for own in self._segments for segment in own for x in segment.block.parents if is_strong(x)}
        heads = [
            {index for index, x in own.items() if x.block in parents and contexts.members[x.block][-1] == index}
            for own in self.left
        ]
        texts = [{x.wording.text for x in own.values()} for own in self.left]
        renamed = [{i for i in heads[side] if self._text(side, i) not in texts[1 - side]} for side in (0, 1)]
        self._take(list(self._by_content(renamed)))
        for with_position in (True, False):

            def key(side: int, index: int, with_position: bool = with_position) -> Hashable:
                is_head = index in heads[side]
                return (self._text(side, index), with_position and contexts.position(side, index)) if is_head else None

            self._take(self._by(key))

    def _by_content(self, heads: Sequence[set[int]]) -> Iterator[IndexPair]:
        if not all(heads):
            return
        words = [self._words_under(side, own) for side, own in enumerate(heads)]
        titles = [{i: set(WORD.findall(self._text(side, i).lower())) for i in own} for side, own in enumerate(heads)]
        holders: dict[str, list[int]] = defaultdict(list)
        for j in heads[1]:
            for word in words[1][j] | titles[1][j]:
                holders[word].append(j)
        scored = []
        for i in heads[0]:
            telling = (holders[word] for word in words[0][i] | titles[0][i] if len(holders[word]) <= _MOST_HOLDERS)
            for j in {j for found in telling for j in found}:
                content, title = _share(words[0][i], words[1][j]), _share(titles[0][i], titles[1][j])
                is_alike = content >= _SAME_CONTENT or title >= _SAME_TITLE
                if is_alike and _role(self.left[0][i].block) == _role(self.left[1][j].block):
                    scored.append((-content - 2 * title, (j, i) if self._backwards else (i, j), i, j))
        for *_, i, j in sorted(scored):
            if i in heads[0] and j in heads[1]:
                heads[0].remove(i)
                heads[1].remove(j)
                yield i, j

    def _words_under(self, side: int, heads: set[int]) -> dict[int, set[str]]:
        index_of = {self._segments[side][index].block: index for index in heads}
        words: dict[int, set[str]] = defaultdict(set)
        for segment in self._segments[side]:
            for parent in index_of.keys() & segment.block.parents:
                words[index_of[parent]].update(WORD.findall(segment.wording.text.lower()))
        return words

    def _cell(self, side: int, index: int) -> Hashable:
        """Whatever stands under the same row and column heads is the same cell, however unlike its words are."""
        block = self._segments[side][index].block
        is_whole = block.place.table and len(self._contexts.members[block]) == 1 and len(own_parents(block)) > 1
        return self._contexts.position(side, index) if is_whole else None

    def _edited_lines(self) -> Iterator[IndexPair]:
        """Code and data, which no model reads, by their characters."""
        lines = [[index for index, segment in own.items() if segment.is_exact] for own in self.left]
        first = int(self._backwards)
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for index in lines[1 - first]:
            waiting[self._contexts.section(1 - first, index)].append(index)
        for index in lines[first]:
            others, own = waiting[self._contexts.section(first, index)], Counter(_pieces(self._text(first, index)))
            shares = {}
            for other in others[:_LINES_AHEAD]:
                theirs = Counter(_pieces(self._text(1 - first, other)))
                shares[other] = 2 * (own & theirs).total() / (own + theirs).total()
            if shares and shares[best := max(shares, key=shares.__getitem__)] >= _SIMILAR_LINE:
                others.remove(best)
                yield (best, index) if first else (index, best)


def _share(a: set[str], b: set[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def _pieces(text: str) -> list[str]:
    return [text[start : start + 3] for start in range(max(1, len(text) - 2))]


def _role(parent: Block) -> tuple[bool, bool]:
    return parent.kind == "heading", bool(parent.place.table)


def _without_references(segment: Segment) -> str | None:
    if not segment.references:
        return None
    pairs = zip(segment.wording.text, segment.wording.starts, strict=False)
    return "".join(letter for letter, at in pairs if not any(x.start <= at < x.end for x in segment.references))
