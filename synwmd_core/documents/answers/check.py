"""The steps from a source and an answer to an ``AnswerCheck``."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from synwmd_core.documents.answers.records import UNBACKED, AnswerCheck, Answered
from synwmd_core.documents.answers.sentences import AnswerSentence, split_answer
from synwmd_core.documents.answers.stretches import AnswerReader
from synwmd_core.documents.answers.verdicts import ClaimJudge, JudgedClaim, Line
from synwmd_core.documents.limits import WORD, check_document
from synwmd_core.documents.rank import weights
from synwmd_core.documents.readers.outline import Outline, TextOrOutline
from synwmd_core.documents.records import Document, NotCompared, SentenceMatch
from synwmd_core.documents.sentences.analysis import analysed_in_chunks
from synwmd_core.documents.support.records import GivenSource
from synwmd_core.documents.support.sources import GAP, IndexedSource, indexed_source
from synwmd_core.errors import InputError
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.meaning.chances import UNTRAINED
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import NOT_ENGLISH
from synwmd_core.support import progress
from synwmd_core.support.coefficients import shipped_models
from synwmd_core.support.mapping import Mapper, one_by_one
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.limits import check_sentence
from synwmd_core.text.tokens import Parse

_FRAGMENT_WORDS = 3
"""As in "Yes, you can"."""
_STATUSES = {"contradicted": "changed", "miscited": "changed", "unsure": "changed", "backed": "reworded"}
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


def claim_judge(
    scorer: Scorer, given: Answered, options: MeaningOptions | None, mapper: Mapper = one_by_one
) -> ClaimJudge:
    plain, judge = scorer.plain, scorer.judge(options)
    answer = split_answer(given.answer, plain.languages[1])
    source = indexed_source(given.source, plain, mapper)
    prose = [index for index, segment in enumerate(answer.segments) if not segment.is_exact]
    texts = [answer.segments[index].wording.text for index in prose]
    analysed = dict(zip(prose, analysed_in_chunks(plain, texts, side=1, mapper=mapper, advance=int), strict=True))
    covers, obstacles, is_alone = [], [], len(prose) == 1
    for sentence in answer.sentences:
        own = [analysed[index] for index in sentence.segments if index in analysed]
        covers.append(np.concatenate(list(map(source.cover, own))) if own else source.cover_of_code(sentence.wording))
        is_foreign = plain.settings.is_english and any(_is_foreign(part.parse, is_alone) for part in own)
        obstacles.append(f"It {NOT_ENGLISH}. Set its language" if is_foreign else judge.language_warning)
    if given.question:
        covers.append(source.cover(plain.analyse([given.question], side=1)[0]))
    elif len(WORD.findall(answer.outline.text)) <= _FRAGMENT_WORDS and not any((own == 1).any() for own in covers):
        obstacles = ["So short an answer can be judged only with its question"] * len(obstacles)
    reader = AnswerReader(models.load(judge.model), source, answer, given.question, covers)
    lines = shipped_models("answers")
    line = Line(**lines.get(judge.model, lines[UNTRAINED])["line"])
    return ClaimJudge(reader, plain.languages[1], line, obstacles)


def _is_foreign(parse: Parse, is_alone: bool) -> bool:
    """Beside other sentences, a word or two may be a name, as in a label or a cell."""
    return (is_alone or len(WORD.findall(parse.text)) > _FRAGMENT_WORDS) and not looks_english(parse)


def judged_claims(judge: ClaimJudge, mapper: Mapper = one_by_one) -> list[JudgedClaim]:
    """One for each sentence, in their order."""
    judged: list[JudgedClaim] = []
    with progress.task("Checking the claims", len(judge.reader.answer.sentences), unit=" sentences") as advance:
        for found in mapper(ClaimJudge.of_stretch, judge, judge.reader.stretches()):
            judged += found
            advance(len(found))
    return judged


def check_answer(
    scorer: Scorer, given: Answered, options: MeaningOptions | None = None, mapper: Mapper = one_by_one
) -> AnswerCheck:
    """Judges each claim of the answer against the source. ``given`` comes from ``answered``."""
    judge = claim_judge(scorer, given, options, mapper)
    source, (outline, segments, sentences) = judge.reader.source, judge.reader.answer
    judged = judged_claims(judge, mapper)
    of_segments = [item for item, sentence in zip(judged, sentences, strict=True) for _ in sentence.segments]

    # A sentence of the source has the support of the weakest claim on it.
    used: dict[int, float] = {}
    for item in sorted(judged, key=lambda item: -item.claim.backed):
        if item.claim.evidence:
            used |= dict.fromkeys(item.nearest, item.claim.backed)
    of_source = tuple(used.get(index, 0.0) for index in range(len(source.segments)))
    of_answer = tuple(item.claim.backed for item in of_segments)
    a = Document(source.outline, source.segments, support=of_source, tokens=())
    b = Document(outline, segments, support=of_answer, tokens=())

    matches = [_match(item, sentence, b) for item, sentence in zip(judged, sentences, strict=True)]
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
        refused=all(item.gives_no_answer for item in judged),
    )


def _match(item: JudgedClaim, sentence: AnswerSentence, answer: Document) -> SentenceMatch:
    """A sentence of the answer as a match, so that an answer is shown and stored like any comparison."""
    claim, segments = item.claim, [answer.sentences[index] for index in sentence.segments]
    match = SentenceMatch(
        a=(),
        b=tuple(sentence.segments),
        status="added",
        similarity=item.covered if claim.evidence else 0.0,
        reason=claim.reason,
        weight=weights.of_unsupported_claim(claim.backed) if claim.verdict in UNBACKED else 0.0,
        mass=sum(segment.words for segment in segments) / answer.words,
        place_b=segments[0].block.where,
    )
    if claim.verdict not in _STATUSES:
        return match
    nearest = tuple(sorted(item.nearest))
    return replace(match, a=nearest, status=_STATUSES[claim.verdict], place_a=claim.evidence[0].place)


def _warnings(
    scorer: Scorer, options: MeaningOptions | None, source: IndexedSource, judged: Sequence[JudgedClaim]
) -> Iterator[str]:
    total = source.word_count
    least = min((item.words_read for item in judged), default=total)
    if least < total:
        yield (
            f"The source has {total:,} words, more than the model reads at once. All were searched, and each claim was "
            f"judged against the {least:,} or more that bear most on it."
        )
    if (options and options.glossary) or scorer.calibration.head:
        yield "A glossary and a team's calibration are for pairs of versions, and have no effect on answers."
