"""What a reviewer has decided on the entries of a comparison."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from synwmd_core.documents.records import DocumentComparison, Entry
from synwmd_core.documents.review.keys import KEY_CHARACTERS, keys_by_words

VERDICTS = ("", "confirmed", "dismissed")
MAX_COMMENT_CHARACTERS = 2_000
_REMEMBERED_EDITS = 500


class Decision(NamedTuple):
    verdict: str = ""
    """One of ``VERDICTS``. Empty while the entry is open."""
    comment: str = ""

    @property
    def in_words(self) -> str:
        if self.verdict:
            decided = f"{self.verdict.capitalize()} by the reviewer"
            return f"{decided}: {self.comment}" if self.comment else decided
        return f"The reviewer's comment: {self.comment}" if self.comment else ""


Review = Mapping[str, Decision]
"""By the keys of the entries."""
NO_REVIEW: Review = MappingProxyType({})


def decision_on(entry: Entry, review: Review) -> Decision:
    """An entry is open again if it gains a match that was not decided with the others."""
    return _together([review.get(key, Decision()) for key in entry.keys])


def _together(own: Sequence[Decision]) -> Decision:
    verdicts = {decision.verdict for decision in own}
    comments = dict.fromkeys(decision.comment for decision in own if decision.comment)
    return Decision(verdicts.pop() if len(verdicts) == 1 else "", "\n".join(comments))


def review_in_words(comparison: DocumentComparison, review: Review) -> str:
    """Empty until something is decided."""
    verdicts = [decision_on(entry, review).verdict for entry in comparison.entries]
    if not any(verdicts):
        return ""
    confirmed, dismissed, left = verdicts.count("confirmed"), verdicts.count("dismissed"), verdicts.count("")
    return f"Review: {confirmed:,} confirmed, {dismissed:,} dismissed, {left:,} left"


def placed(by_words: Review, comparison: DocumentComparison) -> dict[str, Decision]:
    """The decisions of a stored review of version 1, under the keys of its own finished comparison."""
    found = {}
    for key, earlier_keys in keys_by_words(comparison).items():
        if earlier := [by_words[earlier_key] for earlier_key in earlier_keys if earlier_key in by_words]:
            found[key] = _together(earlier)
    return found


def taken_over(earlier: Review, own: Review, comparison: DocumentComparison) -> dict[str, Decision]:
    """The decisions on an earlier version that fit entries of this comparison which have none yet."""
    keys = (key for entry in comparison.entries for key in entry.keys)
    return {key: earlier[key] for key in keys if has_decision(earlier, key) and not has_decision(own, key)}


def has_decision(review: Review, key: str) -> bool:
    return review.get(key, Decision()) != Decision()


class ReviewEdit(NamedTuple):
    """One thing that a reviewer did to one entry. It leaves alone what another did to that entry meanwhile."""

    id: str
    keys: tuple[str, ...]
    field: str
    """Either "verdict" or "comment"."""
    before: str
    """What the reviewer saw."""
    after: str

    @staticmethod
    def read(given: object) -> "ReviewEdit":
        """From a browser's JSON. Raises ValueError for anything else."""
        match given:
            case {"id": str(name), "keys": [*keys], "field": str(field), "before": str(before), "after": str(after)}:
                has_keys = all(isinstance(key, str) and len(key) == KEY_CHARACTERS for key in keys)
                if has_keys and (field == "comment" or (field == "verdict" and after in VERDICTS)):
                    longest = max(MAX_COMMENT_CHARACTERS, len(before))
                    after = after[:longest].encode(errors="replace").decode()
                    return ReviewEdit(id=name, keys=tuple(keys), field=field, before=before, after=after)
        raise ValueError("not an edit of a review")

    def applied_to(self, decision: Decision) -> Decision:
        if self.field == "verdict":
            return decision._replace(verdict=self.after)
        # Lines that the reviewer did not see came from another tab, and stay.
        known = {*self.before.splitlines(), *self.after.splitlines()}
        unseen = [line for line in decision.comment.splitlines() if line not in known]
        return decision._replace(comment="\n".join([*unseen, self.after]).strip())


class SharedReview:
    """A review that several tabs edit. ``decisions`` is replaced and never changed, so a reader may keep it."""

    def __init__(self, decisions: Review = NO_REVIEW, by_words: Review = NO_REVIEW) -> None:
        self.decisions = decisions
        self.by_words = by_words
        """From a stored review of version 1. They stay, since other terms can bring one of their entries back."""
        self.applied: deque[str] = deque(maxlen=_REMEMBERED_EDITS)
        """The ids of the latest edits. A tab sends an edit until it finds it here."""
        self._placed_in: DocumentComparison | None = None

    def place(self, finished: DocumentComparison) -> None:
        """Gives the decisions of ``by_words`` their keys in this comparison."""
        if self.by_words and finished is not self._placed_in:
            self.decisions = {**placed(self.by_words, finished), **self.decisions}
            self._placed_in = finished

    def apply(self, edits: Iterable[ReviewEdit]) -> None:
        decisions = dict(self.decisions)
        for edit in edits:
            if edit.id not in self.applied:
                decisions |= {key: edit.applied_to(decisions.get(key, Decision())) for key in edit.keys}
                self.applied.append(edit.id)
        self.decisions = decisions

    def take_over(self, earlier: Review, comparison: DocumentComparison) -> None:
        self.decisions = {**self.decisions, **taken_over(earlier, self.decisions, comparison)}
