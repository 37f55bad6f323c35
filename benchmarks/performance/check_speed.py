"""The whole meaning check against its two bare passes, on our runner and in sentence-transformers, on revisions.

python -m benchmarks.performance.check_speed [--pairs N]
"""

import argparse
import json
from collections.abc import Sequence
from functools import partial

from benchmarks.machine import describe_machine
from benchmarks.performance.timing import Work, in_turn
from benchmarks.quality import meaning_data as sets
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.analysis.sentence import clear_caches
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

_ROUND = 16
"""Pairs. Both directions of them fill one of CrossEncoder's batches."""
_WARM_UP = [("Take 1 g of the timbre.", "Take 900 mg of the timber.")]

Pairs = Sequence[tuple[str, str]]


def _check(model: str, pairs: Pairs) -> None:
    """From the texts to the answer: parsing, vectors, links, rules, passes and reasons."""
    clear_caches()
    models.load(model).forget()
    scorer = Scorer(Settings())
    for a, b in pairs:
        first, second = scorer.analyse_pair(a, b)
        scorer.check_meaning([(first, second)], MeaningOptions(model))


def _passes(model: str, pairs: Pairs) -> None:
    for a, b in pairs:
        models.load(model).run([(a, b), (b, a)])


def main() -> None:
    from sentence_transformers import CrossEncoder

    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--pairs", type=int, default=48)
    arguments = options.parse_args()
    pairs = [(pair.a, pair.b) for pair in sets.sample(sets.revisions("dev"), arguments.pairs)]
    model_folder = models.MODELS["large"].files.fetch()[0].parent
    rival = CrossEncoder(str(model_folder), model_kwargs={"dtype": "float32"})

    def round_of(batch: Pairs) -> dict[str, Work]:
        return {
            "large": partial(_check, "large", batch),
            "large, two passes": partial(_passes, "large", batch),
            "fast": partial(_check, "fast", batch),
            "fast, two passes": partial(_passes, "fast", batch),
            "CrossEncoder, in batches": lambda: rival.predict([*batch, *((b, a) for a, b in batch)]),
            "CrossEncoder, a pair at a time": lambda: [rival.predict([(a, b), (b, a)]) for a, b in batch],
        }

    batches = [pairs[first : first + _ROUND] for first in range(0, len(pairs), _ROUND)]
    times = in_turn(map(round_of, [_WARM_UP, *batches]), warm_up=1)
    found = {name: round(1000 * sum(seconds) / len(pairs)) for name, seconds in times.items()}
    print(json.dumps({"ms_a_pair": found, "pairs": len(pairs), "hardware": describe_machine()}, indent=1))


if __name__ == "__main__":
    main()
