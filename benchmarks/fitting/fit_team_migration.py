"""Fits the formulas that migrate a team's check of version 1: each of its features, from today's signals.

``team-check-1.json`` holds what release f70ab2b measured in the pairs of ``pairs_for``, in their order, and no text.
"""

import json
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sklearn.linear_model import RidgeCV

from benchmarks.quality import meaning_data as sets
from benchmarks.quality import rated_data
from benchmarks.quality.meaning_cache import keep_passes, on_all_cores, scorer_of
from benchmarks.quality.meaning_data import Judged, records
from benchmarks.training.revisions import DATA
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.meaning.chances import UNTRAINED, scale_for
from synwmd_core.pairs.meaning.migration import ANY_MODEL, FORMULAS
from synwmd_core.pairs.meaning.reading import read
from synwmd_core.pairs.meaning.signals import signals_from
from synwmd_core.pairs.rating.team_head import Signals
from synwmd_core.support.arrays import Floats
from synwmd_core.support.paths import asset

RECORDED = Path(__file__).parent / "team-check-1.json"
_REVISIONS = ("law-and-money", "public-and-everyday", "science-and-engineering")
_OF_A_STATE = 0.02
"""The spread of each number of the state, where a named feature's is 1. The ridge then holds these harder."""


def pairs_for(model: str, data: Path) -> list[Judged]:
    if model == models.MULTILINGUAL:
        by_language = sorted(sets.sample(sets.translated("train"), 200), key=lambda pair: str(pair.language))
        return by_language + sets.sample(sets.refresd(data, "dev"), 100)
    random = Random(0)
    revised = []
    for record in random.sample([row for name in _REVISIONS for row in records(DATA / f"revisions/{name}.jsonl")], 180):
        old, new, *labels = random.choice([record["harmless"][0], record["changes"][0]])
        revised.append(Judged(record[random.choice("aab")], record["b"].replace(old, new, 1), kept=not labels))
    return [
        *revised,
        *sets.sample(sets.everyday("train"), 160),
        *sets.sample(sets.paws(data, "dev"), 50),
        *sets.by_label(sets.demetr_critical(data, "dev"), kept=50, changed=30),
        *sets.sample(sets.summedits(data, "dev"), 30),
        # Moved words, for which version 1 had features of its own, and people's revisions.
        *sets.sample(sets.paws(data, "dev"), 250)[50:],
        *sets.sample(sets.arxivedits(data, "train"), 80),
    ]


def untrained_signals(model: str, pair: Judged) -> Signals:
    keep_passes(model, is_trained=False)
    scorer = scorer_of(pair.language)
    wording = scorer.context.analysis(*scorer.analyse([pair.a, pair.b])).wording()
    return signals_from(wording, read(wording, models.load(model, is_trained=False)), scale_for(UNTRAINED))


def _fitted(inputs: Floats, spreads: Floats, old: Floats) -> Floats:
    """(old features, inputs and a constant) ``spreads`` says how much each input counts once it is standardised."""
    scales = spreads / (inputs.std(axis=0) + 0.1 * inputs.std(axis=0).mean())
    ridge = RidgeCV(np.logspace(-1, 4, 11), alpha_per_target=True).fit(inputs * scales, old)
    return np.column_stack([ridge.coef_ * scales, ridge.intercept_]).astype(np.float32)


def main() -> None:
    data = rated_data.data_folder(__doc__)
    arrays: dict[str, Any] = {}
    for model, recorded in json.loads(RECORDED.read_bytes()).items():
        # A pair that needed no model has no row.
        judged = [(pair, row) for pair, row in zip(pairs_for(model, data), recorded["rows"], strict=True) if row]
        signals = on_all_cores(partial(untrained_signals, model), [pair for pair, _ in judged], model)
        old = np.array([row for _, row in judged])
        names = list(signals[0].features)
        features = np.array([[one.features[name] for name in names] for one in signals])
        states = np.array([one.state for one in signals], dtype=float)
        spreads = np.concatenate([np.ones(len(names)), np.full(states.shape[1], _OF_A_STATE)])
        fingerprint = models.load(model, is_trained=False).last_layer_fingerprint
        weights = {fingerprint: _fitted(np.hstack([features, states]), spreads, old)}
        if model == "large":
            weights[ANY_MODEL] = _fitted(features, np.ones(len(names)), old)
        for key, own in weights.items():
            arrays |= {f"{key} old": recorded["features"], f"{key} new": names, f"{key} weights": own}
    np.savez_compressed(asset(FORMULAS), allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
