"""Who said what of the same pairs: confusion matrices, and agreement on each label."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD
from synwmd_core.annotation.review.alpha import alpha
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.pairs.explanation import CHANGE_KINDS, RELATIONS, Meaning


class Labelling(NamedTuple):
    """One rater's label for each pair, as a place in ``titles``."""

    titles: Sequence[str]
    by_pair: Mapping[str, int]


class Confusion(NamedTuple):
    rows: Sequence[str]
    columns: Sequence[str]
    pairs: Mapping[tuple[int, int], Sequence[str]]
    """The ids in each cell that has any."""


class LabelAgreement(NamedTuple):
    label: str
    """As files hold it."""
    title: str
    given: int
    """How often, on pairs with two ratings or more."""
    agreement: float | None
    """The chance that a second annotator gives it, where one does."""
    alpha: float | None
    """Of this label against all the others."""


class KindAgreement(NamedTuple):
    kind: str
    title: str
    given: int
    f1: float


def labelling_of(rater: str, answered_pairs: Sequence[PairAnswers], rules: ProjectSettings) -> Labelling:
    """Of an annotator, or of GOLD."""
    scale = rules.rating_scale
    places = {}
    for answered in answered_pairs:
        rating = gold_rating(answered, rules) if rater == GOLD else answered.ratings.get(rater)
        if rating is not None:
            places[answered.pair] = scale.nearest(rating) - scale.bottom
    return Labelling([scale.in_words(rating) for rating in scale.ratings], places)


def labelling_by_check(meanings: Mapping[str, Meaning]) -> Labelling:
    places = {relation: place for place, relation in enumerate(RELATIONS)}
    return Labelling(list(RELATIONS.values()), {pair: places[found.relation] for pair, found in meanings.items()})


def confusion(rows: Labelling, columns: Labelling) -> Confusion:
    cells = defaultdict(list)
    for pair, row in rows.by_pair.items():
        if pair in columns.by_pair:
            cells[row, columns.by_pair[pair]].append(pair)
    return Confusion(rows.titles, columns.titles, dict(cells))


def label_agreements(units: Sequence[Sequence[float]], scale: Scale) -> tuple[LabelAgreement, ...]:
    """With m ratings of a pair and k of them the label, its agreement is Σ k (k − 1) / Σ k (m − 1)."""
    shared = [[scale.nearest(rating) for rating in unit] for unit in units if len(unit) > 1]
    found = []
    for level in scale.ratings:
        counts = [(unit.count(level), len(unit)) for unit in shared]
        agreeing = sum(given * (given - 1) for given, _ in counts)
        chances = sum(given * (ratings - 1) for given, ratings in counts)
        against_the_rest = [[float(rating == level) for rating in unit] for unit in shared]
        found.append(
            LabelAgreement(
                label=scale.label(level),
                title=scale.in_words(level),
                given=sum(given for given, _ in counts),
                agreement=agreeing / chances if chances else None,
                alpha=alpha(against_the_rest, resamples=0).value,
            )
        )
    return tuple(found)


def kind_agreements(answered_pairs: Sequence[PairAnswers]) -> tuple[KindAgreement, ...]:
    """For each kind of change that was marked on a pair with two annotators or more."""
    given, compared, shared = Counter[str](), Counter[str](), Counter[str]()
    for answered in answered_pairs:
        everyone = list(answered.marks.values())
        if len(everyone) > 1:
            given.update(mark.kind for marks in everyone for mark in marks)
        for one, other in combinations(everyone, 2):
            compared.update(mark.kind for mark in (*one, *other))
            shared.update(mark.kind for mark in one & other)
    return tuple(
        KindAgreement(kind, title, given=given[kind], f1=2 * shared[kind] / compared[kind])
        for kind, title in CHANGE_KINDS.items()
        if given[kind]
    )
