"""Several systems on the same pairs. A system is a method with its model, or a column of scores from elsewhere."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from synwmd_core.datasets.evaluation.summary import Evaluation, Measure, differences, evaluate
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Floats


class System(NamedTuple):
    title: str
    scores: Floats
    """(pairs,)"""
    settings: Settings | None = None
    """None for a column."""
    threshold: float | None = None


class SystemResult(NamedTuple):
    system: System
    evaluation: Evaluation
    differences: tuple[Measure, ...]
    """From the first system, which itself has none."""

    def to_dict(self) -> dict[str, Any]:
        settings = self.system.settings
        content: dict[str, Any] = {
            "name": self.system.title,
            "method": settings.method if settings else None,
            "settings": settings.to_dict() if settings else None,
        }
        difference: dict[str, Any] = {}
        for measure in self.differences:
            difference[measure.key] = measure.value
            difference[f"{measure.key}_interval"] = measure.interval and list(measure.interval)
        return content | self.evaluation.to_dict() | {"difference": difference or None}


def measure_systems(systems: Sequence[System], gold: Floats) -> list[SystemResult]:
    first = systems[0]
    return [
        SystemResult(
            system,
            evaluate(system.scores, gold, system.threshold),
            () if system is first else differences(system.scores, first.scores, gold),
        )
        for system in systems
    ]
