"""Several sentences and what governs them as one text, with the way back to the document."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.structure import is_question
from synwmd_core.text.cleaning import Cleaned
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.tokens import Span

_CONTEXT_CHARACTERS = 240

Wordings = Sequence[dict[int, Cleaned]]
"""For each side of a match, the wording of its sentences by their indices. The steps of ``pair_text`` edit these."""


def with_words(wording: Cleaned, span: Span, words: str) -> Cleaned:
    """The wording with other words in the place of a span of the document. The new words lead back to that span."""
    start, end = span
    first, last = bisect_left(wording.starts, start), bisect_left(wording.starts, end)
    new_starts, new_ends = [start] * len(words), [end] * len(words)
    return Cleaned(
        text=wording.text[:first] + words + wording.text[last:],
        starts=[*wording.starts[:first], *new_starts, *wording.starts[last:]],
        ends=[*wording.ends[:first], *new_ends, *wording.ends[last:]],
    )


def in_order_of(texts: Mapping[int, str], rival: str, language: Language) -> list[int]:
    """The sentences in the order in which ``rival`` says things, so that moving them changes no result."""
    if len(texts) == 1:
        return list(texts)
    stops = stop_words(language)
    places = {word: place for place, word in enumerate(WORD.findall(rival.lower())) if word not in stops}

    def place_of(index: int) -> tuple[float, str]:
        words = WORD.findall(texts[index].lower())
        known = [places[word] for word in words if word in places]
        return fmean(known) if known else len(rival), texts[index]

    return sorted(texts, key=place_of)


class JoinedText:
    """Such as "Adults, Dose: 400 mg" or, if it ``runs_on`` from its lead-in, "Guests may not bring a dog".

    A parent without offsets is in no document.
    """

    def __init__(self, sentences: Sequence[Cleaned], parents: Sequence[Cleaned], *, runs_on: bool) -> None:
        self._pieces = [*map(_shortened, parents), *sentences]
        gaps = [", " for _ in parents[:-1]]
        if parents:
            gaps.append(" " if runs_on or is_question(parents[-1].text) else ": ")
        gaps += [" " for _ in sentences]
        parts = [piece.text + gap for piece, gap in zip(self._pieces, gaps, strict=True)]
        self.text = "".join(parts).removesuffix(" ")
        self._starts = [0, *accumulate(map(len, parts))]

    def in_document(self, span: Span | None) -> Span | None:
        """Where a span of ``text`` is in the document. One that runs over into another sentence ends with its first."""
        if span is None:
            return None
        for number in range(bisect_right(self._starts, span[0]) - 1, len(self._pieces)):
            piece, start = self._pieces[number], self._starts[number]
            first, last = max(0, span[0] - start), min(span[1] - start, len(piece.text))
            if piece.starts and first < last:
                return piece.starts[first], piece.ends[last - 1]
        return None


def _shortened(parent: Cleaned) -> Cleaned:
    """The end of a long lead-in, without its colon."""
    end = len(parent.text.rstrip(":.：")) or len(parent.text)
    start = parent.text.find(" ", end - _CONTEXT_CHARACTERS, end) + 1 if end > _CONTEXT_CHARACTERS else 0
    return Cleaned(parent.text[start:end], parent.starts[start:end], parent.ends[start:end])
