"""The gold set: one answer a pair, as a plain table for evaluation, tuning and calibration."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from synwmd_core.annotation.answer_json import marks_cell
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Mark, ProjectPair
from synwmd_core.annotation.review.pair_answers import PairAnswers, read_pair_answers
from synwmd_core.annotation.scales_and_orders import Scale, plain_number
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.tables.writing import Value
from synwmd_core.text.links import LinkSet

GOLD_ONLY = ("score", "scale", "source", "label", "marked_words")
"""Every gold table has the first three."""
GOLD_COLUMNS = ("id", "sentence1", "sentence2", *GOLD_ONLY[:3])

_TOP = 5


class GoldAnswer(NamedTuple):
    pair: ProjectPair
    score: float | None
    """From 0 to 5, as calibration expects, whatever the graded scale; 0 or 1 for no and yes, and for the relations."""
    links: LinkSet
    source: str
    """"adjudicated" with a gold rating, "corrected" with only gold marks or links, or "agreed"."""
    label: str
    marks: frozenset[Mark] | None


def gold_rating(answered: PairAnswers, rules: ProjectSettings) -> float | None:
    """The adjudicated rating; otherwise the mean, if the pair has all its ratings and no dispute."""
    if answered.gold and answered.is_adjudicated:
        return answered.gold.rating
    ratings = answered.ratings
    if len(ratings) < rules.annotators or answered.disputes(rules):
        return None
    return fmean(ratings.values())


def gold_set(tables: Tables) -> list[GoldAnswer]:
    rules, answers = tables.rules, []
    scale = rules.rating_scale
    for answered in read_pair_answers(tables):
        if (rating := gold_rating(answered, rules)) is not None and (pair := tables.pair(answered.pair)):
            stretched = round(_TOP * (rating - scale.bottom) / (scale.top - scale.bottom), 4)
            score = scale.as_score(rating) if scale.is_binary or scale.is_nominal else stretched
            source = "adjudicated" if answered.is_adjudicated else "corrected" if answered.is_corrected else "agreed"
            links, marks = answered.gold_links(), answered.gold_marks()
            answers.append(GoldAnswer(pair, score, links, source, scale.label(rating), marks))
    return answers


def score_range(scale: Scale) -> str:
    if scale.is_nominal:
        return "empty, beside a label" if scale.as_score(0) is None else "1 for the same meaning, and else 0"
    if scale.is_binary:
        return "0 or 1"
    return f"0 to {_TOP}" + ("" if (scale.bottom, scale.top) == (0, _TOP) else f" (stretched from {scale.title})")


def gold_columns(rules: ProjectSettings) -> list[str]:
    return [*GOLD_COLUMNS, *["label"] * rules.rating_scale.is_nominal, *["marks", "marked_words"] * rules.marks]


def gold_rows(answers: Iterable[GoldAnswer], rules: ProjectSettings, others: Sequence[str]) -> Iterator[list[Value]]:
    """``others`` are the file's other columns."""
    scale = rules.rating_scale
    for pair, score, _, source, label, marks in answers:
        row: list[Value] = [pair.id, pair.a.text, pair.b.text, plain_number(score), score_range(scale), source]
        row += [label] * scale.is_nominal
        if rules.marks:
            row += [marks_cell(marks), pair.marked_words(marks or ())]
        yield [*row, *map(dict(pair.columns).get, others)]
