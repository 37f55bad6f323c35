"""Scores a whole file by two methods, for the Dataset page."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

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
from synwmd_core.datasets.batch.rows import best_of, contexts_of, texts_of
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset, WordTotal, notes_on
from synwmd_core.datasets.weaknesses.traits import Traits, traits_of_parses
from synwmd_core.errors import InputError
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.text.languages.registry import stop_words

_WORDS_KEPT = 400


class _Found(NamedTuple):
    score: PairScore
    rival: float | None = None
    shares: Sequence[tuple[str, float]] = ()
    """Each word with its share of the distance."""
    traits: Traits | None = None


class _Job(NamedTuple):
    scorer: Scorer
    rival: Scorer
    divider: Scorer
    """A transport method, whose distance is divided among the words."""
    wanted: Wanted
    describes: bool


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
        # Any further column can be made the gold value afterwards, without scoring again. A translators' file has none.
        may_have_gold = len(file.table.columns) > 2 and not file.table.languages
        job = _Job(scorer, rival, divider, wanted, describes=may_have_gold)
        results = chain.from_iterable(runner.map(_score_chunk, job, in_contexts(chunks, contexts_of(pairs))))
        for place, pair in enumerate(pairs):
            tried = list(islice(results, len(texts_of(pair))))
            pair, score = best_of(pair, (found.score for found in tried))
            best = next((found for found in tried if found.score is score), _Found(score))
            rows.append(Scored(place, pair, score, best.rival, best.traits))
            for word, share in best.shares:
                distances[word] = distances.get(word, 0.0) + share
                uses[word] += 1
            advance(1)
    words = []
    for word in sorted(distances, key=lambda word: -distances[word])[:_WORDS_KEPT]:
        if distances[word] > 1e-9:
            is_stop = any(word in stop_words(language) for language in scorer.languages)
            words.append(WordTotal(word, distances[word], uses[word], is_stop))
    dataset = ScoredDataset(
        file=file,
        scorer=scorer,
        rival=rival,
        rows=rows,
        words=words,
        words_method=divider.settings.method,
        evaluation=None,
        notes=notes_on(file, rows),
        wanted=wanted,
    )
    with progress.task("Comparing with the gold values", 1):
        dataset = dataset.against_gold()
        # Here, so that the page need not wait for it.
        dataset.error_study(by=())
    return dataset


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
    return ScoredDataset(
        file=file,
        scorer=scorer,
        rival=scorer,
        rows=rows,
        words=(),
        words_method=scorer.settings.method,
        evaluation=None,
        notes=notes_on(file, rows),
        wanted=wanted,
    ).against_gold()


def _score_chunk(job: _Job, chunk: ChunkInContext) -> list[_Found]:
    return isolating_pairs(partial(_scores, job), chunk, lambda _, error: [_Found(PairScore(error=error))])


def _scores(job: _Job, chunk: ChunkInContext) -> list[_Found]:
    texts, contexts = apart(chunk)
    scorer, rival, divider, wanted, describes = job
    sentences = scorer.analyse_parses(corpus.parses_of(texts, scorer.languages))
    parses = [sentence.parse for sentence in sentences]
    for_rival = map(rival.prepare, rival.analyse_parses(parses))
    traits = iter(traits_of_parses(scorer.plain, parses) if describes else ())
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
        results.append(_Found(score, rival_score.similarity, shares, next(traits, None)))
    return results
