"""A whole file scored by two methods, and what stands out in it: the record behind the Dataset page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.batch.contexts import ChunkInContext, apart, in_contexts
from synwmd_core.datasets.batch.failures import isolating_pairs
from synwmd_core.datasets.batch.jobs import SMALL_CHUNK
from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.pairs import (
    NUMBERS_ONLY,
    Wanted,
    annotated,
    documents_scorer,
    score_documents,
    score_prepared,
    scorer_for_row,
)
from synwmd_core.datasets.batch.rows import RowNotes, best_of, contexts_of, texts_of
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.evaluation.summary import Evaluation, evaluate
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.errors import InputError
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.tables.cells import LeftOut
from synwmd_core.text.languages.registry import stop_words

_WORDS_KEPT = 400


class Scored(NamedTuple):
    place: int
    """Among the file's rows, from 0."""
    pair: Pair
    score: PairScore
    rival: float | None
    """The second method's similarity."""


class WordTotal(NamedTuple):
    word: str
    distance: float
    """Its shares of the corrected distance, summed over all pairs."""
    uses: int
    is_stop: bool


@dataclass(frozen=True, eq=False)
class ScoredDataset:
    file: PairFile
    scorer: Scorer
    rival: Scorer
    rows: Sequence[Scored]
    words: Sequence[WordTotal]
    """The heaviest first."""
    words_method: str
    """The transport method whose distance ``words`` divides."""
    evaluation: Evaluation | None
    notes: Sequence[str]
    wanted: Wanted = NUMBERS_ONLY

    @property
    def has_two_models(self) -> bool:
        return self.scorer.settings.method == self.rival.settings.method

    def title_of(self, scorer: Scorer) -> str:
        """Of the main or of the second scorer."""
        return f"{scorer.entry.title}, {scorer.model_title}" if self.has_two_models else scorer.entry.title

    @cached_property
    def rival_evaluation(self) -> Evaluation | None:
        rows = [row._replace(score=PairScore(row.rival)) for row in self.rows]
        return _evaluation(rows, self.scorer.settings.threshold)

    @cached_property
    def scored(self) -> list[Scored]:
        return [row for row in self.rows if row.score.similarity is not None]

    @cached_property
    def rated(self) -> list[Scored]:
        return [row for row in self.scored if row.pair.gold is not None]

    @cached_property
    def gold_gaps(self) -> dict[int, float]:
        """By place: above 0 where the score is too high for the gold value, and below where it is too low.

        For ratings, the difference of the two percentiles, since the scales differ. For labels, how far a score
        lies on the wrong side of the threshold; pairs on the right side have no entry.
        """
        if self.evaluation is None:
            return {}
        if self.evaluation.decisions is None:
            return _percentile_gaps(self.rated, [row.pair.gold for row in self.rated])
        margins = similarities(self.rated) - self.evaluation.decisions.threshold
        gaps = {}
        for row, margin in zip(self.rated, margins.tolist(), strict=True):
            is_called_positive = margin >= 0
            is_positive = row.pair.gold == 1
            if is_called_positive != is_positive:
                gaps[row.place] = margin
        return gaps

    @cached_property
    def rival_gaps(self) -> dict[int, float]:
        """By place: the pair's percentile under the main method, less that under the second."""
        both = [row for row in self.scored if row.rival is not None]
        return _percentile_gaps(both, [row.rival for row in both])

    def at_threshold(self, threshold: float) -> "ScoredDataset":
        """The same scores, judged against the labels at another threshold."""
        scorer = self.scorer.varied(threshold=threshold)
        return replace(self, scorer=scorer, evaluation=_evaluation(self.rows, threshold))

    def with_gold_of(self, file: PairFile) -> "ScoredDataset":
        """The same scores against another column of the same rows."""
        rows = [
            row._replace(pair=pair._replace(a=row.pair.a, b=row.pair.b))
            for row, pair in zip(self.rows, file, strict=True)
        ]
        evaluation = _evaluation(rows, self.scorer.settings.threshold)
        return replace(self, file=file, rows=rows, evaluation=evaluation, notes=_notes(file, rows))

    def widest(self, gaps: dict[int, float], count: int) -> list[Scored]:
        """The ``count`` rows with the largest gaps, in either direction."""
        places = sorted((place for place in gaps if gaps[place]), key=lambda place: -abs(gaps[place]))
        return [self.rows[place] for place in places[:count]]


def similarities(rows: Sequence[Scored]) -> Floats:
    return np.array([row.score.similarity for row in rows], float)


def _percentile_gaps(rows: Sequence[Scored], others: Sequence[float | None]) -> dict[int, float]:
    gaps = 100 * (rankdata(similarities(rows)) - rankdata(np.array(others, float))) / max(len(rows) - 1, 1)
    return dict(zip((row.place for row in rows), gaps.tolist(), strict=True))


class _Found(NamedTuple):
    score: PairScore
    rival: float | None = None
    shares: Sequence[tuple[str, float]] = ()
    """Each word with its share of the distance."""


class _Job(NamedTuple):
    scorer: Scorer
    rival: Scorer
    divider: Scorer
    """A transport method, whose distance is divided among the words."""
    wanted: Wanted


