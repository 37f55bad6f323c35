"""The plain redline: which words differ as written. It knows nothing of meaning."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from synwmd_core.documents.records import Edit
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Span

_BREAK = r"[-\xad][ \t]*+\r?\n\s*+"
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
RAISED = "²³¹\u2070-\u207f\u02b0-\u02e4\u1d2c-\u1dbf"
"""For a character class: superscripts, as in the mark of a footnote."""
_LETTER = rf"(?:(?![{_UNSPACED}{RAISED}])[\w\u0300-\u036f\u0900-\u0dff])"
_TOKEN = re.compile(rf"{_LETTER}++(?:(?:{_BREAK}|-|[.,:](?=\d)|['’](?!s\b)){_LETTER}++)*+|[{RAISED}]++|\S")
_BROKEN = re.compile(_BREAK)
_SPACE = re.compile(r"\s+")


def common_items(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[IndexPair]:
    """The places of the items that both lists have in the same order."""
    most = min(len(a), len(b))
    head = next((step for step in range(most) if a[step] != b[step]), most)
    tail = next((step for step in range(most - head) if a[-1 - step] != b[-1 - step]), most - head)
    blocks = SequenceMatcher(None, a[head : len(a) - tail], b[head : len(b) - tail]).get_matching_blocks()
    runs = [(0, 0, head), *((head + i, head + j, size) for i, j, size in blocks), (len(a) - tail, len(b) - tail, tail)]
    return [(i + step, j + step) for i, j, size in runs for step in range(size)]


def replacements(a: str, b: str, exact_spaces: bool = False) -> Iterator[tuple[Span, Span]]:
    """Stretches of ``a``, perhaps empty, with those of ``b`` that take their place. Line breaks are no edit."""
    spans = [[token.span() for token in _TOKEN.finditer(text)] for text in (a, b)]
    words = [[text[start:end] for start, end in own] for text, own in zip((a, b), spans, strict=True)]
    # A word that a line's end breaks may or may not have a hyphen of its own.
    broken = {_bare(word) for own in words for word in own if "\n" in word}
    keys = [[bare if (bare := _bare(word)) in broken else word for word in own] for own in words] if broken else words
    kept = [(spans[0][i], spans[1][j]) for i, j in common_items(*keys)]
    for before, after in pairwise([((0, 0), (0, 0)), *kept, ((len(a), len(a)), (len(b), len(b)))]):
        (start_a, start_b), (end_a, end_b) = (x[1] for x in before), (x[0] for x in after)
        old, new = a[start_a:end_a], b[start_b:end_b]
        if old == new or (not exact_spaces and _SPACE.sub(" ", old) == _SPACE.sub(" ", new)):
            continue
        if old.strip() or new.strip():
            if old[:1].isspace() and new[:1].isspace():
                start_a, start_b = end_a - len(old := old.lstrip()), end_b - len(new := new.lstrip())
            if old[-1:].isspace() and new[-1:].isspace():
                end_a, end_b = start_a + len(old.rstrip()), start_b + len(new.rstrip())
        yield (start_a, end_a), (start_b, end_b)


def _bare(word: str) -> str:
    return _BROKEN.sub("", word).replace("-", "")


def word_edits(texts: Sequence[str], spans: Sequence[Sequence[Span]], exact_spaces: bool = False) -> list[Edit]:
    """Between some stretches of one document, read as one text, and some of the other."""
    a, b = (" ".join(text[start:end] for start, end in own) for text, own in zip(texts, spans, strict=True))
    edits: list[Edit] = []
    for replacement in replacements(a, b, exact_spaces) if a != b else ():
        old, new = (_in_document(*side) for side in zip(texts, spans, replacement, strict=True))
        edits += [Edit(old[0] if old else None, new[0] if new else None)] * bool(old or new)
        edits += [*(Edit(span, None) for span in old[1:]), *(Edit(None, span) for span in new[1:])]
    return edits


def _in_document(text: str, spans: Sequence[Span], joined: Span) -> list[Span]:
    """A part for each stretch that it touches, without outer spaces unless it has nothing else."""
    starts = [0, *accumulate(end - start + 1 for start, end in spans)]
    found = []
    for place in range(bisect_right(starts, joined[0]) - 1, min(len(spans), bisect_right(starts, joined[1]))):
        first, last = spans[place]
        start, end = max(first, first + joined[0] - starts[place]), min(last, first + joined[1] - starts[place])
        if words := text[start:end].strip():
            start = text.index(words, start)
            end = start + len(words)
        found += [(start, end)] * (start < end)
    return found
