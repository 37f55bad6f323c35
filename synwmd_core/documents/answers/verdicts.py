"""The verdict on each claim of an answer, and its reason in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from synwmd_core.documents.answers.claims.parts import unsupported_part
from synwmd_core.documents.answers.claims.statements import Statement, Statements
from synwmd_core.documents.answers.records import Claim
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.records import Segment, opening
from synwmd_core.documents.support import claim_support
from synwmd_core.documents.support.claim_support import BACKED_FROM, UNSURE_FROM, ClaimSupport
from synwmd_core.documents.support.sources import IndexedSource
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import NOT_ENGLISH
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.tokens import Parse, Span

_UNJUDGED = 0.45
"""The most support of a claim that the model cannot judge."""


class JudgedClaim(NamedTuple):
    segment: int
    claim: Claim
    support: ClaimSupport | None = None
    """None if no model has read it."""


@dataclass(frozen=True)
class ClaimJudge:
    """Judges the sentences of one answer against one source."""

    scorer: Scorer
    judge: Judge
    source: IndexedSource
    answer: Outline
    segments: Sequence[Segment]
    statements: Statements

    def of_sentence(self, index: int) -> list[JudgedClaim]:
        return [self._by_rule(statement) or self._by_model(statement) for statement in self.statements.of(index)]

    def _by_rule(self, statement: Statement) -> JudgedClaim | None:
        """For what claims nothing, and what no model can judge."""
        if not statement.text:
            verdict, support, reason = "no_claim", 1.0, "It claims nothing that a source could back"
        elif not statement.problem:
            return None
        elif self.segments[statement.segment].is_exact and statement.text.strip() in self.source.outline.text:
            verdict, support, reason = "backed", 1.0, "The source has it as written"
        else:
            verdict, support, reason = "unsure", _UNJUDGED, statement.problem
        claim = Claim(b=statement.span, sentence=statement.span, verdict=verdict, backed=support, reason=reason)
        return JudgedClaim(statement.segment, claim._replace(is_judged=verdict != "unsure"))

    def _by_model(self, statement: Statement) -> JudgedClaim:
        [sentence] = self.scorer.analyse([statement.text], side=1)
        support = claim_support.read(sentence, statement.is_denied, self.source, self.judge)
        span = statement.span
        if language_warning := self._language_warning(sentence.parse):
            verdict, chance, reason = "unsure", min(support.backed, _UNJUDGED), language_warning
        else:
            verdict, chance = _verdict(support), support.backed
            if verdict != "backed":
                span = self._unsupported_span(statement, sentence.parse, support)
            reason = self._reason(verdict, statement, span, support)
        claim = Claim(
            b=span,
            sentence=statement.span,
            verdict=verdict,
            backed=chance,
            reason=reason,
            evidence=tuple(self.source.evidence(index) for index in support.nearest),
            statement=statement.text,
            premise=support.premise,
            judged_as=self._judged_as(statement),
            is_judged=not language_warning,
        )
        return JudgedClaim(statement.segment, claim, support)

    def _language_warning(self, parse: Parse) -> str | None:
        if self.scorer.settings.is_english and not looks_english(parse):
            return f"It {NOT_ENGLISH}. Set its language"
        return self.judge.language_warning

    def _judged_as(self, statement: Statement) -> str:
        if statement.text in self.segments[statement.segment].wording.text:
            return ""
        quoted = opening(statement.text, 200)
        return f"Read as a denial of {quoted}" if statement.is_denied else f"Read as {quoted}"

    def _unsupported_span(self, statement: Statement, parse: Parse, support: ClaimSupport) -> Span:
        """Where the phrase at fault stands in the answer, or else the whole statement."""
        if statement.offset is None or parse.cleaned != statement.text:
            return statement.span
        part = unsupported_part(parse, support, self.judge)
        if part is None or part.start < statement.offset:
            return statement.span
        wording = self.segments[statement.segment].wording
        return wording.starts[part.start - statement.offset], wording.ends[part.stop - statement.offset - 1]

    def _reason(self, verdict: str, statement: Statement, span: Span, support: ClaimSupport) -> str:
        said = self._quoted(statement, span)
        nearest = opening(self.source.texts[support.nearest[0]])
        reasons = {
            "backed": f"The source says {nearest}",
            "contradicted": f"The answer says {said}, but the source says {nearest}",
            "not_in_source": f"The source does not say {said}",
            "unsure": f"It is not clear that the source says {said}",
        }
        if verdict != "contradicted" and support.new_numbers:
            return f"{reasons[verdict]}. It lacks the number {opening(support.new_numbers[0])}"
        return reasons[verdict]

    def _quoted(self, statement: Statement, span: Span) -> str:
        """The answer's words in the span, or the whole statement where they are too few to be understood."""
        wording = self.segments[statement.segment].wording
        letters = zip(wording.text, wording.starts, strict=True)
        said = opening("".join(letter for letter, offset in letters if span[0] <= offset < span[1]), 80)
        was_completed = span == statement.span and len(statement.text) > len(wording.text)
        if not was_completed or len(said.split()) >= 4:
            return said
        whole = opening(statement.text, 80)
        return f"{said} to {whole}" if statement.is_denied else whole


def _verdict(support: ClaimSupport) -> str:
    if support.backed >= BACKED_FROM:
        return "backed"
    if support.backed >= UNSURE_FROM:
        return "unsure"
    return "contradicted" if support.is_contradicted else "not_in_source"
