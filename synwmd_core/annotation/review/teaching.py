"""A project's gold set as examples for the meaning check."""

import math
from collections.abc import Collection, MutableMapping, Sequence

import numpy as np

from synwmd_core.annotation.answer_json import read_rating
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import read_pair_answers
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.project import Project
from synwmd_core.datasets.learning.examples import SAME_RATING, Example, Texts, signals_of
from synwmd_core.errors import InputError
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.rating.team_head import Signals
from synwmd_core.pairs.scoring.scorer import Scorer

MOST_RANKED = 300


def usual_same(scale: Scale) -> list[int]:
    """The ratings that mean the same, unless the team says otherwise. A project's own labels have none."""
    if not scale.tolerance:
        return [rating for rating in scale.ratings if scale.as_score(rating) == 1]
    return [
        rating for rating in scale.ratings if 5 * (rating - scale.bottom) / (scale.top - scale.bottom) >= SAME_RATING
    ]


def named_same(scale: Scale, names: Sequence[str]) -> list[int]:
    """From labels, or from the lowest rating that means the same."""
    given = [rating for name in names if (rating := read_rating(name, scale)) is not None]
    if not (given or usual_same(scale)):
        raise InputError(f"Name the labels that mean the same, with --same, from: {', '.join(scale.names)}.")
    if given and scale.tolerance:
        return [rating for rating in scale.ratings if rating >= min(given)]
    return list(map(int, given)) or usual_same(scale)


def gold_examples(project: Project, same: Collection[int]) -> list[Example]:
    """A mean that lies between two ratings is the same only if both are."""
    examples = []
    with project.snapshot() as tables:
        for answered in read_pair_answers(tables):
            if (rating := gold_rating(answered, tables.rules)) is not None and (pair := tables.pair(answered.pair)):
                examples.append(Example(pair.a.text, pair.b.text, {math.floor(rating), math.ceil(rating)} <= set(same)))
    return examples


def put_most_useful_first(
    project: Project,
    examples: Sequence[Example],
    scorer: Scorer,
    options: MeaningOptions,
    known: MutableMapping[Texts, Signals],
) -> list[str]:
    """If the project has that order, and with a note on it. Only the order is stored, and never a guess."""
    from synwmd_core.datasets.learning.fitting import Design

    with project.snapshot() as tables:
        is_wanted = tables.rules.order == "useful" and not tables.value("SELECT archived FROM project")
        waiting = tables.waiting_pairs(MOST_RANKED) if is_wanted else []
    if not waiting:
        return []
    texts = [*((x.a, x.b) for x in examples), *((pair.a.text, pair.b.text) for pair in waiting)]
    signals, first = signals_of(texts, scorer, options, known), len(examples)
    if all(one.state is None for one in signals):
        return []
    labels = np.array([example.is_same for example in examples], dtype=int)
    order = Design(signals).least_sure(np.arange(first), labels, np.arange(first, len(texts)))
    with project.editing() as tables:
        tables.put_first([waiting[row - first].id for row in order])
    return [f"The queue now starts with the pairs that it is least sure of, among {len(waiting):,}."]
