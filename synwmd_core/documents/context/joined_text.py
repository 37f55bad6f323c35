"""Several sentences and what governs them as one text, with the way back to the document."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean

from synwmd_core.documents.limits import WORD
from synwmd_core.text.cleaning import Cleaned
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.tokens import Span

_CONTEXT_CHARACTERS = 240


def with_words(wording: Cleaned, span: Span, words: str) -> Cleaned:
    """With other words in the place of a span of the document, to which they lead back."""
    first, last = (bisect_left(wording.starts, offset) for offset in span)
    return Cleaned(
        wording.text[:first] + words + wording.text[last:],
        [*wording.starts[:first], *[span[0]] * len(words), *wording.starts[last:]],
        [*wording.ends[:first], *[span[1]] * len(words), *wording.ends[last:]],
    )


def in_order_of(texts: Mapping[int, str], rival: str, language: Language) -> list[int]:
    """The sentences in the order in which ``rival`` says things, so that moving them changes no result."""
    if len(texts) == 1:
        return list(texts)
    stops = stop_words(language)
    places = {word: place for place, word in enumerate(WORD.findall(rival.lower())) if word not in stops}

    def place_of(index: int) -> tuple[float, str]:
        words = WORD.findall(texts[index].lower())
        return fmean([places[word] for word in words if word in places] or [len(rival)]), texts[index]

    return sorted(texts, key=place_of)


class Joined:
    """Such as "Adults, Dose: 400 mg" or "Guests may not bring a dog". A parent without offsets is in no document."""

    def __init__(
        self, sentences: Mapping[int, Cleaned], parents: Sequence[Cleaned] = (), runs_on: bool = False
    ) -> None:
        self.members = list(sentences)
        self._pieces = [*map(_shortened, parents), *sentences.values()]
        gaps = [", "] * (len(parents) - 1) + [" " if runs_on else ": "] * bool(parents) + [" "] * len(sentences)
        parts = [piece.text + gap for piece, gap in zip(self._pieces, gaps, strict=True)]
        self.text = "".join(parts)[:-1]
        self._starts = [0, *accumulate(map(len, parts))]

    def member_at(self, offset: int) -> int | None:
        """None in a parent."""
        place = bisect_right(self._starts, offset) - 1 - len(self._pieces) + len(self.members)
        return self.members[place] if place >= 0 else None

    def in_document(self, span: Span | None) -> Span | None:
        """A span that runs over into another sentence ends with its first."""
        if span is None:
            return None
        for piece, start in list(zip(self._pieces, self._starts, strict=False))[
            bisect_right(self._starts, span[0]) - 1 :
        ]:
            first, last = max(0, span[0] - start), min(span[1] - start, len(piece.text))
            if piece.starts and first < last:
                return piece.starts[first], piece.ends[last - 1]
        return None


def _shortened(parent: Cleaned) -> Cleaned:
    """The end of a long lead-in, without its colon."""
    end = len(parent.text.rstrip(":.：")) or len(parent.text)
    start = parent.text.find(" ", end - _CONTEXT_CHARACTERS, end) + 1 if end > _CONTEXT_CHARACTERS else 0
    return Cleaned(parent.text[start:end], parent.starts[start:end], parent.ends[start:end])
