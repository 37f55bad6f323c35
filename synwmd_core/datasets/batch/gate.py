"""The gate of ``score --fail-under``. A row passes only if it was judged, and its score is high enough."""

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.files.pairs import Pair
from synwmd_core.tables.cells import LeftOut


class Gate:
    def __init__(self, least: float, *, allows_refusals: bool = False) -> None:
        self._least, self._allows_refusals = least, allows_refusals
        self._under, self._unjudged, self._refusals = LeftOut(), LeftOut(), LeftOut()

    def add(self, pair: Pair, score: PairScore) -> None:
        value = score.verdict
        if value is None or score.unjudged:
            self._unjudged.add(pair.line, score.error or score.unjudged)
        elif score.claims_nothing and not self._allows_refusals:
            self._refusals.add(pair.line, "The answer claims nothing. Add --allow-refusals to let such rows pass.")
        elif not value >= self._least:
            self._under.add(pair.line, score.reason or f"Its similarity is {value:.3f}.")

    @property
    def is_passed(self) -> bool:
        return not (self._under.count or self._unjudged.count or self._refusals.count)

    def notes(self, name: str) -> list[str]:
        return [
            *self._under.notes(name, f"under {self._least:g}"),
            *self._unjudged.notes(name, "not judged, which fails --fail-under"),
            *self._refusals.notes(name, "without a score, which fails --fail-under"),
        ]
