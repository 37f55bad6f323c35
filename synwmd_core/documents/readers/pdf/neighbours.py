"""Finds the values and ticks that two PDFs both have, but beside another label or in another column.

The order of the words need not show that.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from synwmd_core.documents.readers.builder import shortened
from synwmd_core.documents.readers.outline import Leftover, Place, PrintedWord
from synwmd_core.documents.readers.pdf.margins import lines_of, text_of
from synwmd_core.documents.readers.pdf.order import CROSSES, WIDE_GAP, Phrase, is_label

_SHORT = 4
"""The most words of a value, and of a label that has no colon."""
_REACH = 40
"""Lines, within which the heads of columns are looked for."""
_SAME_PLACE = 3
"""Points."""


class _Fact(NamedTuple):
    """What stands beside, above or below a value."""

    neighbour: str
    """Such as "beside Name:"."""
    context: str
    """A phrase or a line that the other file must have too. If not, an edit explains the new neighbour."""
    phrase: Phrase
    column: int
    offsets: tuple[float, ...]
    """From the word before it in the text, and from the word after. They stay when a passage moves as a whole."""
    is_across: bool = False
    """Whether it counts only if the value itself moved to the left or the right."""


def moved_values(a: Sequence[PrintedWord], b: Sequence[PrintedWord]) -> tuple[list[Leftover], list[Leftover]]:
    first, second = _Layout(a), _Layout(b)
    found: tuple[dict[int, Leftover], dict[int, Leftover]] = {}, {}
    for key, own in first.facts.items():
        other = second.facts.get(key, [])
        for pair in zip(_surplus(own, other, second), _surplus(other, own, first), strict=False):
            if _has_moved(*pair):
                for side, fact in enumerate(pair):
                    word, content = fact.phrase[0], shortened(f"{text_of(fact.phrase)} {fact.neighbour}")
                    found[side].setdefault(id(word), Leftover("position", content, word.start, f"page {word.page}"))
    return list(found[0].values()), list(found[1].values())


def _surplus(own: Sequence[_Fact], other: Sequence[_Fact], layout: "_Layout") -> Iterator[_Fact]:
    left: dict[str, int] = defaultdict(int)
    for fact in other:
        left[fact.neighbour] += 1
    for fact in own:
        left[fact.neighbour] -= 1
        if left[fact.neighbour] < 0 and fact.context in layout.contexts:
            yield fact


def _has_moved(old: _Fact, new: _Fact) -> bool:
    if old.column and new.column and old.column != new.column:
        # The cell has other heads, which its match shows.
        return False
    if all(abs(a - b) < _SAME_PLACE for a, b in zip(old.offsets, new.offsets, strict=True)):
        return False
    lefts, rights = (_extent(old.phrase)[end] - _extent(new.phrase)[end] for end in (0, 1))
    return not old.is_across or min(abs(lefts), abs(rights), abs(lefts + rights)) > _SAME_PLACE


def _extent(phrase: Phrase) -> tuple[float, float]:
    first = phrase[0]
    return (first.left, phrase[-1].right) if first.drawn_at is None else (first.drawn_at, first.drawn_at + first.size)


def _is_filled_in(phrase: Phrase) -> bool:
    return phrase[0].is_typed_on or (len(phrase) == 1 and phrase[0].text in CROSSES)


class _Layout:
    def __init__(self, words: Sequence[PrintedWord]) -> None:
        self.facts: dict[Hashable, list[_Fact]] = defaultdict(list)
        self.contexts: set[str] = {""}
        self._words = words
        self._numbers = {id(word): number for number, word in enumerate(words)}
        self._places: list[Place] = []
        place = Place()
        for word in words:
            place = word.opens.place if word.opens else place
            self._places.append(place)
        shown = [word for word, place in zip(words, self._places, strict=True) if not place.is_margin]
        for _, on_page in groupby(sorted(shown, key=lambda word: word.page), key=lambda word: word.page):
            self._add_page([_phrases(line) for line in lines_of(list(on_page))])

    def _add_page(self, lines: Sequence[list[Phrase]]) -> None:
        printed = [[phrase for phrase in line if not _is_filled_in(phrase)] for line in lines]
        counts = [len(line) for line in printed]
        texts = [" ".join(map(text_of, line)) for line in printed]
        self.contexts.update(texts, (text_of(phrase) for line in lines for phrase in line))
        for number, line in enumerate(lines):
            above, below = range(number - 1, -1, -1)[:_REACH], range(number + 1, len(lines))[:_REACH]
            heads = [max(near, key=counts.__getitem__, default=None) for near in (above, below)]
            for at, phrase in enumerate(line):
                label = line[at - 1] if at else line[1] if len(line) > 1 else None
                if _is_filled_in(phrase):
                    self._add_filled_in(phrase, printed[number], texts[number], texts[number - 1] if number else "")
                    for side, near in (("under", above), ("over", below)):
                        if near and printed[near[0]]:
                            single = [[word] for own in printed[near[0]] for word in own]
                            self._add_column(phrase, side, single, texts[near[0]])
                elif not (self._is_value(phrase) or (at and is_label(line[at - 1][-1]))):
                    continue
                elif label and (is_label(label[-1]) or self._is_value(label)):
                    self._add(phrase, "beside", text_of(label), context=text_of(label))
                for side, head in zip(("under", "over"), heads, strict=True):
                    if head is not None and len(printed[head]) > 1:
                        self._add_column(phrase, side, printed[head], texts[head])

    def _is_value(self, phrase: Phrase) -> bool:
        """Whether it is short, and not the last line of a paragraph."""
        first = phrase[0]
        return len(phrase) <= _SHORT and bool(first.opens or first.drawn_at is not None or not first.text.islower())

    def _add_filled_in(self, phrase: Phrase, line: Sequence[Phrase], text: str, text_above: str) -> None:
        left, _ = _extent(phrase)
        if before := [own for own in line if _extent(own)[0] < left]:
            label = text_of([word for word in before[-1] if _extent([word])[0] < left])
            self._add(phrase, "", f"after {label}", context=text)
        elif line:
            self._add(phrase, "", f"before {text_of(line[0])}", context=text)
        else:
            self._add(phrase, "", f"under {text_above or 'the top of the page'}", context=text_above)

    def _add_column(self, phrase: Phrase, side: str, heads: Sequence[Phrase], line: str) -> None:
        left, right = _extent(phrase)

        def distance(head: Phrase) -> tuple[float, float]:
            start, end = _extent(head)
            return max(0, start - right, left - end), abs(start + end - left - right)

        self._add(phrase, side, text_of(min(heads, key=distance)), context=line, is_across=True)

    def _add(self, phrase: Phrase, side: str, neighbour: str, *, context: str, is_across: bool = False) -> None:
        first, last = self._numbers[id(phrase[0])], self._numbers[id(phrase[-1])]
        # Between other words, a value is an edit of the text. A cross there might be taken for a rewording.
        around = self._words[max(0, first - 1) : last + 2] if not _is_filled_in(phrase) else phrase
        key = text_of(phrase), text_of(around), side, context if is_across else ""
        column = self._places[first].column if phrase[0].drawn_at is None else 0
        others = self._words[first - 1], self._words[(last + 1) % len(self._words)]
        left, base = _extent(phrase)[0], phrase[0].base
        offsets = tuple(length for other in others for length in (left - _extent([other])[0], base - other.base))
        self.facts[key].append(_Fact(f"{side} {neighbour}".strip(), context, phrase, column, offsets, is_across))


def _phrases(line: Sequence[PrintedWord]) -> list[Phrase]:
    """The line, cut at its wide gaps, and around what was filled in."""
    phrases: list[Phrase] = []
    for word in sorted(line, key=lambda word: word.left if word.drawn_at is None else word.drawn_at):
        last = phrases[-1][-1] if phrases else None
        is_alike = last and (last.drawn_at, last.is_typed_on) == (word.drawn_at, word.is_typed_on)
        if last and is_alike and word.left - last.right < WIDE_GAP * word.size:
            phrases[-1].append(word)
        else:
            phrases.append([word])
    return [part for phrase in phrases for part in _without_cross(phrase)]


def _without_cross(phrase: Phrase) -> list[Phrase]:
    if len(phrase) > 1 and phrase[0].text in CROSSES:
        return [phrase[:1], phrase[1:]]
    if len(phrase) > 1 and phrase[-1].text in CROSSES:
        return [phrase[:-1], phrase[-1:]]
    return [phrase]
