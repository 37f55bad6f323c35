"""Error analysis of 5,000 scored pairs, against scoring them with SynWMD. Both start with empty caches."""

import json
from collections.abc import Callable
from functools import partial
from itertools import islice
from statistics import median
from unittest.mock import patch

import numpy as np

from benchmarks.performance.timing import in_turn, median_ratio
from benchmarks.quality import rated_data
from synwmd_core import compare, score_pairs
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.evaluation.systems import System
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.weaknesses.study import study_errors
from synwmd_core.datasets.weaknesses.traits import traits_of_pairs
from synwmd_core.models.inference import registry as inference_models
from synwmd_core.pairs.analysis.sentence import clear_caches
from synwmd_core.settings import Settings

_PAIRS = 5_000
_ROUNDS = 3


def _afresh(work: Callable[[], object]) -> None:
    clear_caches()
    work()


def main() -> None:
    file = read_pairs(rated_data.data_folder(__doc__) / "sts" / "stsb" / "sts-train.csv")
    pairs = list(islice((pair for pair in file if not pair.error), _PAIRS))
    texts = [(pair.a, pair.b) for pair in pairs]
    compare("The models load.", "They load once.")
    system = System("SynWMD", np.array([score.similarity for score in score_pairs(texts)]))

    def analyse() -> None:
        study_errors(pairs, traits_of_pairs(texts, Settings(), InProcess()), [system], file.table)

    rivals = {"scoring": partial(_afresh, partial(score_pairs, texts)), "analysis": partial(_afresh, analyse)}
    with patch.object(inference_models, "load", wraps=inference_models.load) as load:
        times = in_turn([rivals] * _ROUNDS)
    figures = {f"{name}_s": round(median(seconds), 1) for name, seconds in times.items()}
    ratio = round(median_ratio(times["analysis"], times["scoring"]), 2)
    print(json.dumps({"pairs": len(pairs), **figures, "ratio": ratio, "inference_models_loaded": load.call_count}))


if __name__ == "__main__":
    main()
