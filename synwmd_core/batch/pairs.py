"""Scores a stream of pairs, a chunk at a time, so that memory does not grow with their number."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from synwmd_core.batch import corpus
from synwmd_core.batch.runner import Runner
from synwmd_core.batch.workers import runner_for
from synwmd_core.embeddings.whitening import Whitening
from synwmd_core.errors import InputError, SolverError
from synwmd_core.methods.flow_table import FlowTable
from synwmd_core.rating.curves import Calibration
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.text.limits import check_pair

Recipe: TypeAlias = tuple[Settings, FlowTable, Whitening | None, Calibration | None]
"""A scorer's arguments, which unlike the scorer can travel to another process."""


def recipe_of(scorer: Scorer) -> Recipe:
    own = None if scorer.settings.calibration == "default" else scorer.calibration
    return corpus.portable(scorer.settings), scorer.table, scorer.whitening, own


class PairScore(NamedTuple):
    """The numbers of ``compare`` for one pair, or why there are none."""

    similarity: float | None = None
    distance: float | None = None
    """Only for transport methods."""
    rating: float | None = None
    """Only where the settings are calibrated."""
    error: str | None = None


def score_pairs(
    pairs: Iterable[tuple[str, str]],
    method: str = "synwmd",
    embedding: str = "minilm",
    *,
    workers: int = 1,
    scheduler: str | None = None,
    **settings: object,
) -> list[PairScore]:
    """Score many pairs: one result for each, in order. A pair that cannot be scored has an ``error``.

    Further keywords are as for ``compare``; ``flow="dataset"`` builds the word flow from these pairs. ``workers``
    is a number of local processes, and ``scheduler`` the address of a Dask cluster.
    """
    chosen = Settings(method=method, embedding=embedding).updated(settings)
    if isinstance(pairs, str | bytes) or not isinstance(pairs, Iterable):
        raise InputError('The pairs are not a list. Pass them as [("first", "second"), …].')
    checked = [_checked(pair) for pair in pairs]
    sound = [pair for pair in checked if not isinstance(pair, str)]
    with runner_for(workers, scheduler) as runner, scoring(chosen, sound, len(sound), runner) as (_, scores):
        return [PairScore(error=pair) if isinstance(pair, str) else next(scores) for pair in checked]


def _checked(pair: Any) -> tuple[str, str] | str:
    """The two sentences, or what is wrong with them."""
    try:
        if isinstance(pair, str | dict | set):
            raise TypeError
        a, b = pair
        check_pair(a, b)
    except InputError as error:
        return str(error)
    except (TypeError, ValueError):
        return 'This is not a pair. Give two sentences, as in ("first", "second").'
    return str(a), str(b)


@contextmanager
def scoring(
    settings: Settings, pairs: Iterable[tuple[str, str]], total: int, runner: Runner, source: str = ""
) -> Iterator[tuple[Scorer, Iterator[PairScore]]]:
    """The scorer, and the scores of ``total`` pairs that have passed ``check_pair``."""
    if not total:
        # There is nothing to fit on, and nothing that a fit would be used for.
        unfitted = {name: "default" for name in ("flow", "whitening") if getattr(settings, name) == "dataset"}
        yield Scorer(settings.updated(unfitted)), iter(())
        return
    texts = corpus.chunks_of(chain.from_iterable(pairs), corpus.CHUNK)
    with (
        corpus.fitted_on(settings, texts, 2 * total, source, runner) as (scorer, chunks),
        progress.task("Scoring", total, unit=" pairs") as advance,
    ):

        def scores() -> Iterator[PairScore]:
            for results in runner.map(_score_chunk, recipe_of(scorer), chunks):
                advance(len(results))
                yield from results

        yield scorer, scores()


def _score_chunk(recipe: Recipe, chunk: corpus.Chunk) -> list[PairScore]:
    scorer = Scorer(*recipe)
    parses = corpus.parses_of(chunk)
    distinct = {parse.text: parse for parse in parses}
    sentences = scorer.analyse_parses(list(distinct.values()))
    prepared = dict(zip(distinct, map(scorer.prepare, sentences), strict=True))
    return [
        score_prepared(scorer, prepared[a.text], prepared[b.text])
        for a, b in zip(parses[0::2], parses[1::2], strict=True)
    ]


def score_prepared(scorer: Scorer, a: Any, b: Any) -> PairScore:
    try:
        similarity, distance = scorer.score(a, b)
    except SolverError as error:
        return PairScore(error=str(error))
    rating = scorer.rating(similarity)
    return PairScore(similarity, distance, rating.value if rating else None)
