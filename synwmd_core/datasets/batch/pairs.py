"""Scores a stream of pairs, a chunk at a time, so that memory does not grow with their number."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from synwmd_core.datasets.batch import corpus, unjudged
from synwmd_core.datasets.batch.contexts import ChunkInContext, apart, in_contexts
from synwmd_core.datasets.batch.failures import isolating_pairs
from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.batch.workers import runner_for
from synwmd_core.documents.answers.check import check_answer
from synwmd_core.documents.answers.records import AnswerCheck, Answered
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.limits import check_documents
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.errors import InputError, SolverError
from synwmd_core.models.embeddings.registry import OBJECT
from synwmd_core.models.embeddings.whitening import Whitening
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.methods.flow_table import FlowTable
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.scoring.narration import why
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import language_warnings
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.mapping import Mapper, one_by_one
from synwmd_core.text.limits import check_pair


class Recipe(NamedTuple):
    """A scorer's arguments, which unlike the scorer can travel to another process."""

    settings: Settings
    table: FlowTable
    whitening: Whitening | None
    calibration: Calibration | None

    def scorer(self) -> Scorer:
        return Scorer(self.settings, self.table, self.whitening, self.calibration)


def recipe_of(scorer: Scorer) -> Recipe:
    calibration = None if scorer.settings.calibration == "default" else scorer.calibration
    return Recipe(corpus.portable(scorer.settings), scorer.table, scorer.whitening, calibration)


class Wanted(NamedTuple):
    """What to work out besides the numbers."""

    reasons: bool = False
    meaning: MeaningOptions | None = None
    documents: bool = False
    """Whether the texts are documents. Then ``meaning`` holds the options of their checks."""
    one_way: bool = False
    """Whether the documents are a source and an answer. Then each comes as an ``Answered``."""

    def in_context(self, context: str) -> "Wanted":
        return self._replace(meaning=replace(self.meaning, context=context)) if self.meaning and context else self


NUMBERS_ONLY = Wanted()
_SLOW_CHUNK = 16
"""Sentences. The meaning check takes a hundred times as long as a score, and progress should still move."""


def scores_of(
    pairs: Iterable[Any], chosen: Settings, wanted: Wanted, workers: int, scheduler: str | None
) -> list[PairScore]:
    """A score for each of a Python caller's pairs. One that is faulty gets an error."""
    check_workers(chosen, workers, scheduler)
    checked = [_checked(pair, wanted.documents) for pair in pairs]
    sound = [pair for pair in checked if not isinstance(pair, str)]
    with (
        runner_for(workers, scheduler) as runner,
        scoring(chosen, sound, len(sound), runner, wanted=wanted) as (_, scores),
    ):
        return [PairScore(error=pair) if isinstance(pair, str) else next(scores) for pair in checked]


def check_workers(chosen: Settings, workers: int, scheduler: str | None) -> None:
    if chosen.embedding.startswith(OBJECT) and (workers != 1 or scheduler):
        raise InputError("A model object cannot go to other processes. Save it, and name its folder as hf:FOLDER.")


def _checked(pair: Any, are_documents: bool) -> tuple[str, str] | str:
    """The two sentences, or what is wrong with them."""
    try:
        if isinstance(pair, str | dict | set):
            raise TypeError
        a, b = pair
        check = check_documents if are_documents else check_pair
        check(a, b)
    except InputError as error:
        return str(error)
    except (TypeError, ValueError):
        return 'This is not a pair. Give two sentences, as in ("first", "second").'
    return str(a), str(b)


@contextmanager
def scoring(
    settings: Settings,
    pairs: Iterable[Any],
    total: int,
    runner: Runner,
    source: str = "",
    wanted: Wanted = NUMBERS_ONLY,
    contexts: Iterable[str] = (),
) -> Iterator[tuple[Scorer, Iterator[PairScore]]]:
    """The scorer, and the scores of ``total`` pairs that have passed ``check_pair``."""
    if not total:
        # There is nothing to fit on, and nothing that a fit would be used for.
        unfitted = {name: "default" for name in ("flow", "whitening") if getattr(settings, name) == "dataset"}
        yield Scorer(settings.updated(unfitted)), iter(())
        return
    if wanted.documents:
        scorer = documents_scorer(settings)
        with progress.task("Comparing", total, unit=" pairs") as advance:
            results = runner.map(_score_documents, (recipe_of(scorer), wanted), pairs)
            yield scorer, _counted(results, advance)
        return
    texts = corpus.chunks_of(chain.from_iterable(pairs), _SLOW_CHUNK if wanted.meaning else corpus.CHUNK)
    with (
        corpus.fitted_on(settings, texts, 2 * total, source, runner) as (scorer, chunks),
        progress.task("Scoring", total, unit=" pairs") as advance,
    ):

        def scores() -> Iterator[PairScore]:
            for results in runner.map(_score_chunk, (recipe_of(scorer), wanted), in_contexts(chunks, contexts)):
                advance(len(results))
                yield from results

        yield scorer, scores()


