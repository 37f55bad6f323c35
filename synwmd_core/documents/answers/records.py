"""The frozen records of an answer that was checked against its source."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from synwmd_core.documents.readers.outline import TextOrOutline
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.support.records import GivenSource, SourceExcerpt
from synwmd_core.support.wording import counted
from synwmd_core.text.tokens import Span

VERDICTS = {
    "contradicted": "Contradicted",
    "not_in_source": "Not in the source",
    "miscited": "Miscited",
    "unsure": "Perhaps not backed",
    "backed": "Backed",
    "no_claim": "No claim",
}
UNBACKED = ("contradicted", "not_in_source", "miscited", "unsure")
BACKED_FROM = 0.5
"""From this chance, the verdict is "backed"."""
UNSURE_FROM = 0.35


class Answered(NamedTuple):
    """What is to be checked."""

    source: GivenSource
    answer: TextOrOutline
    question: str | None = None


class Claim(NamedTuple):
    b: Span
    """In the answer: the sentence, or the part of it that is not backed."""
    sentence: Span
    verdict: str
    """A key of ``VERDICTS``."""
    backed: float
    """Its support, from 0 to 1."""
    reason: str
    evidence: tuple[SourceExcerpt, ...] = ()
    """The nearest first."""
    statement: str = ""
    """The sentence without its markup."""
    premise: str = ""
    """The evidence with its context."""
    cited: tuple[int, ...] = ()
    """The passages that it cites, counted from 0."""
    note: str = ""
    """What a reader cannot see from the claim beside its evidence, such as how a number was worked out."""
    is_judged: bool = True
    """False if the check cannot judge it. Then ``reason`` says why, and ``backed`` is no estimate."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "b": list(self.b),
            "sentence": list(self.sentence),
            "verdict": self.verdict,
            "backed": self.backed,
            "evidence": [
                {"passage": excerpt.passage, "start": excerpt.start, "end": excerpt.end, "text": excerpt.text}
                for excerpt in self.evidence
            ],
            "cited": list(self.cited),
            "reason": self.reason,
        }


@dataclass(frozen=True, repr=False, kw_only=True)
class AnswerCheck(DocumentComparison):
    """A is the source, with a blank line between its passages. What the answer leaves out is no fault."""

    claims: tuple[Claim, ...]
    """Least backed first."""
    question: str | None = None
    refused: bool = False
    """Whether it gives no answer: it only declines, rightly or not, or says nothing."""

    def __repr__(self) -> str:
        grounded = "" if self.grounded is None else f"; grounded {self.grounded:.2f}"
        return f"<AnswerCheck: {self.summary}{grounded}>"

    @property
    def grounded(self) -> float | None:
        """An answer is as well backed as its weakest claim. None if it claims nothing."""
        return min((claim.backed for claim in self.claims if claim.verdict != "no_claim"), default=None)

    @property
    def unbacked(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.verdict in UNBACKED]

    @property
    def omitted(self) -> list[int]:
        """The source's sentences that no claim draws on."""
        return [index for match in self.matches if not match.b for index in match.a]

    @property
    def material(self) -> list[int]:
        return [place for place in super().material if self.matches[place].weight]

    @property
    def may_differ(self) -> bool:
        return bool(self.unbacked) or any(part.side == "b" for part in self.not_compared)

    @property
    def summary(self) -> str:
        """Such as "Of 4 claims: 1 contradicted, 1 not in the source"."""
        unread = Counter(part.what for part in self.not_compared)
        if not unread:
            return self._claims_in_words()
        not_read = ", ".join(counted(count, what) for what, count in unread.items())
        return f"{self._claims_in_words()}. Not read: {not_read}"

    def _claims_in_words(self) -> str:
        counts = Counter(claim.verdict for claim in self.claims)
        total = len(self.claims) - counts["no_claim"]
        faults = [f"{counts[verdict]:,} {VERDICTS[verdict].lower()}" for verdict in UNBACKED if counts[verdict]]
        if faults:
            return f"Of {counted(total, 'claim')}: {', '.join(faults)}"
        if total == 0:
            return "The answer claims nothing"
        if total == 1:
            return "The one claim is backed"
        return f"All {total:,} claims are backed"

    @property
    def reason(self) -> str:
        return "; ".join([self.summary, *(claim.reason for claim in self.unbacked[:1])])

    def to_dict(self) -> dict[str, Any]:
        claims = [claim.to_dict() for claim in self.claims]
        own = {"question": self.question, "grounded": self.grounded, "refused": self.refused, "claims": claims}
        return super().to_dict() | own
