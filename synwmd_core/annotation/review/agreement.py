"""How far annotators agree: all together, two by two, and each against the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median
from typing import Any, NamedTuple

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Entry, Mark
from synwmd_core.annotation.review.alpha import Alpha, alpha
from synwmd_core.annotation.review.confusion import KindAgreement, LabelAgreement, kind_agreements, label_agreements
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers, read_pair_answers
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.datasets.evaluation.metrics import spearman
from synwmd_core.text.links import LinkScore, LinkSet, link_score

SCHEMA = 1

LinkSets = Sequence[tuple[LinkSet, LinkSet]]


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
            "rating_alpha_interval": self.alpha.interval and list(self.alpha.interval),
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
    known, found = tables.check_questions(), defaultdict(list)
    for answered in read_pair_answers(tables, of_checks=True) if known else ():
        for name, rating in answered.ratings.items():
            is_right = abs(rating - known[answered.pair]) <= tables.rules.rating_scale.tolerance
            found[name].append((answered.entries[name], is_right))
    return found


def agreement(
    answered_pairs: Sequence[PairAnswers], rules: ProjectSettings, pairs: int, checks: Checks | None = None
) -> Agreement:
    scale, checks = rules.rating_scale, checks or {}
    entries: dict[str, list[Entry]] = defaultdict(list, {name: [x for x, _ in own] for name, own in checks.items()})
    marks: dict[tuple[str, str], list[tuple[frozenset[Mark], frozenset[Mark]]]] = defaultdict(list)
    against_rest: dict[str, list[tuple[float, float]]] = defaultdict(list)
    ratings: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    links: dict[tuple[str, str], list[tuple[LinkSet, LinkSet]]] = defaultdict(list)
    units = []
    for answered in answered_pairs:
        given, drawn = answered.ratings, answered.links
        units.append(list(given.values()))
        for name, entry in answered.entries.items():
            entries[name].append(entry)
            if name in given and len(given) > 1:
                against_rest[name].append((given[name], fmean(r for other, r in given.items() if other != name)))
        for first, second in combinations(sorted(given), 2):
            ratings[first, second].append((given[first], given[second]))
        for first, second in combinations(sorted(drawn), 2):
            links[first, second].append((drawn[first], drawn[second]))
        for first, second in combinations(sorted(marked := answered.marks), 2):
            marks[first, second].append((marked[first], marked[second]))
    all_marks = [both for own in marks.values() for both in own]
    sure = {names: _score(both, False) for names, both in links.items()}
    every = {names: _score(both, True) for names, both in links.items()}
    return Agreement(
        rules,
        pairs,
        sum(len(unit) >= rules.annotators for unit in units),
        sum(bool(answered.disputes(rules)) and not answered.is_adjudicated for answered in answered_pairs),
        sum(gold_rating(answered, rules) is not None for answered in answered_pairs),
        alpha(units, labels=len(scale.names)),
        _pooled(sure.values()),
        _pooled(every.values()),
        tuple(
            _annotator(
                name,
                entries[name],
                against_rest[name],
                _pooled(s for names, s in sure.items() if name in names),
                checks.get(name, ()),
                scale.is_nominal,
                _marks_f1([both for names, own in marks.items() if name in names for both in own], 2),
            )
            for name in sorted(entries)
        ),
        tuple(
            Couple(
                *names,
                max(len(links.get(names, ())), len(ratings.get(names, ()))),
                alpha(ratings[names], 0, len(scale.names)).value,
                _pooled([sure[names]] if names in sure else []),
                _pooled([every[names]] if names in every else []),
                _marks_f1(marks.get(names, ()), 2),
                _marks_f1(marks.get(names, ()), 3),
            )
            for names in sorted({*links, *ratings})
        ),
        _marks_f1(all_marks, 2),
        _marks_f1(all_marks, 3),
        label_agreements(units, scale),
        kind_agreements(answered_pairs),
    )


def _marks_f1(both: Sequence[tuple[frozenset[Mark], frozenset[Mark]]], fields: int) -> float | None:
    """On the first ``fields`` of each mark: two for the word, three with its kind."""
    sets = [({mark[:fields] for mark in x}, {mark[:fields] for mark in y}) for x, y in both]
    total = sum(len(x) + len(y) for x, y in sets)
    return 2 * sum(len(x & y) for x, y in sets) / total if total else None


def _score(both: LinkSets, with_possible: bool) -> LinkScore:
    if with_possible:
        return link_score((x.sure | x.possible, y.sure | y.possible) for x, y in both)
    return link_score((x.sure, y.sure) for x, y in both)


def _pooled(scores: Iterable[LinkScore]) -> float | None:
    """None where nobody drew a link: that is no evidence of agreement."""
    totals = [sum(column) for column in zip(*scores, strict=True)]
    return LinkScore(*totals).f1 if any(totals) else None


def _annotator(
    name: str,
    entries: list[Entry],
    against_rest: list[tuple[float, float]],
    link_f1: float | None,
    checks: Sequence[tuple[Entry, bool]],
    is_nominal: bool,
    mark_f1: float | None,
) -> Annotator:
    rated = [entry for entry in entries if entry.answer.rating is not None]
    gaps = [own - rest for own, rest in against_rest if not is_nominal]
    seconds = [entry.seconds for entry in rated if entry.seconds is not None]
    changed = Counter(entry.suggestions_changed for entry in rated)
    return Annotator(
        name,
        len(rated),
        sum(entry.answer.skipped for entry in entries),
        sum(entry.answer.flagged for entry in entries),
        sum(bool(entry.shown - {"suggestions"}) for entry in rated),
        changed[False],
        max(entry.time for entry in entries),
        len(against_rest),
        spearman(*zip(*against_rest, strict=True)) if gaps else None,
        fmean(gaps) if gaps else None,
        fmean(map(abs, gaps)) if gaps else None,
        link_f1,
        median(seconds) if seconds else None,
        len(checks),
        fmean(is_right for _, is_right in checks) if checks else None,
        mark_f1,
    )
