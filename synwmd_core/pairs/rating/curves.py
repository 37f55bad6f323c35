"""A calibration: for each of some settings, a curve from similarity to expected human rating."""

import hashlib
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from synwmd_core.models.embeddings import registry
from synwmd_core.pairs.explanation import FULL_MARKS, Rating
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.rating.team_head import FirstTeamHead, TeamHead
from synwmd_core.settings import Settings
from synwmd_core.text.language import Language

LABELS = (
    (0.0, "not similar"),
    (1.0, "slightly similar"),
    (2.0, "partly similar"),
    (3.0, "fairly similar"),
    (4.0, "very similar"),
    (4.75, "extremely similar"),
)
"""Each with the rating from which it holds. None says "the same": very similar sentences may still conflict."""
ANY_ONE, ANY_TWO = "any one", "any two"
"""The ``language`` of curves that serve the languages, and pairs of them, that have none of their own."""


class Band(NamedTuple):
    """One bar of the histogram of typical pairs."""

    low: float
    high: float
    share: float


def in_words(rating: float) -> str:
    reached = [label for least, label in LABELS if rating >= least]
    return reached[-1] if reached else LABELS[0][1]


def scope_of(settings: Settings) -> dict[str, object]:
    """The settings that can change this method's score. Every default must be filled in, as a Scorer's are."""
    scope = {name: getattr(settings, name) for name in ("method", *sorted(method_entry(settings.method).parameters))}
    # Absent where they are the default, as in every calibration from before these settings.
    scope = {name: value for name, value in scope.items() if value is not None or not name.startswith("prompt")}
    if not settings.is_english:
        scope["language"] = settings.language
    if "embedding" in scope and registry.identity(settings.embedding) != settings.embedding:
        # A vector file stays the same wherever it lies, and however its path is spelt.
        path = Path(settings.embedding).expanduser()
        scope["embedding"] = f"{path.name}, {path.stat().st_size} bytes"
    return scope


def kind_of_pair(settings: Settings) -> str:
    """Either "english", or the ``language`` of the curves that serve if these languages have none of their own."""
    if settings.is_english:
        return "english"
    codes = set((settings.language or "").split(","))
    return ANY_ONE if len(codes) == 1 else ANY_TWO


@dataclass(frozen=True)
class Curve:
    """The expected rating and its interval for each similarity, as straight lines between knots."""

    scope: Mapping[str, object]
    """The settings for which it holds."""
    similarities: tuple[float, ...]
    """The knots, rising from 0 to 1."""
    ratings: tuple[float, ...]
    lows: tuple[float, ...]
    highs: tuple[float, ...]
    quantiles: tuple[float, ...]
    """Of the fitted pairs' similarities, evenly spaced from the least to the greatest."""
    counts: tuple[int, ...]
    """The fitted pairs by expected rating, in even bands from 0 to 5."""

    def rate(self, similarity: float) -> Rating:
        knots = self.similarities
        right = min(max(bisect_right(knots, similarity), 1), len(knots) - 1)
        left = right - 1
        part = (similarity - knots[left]) / (knots[right] - knots[left])
        part = min(max(part, 0.0), 1.0)

        def between_knots(values: tuple[float, ...]) -> float:
            return min(FULL_MARKS, values[left] * (1 - part) + values[right] * part)

        is_rating = method_entry(str(self.scope["method"])).is_rating
        value = FULL_MARKS * similarity if is_rating else between_knots(self.ratings)
        return Rating(
            value=value,
            low=min(between_knots(self.lows), value),
            high=max(between_knots(self.highs), value),
            label=in_words(value),
            percentile=self._share_below(similarity),
        )

    def typical(self) -> list[Band]:
        width, total = FULL_MARKS / len(self.counts), sum(self.counts)
        return [Band(width * place, width * (place + 1), count / total) for place, count in enumerate(self.counts)]

    def _share_below(self, similarity: float) -> float:
        quantiles = self.quantiles
        right = bisect_left(quantiles, similarity)
        if right == 0:
            return 0.0
        if right == len(quantiles):
            return 1.0
        part = (similarity - quantiles[right - 1]) / (quantiles[right] - quantiles[right - 1])
        return (right - 1 + part) / (len(quantiles) - 1)


@dataclass(frozen=True, eq=False)
class Calibration:
    curves: tuple[Curve, ...]
    source: str
    """The rated pairs that it was fitted on."""
    head: TeamHead | FirstTeamHead | None = None
    """For the meaning check. A calibration that has one has no curves, and leaves the ratings as they are."""

    @cached_property
    def id(self) -> str:
        """A hash of all that can change a rating or a verdict."""
        parts = [self.head] if self.head else self.curves
        content = json.dumps([asdict(part) for part in parts], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes of the languages that the head was fitted on. A head of version 1 has no record of them."""
        return self.head.languages if isinstance(self.head, TeamHead) else ()

    def judges(self, languages: Iterable[Language]) -> bool:
        """Whether it has a head for pairs in just these languages. Labels show nothing about any others."""
        codes = {language.code for language in languages}
        return self.head is not None and (not self.languages or codes == set(self.languages))

    def curve_for(self, settings: Settings) -> Curve | None:
        """The curve for just these settings, or else one that was fitted on other languages."""
        scope = scope_of(settings)
        for wanted in (scope, scope | {"language": kind_of_pair(settings)}):
            for curve in self.curves:
                if curve.scope == wanted:
                    return curve
        return None
