"""The whole meaning check against the same model's two bare directions in sentence-transformers, on DEMETR's pairs.

python -m benchmarks.performance.check_speed --data FOLDER [--pairs N]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.machine import describe_machine
from benchmarks.quality import meaning_data as sets
from benchmarks.quality import rated_data
from synwmd_core import compare
from synwmd_core.models.inference import registry as models

_ROUND = 16
"""Pairs. Both directions of them fill one of CrossEncoder's batches."""


def main() -> None:
    from sentence_transformers import CrossEncoder

    options = argparse.ArgumentParser(description=__doc__)
    rated_data.add_data_option(options)
    options.add_argument("--pairs", type=int, default=48)
    arguments = options.parse_args()
    pairs = [(x.a, x.b) for x in sets.sample(sets.demetr_critical(arguments.data, "dev"), arguments.pairs)]
    rival = CrossEncoder(str(models.MODELS["large"].files.fetch()[0].parent), model_kwargs={"dtype": "float32"})
    ways: dict[str, Callable[[list[tuple[str, str]]], object]] = {
        "large": lambda own: [compare(a, b, meaning=True, inference_model="large") for a, b in own],
        "fast": lambda own: [compare(a, b, meaning=True, inference_model="fast") for a, b in own],
        "CrossEncoder, in batches": lambda own: rival.predict([*own, *((b, a) for a, b in own)]),
        "CrossEncoder, a pair at a time": lambda own: [rival.predict([(a, b), (b, a)]) for a, b in own],
    }
    for work in ways.values():
        work([("Take 1 g of the timbre.", "Take 900 mg of the timber.")])
    nanoseconds = Counter[str]()
    for first in range(0, len(pairs), _ROUND):
        for name, work in ways.items():
            start = time.perf_counter_ns()
            work(pairs[first : first + _ROUND])
            nanoseconds[name] += time.perf_counter_ns() - start
    found = {name: round(total / 1e6 / len(pairs)) for name, total in nanoseconds.items()}
    print(json.dumps({"ms_a_pair": found, "pairs": len(pairs), "hardware": describe_machine()}, indent=1))


if __name__ == "__main__":
    main()
