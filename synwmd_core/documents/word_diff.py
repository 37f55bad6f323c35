"""Which words differ as written. It knows nothing of meaning."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence, Set
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.records import Edit
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Span

_BREAK = r"[-\xad][ \t]*+\r?\n\s*+"
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
RAISED = "²³¹\u2070-\u207f\u02b0-\u02e4\u1d2c-\u1dbf"
"""For a character class: superscripts, as in the mark of a footnote."""
RAISED_MARK = re.compile(f"[{RAISED}]+")
_LETTER = rf"(?:(?![{_UNSPACED}{RAISED}])[\w\u0300-\u036f\u0900-\u0dff])"
_TOKEN = re.compile(rf"{_LETTER}++(?:(?:{_BREAK}|-|[.,:](?=\d)|['’](?!s\b)){_LETTER}++)*+|[{RAISED}]++|\S")
_BROKEN = re.compile(_BREAK)
_SPACE = re.compile(r"\s+")


def shared_share(a: Set[str], b: Set[str]) -> float:
    """From 0 to 1: the share of their words that two sets have in common (Dice's coefficient)."""
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]


def common_items(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[IndexPair]:
    """The places of the items that both lists have in the same order."""
    # The equal start and end are cut off first, since the matcher is slow on long lists.
    most = min(len(a), len(b))
    head = next((step for step in range(most) if a[step] != b[step]), most)
    tail = next((step for step in range(most - head) if a[-1 - step] != b[-1 - step]), most - head)
    end_a, end_b = len(a) - tail, len(b) - tail
    blocks = SequenceMatcher(a=a[head:end_a], b=b[head:end_b]).get_matching_blocks()
    runs = [(0, 0, head)]
    runs += [(head + i, head + j, size) for i, j, size in blocks]
    runs.append((end_a, end_b, tail))
    return [(i + step, j + step) for i, j, size in runs for step in range(size)]


def kept_share(a: str, b: str) -> float:
    """From 0 to 1: the share of their words that two texts have in the same order."""
    words = sorted(WORD.findall(text.lower()) for text in (a, b))
    # Sorted, so that the count is the same whichever text is first.
    return 2 * len(common_items(*words)) / (len(words[0]) + len(words[1]) or 1)


def replacements(a: str, b: str, *, exact_spaces: bool = False) -> Iterator[tuple[Span, Span]]:
    """Stretches of ``a``, perhaps empty, with those of ``b`` that take their place. Line breaks are no edit."""
    at_start, at_end = ((0, 0), (0, 0)), ((len(a), len(a)), (len(b), len(b)))
    for (before_a, before_b), (after_a, after_b) in pairwise([at_start, *kept_words(a, b), at_end]):
        start_a, end_a = before_a[1], after_a[0]
        start_b, end_b = before_b[1], after_b[0]
        old, new = a[start_a:end_a], b[start_b:end_b]
        if old == new or (not exact_spaces and _SPACE.sub(" ", old) == _SPACE.sub(" ", new)):
            continue
        if old.strip() or new.strip():
            # Spaces that both have at one end are no part of the edit.
            if old[:1].isspace() and new[:1].isspace():
                old, new = old.lstrip(), new.lstrip()
                start_a, start_b = end_a - len(old), end_b - len(new)
            if old[-1:].isspace() and new[-1:].isspace():
                end_a, end_b = start_a + len(old.rstrip()), start_b + len(new.rstrip())
        yield (start_a, end_a), (start_b, end_b)


def kept_words(a: str, b: str) -> list[tuple[Span, Span]]:
    """Where each word that both texts have in the same order stands in each."""
    tokens = [list(_TOKEN.finditer(text)) for text in (a, b)]
    words = [[token[0] for token in own] for own in tokens]
    # A word that a line's end breaks may or may not have a hyphen of its own.
    broken = {_bare(word) for own in words for word in own if "\n" in word}
    if broken:
        words = [[_bare(word) if _bare(word) in broken else word for word in own] for own in words]
    return [(tokens[0][i].span(), tokens[1][j].span()) for i, j in common_items(*words)]


def _bare(word: str) -> str:
    return _BROKEN.sub("", word).replace("-", "")


def word_edits(texts: Sequence[str], spans: Sequence[Sequence[Span]], *, exact_spaces: bool = False) -> list[Edit]:
    """The edits between some stretches of one document, read as one text, and some of the other."""
    a, b = (" ".join(texts[side][start:end] for start, end in spans[side]) for side in (0, 1))
    if a == b:
        return []
    edits: list[Edit] = []
    for in_a, in_b in replacements(a, b, exact_spaces=exact_spaces):
        old, new = _in_document(texts[0], spans[0], in_a), _in_document(texts[1], spans[1], in_b)
        if old or new:
            edits.append(Edit(old[0] if old else None, new[0] if new else None))
        edits += [Edit(span, None) for span in old[1:]]
        edits += [Edit(None, span) for span in new[1:]]
    return edits


def _in_document(text: str, spans: Sequence[Span], joined: Span) -> list[Span]:
    """Where a span of the joined stretches lies in the document: one part for each stretch that it touches.

    A part has no outer spaces, unless it has nothing else.
    """
    starts = [0, *accumulate(end - start + 1 for start, end in spans)]
    touched = range(bisect_right(starts, joined[0]) - 1, min(len(spans), bisect_right(starts, joined[1])))
    found = []
    for place in touched:
        first, last = spans[place]
        shift = first - starts[place]
        start, end = max(first, joined[0] + shift), min(last, joined[1] + shift)
        if words := text[start:end].strip():
            start = text.index(words, start)
            end = start + len(words)
        if start < end:
            found.append((start, end))
    return found
