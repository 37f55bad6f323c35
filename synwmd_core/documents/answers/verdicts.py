"""The verdict on each sentence of an answer, and its reason in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scipy.special import expit

from synwmd_core.documents.answers.citations import Citations, Cited
from synwmd_core.documents.answers.exact import ExactCheck, Fault
from synwmd_core.documents.answers.marks import marked_words
from synwmd_core.documents.answers.records import BACKED_FROM, UNSURE_FROM, Claim
from synwmd_core.documents.answers.stretches import AnswerReader
from synwmd_core.documents.records import opening
from synwmd_core.documents.support.reading import Reading
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Span

_UNCHECKED = 0.4
"""The most support of a claim that cannot be checked."""
_REFUTED = 0.01
"""The same for one that an exact check refutes."""
_CLAIMING_PIECES = 0.2
"""A sentence claims nothing if a smaller share of it is other than a remark or a refusal."""
_BETTER_ELSEWHERE = 0.02
"""How much more of a claim's words the whole source must have than the cited passages, to read those alone."""


class Line(NamedTuple):
    """From the model's log odds to a chance. ``benchmarks/fitting/fit_answers.py`` fits one for each model."""

    slope: float
    shift: float

    def chance(self, log_odds: float) -> float:
        return round(float(expit(self.slope * log_odds + self.shift)), 4)


class JudgedClaim(NamedTuple):
    claim: Claim
    nearest: list[int]
    """The source's sentences that have most of it."""
    covered: float
    """From 0 to 1: how much of its words they have."""
    words_read: int
    """Of the source."""
    log_odds: float
    """The model's own, that it is backed."""
    gives_no_answer: bool
    """Whether it is a remark or a refusal, be that a false one."""


class _Decisive(NamedTuple):
    """The reading that counts for a sentence."""

    reading: Reading
    words_read: int
    log_odds: float


