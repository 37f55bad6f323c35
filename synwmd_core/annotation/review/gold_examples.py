"""A project's gold set as examples for the meaning check."""

import math
from collections.abc import Collection, MutableMapping, Sequence

import numpy as np

from synwmd_core.annotation.answer_json import read_rating
from synwmd_core.annotation.review.gold import from_0_to_5, gold_rating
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
    return [rating for rating in scale.ratings if from_0_to_5(rating, scale) >= SAME_RATING]


def named_same(scale: Scale, names: Sequence[str]) -> list[int]:
    """The ratings that ``--same`` names: labels, or on a graded scale the lowest rating that means the same."""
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
            rating = gold_rating(answered, tables.rules)
            if rating is not None and (pair := tables.pair(answered.pair)):
                is_same = math.floor(rating) in same and math.ceil(rating) in same
                examples.append(Example(pair.a.text, pair.b.text, is_same))
    return examples


def put_most_useful_first(
    project: Project,
    examples: Sequence[Example],
    scorer: Scorer,
    options: MeaningOptions,
    known: MutableMapping[Texts, Signals],
) -> list[str]:
    """Where the queue's order is "useful", moves to its front the pairs that the check is least sure of.

    Returns a note for the user if it did. Only the order is stored, and never the check's guess.
    """
    from synwmd_core.datasets.learning.fitting import Design

    with project.snapshot() as tables:
        is_wanted = tables.rules.order == "useful" and not tables.value("SELECT archived FROM project")
        waiting = tables.waiting_pairs(MOST_RANKED) if is_wanted else []
    if not waiting:
        return []
    texts = [*((example.a, example.b) for example in examples), *((pair.a.text, pair.b.text) for pair in waiting)]
    signals = signals_of(texts, scorer, options, known)
    if all(one.state is None for one in signals):
        return []
    labels = np.array([example.is_same for example in examples], dtype=int)
    labelled_rows = np.arange(len(examples))
    waiting_rows = np.arange(len(examples), len(texts))
    order = Design(signals).least_sure(labelled_rows, labels, waiting_rows)
    with project.editing() as tables:
        tables.put_first([waiting[row - len(examples)].id for row in order])
    return [f"The queue now starts with the pairs that it is least sure of, among {len(waiting):,}."]