def score_dataset(
    file: PairFile,
    settings: Settings,
    rival_method: str,
    runner: Runner,
    wanted: Wanted = NUMBERS_ONLY,
    rival_embedding: str = "",
) -> ScoredDataset:
    pairs = list(file)
    texts = [texts for pair in pairs for texts in texts_of(pair)]
    if not texts:
        raise InputError(f"No row of {file.table.name} can be scored. Row {pairs[0].line}: {pairs[0].error}")
    if wanted.documents:
        return _score_documents(file, pairs, documents_scorer(settings), runner=runner, wanted=wanted)
    chunked = corpus.chunks_of(chain.from_iterable(texts), 2 if wanted.meaning else SMALL_CHUNK)
    rows = []
    distances: dict[str, float] = {}
    uses: Counter[str] = Counter()
    with (
        corpus.fitted_on(settings, chunked, 2 * len(texts), source=file.table.name, runner=runner) as (scorer, chunks),
        progress.task("Scoring", len(pairs)) as advance,
    ):
        rival = scorer.varied(method=rival_method)
        if rival_embedding not in ("", rival.settings.embedding):
            rival = Scorer(_with_embedding(rival.settings, rival_embedding), scorer.table)
        divider = scorer if scorer.transport else scorer.varied(method="synwmd")
        job = _Job(scorer, rival, divider, wanted)
        results = chain.from_iterable(runner.map(_score_chunk, job, in_contexts(chunks, contexts_of(pairs))))
        for place, pair in enumerate(pairs):
            tried = list(islice(results, len(texts_of(pair))))
            pair, score = best_of(pair, (found.score for found in tried))
            best = next((found for found in tried if found.score is score), _Found(score))
            rows.append(Scored(place, pair, score, best.rival))
            for word, share in best.shares:
                distances[word] = distances.get(word, 0.0) + share
                uses[word] += 1
            advance(1)
    words = []
    for word in sorted(distances, key=lambda word: -distances[word])[:_WORDS_KEPT]:
        if distances[word] > 1e-9:
            is_stop = any(word in stop_words(language) for language in scorer.languages)
            words.append(WordTotal(word, distances[word], uses[word], is_stop))
    with progress.task("Comparing with the gold values", 1):
        evaluation = _evaluation(rows, settings.threshold)
    return ScoredDataset(
        file=file,
        scorer=scorer,
        rival=rival,
        rows=rows,
        words=words,
        words_method=divider.settings.method,
        evaluation=evaluation,
        notes=_notes(file, rows),
        wanted=wanted,
    )


def _with_embedding(settings: Settings, embedding: str) -> Settings:
    """The settings that belong to the first embedding go back to their defaults."""
    return settings.updated(
        {
            "subtree_weight": None,
            "prompt": None,
            "prompt_b": None,
            "whitening": "default",
            "calibration": "default",
            "embedding": embedding,
        }
    )


def _score_documents(
    file: PairFile, pairs: Sequence[Pair], scorer: Scorer, runner: Runner, wanted: Wanted
) -> ScoredDataset:
    rows = []
    with progress.task("Comparing", len(pairs)) as advance:
        for place, pair in enumerate(pairs):
            scores = (score_documents(scorer, a, b, wanted.meaning, mapper=runner.map) for a, b in texts_of(pair))
            pair, score = best_of(pair, scores)
            rows.append(Scored(place, pair, score, rival=None))
            advance(1)
    evaluation = _evaluation(rows, scorer.settings.threshold)
    return ScoredDataset(
        file=file,
        scorer=scorer,
        rival=scorer,
        rows=rows,
        words=(),
        words_method=scorer.settings.method,
        evaluation=evaluation,
        notes=_notes(file, rows),
        wanted=wanted,
    )


def _score_chunk(job: _Job, chunk: ChunkInContext) -> list[_Found]:
    return isolating_pairs(partial(_scores, job), chunk, lambda _, error: [_Found(PairScore(error=error))])


def _scores(job: _Job, chunk: ChunkInContext) -> list[_Found]:
    texts, contexts = apart(chunk)
    scorer, rival, divider, wanted = job
    sentences = scorer.analyse_parses(corpus.parses_of(texts, scorer.languages))
    for_rival = map(rival.prepare, rival.analyse_parses([sentence.parse for sentence in sentences]))
    results = []
    for a, b, context in zip(sentences[0::2], sentences[1::2], contexts, strict=True):
        prepared = scorer.prepare(a), scorer.prepare(b)
        own = scorer_for_row(scorer, a, b, wanted)
        score = annotated(score_prepared(own, *prepared), own, a=a, b=b, wanted=wanted.in_context(context))
        shares = []
        if not score.error:
            match = own.match(*prepared) if divider is scorer else divider.match(divider.prepare(a), divider.prepare(b))
            for sentence, values in ((a, match.a), (b, match.b)):
                for word, share in zip(values.words, values.shares, strict=True):
                    shares.append((sentence.parse.tokens[word].text.lower(), share))
        rival_score = score_prepared(rival, next(for_rival), next(for_rival))
        results.append(_Found(score, rival_score.similarity, shares))
    return results


def _evaluation(rows: Sequence[Scored], threshold: float | None) -> Evaluation | None:
    rated = [row for row in rows if row.score.similarity is not None and row.pair.gold is not None]
    if len(rated) < 2:
        return None
    return evaluate(similarities(rated), np.array([row.pair.gold for row in rated]), threshold)


def _notes(file: PairFile, rows: Sequence[Scored]) -> list[str]:
    notes, unreadable = RowNotes(), LeftOut()
    for row in rows:
        notes.add(row.pair, row.score)
        if not row.score.error and (problem := file.gold_problem(row.pair)):
            unreadable.add(row.pair.line, problem)
    name = file.table.name
    return [*notes.notes(name, "kept without a score"), *unreadable.notes(name, "not compared with a gold value")]
