"""The tokens that links refer to, and carrying an answer over to other tokens or to a corrected text."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher

from synwmd_core.annotation.records import Entry, Mark, ProjectPair, Tokenised
from synwmd_core.text.languages.registry import languages_of
from synwmd_core.text.links import IndexPair, LinkSet
from synwmd_core.text.parser import token_places

_SAME_WORD = 0.6
_SAME_SENTENCE = 0.8


def tokenise(text: str, language: str, side: int) -> Tokenised:
    return Tokenised(text, token_places(text, languages_of(language)[side]))


def tokenise_if_new(text: str, earlier: Tokenised | None, language: str, side: int) -> Tokenised:
    """An unchanged sentence keeps its earlier tokens."""
    return earlier if earlier and earlier.text == text else tokenise(text, language, side)


def with_sentences(pair: ProjectPair, text_a: str, text_b: str, language: str) -> ProjectPair:
    a = tokenise_if_new(text_a, pair.a, language, side=0)
    b = tokenise_if_new(text_b, pair.b, language, side=1)
    return replace(pair, a=a, b=b)


def is_version_of(one: ProjectPair, other: ProjectPair) -> bool:
    """Whether both sentences are so alike that one pair can be a correction of the other."""
    texts = ((one.a.text, other.a.text), (one.b.text, other.b.text))
    return all(SequenceMatcher(None, *both, autojunk=False).ratio() >= _SAME_SENTENCE for both in texts)


def _successors(source: Tokenised, target: Tokenised) -> list[list[int]]:
    """For each token, those that take its place: by their characters in one text, and else by their spelling."""
    if source.text == target.text:
        return [
            [j for j, (low, high) in enumerate(target.spans) if low < end and start < high]
            for start, end in source.spans
        ]
    old, new = source.tokens, target.tokens
    found: list[list[int]] = [[] for _ in old]
    for action, first, last, start, stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for i in range(first, last):
            near = range(start, stop)
            if action == "equal":
                found[i] = [start + i - first]
            elif "".join(old[first:last]).lower() == "".join(new[start:stop]).lower() and 1 in (
                last - first,
                len(near),
            ):
                found[i] = list(near)
            elif near:
                likeness, j = max((SequenceMatcher(None, old[i].lower(), new[j].lower()).ratio(), j) for j in near)
                found[i] = [j] * (likeness >= _SAME_WORD)
    return found


class Carrier:
    """From ``source``'s tokens to ``target``'s."""

    def __init__(self, source: ProjectPair, target: ProjectPair) -> None:
        self._source = source
        self._is_idle = (source.a, source.b) == (target.a, target.b)
        self._to = {} if self._is_idle else {"a": _successors(source.a, target.a), "b": _successors(source.b, target.b)}

    def links(self, links: LinkSet) -> LinkSet:
        def carried(some: Iterable[IndexPair]) -> frozenset[IndexPair]:
            return frozenset((a, b) for i, j in some for a in self._to["a"][i] for b in self._to["b"][j])

        return links if self._is_idle else LinkSet(sure := carried(links.sure), carried(links.possible) - sure)

    def marks(self, marks: frozenset[Mark] | None) -> frozenset[Mark] | None:
        if marks is None or self._is_idle:
            return marks
        kinds = {(side, new): kind for side, word, kind in sorted(marks) for new in self._to[side][word]}
        return frozenset(Mark(side, word, kind) for (side, word), kind in kinds.items())

    def entry(self, entry: Entry) -> Entry:
        if self._is_idle:
            return entry
        answer = replace(entry.answer, links=self.links(entry.answer.links), marks=self.marks(entry.answer.marks))
        suggested = None if entry.suggested is None else self.links(entry.suggested)
        return replace(entry, answer=answer, suggested=suggested, suggested_marks=self.marks(entry.suggested_marks))

    def lost(self, entry: Entry) -> list[str]:
        """The links and marks whose words are gone."""
        if self._is_idle:
            return []
        words, answer = {"a": self._source.a.tokens, "b": self._source.b.tokens}, entry.answer
        links = sorted(answer.links.sure | answer.links.possible)
        return [
            *(
                f"“{words['a'][i]}” ↔ “{words['b'][j]}”"
                for i, j in links
                if not (self._to["a"][i] and self._to["b"][j])
            ),
            *(f"the mark on “{words[side][i]}”" for side, i, _ in sorted(answer.marks or ()) if not self._to[side][i]),
        ]
