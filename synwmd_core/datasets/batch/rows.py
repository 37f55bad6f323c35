"""Scores the rows of a file, of which some cannot be scored and some list several texts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.pairs import NUMBERS_ONLY, Wanted, scoring
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.batch.unjudged import of_similarity
from synwmd_core.datasets.files.pairs import Pair
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.tables.cells import LeftOut


def texts_of(pair: Pair) -> tuple[tuple[str, str], ...]:
    """The pairs of texts to score for this row: none if it is faulty, and several if a cell holds a list."""
    if pair.error:
        return ()
    return pair.choices or ((pair.a, pair.b),)


def contexts_of(rows: Iterable[Pair]) -> Iterator[str]:
    """One for each pair of texts to score."""
    return (pair.context for pair in rows for _ in texts_of(pair))


def best_of(pair: Pair, scores: Iterable[PairScore]) -> tuple[Pair, PairScore]:
    """The row with the texts that count, and their score. It draws one score for each of ``texts_of(pair)``."""
    if pair.error:
        return pair, PairScore(error=pair.error)
    scored = zip(texts_of(pair), scores, strict=False)
    (a, b), score = max(scored, key=lambda item: _precedence(item[1]))
    return pair._replace(a=a, b=b), score


def _precedence(score: PairScore) -> tuple[bool, float, float]:
    """A failure comes first, since that text may have been the best."""
    return bool(score.error), score.verdict or 0, score.similarity or 0


@contextmanager
def scoring_rows(
    settings: Settings, rows: Callable[[], Iterable[Pair]], runner: Runner, source: str, wanted: Wanted = NUMBERS_ONLY
) -> Iterator[tuple[Scorer, Iterator[tuple[Pair, PairScore]]]]:
    """``rows`` is called several times, so that the file need not be held in memory."""
    total = sum(len(texts_of(pair)) for pair in rows())
    texts = (pair.answered or texts for pair in rows() for texts in texts_of(pair))
    contexts = contexts_of(rows()) if wanted.meaning else ()
    with scoring(settings, texts, total, runner, source=source, wanted=wanted, contexts=contexts) as (scorer, scores):
        yield scorer, (best_of(pair, scores) for pair in rows())


class RowNotes:
    """What to tell the user once every row is scored."""

    def __init__(self) -> None:
        self._failed, self._foreign = LeftOut(), LeftOut()

    def add(self, pair: Pair, score: PairScore) -> None:
        if score.error:
            self._failed.add(pair.line, score.error)
        elif warning := of_similarity(score.warnings):
            self._foreign.add(pair.line, warning)

    def notes(self, name: str, if_failed: str) -> list[str]:
        return [*self._failed.notes(name, if_failed), *self._foreign.notes(name, "scored as English")]
