"""How far annotators agree: all together, two by two, and each against the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Entry
from synwmd_core.annotation.review.alpha import Alpha, alpha
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.evaluation.metrics import spearman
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


class Couple(NamedTuple):
    first: str
    second: str
    shared: int
    rating_alpha: float | None
    link_f1: float | None
    link_f1_with_possible: float | None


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
            "metric": "nominal" if self.rules.rating_scale.is_binary else "interval",
            "link_f1": self.link_f1,
            "link_f1_with_possible": self.link_f1_with_possible,
            "annotators": [annotator._asdict() for annotator in self.annotators],
            "couples": [couple._asdict() for couple in self.couples],
        }


def agreement(answered_pairs: Sequence[PairAnswers], rules: ProjectSettings, pairs: int) -> Agreement:
    entries: dict[str, list[Entry]] = defaultdict(list)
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
    sure = {names: _score(both, False) for names, both in links.items()}
    every = {names: _score(both, True) for names, both in links.items()}
    scale = rules.rating_scale
    return Agreement(
        rules,
        pairs,
        sum(len(unit) >= rules.annotators for unit in units),
        sum(answered.is_disputed(scale) and not answered.is_adjudicated for answered in answered_pairs),
        sum(gold_rating(answered, rules) is not None for answered in answered_pairs),
        alpha(units),
        _pooled(sure.values()),
        _pooled(every.values()),
        tuple(
            _annotator(
                name, entries[name], against_rest[name], _pooled(s for names, s in sure.items() if name in names)
            )
            for name in sorted(entries)
        ),
        tuple(
            Couple(
                *names,
                len(both),
                alpha(ratings[names], resamples=0).value,
                _pooled([sure[names]]),
                _pooled([every[names]]),
            )
            for names, both in sorted(links.items())
        ),
    )


def _score(both: LinkSets, with_possible: bool) -> LinkScore:
    if with_possible:
        return link_score((x.sure | x.possible, y.sure | y.possible) for x, y in both)
    return link_score((x.sure, y.sure) for x, y in both)


def _pooled(scores: Iterable[LinkScore]) -> float | None:
    """None where nobody drew a link: that is no evidence of agreement."""
    totals = [sum(column) for column in zip(*scores, strict=True)]
    return LinkScore(*totals).f1 if any(totals) else None


def _annotator(
    name: str, entries: list[Entry], against_rest: list[tuple[float, float]], link_f1: float | None
) -> Annotator:
    rated = [entry for entry in entries if entry.answer.rating is not None]
    gaps = [own - rest for own, rest in against_rest]
    changed = Counter(entry.suggestions_changed for entry in rated)
    return Annotator(
        name,
        len(rated),
        sum(entry.answer.skipped for entry in entries),
        sum(entry.answer.flagged for entry in entries),
        sum(bool(entry.shown - {"suggestions"}) for entry in rated),
        changed[False],
        max(entry.time for entry in entries),
        len(gaps),
        spearman(*zip(*against_rest, strict=True)) if gaps else None,
        fmean(gaps) if gaps else None,
        fmean(map(abs, gaps)) if gaps else None,
        link_f1,
    )
