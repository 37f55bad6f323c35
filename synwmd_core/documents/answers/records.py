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
    "unsure": "Perhaps not backed",
    "backed": "Backed",
    "no_claim": "No claim",
}
UNBACKED = ("contradicted", "not_in_source", "unsure")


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
    """As it was judged: with its question, its lead-in or what its pronoun stands for."""
    premise: str = ""
    """The evidence as it was read."""
    judged_as: str = ""
    """For a reader, where the statement is not the sentence itself."""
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
            "reason": self.reason,
        }


@dataclass(frozen=True, repr=False, kw_only=True)
class AnswerCheck(DocumentComparison):
    """A is the source, with a blank line between its passages. What the answer leaves out is no fault."""

    claims: tuple[Claim, ...]
    """Least backed first."""
    question: str | None = None

    def __repr__(self) -> str:
        return f"<AnswerCheck: {self.summary}; grounded {self.grounded:.2f}>"

    @property
    def grounded(self) -> float:
        """An answer is as well backed as its weakest claim."""
        return min((claim.backed for claim in self.claims), default=1.0)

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
        return super().to_dict() | {"question": self.question, "grounded": self.grounded, "claims": claims}
