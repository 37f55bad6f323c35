"""Several sentences as one text, with the way back to the document."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.records import Segment
from synwmd_core.explanation import Span
from synwmd_core.languages.registry import stop_words
from synwmd_core.text.language import ENGLISH


class Joined:
    """The sentences follow the order in which ``rival`` says things, so that moving them changes no result."""

    def __init__(self, sentences: Sequence[Segment], members: Sequence[int], rival: str = "") -> None:
        stops = stop_words(ENGLISH)
        places = {word: place for place, word in enumerate(WORD.findall(rival.lower())) if word not in stops}

        def place_of(index: int) -> tuple[float, str]:
            text = sentences[index].wording.text
            return fmean([places[word] for word in WORD.findall(text.lower()) if word in places] or [len(rival)]), text

        self.members = sorted(members, key=place_of) if len(members) > 1 else list(members)
        self._segments = [sentences[index] for index in self.members]
        self.text = " ".join(segment.wording.text for segment in self._segments)
        self._starts = [0, *accumulate(len(segment.wording.text) + 1 for segment in self._segments)]

    def member_at(self, offset: int) -> int:
        return self.members[bisect_right(self._starts, offset) - 1]

    def in_document(self, span: Span | None) -> Span | None:
        """A span that runs over into another sentence ends with its first."""
        if span is None:
            return None
        place = bisect_right(self._starts, span[0]) - 1
        wording, start = self._segments[place].wording, self._starts[place]
        return wording.starts[span[0] - start], wording.ends[min(span[1] - start, len(wording.text)) - 1]


def both_joined(sentences: Sequence[Sequence[Segment]], members: Sequence[Sequence[int]]) -> list[Joined]:
    rivals = [" ".join(sorted(sentences[side][index].wording.text for index in members[side])) for side in (1, 0)]
    return [Joined(sentences[side], members[side], rivals[side]) for side in (0, 1)]
