"""Each annotator, and the gold set, against each method."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from synwmd_core.annotation.annotating.suggestions import similarities
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, ProjectPair
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.annotation.storage.project import Project
from synwmd_core.datasets.evaluation import metrics
from synwmd_core.datasets.evaluation.summary import Evaluation, evaluate
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS

MAX_PAIRS = 1_000


@dataclass(frozen=True)
class MethodScores:
    """Every method's similarity for some of a project's pairs. It stays valid while answers change."""

    by_pair: dict[str, dict[str, float]]
    _evaluated: dict[tuple[tuple[str, float], ...], dict[str, Evaluation]] = field(default_factory=dict)

    def against(self, ratings: dict[str, float], method: str) -> tuple[list[float], list[float]]:
        """The method's similarities and the ratings, for the pairs that have both."""
        shared = [pair for pair in ratings if pair in self.by_pair]
        return [self.by_pair[pair][method] for pair in shared], [ratings[pair] for pair in shared]

    def fit(self, ratings: dict[str, float], method: str, binary: bool) -> float | None:
        """Spearman's correlation, or ROC AUC for yes and no."""
        measure = metrics.roc_auc if binary else metrics.spearman
        return measure(*self.against(ratings, method))

    def evaluations(self, ratings: dict[str, float]) -> dict[str, Evaluation]:
        """By method. The last result is kept, because its intervals take seconds."""
        key = tuple((pair, rating) for pair, rating in ratings.items() if pair in self.by_pair)
        if not key:
            return {}
        if key not in self._evaluated:
            self._evaluated.clear()
            self._evaluated[key] = {method: evaluate(*self.against(ratings, method)) for method in EMBEDDING_METHODS}
        return self._evaluated[key]


def sample_of(project: Project, ids: Sequence[str]) -> list[ProjectPair]:
    """All these pairs, or a sample that stays much the same as more are rated."""
    chosen = sorted(ids, key=lambda pair_id: zlib.crc32(pair_id.encode()))[:MAX_PAIRS]
    with project.reading() as tables:
        return [pair for pair_id in chosen if (pair := tables.pair(pair_id))]


def score_sample(project: Project, answered_pairs: Sequence[PairAnswers]) -> MethodScores:
    """All pairs with a rating, or a fixed random sample of them."""
    ids = [answered.pair for answered in answered_pairs if answered.ratings or answered.is_adjudicated]
    pairs = sample_of(project, ids)
    rows = similarities(pairs, list(EMBEDDING_METHODS), project.rules.language).tolist()
    return MethodScores(
        {pair.id: dict(zip(EMBEDDING_METHODS, row, strict=True)) for pair, row in zip(pairs, rows, strict=True)}
    )


def ratings_by_rater(answered_pairs: Sequence[PairAnswers], rules: ProjectSettings) -> dict[str, dict[str, float]]:
    """Each annotator's ratings by pair, and under GOLD those of the gold set."""
    found: dict[str, dict[str, float]] = {}
    for answered in answered_pairs:
        for name, rating in {**answered.ratings, GOLD: gold_rating(answered, rules)}.items():
            if rating is not None and (score := rules.rating_scale.as_score(rating)) is not None:
                found.setdefault(name, {})[answered.pair] = score
    return dict(sorted(found.items()))
