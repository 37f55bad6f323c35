"""The time of the meaning check, against that of its models alone.

python -m benchmarks.performance.meaning_speed [--data FOLDER]
"""

import argparse
import json
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from benchmarks.machine import describe_machine
from benchmarks.performance.workload import add_data_argument, load_workload
from benchmarks.quality.meaning_data import clauses
from synwmd_core import compare
from synwmd_core.embeddings.contextual import ContextualEmbedding
from synwmd_core.meaning import models
from synwmd_core.meaning.options import model_named
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.text import parser
from synwmd_core.text.language import ENGLISH


@contextmanager
def clocked() -> Iterator[dict[str, float]]:
    """When the block has ended: its seconds, and those spent inside the parser and the two networks."""
    seconds = {"models_s": 0.0}

    def timing(work: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any, **options: Any) -> Any:
            start = time.perf_counter()
            result = work(*arguments, **options)
            result = list(result) if isinstance(result, Iterator) else result
            seconds["models_s"] += time.perf_counter() - start
            return result

        return timed

    models.load(model_named()).forget()
    with ExitStack() as stack:
        for owner, name in (
            (models.load(model_named()), "run"),
            (parser.pipeline(ENGLISH), "pipe"),
            (ContextualEmbedding, "_run"),
        ):
            stack.enter_context(patch.object(owner, name, timing(getattr(owner, name))))
        start = time.perf_counter()
        yield seconds
        seconds["all_s"] = time.perf_counter() - start
    seconds["ratio"] = seconds["all_s"] / seconds["models_s"]


def check_over_passes(pairs: Sequence[tuple[str, str]]) -> dict[str, float]:
    """One pair at a time. The sentences are analysed before, as the similarity needs that anyway."""
    scorer = Scorer(Settings())
    analysed = [scorer.analyse(pair) for pair in pairs]
    with clocked() as seconds:
        for a, b in analysed:
            scorer.check_meaning([(a, b)])
    return seconds | {"ms_a_pair": 1000 * seconds["all_s"] / len(pairs)}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    add_data_argument(options)
    workload = load_workload(options.parse_args().data)
    for other in clauses("more-clauses"):
        compare(other.a, other.b, meaning=True)
    with progress.listening(lambda label, fraction: None):
        found = {
            "check, clauses": check_over_passes([(pair.a, pair.b) for pair in clauses("clauses")]),
            f"check, {workload.name}": check_over_passes(workload.spread(100)),
        }
    rounded = {name: {key: round(value, 2) for key, value in figures.items()} for name, figures in found.items()}
    peak = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
    print(json.dumps(rounded | {"peak_mb": peak, "hardware": describe_machine()}, indent=1))


if __name__ == "__main__":
    main()
