"""How every benchmark times its work, and sums up the times. All are in seconds."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from typing import Self

import numpy as np

Clock = Callable[[], float]
Work = Callable[[], object]

WALL_CLOCK: Clock = time.perf_counter
PROCESSOR_CLOCK: Clock = time.process_time
"""Counts all threads of this process, and not the time in which it waits."""


class Stopwatch:
    """Times a ``with`` block. Inside the block, ``seconds`` is the time so far."""

    def __init__(self, clock: Clock = WALL_CLOCK) -> None:
        self._clock = clock
        self._start = 0.0
        self._end: float | None = None

    def __enter__(self) -> Self:
        self._start = self._clock()
        return self

    def __exit__(self, *exception: object) -> None:
        self._end = self._clock()

    @property
    def seconds(self) -> float:
        end = self._clock() if self._end is None else self._end
        return end - self._start


def in_turn(rounds: Iterable[Mapping[str, Work]], warm_up: int = 0) -> dict[str, list[float]]:
    """Times rivals that take turns, so that a machine that slows down slows them all alike.

    Args:
        rounds: For each round, the work of each rival by its name. What a generator does between rounds is not timed.
        warm_up: How many rounds at the start are run and not counted.

    Returns:
        For each name, its time in each round.
    """
    times = defaultdict(list)
    for rivals in rounds:
        for name, work in rivals.items():
            with Stopwatch() as watch:
                work()
            times[name].append(watch.seconds)
    return {name: seconds[warm_up:] for name, seconds in times.items()}


def median_ratio(times: Sequence[float], other_times: Sequence[float]) -> float:
    """How many times as long one rival took as another: the median over the rounds."""
    return median(seconds / other for seconds, other in zip(times, other_times, strict=True))


def summary(waits: Sequence[float]) -> dict[str, float]:
    """The median, the 95th percentile and the longest of some waits."""
    return {
        "median_s": round(median(waits), 3),
        "p95_s": round(float(np.percentile(waits, 95)), 3),
        "max_s": round(max(waits), 3),
    }
