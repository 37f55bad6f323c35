"""How far annotators agree: all together, two by two, and each against the rest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from statistics import fmean, median
from typing import Any, NamedTuple

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Entry, Mark
from synwmd_core.annotation.review.alpha import Alpha, alpha
from synwmd_core.annotation.review.confusion import KindAgreement, LabelAgreement, kind_agreements, label_agreements
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers, read_pair_answers
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.datasets.evaluation.metrics import spearman
from synwmd_core.text.links import LinkScore, LinkSet, link_score

SCHEMA = 1

_TwoLinkSets = tuple[LinkSet, LinkSet]
_TwoMarkSets = tuple[frozenset[Mark], frozenset[Mark]]


class Annotator(NamedTuple):
    name: str
    rated: int
    skipped: int
    flagged: int
    assisted: int
    """Ratings given with a score, an explanation or someone else's rating in view."""
    suggestions_kept: int
    """Ratings whose links are the model's, unchanged."""
    last_active: str
    shared: int
    """Pairs that someone else rated too. The figures below compare with the others' mean on these."""
    spearman: float | None
    bias: float | None
    mean_gap: float | None
    link_f1: float | None
    median_seconds: float | None
    checks: int
    """Check questions rated. One is right if it is within the gap that is no dispute."""
    check_accuracy: float | None
    mark_f1: float | None


class Couple(NamedTuple):
    """The agreement of two annotators."""

    first: str
    second: str
    shared: int
    rating_alpha: float | None
    link_f1: float | None
    link_f1_with_possible: float | None
    mark_f1: float | None
    mark_f1_with_kinds: float | None


@dataclass(frozen=True)
class Agreement:
    rules: ProjectSettings
    pairs: int
    complete: int
    """Pairs with as many ratings as the project asks for."""
    disputed: int
    """And not yet adjudicated."""
    gold: int
    alpha: Alpha
    link_f1: float | None
    """On sure links, pooled over every two annotators of every pair."""
    link_f1_with_possible: float | None
    annotators: tuple[Annotator, ...]
    couples: tuple[Couple, ...]
    mark_f1: float | None
    """On the marked words, pooled like the links."""
    mark_f1_with_kinds: float | None
    labels: tuple[LabelAgreement, ...]
    kinds: tuple[KindAgreement, ...]

    @property
    def alpha_note(self) -> str:
        """Why alpha has no value or no interval."""
        if not self.alpha.units:
            return "No pair has two ratings yet."
        if self.alpha.value is None:
            return "All ratings are equal: agreement is complete, but alpha is undefined without variation."
        return "" if self.alpha.interval else "Too few pairs for an interval."

    def to_dict(self) -> dict[str, Any]:
        """What ``synwmd project agreement --json`` prints."""
        return {
            "schema": SCHEMA,
            "pairs": self.pairs,
            "complete": self.complete,
            "disputed": self.disputed,
            "gold": self.gold,
            "rating_alpha": self.alpha.value,
            "rating_alpha_interval": list(self.alpha.interval) if self.alpha.interval else None,
            "rating_alpha_pairs": self.alpha.units,
            "rating_alpha_note": self.alpha_note or None,
            "metric": "interval" if self.rules.rating_scale.tolerance else "nominal",
            "mark_f1": self.mark_f1,
            "mark_f1_with_kinds": self.mark_f1_with_kinds,
            "link_f1": self.link_f1,
            "link_f1_with_possible": self.link_f1_with_possible,
            "labels": [label._asdict() for label in self.labels],
            "kinds": [kind._asdict() for kind in self.kinds],
            "annotators": [annotator._asdict() for annotator in self.annotators],
            "couples": [couple._asdict() for couple in self.couples],
        }


Checks = Mapping[str, Sequence[tuple[Entry, bool]]]
"""By annotator: their ratings of check questions, and whether each is right."""


def read_checks(tables: Tables) -> Checks:
    known = tables.check_questions()
    if not known:
        return {}
    found = defaultdict(list)
    for answered in read_pair_answers(tables, of_checks=True):
        for name, rating in answered.ratings.items():
            is_right = abs(rating - known[answered.pair]) <= tables.rules.rating_scale.tolerance
            found[name].append((answered.entries[name], is_right))
    return found


@dataclass
class _SharedAnswers:
    """What two annotators said of the same pairs, side by side."""

    ratings: list[tuple[float, float]] = field(default_factory=list)
    links: list[_TwoLinkSets] = field(default_factory=list)
    marks: list[_TwoMarkSets] = field(default_factory=list)

    @cached_property
    def sure_score(self) -> LinkScore:
        return link_score((one.sure, other.sure) for one, other in self.links)

    @cached_property
    def score_with_possible(self) -> LinkScore:
        return link_score((one.sure | one.possible, other.sure | other.possible) for one, other in self.links)


@dataclass
class _OwnAnswers:
    """What one annotator said."""

    entries: list[Entry] = field(default_factory=list)
    against_rest: list[tuple[float, float]] = field(default_factory=list)
    """Their rating and the others' mean, for each pair that others rated too."""
    checks_right: list[bool] = field(default_factory=list)


