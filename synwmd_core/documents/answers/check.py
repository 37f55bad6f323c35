"""The steps from a source and an answer to an ``AnswerCheck``."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from synwmd_core.documents.answers.claims.markup import fenced, without_markup
from synwmd_core.documents.answers.claims.statements import Statements
from synwmd_core.documents.answers.records import UNBACKED, AnswerCheck, Answered
from synwmd_core.documents.answers.verdicts import ClaimJudge, JudgedClaim
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.rank import weights
from synwmd_core.documents.readers.outline import Outline, TextOrOutline
from synwmd_core.documents.readers.text import plain_blocks
from synwmd_core.documents.records import Document, NotCompared, Segment, SentenceMatch
from synwmd_core.documents.sentences.splitting import segments_of
from synwmd_core.documents.support.records import GivenSource
from synwmd_core.documents.support.sources import GAP, IndexedSource, indexed_source
from synwmd_core.errors import InputError
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.mapping import Mapper, one_by_one
from synwmd_core.text.limits import check_sentence

_STATUSES = {"contradicted": "changed", "unsure": "changed", "backed": "reworded"}
"""Of a sentence that is matched with some of the source, by its verdict. Any other sentence is an addition."""


def answered(source: object, answer: TextOrOutline, question: object = None) -> Answered:
    """Checks the input, before any model is loaded. The source is a text, a file's outline, or a list of passages."""
    given = _as_source(source)
    check_document(given.text if isinstance(given, Outline) else GAP.join(given), "The source")
    check_document(answer.text if isinstance(answer, Outline) else answer, "The answer")
    if question is not None and not isinstance(question, str):
        raise InputError(f"The question is of type {type(question).__name__}, not text. Pass a string.")
    asked = (question or "").strip()
    if asked:
        check_sentence(asked, "question")
    return Answered(given, answer, asked or None)


def _as_source(source: object) -> GivenSource:
    if isinstance(source, Outline):
        return source
    passages = tuple(source) if hasattr(source, "__iter__") and not isinstance(source, str) else (source,)
    if isinstance(source, dict | set | bytes) or not all(isinstance(text, str) for text in passages):
        raise InputError("The source is neither text nor a list of passages. Pass a string, or a list of strings.")
    return tuple(map(str, passages))


def answer_outline(answer: TextOrOutline, scorer: Scorer) -> tuple[Outline, tuple[Segment, ...]]:
    """The outline keeps the text as given, and the segments' wording lacks its markup."""
    given = answer if isinstance(answer, Outline) else Outline("Text B", answer)
    bare = given._replace(text=without_markup(given.text))
    if not bare.blocks:
        fences = fenced(given.text)
        blocks = []
        for block in plain_blocks(bare.text, scorer.languages[1], given.name):
            is_code = any(block.start in fence for fence in fences)
            blocks.append(replace(block, kind="code") if is_code else block)
        bare = bare._replace(blocks=tuple(blocks))
    return bare._replace(text=given.text), segments_of(bare, scorer.languages[1], "The answer")


def claim_judge(
    scorer: Scorer, given: Answered, options: MeaningOptions | None, mapper: Mapper = one_by_one
) -> ClaimJudge:
    plain = scorer.plain
    answer, segments = answer_outline(given.answer, plain)
    source = indexed_source(given.source, plain, mapper)
    return ClaimJudge(
        scorer=plain,
        judge=scorer.judge(options),
        source=source,
        answer=answer,
        segments=segments,
        statements=Statements(segments, given.question, plain),
    )


def check_answer(
    scorer: Scorer, given: Answered, options: MeaningOptions | None = None, mapper: Mapper = one_by_one
) -> AnswerCheck:
    """Judges each claim of the answer against the source. ``given`` comes from ``answered``."""
    judge = claim_judge(scorer, given, options, mapper)
    source, segments = judge.source, judge.segments
    judged: list[JudgedClaim] = []
    with progress.task("Checking the claims", len(segments), unit=" sentences") as advance:
        for found in mapper(ClaimJudge.of_sentence, judge, range(len(segments))):
            judged += found
            advance(1)

    # A sentence of the answer has the support of its weakest claim, and one of the source that of a claim on it.
    strongest_first = sorted(judged, key=lambda item: -item.claim.backed)
    weakest = {item.segment: item for item in strongest_first}
    used: dict[int, float] = {}
    for item in weakest.values():
        if item.support:
            used |= dict.fromkeys(item.support.nearest, item.claim.backed)
    of_source = tuple(used.get(index, 0.0) for index in range(len(source.segments)))
    of_answer = tuple(weakest[index].claim.backed for index in range(len(segments)))
    a = Document(source.outline, source.segments, support=of_source, tokens=())
    b = Document(judge.answer, tuple(segments), support=of_answer, tokens=())

    matches = [_match(weakest[index], segment, b.words) for index, segment in enumerate(segments)]
    for index, segment in enumerate(source.segments):
        if index not in used:
            matches.append(SentenceMatch((index,), (), "removed", similarity=0.0, place_a=segment.block.where))
    unread = [NotCompared("a", part.where, part.what, differs=None) for part in a.outline.unread]
    unread += [NotCompared("b", part.where, part.what, differs=None) for part in b.outline.unread]
    claims = [item.claim for item in judged]
    claims.sort(key=lambda claim: (claim.backed, claim.verdict == "no_claim", claim.b))
    return AnswerCheck(
        settings=scorer.settings,
        a=a,
        b=b,
        matches=tuple(matches),
        warnings=(*a.outline.notes, *b.outline.notes, *_warnings(scorer, options, source, judged)),
        not_compared=tuple(unread),
        claims=tuple(claims),
        question=given.question,
    )


def _match(item: JudgedClaim, segment: Segment, words_of_answer: int) -> SentenceMatch:
    """A sentence of the answer as a match, so that an answer is shown and stored like any comparison."""
    claim = item.claim
    match = SentenceMatch(
        a=(),
        b=(item.segment,),
        status="added",
        similarity=item.support.covered if item.support else 0.0,
        reason=claim.reason,
        weight=weights.of_unsupported_claim(claim.backed) if claim.verdict in UNBACKED else 0.0,
        mass=segment.words / words_of_answer,
        place_b=segment.block.where,
    )
    if item.support is None or claim.verdict not in _STATUSES:
        return match
    nearest = tuple(sorted(item.support.nearest))
    return replace(match, a=nearest, status=_STATUSES[claim.verdict], place_a=claim.evidence[0].place)


def _warnings(
    scorer: Scorer, options: MeaningOptions | None, source: IndexedSource, judged: Sequence[JudgedClaim]
) -> Iterator[str]:
    total = sum(map(len, source.words))
    least = min((item.support.words_read for item in judged if item.support), default=total)
    if least < total:
        yield (
            f"The source has {total:,} words, more than the model reads at once. All were searched, and each claim was "
            f"judged against the {least:,} or more that bear most on it."
        )
    if (options and options.glossary) or scorer.calibration.head:
        yield "A glossary and a team's calibration are for pairs of versions, and have no effect on answers."
