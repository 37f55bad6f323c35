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

IN_EVERY_GOLD_TABLE = ("score", "scale", "source")
GOLD_ONLY = (*IN_EVERY_GOLD_TABLE, "label", "marked_words")
"""The columns that no other export has."""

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
    scale = tables.rules.rating_scale
    answers = []
    for answered in read_pair_answers(tables):
        rating = gold_rating(answered, tables.rules)
        if rating is not None and (pair := tables.pair(answered.pair)):
            answers.append(
                GoldAnswer(
                    pair=pair,
                    score=_score(rating, scale),
                    links=answered.gold_links(),
                    source=_source(answered),
                    label=scale.label(rating),
                    marks=answered.gold_marks(),
                )
            )
    return answers


def from_0_to_5(rating: float, scale: Scale) -> float:
    """A rating on a graded scale, stretched to the scale of the methods' ratings."""
    return _TOP * (rating - scale.bottom) / (scale.top - scale.bottom)


def _score(rating: float, scale: Scale) -> float | None:
    if scale.is_binary or scale.is_nominal:
        return scale.as_score(rating)
    return round(from_0_to_5(rating, scale), 4)


def _source(answered: PairAnswers) -> str:
    if answered.is_adjudicated:
        return "adjudicated"
    return "corrected" if answered.is_corrected else "agreed"


def score_range(scale: Scale) -> str:
    if scale.is_nominal:
        return "empty, beside a label" if scale.as_score(0) is None else "1 for the same meaning, and else 0"
    if scale.is_binary:
        return "0 or 1"
    if (scale.bottom, scale.top) == (0, _TOP):
        return f"0 to {_TOP}"
    return f"0 to {_TOP} (stretched from {scale.title})"


def gold_columns(rules: ProjectSettings) -> list[str]:
    columns = ["id", "sentence1", "sentence2", *IN_EVERY_GOLD_TABLE]
    if rules.rating_scale.is_nominal:
        columns.append("label")
    if rules.marks:
        columns += ["marks", "marked_words"]
    return columns


def gold_rows(answers: Iterable[GoldAnswer], rules: ProjectSettings, others: Sequence[str]) -> Iterator[list[Value]]:
    """``others`` are the file's other columns."""
    scale = rules.rating_scale
    for pair, score, _, source, label, marks in answers:
        row: list[Value] = [pair.id, pair.a.text, pair.b.text, plain_number(score), score_range(scale), source]
        if scale.is_nominal:
            row.append(label)
        if rules.marks:
            row += [marks_cell(marks), pair.marked_words(marks or ())]
        yield [*row, *map(dict(pair.columns).get, others)]
