"""The matches that need no model: sections first, then the sentences that both documents have word for word."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from synwmd_core.documents.context.parents import Contexts, is_strong, own_parents
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.word_diff import common_items, shared_share
from synwmd_core.text.links import IndexPair

_SAME_CONTENT = 0.5
"""The share of their words by which two sections under other headings are versions of each other."""
_SAME_TITLE = 0.6
_MOST_HOLDERS = 50
"""A word that more sections have tells none of them apart."""
_LINES_AHEAD = 20
_SIMILAR_LINE = 0.5
"""The share of their runs of three characters by which two lines of code are versions of each other."""

Key = Callable[[int, int], Hashable]
"""Of a side and a sentence there. None leaves the sentence out."""


def same_sentences(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[IndexPair]:
    """Pairs the equal items. A repeated one goes with the copy among the same neighbours, and copies stay in order."""
    in_runs = common_items(a, b)
    in_runs_a, in_runs_b = {i for i, _ in in_runs}, {j for _, j in in_runs}
    copies: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, texts in enumerate((a, b)):
        for index, text in enumerate(texts):
            copies[text][side].append(index)
    pairs: list[IndexPair] = []
    for in_a, in_b in copies.values():
        count = min(len(in_a), len(in_b))
        pairs += zip(_chosen(in_a, count, in_runs_a), _chosen(in_b, count, in_runs_b), strict=True)
    return sorted(pairs)


def _chosen(copies: Sequence[int], count: int, preferred: set[int]) -> list[int]:
    preferred_first = sorted(copies, key=lambda index: index not in preferred)
    return sorted(preferred_first[:count])


class IdenticalPairs:
    """Pairs sentences in rounds, the surest first. Each round takes only what those before it have left."""

    def __init__(self, contexts: Contexts, backwards: bool) -> None:
        self._contexts, self._segments, self._backwards = contexts, contexts.segments, backwards
        self.pairs: list[IndexPair] = []
        self._unpaired = [dict(enumerate(own)) for own in self._segments]
        self._match_sections()
        self._take(self._equal_by(self._text_and_owner))
        self._take(self._equal_by(self._question))
        self._take(self._equal_by(self._text_and_parents))
        self._take(self._equal_by(self._cell))
        self._take(self._in_place(self._equal_by(self._text_and_first_parent)))
        self._take(self._in_place(self._equal_by(self._text)))
        self._take(self._in_place(self._equal_by(self._text_without_references)))
        self._take(list(self._edited_lines()))
        self.elsewhere = self._equal_by(self._text)
        """The same words under another parent. An edited sentence under the old one may be the truer partner."""

    def unpaired_prose(self) -> list[list[int]]:
        """For each side, the sentences for which a model may still find a partner."""
        if not all(self._segments):
            return [[], []]
        return [[index for index, segment in own.items() if not segment.is_exact] for own in self._unpaired]

    def _text(self, side: int, index: int) -> str:
        return self._segments[side][index].wording.text

    def _text_and_parents(self, side: int, index: int) -> Hashable:
        return self._text(side, index), self._contexts.position(side, index)

    def _text_and_owner(self, side: int, index: int) -> Hashable:
        owner = self._contexts.owner_wording(side, index)
        return (self._text_and_parents(side, index), owner) if owner else None

    def _question(self, side: int, index: int) -> Hashable:
        """Two short answers to one question are versions of each other, however unlike their words are."""
        question = self._contexts.short_answer_to(side, index)
        return (question, self._contexts.position(side, index)) if question else None

    def _text_and_first_parent(self, side: int, index: int) -> Hashable:
        """For a cell, that is the head of its row."""
        return self._text(side, index), self._contexts.position(side, index)[:1]

    def _text_and_path(self, side: int, index: int) -> Hashable:
        """With the words of all its parents and its owner, since none of those has a partner yet."""
        parents = self._segments[side][index].block.parents
        path = [self._contexts.wording(side, parent) for parent in parents]
        # A title follows whatever section ends before it, which says nothing of it.
        owner = "" if self._segments[side][index].block.kind == "heading" else self._contexts.owner_wording(side, index)
        return self._text(side, index), *path, owner

    def _text_without_references(self, side: int, index: int) -> str | None:
        segment = self._segments[side][index]
        if not segment.references:
            return None
        letters = []
        for letter, offset in zip(segment.wording.text, segment.wording.starts, strict=False):
            if not any(reference.start <= offset < reference.end for reference in segment.references):
                letters.append(letter)
        return "".join(letters)

    def _equal_by(self, key: Key, among: Sequence[set[int]] | None = None) -> list[IndexPair]:
        """The pairs of unpaired sentences that have equal keys. ``among`` narrows each side's sentences."""
        indices: tuple[list[int], list[int]] = ([], [])
        keys: tuple[list[Hashable], list[Hashable]] = ([], [])
        for side in (0, 1):
            for index in self._unpaired[side]:
                if among is not None and index not in among[side]:
                    continue
                found = key(side, index)
                if found is not None:
                    indices[side].append(index)
                    keys[side].append(found)
        if self._backwards:
            return [(indices[0][i], indices[1][j]) for j, i in same_sentences(keys[1], keys[0])]
        return [(indices[0][i], indices[1][j]) for i, j in same_sentences(keys[0], keys[1])]

    def _in_place(self, pairs: Sequence[IndexPair]) -> list[IndexPair]:
        """Those under the same parents, and all code and data."""
        return [(i, j) for i, j in pairs if self._segments[0][i].is_exact or not self._contexts.difference(i, j)]

    def _take(self, pairs: Sequence[IndexPair]) -> None:
        for i, j in pairs:
            del self._unpaired[0][i], self._unpaired[1][j]
        self.pairs += pairs
        self._contexts.link(((i,), (j,)) for i, j in pairs)

    def _match_sections(self) -> None:
        """By their headings and those above them, by what they hold, and last by the heading alone."""
        self._take(self._equal_by(self._text_and_path))
        heads = [self._unpaired_heads(side) for side in (0, 1)]
        texts = [{segment.wording.text for segment in own.values()} for own in self._unpaired]
        renamed = [
            {index for index in heads[side] if self._text(side, index) not in texts[1 - side]} for side in (0, 1)
        ]
        self._take(list(self._by_content(renamed)))
        self._take(self._equal_by(self._text_and_parents, among=heads))
        self._take(self._equal_by(self._text, among=heads))

    def _unpaired_heads(self, side: int) -> set[int]:
        """The sentences that govern others. Of a paragraph, that is the last."""
        parents = {parent for segment in self._segments[side] for parent in segment.block.parents if is_strong(parent)}
        return {
            index
            for index, segment in self._unpaired[side].items()
            if segment.block in parents and self._contexts.members[segment.block][-1] == index
        }

    def _by_content(self, heads: Sequence[set[int]]) -> Iterator[IndexPair]:
        """Pairs renamed headings by their own words and those under them, the most alike first."""
        if not all(heads):
            return
        words = [self._words_under(side, heads[side]) for side in (0, 1)]
        titles = [
            {index: set(WORD.findall(self._text(side, index).lower())) for index in heads[side]} for side in (0, 1)
        ]
        holders: dict[str, list[int]] = defaultdict(list)
        for j in heads[1]:
            for word in words[1][j] | titles[1][j]:
                holders[word].append(j)
        scored = []
        for i in heads[0]:
            telling = [word for word in words[0][i] | titles[0][i] if len(holders[word]) <= _MOST_HOLDERS]
            for j in {j for word in telling for j in holders[word]}:
                content = shared_share(words[0][i], words[1][j])
                title = shared_share(titles[0][i], titles[1][j])
                is_alike = content >= _SAME_CONTENT or title >= _SAME_TITLE
                if is_alike and _role(self._segments[0][i].block) == _role(self._segments[1][j].block):
                    likeness = content + 2 * title
                    tie_break = (j, i) if self._backwards else (i, j)
                    scored.append((-likeness, tie_break, i, j))
        for _, _, i, j in sorted(scored):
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
        """Pairs code and data, which no model reads, by their characters and within one section."""
        lines = [[index for index, segment in own.items() if segment.is_exact] for own in self._unpaired]
        side, other_side = (1, 0) if self._backwards else (0, 1)
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for index in lines[other_side]:
            waiting[self._contexts.section(other_side, index)].append(index)
        for index in lines[side]:
            others = waiting[self._contexts.section(side, index)]
            own = _trigrams(self._text(side, index))
            shares = {}
            for other in others[:_LINES_AHEAD]:
                theirs = _trigrams(self._text(other_side, other))
                shares[other] = 2 * (own & theirs).total() / (own + theirs).total()
            best = max(shares, key=lambda other: shares[other], default=None)
            if best is not None and shares[best] >= _SIMILAR_LINE:
                others.remove(best)
                yield (best, index) if self._backwards else (index, best)


def _trigrams(text: str) -> Counter[str]:
    return Counter(text[start : start + 3] for start in range(max(1, len(text) - 2)))


def _role(parent: Block) -> tuple[bool, bool]:
    return parent.kind == "heading", bool(parent.place.table)