@dataclass(frozen=True)
class ClaimJudge:
    """Judges one answer against one source."""

    reader: AnswerReader
    language: Language
    line: Line
    obstacles: Sequence[str]
    """For each sentence, why the model cannot judge it. Mostly empty."""

    @property
    def _text(self) -> str:
        return self.reader.answer.outline.text

    def _span(self, index: int) -> Span:
        return self.reader.answer.sentences[index].span

    def of_stretch(self, stretch: range) -> list[JudgedClaim]:
        reader, sentences = self.reader, self.reader.answer.sentences[stretch.start : stretch.stop]
        first, words_read = reader.read(stretch, stretch)
        decisive = self._decisive_readings(stretch, first, words_read)
        exact = ExactCheck(self._text, self.language, first, reader.source, reader.question)
        are_claims = [self._claims_something(first, index) for index in stretch]
        citations = Citations(self._text, self.language, first, reader.source).by_sentence(sentences, are_claims)
        judged = []
        for index, is_claim, cited in zip(stretch, are_claims, citations, strict=True):
            found = self._by_model(index, decisive[index], is_claim)
            claim = found.claim._replace(cited=tuple(sorted({part.passage for own in cited for part in own.parts})))
            if is_claim and claim.is_judged:
                claim = _with_exact(claim, exact.faults(reader.answer.sentences[index]), exact.working)
            if claim.verdict == "backed" and cited:
                claim = self._with_citations(claim, index, stretch, cited)
            judged.append(found._replace(claim=claim))
        return judged

    def _decisive_readings(self, stretch: range, first: Reading, words_read: int) -> dict[int, _Decisive]:
        odds = {index: first.backed(self._span(index)) for index in stretch}
        # The answer for the whole is about its weakest sentence, and is a second opinion on that.
        weakest = min(odds, key=odds.__getitem__)
        least = (odds[weakest] + first.whole) / 2
        decisive = {index: _Decisive(first, words_read, max(least, odds[index])) for index in stretch}
        decisive[weakest] = _Decisive(first, words_read, least)
        doubted = [
            index
            for index in stretch
            if self.line.chance(decisive[index].log_odds) < BACKED_FROM and not self._declines(first, index)
        ]
        if doubted and words_read < self.reader.source.word_count:
            # What backs them may not have fitted beside what backs the others.
            second, words_read = self.reader.read(stretch, doubted)
            if second.premise != first.premise:
                decisive |= {
                    index: _Decisive(second, words_read, second.backed(self._span(index))) for index in doubted
                }
        return decisive

    def _declines(self, reading: Reading, index: int) -> bool:
        return reading.chance("declines", self._span(index)) >= 0.5

    def _claims_something(self, reading: Reading, index: int) -> bool:
        remark, declines = (expit(reading.tag(tag, self._span(index))) for tag in ("remark", "declines"))
        return not len(remark) or float((remark + declines < 0.5).mean()) >= _CLAIMING_PIECES

    def _by_model(self, index: int, decisive: _Decisive, is_claim: bool) -> JudgedClaim:
        source, sentence, reading = self.reader.source, self.reader.answer.sentences[index], decisive.reading
        chance, declines = self.line.chance(decisive.log_odds), self._declines(reading, index)
        cover = self.reader.cover_of(index, is_about_the_question=declines)
        nearest = source.nearest(cover)
        claim = Claim(
            b=sentence.span,
            sentence=sentence.span,
            verdict="backed",
            backed=chance,
            reason=f"The source says {opening(source.texts[nearest[0]])}",
            evidence=tuple(map(source.evidence, nearest)),
            statement=sentence.wording,
            premise=" ".join(source.passages_of(source.with_context(nearest))),
        )
        if self.obstacles[index] and (is_claim or declines):
            claim = claim._replace(
                verdict="unsure",
                backed=min(chance, _UNCHECKED),
                reason=self.obstacles[index],
                note=self.obstacles[index],
                is_judged=False,
            )
        elif chance < BACKED_FROM:
            claim = self._unbacked(claim, reading, source.texts[nearest[0]])
        elif not is_claim:
            reason = (
                "It says that the source does not tell, and rightly"
                if declines
                else "It claims nothing that a source could back"
            )
            claim = Claim(b=sentence.span, sentence=sentence.span, verdict="no_claim", backed=1.0, reason=reason)
        covered = round(float(cover[:, nearest].max(axis=1).mean()), 4)
        is_silent = not is_claim and (declines or claim.verdict == "no_claim")
        return JudgedClaim(claim, nearest, covered, decisive.words_read, decisive.log_odds, is_silent)

    def _unbacked(self, claim: Claim, reading: Reading, nearest: str) -> Claim:
        span = marked_words(self._text, reading, claim.sentence)
        said, whole = (opening(self._text[slice(*own)], 80) for own in (span, claim.sentence))
        if claim.backed >= UNSURE_FROM:
            return claim._replace(b=span, verdict="unsure", reason=f"It is not clear that the source backs {said}")
        if reading.chance("declines", span) >= 0.5:
            reason = f"The answer says {whole}, but the source does tell: {opening(nearest)}"
            return claim._replace(b=span, verdict="contradicted", reason=reason)
        conflict = reading.chance("conflict", span) if self.reader.model.is_trained else reading.answer.contradicts
        if conflict >= 0.5:
            reason = f"The answer says {whole if len(said) < 20 else said}, but the source says {opening(nearest)}"
            return claim._replace(b=span, verdict="contradicted", reason=reason)
        return claim._replace(b=span, verdict="not_in_source", reason=f"The source does not say {said}")

    def _with_citations(self, claim: Claim, index: int, stretch: range, cited: Sequence[Cited]) -> Claim:
        """A further pass is spent only where other passages have more of the claim's words than the cited ones."""
        members = {member for own in cited for part in own.parts for member in part.sentences}
        names = " and ".join(dict.fromkeys(own.written for own in cited))
        chance, fault = _REFUTED, "which the source does not have"
        if members:
            cover = self.reader.cover_of(index)
            if (cover.max(axis=1) - cover[:, sorted(members)].max(axis=1)).mean() < _BETTER_ELSEWHERE:
                return claim
            reading, _ = self.reader.read(stretch, [index], within=members)
            chance, fault = self.line.chance(reading.backed(claim.sentence)), "which does not back it"
        if chance >= UNSURE_FROM:
            return claim
        evidence = next((own for own in claim.evidence if own.passage not in claim.cited), claim.evidence[0])
        note = f"The answer cites {names}, {fault}"
        reason = f"{note}. In {evidence.place} the source says {opening(evidence.text)}"
        return claim._replace(verdict="miscited", backed=chance, reason=reason, note=note)


def _with_exact(claim: Claim, faults: Sequence[Fault], working: dict[Span, str]) -> Claim:
    """A fault that the model finds itself stands. A wrong result may follow from it."""
    if claim.backed < UNSURE_FROM:
        return claim
    if not faults:
        sums = "; ".join(text for span, text in working.items() if claim.sentence[0] <= span[0] < claim.sentence[1])
        return claim._replace(note=sums, reason=f"{claim.reason}, and {sums}") if sums else claim
    span, is_certain, reason = faults[0]
    verdict, most = ("contradicted", _REFUTED) if is_certain else ("unsure", _UNCHECKED)
    return claim._replace(b=span, verdict=verdict, backed=min(claim.backed, most), reason=reason, note=reason)
