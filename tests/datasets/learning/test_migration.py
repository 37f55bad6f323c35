"""A team's check of version 1, which was fitted on the untrained model."""

import json

from benchmarks.quality.meaning_data import everyday, sample
from synwmd_core import score_pairs
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.rating.files import calibration_to_bytes, read_calibration
from tests.paths import STORED

KEPT = STORED / "team-1.json"
RELEASED = json.loads((STORED / "team-1-verdicts.json").read_bytes())
"""What the release that wrote it said of 60 everyday pairs."""


def outcome(relation):
    return relation if relation in ("same", "unsure") else "changed"


def test_nine_in_ten_of_its_verdicts_stay():
    pairs = [pair[:2] for pair in sample(everyday("test"), 60)]
    found = [score.relation for score in score_pairs(pairs, meaning=True, calibration=str(KEPT))]
    stayed = [outcome(now) == outcome(then) for now, then in zip(found, RELEASED["relations"], strict=True)]
    assert sum(stayed) >= 54


def test_it_keeps_its_id_and_is_written_as_it_was_read():
    kept = read_calibration(KEPT)
    assert (kept.id, calibration_to_bytes(kept)) == (RELEASED["calibration"], KEPT.read_bytes())


def test_a_fingerprint_tells_a_trained_model_from_the_untrained_one():
    trained, untrained = models.load("fast"), models.load("fast", is_trained=False)
    assert trained.last_layer_fingerprint == untrained.last_layer_fingerprint
    assert trained.fingerprint != untrained.fingerprint
