"""From a source and an answer to the verdict on each claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from synwmd_core.documents.answers.markup import fenced, without_markup
from synwmd_core.documents.answers.parts import unbacked_part
from synwmd_core.documents.answers.records import UNBACKED, AnswerCheck, Answered, Claim
from synwmd_core.documents.answers.statements import Statement, Statements
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.readers.outline import Outline, Text
from synwmd_core.documents.readers.text import plain_blocks
from synwmd_core.documents.records import Document, NotCompared, Segment, SentenceMatch, opening
from synwmd_core.documents.sentences.splitting import segments_of
from synwmd_core.documents.support import claim_support
from synwmd_core.documents.support.sources import GAP, Source, source_of
from synwmd_core.errors import InputError
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import NOT_ENGLISH
from synwmd_core.support import progress
from synwmd_core.support.mapping import Mapper, one_by_one
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.limits import check_sentence
from synwmd_core.text.tokens import Span

_UNJUDGED = 0.45
_STATUSES = {"contradicted": "changed", "not_in_source": "added", "unsure": "changed"}


def answered(source: object, answer: Text, question: object = None) -> Answered:
    """Checked, before any model is loaded. The source is a text, a file's outline, or a list of passages."""
    passages = (source,) if isinstance(source, str) or not hasattr(source, "__iter__") else tuple(source)
    if not isinstance(source, Outline):
        if isinstance(source, dict | set | bytes) or not all(isinstance(text, str) for text in passages):
            raise InputError("The source is neither text nor a list of passages. Pass a string, or a list of strings.")
        source = tuple(map(str, passages))
    check_document(source.text if isinstance(source, Outline) else GAP.join(source), "The source")
    check_document(answer.text if isinstance(answer, Outline) else answer, "The answer")
    if question is not None and not isinstance(question, str):
        raise InputError(f"The question is of type {type(question).__name__}, not text. Pass a string.")
    if question := (question or "").strip() or None:
        check_sentence(question, "question")
    return Answered(source, answer, question)


class _Judged(NamedTuple):
    segment: int
    claim: Claim
    reading: claim_support.ClaimSupport | None = None


@dataclass(frozen=True)
class ClaimJudge:
    scorer: Scorer
    judge: Judge
    source: Source
    answer: Outline
    segments: Sequence[Segment]
    statements: Statements

    def of_sentence(self, index: int) -> list[_Judged]:
        return [self._of(statement) for statement in self.statements.of(index)]

    def _of(self, statement: Statement) -> _Judged:
        index, span = statement.segment, statement.span
        if not statement.text:
            return _Judged(index, Claim(span, span, "no_claim", 1.0, "It claims nothing that a source could back"))
        if statement.problem:
            if self.segments[index].is_exact and statement.text.strip() in self.source.outline.text:
                return _Judged(index, Claim(span, span, "backed", 1.0, "The source has it as written"))
            return _Judged(index, Claim(span, span, "unsure", _UNJUDGED, statement.problem))
        [sentence] = self.scorer.analyse([statement.text], 1)
        reading = claim_support.read(sentence, statement.is_denied, self.source, self.judge)
        backed, part = reading.backed, None
        is_foreign = self.scorer.settings.is_english and not looks_english(sentence.parse)
        language_warning = f"It {NOT_ENGLISH}. Set its language" if is_foreign else self.judge.language_warning
        if language_warning:
            backed, verdict = min(backed, _UNJUDGED), "unsure"
        elif backed >= claim_support.BACKED_FROM:
            verdict = "backed"
        else:
            is_clear = backed < claim_support.UNBACKED_BELOW
            verdict = "unsure" if not is_clear else "contradicted" if reading.is_contradicted else "not_in_source"
            if statement.offset is not None and sentence.parse.cleaned == statement.text:
                part = self._in_answer(statement, unbacked_part(sentence.parse, reading, self.judge))
        reason = language_warning or self._reason(verdict, statement, part or span, reading)
        evidence = tuple(map(self.source.evidence, reading.nearest))
        claim = Claim(
            part or span,
            span,
            verdict,
            backed,
            reason,
            evidence,
            statement.text,
            reading.premise,
            self._judged_as(statement),
        )
        return _Judged(index, claim, reading)

    def _judged_as(self, statement: Statement) -> str:
        if statement.text in self.segments[statement.segment].wording.text:
            return ""
        return f"Read as {'a denial of ' * statement.is_denied}{opening(statement.text, 200)}"

    def _in_answer(self, statement: Statement, part: range | None) -> Span | None:
        wording, offset = self.segments[statement.segment].wording, statement.offset or 0
        if part is None or part.start - offset < 0:
            return None
        return wording.starts[part.start - offset], wording.ends[part.stop - offset - 1]

    def _reason(self, verdict: str, statement: Statement, span: Span, reading: claim_support.ClaimSupport) -> str:
        wording = self.segments[statement.segment].wording
        said = opening(
            "".join(x for x, at in zip(wording.text, wording.starts, strict=True) if span[0] <= at < span[1]), 80
        )
        if span == statement.span and len(statement.text) > len(wording.text) and len(said.split()) < 4:
            said = f"{said} to {opening(statement.text, 80)}" if statement.is_denied else opening(statement.text, 80)
        nearest = opening(self.source.texts[reading.nearest[0]])
        reason = {
            "backed": f"The source says {nearest}",
            "contradicted": f"The answer says {said}, but the source says {nearest}",
            "not_in_source": f"The source does not say {said}",
            "unsure": f"It is not clear that the source says {said}",
        }[verdict]
        if verdict != "contradicted" and reading.new_numbers:
            reason += f". It lacks the number {opening(reading.new_numbers[0])}"
        return reason


