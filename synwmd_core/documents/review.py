"""What a reviewer has decided on the entries of a comparison."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from synwmd_core.documents.records import DocumentComparison, Entry

VERDICTS = ("", "confirmed", "dismissed")
MAX_COMMENT_CHARACTERS = 2_000


class Decision(NamedTuple):
    verdict: str = ""
    """One of ``VERDICTS``. Empty while the entry is open."""
    comment: str = ""

    @property
    def in_words(self) -> str:
        opening = f"{self.verdict.capitalize()} by the reviewer" if self.verdict else "The reviewer's comment"
        return f"{opening}: {self.comment}" if self.comment else opening * bool(self.verdict)


Review = Mapping[str, Decision]
"""By the keys of the entries."""
NO_REVIEW: Review = MappingProxyType({})


def decision_on(entry: Entry, review: Review) -> Decision:
    """An entry is open again if it gains a match that was not decided with the others."""
    own = [review.get(key, Decision()) for key in entry.keys]
    verdicts, comments = {x.verdict for x in own}, dict.fromkeys(x.comment for x in own if x.comment)
    return Decision(verdicts.pop() if len(verdicts) == 1 else "", "\n".join(comments))


def review_in_words(comparison: DocumentComparison, review: Review) -> str:
    """Empty until something is decided."""
    verdicts = [decision_on(entry, review).verdict for entry in comparison.entries]
    counts = ", ".join(f"{verdicts.count(x):,} {x or 'left'}" for x in (*VERDICTS[1:], ""))
    return f"Review: {counts}" if any(verdicts) else ""