def documents_scorer(settings: Settings) -> Scorer:
    if "dataset" in (settings.flow, settings.whitening):
        raise InputError("A flow or a whitening cannot be fitted on a file of documents. Use the default, or a table.")
    return Scorer(settings)


def _counted(scores: Iterable[PairScore], advance: Callable[[int], None]) -> Iterator[PairScore]:
    for score in scores:
        advance(1)
        yield score


def _score_documents(job: tuple[Recipe, Wanted], texts: tuple[str, str] | Answered) -> PairScore:
    recipe, wanted = job
    scorer = recipe.scorer()
    if isinstance(texts, Answered):
        return _isolated(scorer, partial(check_answer, scorer, texts, wanted.meaning))
    a, b = texts
    return score_documents(scorer, a, b, wanted.meaning)


def score_documents(
    scorer: Scorer, a: str, b: str, options: MeaningOptions | None, mapper: Mapper = one_by_one
) -> PairScore:
    return _isolated(scorer, partial(compare_texts, scorer, a, b, options=options, mapper=mapper))


def _isolated(scorer: Scorer, compare: Callable[[], DocumentComparison]) -> PairScore:
    """An unexpected failure becomes this score's error."""
    # The chunk only stands for one pair here: ``compare`` holds the texts.
    [score] = isolating_pairs(lambda _: [_compared(scorer, compare)], chunk=("", ""), instead=_unscored)
    return score


def _unscored(_: object, error: str) -> list[PairScore]:
    return [PairScore(error=error)]


def _compared(scorer: Scorer, compare: Callable[[], DocumentComparison]) -> PairScore:
    try:
        # The pairs are counted, and not the steps of each.
        with progress.listening(lambda label, fraction: None):
            comparison = compare()
    except (InputError, SolverError) as error:
        return PairScore(error=str(error))
    score = PairScore(comparison.similarity)
    score.support = comparison.support
    score.coverage = comparison.coverage
    if isinstance(comparison, AnswerCheck):
        score.grounded, score.refused = comparison.grounded, comparison.refused
        score.support = None if score.claims_nothing else score.support
    score.reason = comparison.reason
    score.warnings = comparison.warnings
    score.unjudged = unjudged.of_documents(comparison, scorer)
    return score


def _score_chunk(job: tuple[Recipe, Wanted], chunk: ChunkInContext) -> list[PairScore]:
    recipe, wanted = job
    return isolating_pairs(partial(_scores, recipe.scorer(), wanted), chunk, _unscored)


def _scores(scorer: Scorer, wanted: Wanted, chunk: ChunkInContext) -> list[PairScore]:
    texts, contexts = apart(chunk)
    needs_tags = wanted.reasons or wanted.meaning is not None or scorer.entry.is_rating
    parses = corpus.parses_of(texts, scorer.languages, trees_only=not needs_tags)
    keys = [(parse.text, parse.language.code) for parse in parses]
    distinct = dict(zip(keys, parses, strict=True))
    sentences = dict(zip(distinct, scorer.analyse_parses(list(distinct.values())), strict=True))
    prepared = {key: scorer.prepare(sentence) for key, sentence in sentences.items()}
    scores = []
    for a, b, context in zip(keys[0::2], keys[1::2], contexts, strict=True):
        own = scorer_for_row(scorer, sentences[a], sentences[b], wanted)
        score = score_prepared(own, prepared[a], prepared[b])
        scores.append(annotated(score, own, a=sentences[a], b=sentences[b], wanted=wanted.in_context(context)))
    return scores


def scorer_for_row(scorer: Scorer, a: Sentence, b: Sentence, wanted: Wanted) -> Scorer:
    """The scorer with the pair's analysis, if anything reads that. A plain score makes none."""
    reads_analysis = wanted.reasons or wanted.meaning is not None or scorer.entry.is_rating
    return scorer.for_pair(a, b).beside_check(wanted.meaning) if reads_analysis else scorer


def annotated(score: PairScore, scorer: Scorer, a: Sentence, b: Sentence, wanted: Wanted) -> PairScore:
    """Add to the score the reason, the warnings and the meaning check, as far as they are wanted.

    Text in another language is always warned of, since its score looks like any other.
    """
    if score.error:
        return score
    if wanted.reasons:
        explanation = scorer.explain(a, b)
        score.reason = why(explanation)
        score.warnings = explanation.warnings
    elif foreign := (*language_warnings(a.parse, "A"), *language_warnings(b.parse, "B")):
        score.warnings = foreign
    elif discount := scorer.discount(a.parse, b.parse):
        score.warnings = (discount.message,)
    if wanted.meaning:
        [score.meaning] = scorer.check_meaning([(a, b)], wanted.meaning)
        score.reason = score.meaning.reason
        score.unjudged = unjudged.of_meaning(score.meaning, scorer.settings)
    elif a.parse.text != b.parse.text:
        score.unjudged = unjudged.of_similarity(score.warnings)
    return score


def score_prepared(scorer: Scorer, a: Any, b: Any) -> PairScore:
    try:
        similarity, distance = scorer.score(a, b)
    except SolverError as error:
        return PairScore(error=str(error))
    rating = scorer.rating(similarity)
    return PairScore(similarity, distance, rating.value if rating else None)
