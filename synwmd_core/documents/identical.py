"""Sentences that both documents have word for word, which need no model."""

import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from synwmd_core.documents.markers import number_of
from synwmd_core.documents.records import Segment
from synwmd_core.languages.registry import layout_words
from synwmd_core.text.language import Language
from synwmd_core.text.links import IndexPair

_NUMBER = r"(?:\d+(?:\.\d+)*|\([a-z]{1,4}\)|\b[IVX]+\b)"
_NUMBERS = rf" ?{_NUMBER}+(?:(?:,| and| or| to| through|, and) {_NUMBER}+)*"


def same_sentences(a: Sequence[str], b: Sequence[str]) -> list[IndexPair]:
    """A repeated sentence goes with the copy among the same neighbours, and copies keep their order."""
    blocks = SequenceMatcher(None, a, b).get_matching_blocks()
    in_runs = {(i + step, j + step) for i, j, size in blocks for step in range(size)}
    placed = {i for i, _ in in_runs}, {j for _, j in in_runs}
    copies: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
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


def renumbering(a: Sequence[Segment], b: Sequence[Segment], pairs: Sequence[IndexPair]) -> dict[str, str]:
    """The new number of each part of A that B numbers otherwise."""
    found: dict[str, set[str]] = defaultdict(set)
    for i, j in pairs:
        if a[i].label and b[j].label:
            found[number_of(a[i].label)].add(number_of(b[j].label))
    return {old: min(new) for old, new in found.items() if len(new) == 1 and old not in new}


def renumbered(text: str, numbers: Mapping[str, str], language: Language) -> str:
    """With its references to parts of the document brought up to date."""

    def new(found: re.Match[str]) -> str:
        bare = found[0].strip("()")
        return found[0].replace(bare, numbers.get(bare, bare))

    reference = rf"(?:§|\b(?i:{'|'.join(sorted(layout_words(language).part_names))})s?){_NUMBERS}"
    return re.sub(reference, lambda found: re.sub(_NUMBER, new, found[0]), text) if numbers else text


def same_but_for_numbers(
    a: Mapping[int, str], b: Mapping[int, str], numbers: Mapping[str, str], language: Language
) -> list[IndexPair]:
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for j, text in b.items():
        waiting[text].append(j)
    return [(i, copies.popleft()) for i, text in a.items() if (copies := waiting[renumbered(text, numbers, language)])]
