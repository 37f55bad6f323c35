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
    """``side`` is 0 for the first sentence and 1 for the second, whose language may differ."""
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
    found: list[list[int]] = []
    for action, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        old_words = old[old_start:old_end]
        places = range(new_start, new_end)
        if action == "equal":
            found += [[place] for place in places]
        elif _is_split_or_joined(old_words, new[new_start:new_end]):
            found += [list(places) for _ in old_words]
        else:
            found += [_respelt(word, new, places) for word in old_words]
    return found


def _is_split_or_joined(old_words: list[str], new_words: list[str]) -> bool:
    has_same_letters = "".join(old_words).lower() == "".join(new_words).lower()
    return has_same_letters and (len(old_words) == 1 or len(new_words) == 1)


def _respelt(word: str, new: list[str], places: range) -> list[int]:
    """The place of the new token that is most like the word, if it is alike enough."""
    if not places:
        return []
    likeness, place = max((SequenceMatcher(None, word.lower(), new[place].lower()).ratio(), place) for place in places)
    return [place] if likeness >= _SAME_WORD else []


class TokenMapping:
    """Moves links and marks from the tokens of ``source`` to those of ``target``."""

    def __init__(self, source: ProjectPair, target: ProjectPair) -> None:
        self._source = source
        self._is_unchanged = (source.a, source.b) == (target.a, target.b)
        self._to: dict[str, list[list[int]]] = {}
        """For each side and token, the tokens that take its place."""
        if not self._is_unchanged:
            self._to = {"a": _successors(source.a, target.a), "b": _successors(source.b, target.b)}

    def links(self, links: LinkSet) -> LinkSet:
        def carried(some: Iterable[IndexPair]) -> frozenset[IndexPair]:
            return frozenset((a, b) for i, j in some for a in self._to["a"][i] for b in self._to["b"][j])

        if self._is_unchanged:
            return links
        sure = carried(links.sure)
        return LinkSet(sure, carried(links.possible) - sure)

    def marks(self, marks: frozenset[Mark] | None) -> frozenset[Mark] | None:
        if marks is None or self._is_unchanged:
            return marks
        kinds = {(side, new): kind for side, word, kind in sorted(marks) for new in self._to[side][word]}
        return frozenset(Mark(side, word, kind) for (side, word), kind in kinds.items())

    def entry(self, entry: Entry) -> Entry:
        if self._is_unchanged:
            return entry
        answer = replace(entry.answer, links=self.links(entry.answer.links), marks=self.marks(entry.answer.marks))
        suggested = None if entry.suggested is None else self.links(entry.suggested)
        return replace(entry, answer=answer, suggested=suggested, suggested_marks=self.marks(entry.suggested_marks))

    def lost(self, entry: Entry) -> list[str]:
        """The links and marks whose words are gone."""
        if self._is_unchanged:
            return []
        words = {"a": self._source.a.tokens, "b": self._source.b.tokens}
        answer = entry.answer
        lost = []
        for i, j in sorted(answer.links.sure | answer.links.possible):
            if not (self._to["a"][i] and self._to["b"][j]):
                lost.append(f"“{words['a'][i]}” ↔ “{words['b'][j]}”")
        for side, word, _ in sorted(answer.marks or ()):
            if not self._to[side][word]:
                lost.append(f"the mark on “{words[side][word]}”")
        return lost
