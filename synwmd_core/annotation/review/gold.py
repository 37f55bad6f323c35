"""The gold set: one answer a pair, as a plain table for evaluation, tuning and calibration."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from synwmd_core.annotation.fields import plain_number
from synwmd_core.annotation.project_settings import ProjectSettings, Scale
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.review.pair_answers import PairAnswers, read_pair_answers
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.files.tables.writing import Value
from synwmd_core.text.links import LinkSet

GOLD_COLUMNS = ("id", "sentence1", "sentence2", "score", "scale", "source")

_TOP = 5


class GoldAnswer(NamedTuple):
    pair: ProjectPair
    score: float
    """From 0 to 5, as calibration expects, whatever the project's graded scale; or 0 and 1 for no and yes."""
    links: LinkSet
    adjudicated: bool


def gold_rating(answered: PairAnswers, rules: ProjectSettings) -> float | None:
    """The adjudicated rating; otherwise the mean, if the pair has all its ratings and no dispute."""
    if answered.gold and answered.is_adjudicated:
        return answered.gold.rating
    ratings = answered.ratings
    if len(ratings) < rules.annotators or answered.is_disputed(rules.rating_scale):
        return None
    return fmean(ratings.values())


def gold_set(tables: Tables) -> list[GoldAnswer]:
    rules, answers = tables.rules, []
    scale = rules.rating_scale
    for answered in read_pair_answers(tables):
        if (rating := gold_rating(answered, rules)) is not None and (pair := tables.pair(answered.pair)):
            links = answered.gold.links if answered.gold and answered.is_adjudicated else answered.common_links()
            score = rating if scale.is_binary else round(rating * _TOP / scale.top, 4)
            answers.append(GoldAnswer(pair, score, links, answered.is_adjudicated))
    return answers


def score_range(scale: Scale) -> str:
    if scale.is_binary:
        return "0 or 1"
    return f"0 to {_TOP}" + ("" if scale.top == _TOP else f" (stretched from {scale.title})")


def gold_rows(answers: Iterable[GoldAnswer], scale: Scale) -> Iterator[list[Value]]:
    for pair, score, _, adjudicated in answers:
        source = "adjudicated" if adjudicated else "agreed"
        yield [pair.id, pair.a.text, pair.b.text, plain_number(score), score_range(scale), source]
