"""The gold set: one answer a pair, as a plain table for evaluation, tuning and calibration."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from synwmd_core.annotation.answer_json import marks_cell
from synwmd_core.annotation.fields import plain_number
from synwmd_core.annotation.project_settings import ProjectSettings, Scale
from synwmd_core.annotation.records import Mark, ProjectPair
from synwmd_core.annotation.review.pair_answers import PairAnswers, read_pair_answers
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.files.tables.writing import Value
from synwmd_core.text.links import LinkSet

GOLD_COLUMNS = ("id", "sentence1", "sentence2", "score", "scale", "source")

_TOP = 5


class GoldAnswer(NamedTuple):
    pair: ProjectPair
    score: float | None
    """From 0 to 5, as calibration expects, whatever the graded scale; 0 or 1 for no and yes, and for the relations."""
    links: LinkSet
    adjudicated: bool
    label: str
    marks: frozenset[Mark] | None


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
            marks = answered.gold.marks if answered.gold and answered.is_adjudicated else answered.common_marks()
            score = (
                scale.as_score(rating) if scale.is_binary or scale.is_nominal else round(rating * _TOP / scale.top, 4)
            )
            answers.append(GoldAnswer(pair, score, links, answered.is_adjudicated, scale.label(rating), marks))
    return answers


def score_range(scale: Scale) -> str:
    if scale.is_nominal:
        return "empty, beside a label" if scale.as_score(0) is None else "1 for the same meaning, and else 0"
    if scale.is_binary:
        return "0 or 1"
    return f"0 to {_TOP}" + ("" if scale.top == _TOP else f" (stretched from {scale.title})")


def gold_columns(rules: ProjectSettings) -> list[str]:
    return [*GOLD_COLUMNS, *["label"] * rules.rating_scale.is_nominal, *["marks", "marked_words"] * rules.marks]


def gold_rows(answers: Iterable[GoldAnswer], rules: ProjectSettings, others: Sequence[str]) -> Iterator[list[Value]]:
    """``others`` are the file's other columns."""
    scale = rules.rating_scale
    for pair, score, _, adjudicated, label, marks in answers:
        source = "adjudicated" if adjudicated else "agreed"
        row: list[Value] = [pair.id, pair.a.text, pair.b.text, plain_number(score), score_range(scale), source]
        row += [label] * scale.is_nominal
        if rules.marks:
            words = (
                f"{side.upper()}: {(pair.a if side == 'a' else pair.b).tokens[i]}" for side, i, _ in sorted(marks or ())
            )
            row += [marks_cell(marks), ", ".join(words)]
        yield [*row, *map(dict(pair.columns).get, others)]
