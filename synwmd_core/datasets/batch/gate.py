"""The gate of ``score --fail-under``. A row passes only if it was judged, and its score is high enough."""

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.files.pairs import Pair
from synwmd_core.tables.cells import LeftOut


class Gate:
    def __init__(self, least: float) -> None:
        self._least = least
        self._under, self._unjudged = LeftOut(), LeftOut()

    def add(self, pair: Pair, score: PairScore) -> None:
        value = score.verdict
        if value is None or score.unjudged:
            self._unjudged.add(pair.line, score.error or score.unjudged)
        elif not value >= self._least:
            self._under.add(pair.line, score.reason or f"Its similarity is {value:.3f}.")

    @property
    def is_passed(self) -> bool:
        return not (self._under.count or self._unjudged.count)

    def notes(self, name: str) -> list[str]:
        return [
            *self._under.notes(name, f"under {self._least:g}"),
            *self._unjudged.notes(name, "not judged, which fails --fail-under"),
        ]