def answer_outline(answer: Text, scorer: Scorer) -> tuple[Outline, tuple[Segment, ...]]:
    """The outline keeps the text as given, and the segments' wording lacks its markup."""
    given = answer if isinstance(answer, Outline) else Outline("Text B", answer)
    bare = given._replace(text=without_markup(given.text))
    if not bare.blocks:
        blocks, code = plain_blocks(bare.text, scorer.languages[1], given.name), fenced(given.text)
        bare = bare._replace(
            blocks=tuple(replace(x, kind="code") if any(x.start in own for own in code) else x for x in blocks)
        )
    return bare._replace(text=given.text), segments_of(bare, scorer.languages[1], "The answer")


def claim_judge(
    scorer: Scorer, given: Answered, options: MeaningOptions | None, mapper: Mapper = one_by_one
) -> ClaimJudge:
    plain = scorer.plain
    answer, segments = answer_outline(given.answer, plain)
    source = source_of(given.source, plain, mapper)
    return ClaimJudge(
        plain, scorer.judge(options), source, answer, segments, Statements(segments, given.question, plain)
    )


def check_answer(
    scorer: Scorer, given: Answered, options: MeaningOptions | None = None, mapper: Mapper = one_by_one
) -> AnswerCheck:
    judge, judged = claim_judge(scorer, given, options, mapper), []
    source, segments = judge.source, judge.segments
    with progress.task("Checking the claims", len(segments), unit=" sentences") as advance:
        for found in mapper(ClaimJudge.of_sentence, judge, range(len(segments))):
            judged += found
            advance(1)
    weakest = {item.segment: item for item in sorted(judged, key=lambda item: -item.claim.backed)}
    used = {index: x.claim.backed for x in weakest.values() if x.reading for index in x.reading.nearest}
    a = Document(source.outline, source.segments, tuple(used.get(i, 0.0) for i in range(len(source.segments))), ())
    b = Document(judge.answer, tuple(segments), tuple(weakest[i].claim.backed for i in range(len(segments))), ())
    matches = [_match(weakest[index], judge, segments[index].words / b.words) for index in range(len(segments))]
    matches += [
        SentenceMatch((i,), (), "removed", 0.0, place_a=x.block.where)
        for i, x in enumerate(a.sentences)
        if i not in used
    ]
    unread = tuple(
        NotCompared(side, x.where, x.what, None)
        for side, own in zip("ab", (a, b), strict=True)
        for x in own.outline.unread
    )
    claims = sorted((x.claim for x in judged), key=lambda claim: (claim.backed, claim.verdict == "no_claim", claim.b))
    warnings = (*a.outline.notes, *b.outline.notes, *_warnings(scorer, options, source, judged))
    return AnswerCheck(
        scorer.settings, a, b, tuple(matches), warnings, unread, claims=tuple(claims), question=given.question
    )


def _match(item: _Judged, judge: ClaimJudge, mass: float) -> SentenceMatch:
    claim = item.claim
    nearest = tuple(sorted(item.reading.nearest)) if item.reading and claim.verdict != "not_in_source" else ()
    status = _STATUSES.get(claim.verdict, "reworded") if nearest else "added"
    weight = round(1 - claim.backed, 4) if claim.verdict in UNBACKED else 0.0
    places = claim.evidence[0].place if nearest else None, judge.segments[item.segment].block.where
    similarity = item.reading.covered if item.reading else 0.0
    return SentenceMatch(
        nearest,
        (item.segment,),
        status,
        similarity,
        reason=claim.reason,
        weight=weight,
        mass=mass,
        place_a=places[0],
        place_b=places[1],
    )


def _warnings(
    scorer: Scorer, options: MeaningOptions | None, source: Source, judged: Sequence[_Judged]
) -> Iterator[str]:
    total = sum(map(len, source.words))
    if (least := min((item.reading.words_read for item in judged if item.reading), default=total)) < total:
        yield (
            f"The source has {total:,} words, more than the model reads at once. All were searched, and each claim was "
            f"judged against the {least:,} or more that bear most on it."
        )
    if (options and options.glossary) or scorer.calibration.head:
        yield "A glossary and a team's calibration are for pairs of versions, and have no effect on answers."