def agreement(
    answered_pairs: Sequence[PairAnswers], rules: ProjectSettings, pairs: int, checks: Checks | None = None
) -> Agreement:
    """``pairs`` counts all of the project's pairs, answered or not."""
    scale = rules.rating_scale
    units = [list(answered.ratings.values()) for answered in answered_pairs]
    own_answers = _own_answers(answered_pairs, checks or {})
    shared_answers = _shared_answers(answered_pairs)
    annotators = []
    for name in sorted(own_answers):
        with_others = [shared for names, shared in shared_answers.items() if name in names]
        annotators.append(_annotator(name, own_answers[name], with_others, scale))
    all_shared = list(shared_answers.values())
    unsettled = [answered for answered in answered_pairs if not answered.is_adjudicated]
    return Agreement(
        rules=rules,
        pairs=pairs,
        complete=sum(len(unit) >= rules.annotators for unit in units),
        disputed=sum(1 for answered in unsettled if answered.disputes(rules)),
        gold=sum(gold_rating(answered, rules) is not None for answered in answered_pairs),
        alpha=alpha(units, labels=len(scale.names)),
        link_f1=_pooled_f1(shared.sure_score for shared in all_shared),
        link_f1_with_possible=_pooled_f1(shared.score_with_possible for shared in all_shared),
        annotators=tuple(annotators),
        couples=tuple(_couple(names, shared_answers[names], scale) for names in sorted(shared_answers)),
        mark_f1=_marks_f1(all_shared, with_kinds=False),
        mark_f1_with_kinds=_marks_f1(all_shared, with_kinds=True),
        labels=label_agreements(units, scale),
        kinds=kind_agreements(answered_pairs),
    )


def _own_answers(answered_pairs: Sequence[PairAnswers], checks: Checks) -> dict[str, _OwnAnswers]:
    found: dict[str, _OwnAnswers] = defaultdict(_OwnAnswers)
    for name, checked in checks.items():
        found[name].entries += [entry for entry, _ in checked]
        found[name].checks_right += [is_right for _, is_right in checked]
    for answered in answered_pairs:
        ratings = answered.ratings
        for name, entry in answered.entries.items():
            found[name].entries.append(entry)
            if name in ratings and len(ratings) > 1:
                others_mean = fmean(rating for other, rating in ratings.items() if other != name)
                found[name].against_rest.append((ratings[name], others_mean))
    return found


def _shared_answers(answered_pairs: Sequence[PairAnswers]) -> dict[tuple[str, str], _SharedAnswers]:
    """By the two names, in alphabetical order."""
    found: dict[tuple[str, str], _SharedAnswers] = defaultdict(_SharedAnswers)
    for answered in answered_pairs:
        ratings, links, marks = answered.ratings, answered.links, answered.marks
        for first, second in combinations(sorted(ratings), 2):
            found[first, second].ratings.append((ratings[first], ratings[second]))
        for first, second in combinations(sorted(links), 2):
            found[first, second].links.append((links[first], links[second]))
        for first, second in combinations(sorted(marks), 2):
            found[first, second].marks.append((marks[first], marks[second]))
    return found


def _marks_f1(all_shared: Iterable[_SharedAnswers], with_kinds: bool) -> float | None:
    """F1 = 2 |A ∩ B| / (|A| + |B|), pooled over the pairs. None where nobody marked a word."""

    def compared(marks: frozenset[Mark]) -> set[object]:
        return set(marks) if with_kinds else {(mark.side, mark.word) for mark in marks}

    in_both = total = 0
    for shared in all_shared:
        for first_marks, second_marks in shared.marks:
            one, other = compared(first_marks), compared(second_marks)
            in_both += len(one & other)
            total += len(one) + len(other)
    return 2 * in_both / total if total else None


def _pooled_f1(scores: Iterable[LinkScore]) -> float | None:
    """None where nobody drew a link: that is no evidence of agreement."""
    totals = [sum(column) for column in zip(*scores, strict=True)]
    return LinkScore(*totals).f1 if any(totals) else None


def _couple(names: tuple[str, str], shared: _SharedAnswers, scale: Scale) -> Couple:
    first, second = names
    return Couple(
        first=first,
        second=second,
        shared=max(len(shared.links), len(shared.ratings)),
        rating_alpha=alpha(shared.ratings, resamples=0, labels=len(scale.names)).value,
        link_f1=_pooled_f1([shared.sure_score]),
        link_f1_with_possible=_pooled_f1([shared.score_with_possible]),
        mark_f1=_marks_f1([shared], with_kinds=False),
        mark_f1_with_kinds=_marks_f1([shared], with_kinds=True),
    )


def _annotator(name: str, own: _OwnAnswers, with_others: Sequence[_SharedAnswers], scale: Scale) -> Annotator:
    rated = [entry for entry in own.entries if entry.answer.rating is not None]
    seconds = [entry.seconds for entry in rated if entry.seconds is not None]
    # Labels have no order, so there is no gap between two of them.
    gaps = [] if scale.is_nominal else [rating - others_mean for rating, others_mean in own.against_rest]
    return Annotator(
        name=name,
        rated=len(rated),
        skipped=sum(entry.answer.skipped for entry in own.entries),
        flagged=sum(entry.answer.flagged for entry in own.entries),
        assisted=sum(1 for entry in rated if entry.shown - {"suggestions"}),
        suggestions_kept=sum(entry.suggestions_changed is False for entry in rated),
        last_active=max(entry.time for entry in own.entries),
        shared=len(own.against_rest),
        spearman=spearman(*zip(*own.against_rest, strict=True)) if gaps else None,
        bias=fmean(gaps) if gaps else None,
        mean_gap=fmean(map(abs, gaps)) if gaps else None,
        link_f1=_pooled_f1(shared.sure_score for shared in with_others),
        median_seconds=median(seconds) if seconds else None,
        checks=len(own.checks_right),
        check_accuracy=fmean(own.checks_right) if own.checks_right else None,
        mark_f1=_marks_f1(with_others, with_kinds=False),
    )
