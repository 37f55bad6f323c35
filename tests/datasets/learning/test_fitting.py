"""On made-up signals, whose truth is known."""

import json

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.learning.examples import Example, distinct, examples_in
from synwmd_core.datasets.learning.fitting import Design
from synwmd_core.datasets.learning.validation import learn, measures
from synwmd_core.errors import InputError
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.files import calibration_from_bytes, calibration_to_bytes
from synwmd_core.pairs.rating.team_head import LEADING, ModelIdentity, Signals

MODEL = ModelIdentity("m", "f", ("en",))


def made_up(count, seed=0, hidden=2.0):
    """The team minds what the shipped check sees, and by ``hidden`` something that only the state holds."""
    chance = np.random.default_rng(seed)
    seen, unseen = 2 * chance.normal(size=(2, count))
    states = np.outer(unseen, np.linspace(-1, 1, 30)) + chance.normal(size=(count, 30))
    signals = [Signals(float(expit(x)), x > 0.2, {LEADING: -x}, state) for x, state in zip(seen, states, strict=True)]
    return signals, (chance.random(count) < expit(seen + hidden * unseen)).tolist()


def test_it_learns_what_the_check_missed_and_its_report_holds_on_new_pairs():
    found = learn(*made_up(200), MODEL)
    fresh, labels = made_up(1000, seed=1)
    on_new = roc_auc_score(labels, [found.head.chance_of_same(one) for one in fresh])
    assert found.before.roc_auc + 0.15 < found.after.roc_auc == pytest.approx(on_new, abs=0.04)
    assert found.after.changed_called_same < found.before.changed_called_same
    assert [count for count, _ in found.curve] == [40, 80, 120, 160]


@pytest.mark.parametrize("seed", range(3))
def test_it_declines_random_labels_and_labels_that_the_check_already_fits(seed):
    signals, labels = made_up(100, seed, hidden=0)
    shuffled = learn(signals, np.random.default_rng(seed).permutation(labels).tolist(), MODEL)
    assert shuffled.head is None and "chance" in shuffled.declined
    assert learn(signals, labels, MODEL).head is None


def test_pairs_that_the_model_did_not_judge_are_no_examples():
    signals, _ = made_up(27)
    found = learn([*signals, *[Signals(1.0, True)] * 20], [False] * 20 + [True] * 27, MODEL)
    assert found.head is None and "too few" in found.declined and "has 7" in found.declined


def test_the_stored_head_is_the_fitted_one_and_cannot_lift_a_rules_ceiling():
    signals, labels = made_up(300)
    signals[:2] = Signals(1.0, True), signals[1]._replace(most=0.35)
    design, rows, labels = Design(signals), np.arange(300), np.array(labels, dtype=int)
    stored = Calibration((), "team", design.head(labels, MODEL))
    read = calibration_from_bytes(calibration_to_bytes(stored), "team.json")
    assert (read.head, read.id) == (stored.head, stored.id)
    chances = [read.head.chance_of_same(one) for one in signals]
    assert chances == pytest.approx(design.chances(design.fit(rows, labels), rows), abs=2e-3)
    assert chances[0] == 1 and chances[1] <= 0.35
    assert measures(np.array([chances]), labels).roc_auc == pytest.approx(roc_auc_score(labels, chances))
    for change, cause in (({"version": 3}, "newer"), ({"bias": float("nan")}, "damaged"), ({"state": "x"}, "damaged")):
        with pytest.raises(InputError, match=cause):
            calibration_from_bytes(json.dumps(json.loads(calibration_to_bytes(stored)) | change).encode(), "team.json")


@pytest.mark.parametrize(
    ("labels", "same", "expected"),
    [
        ("1 0 1", (), [True, False, True]),
        ("yes no no", (), [True, False, False]),
        ("5 3.5 4", (), [True, False, True]),
        ("5 3.5 4", ("4.5",), [True, False, False]),
        ("same conflict a_says_more", (), [True, False, False]),
        ("Fine wrong close", ("fine", "Close"), [True, False, True]),
        ("Fine wrong close", (), "which labels"),
        ("10 70 90", (), "not on 0 to 5"),
    ],
)
def test_labels_as_people_write_them(tmp_path, labels, same, expected):
    rows = "".join(f"Bus {n} is late,Bus {n} is slow,{label}\n" for n, label in enumerate(labels.split()))
    (file := tmp_path / "labels.csv").write_text(f"sentence1,sentence2,label\n{rows}")
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            examples_in(read_pairs(file, gold="label"), same, [])
    else:
        assert [example.is_same for example in examples_in(read_pairs(file, gold="label"), same, [])] == expected


def test_a_pair_counts_once_and_not_at_all_if_labelled_both_ways():
    examples = [Example("a", "b", True), Example("b", "a", True), Example("a", "c", True), Example("a", "c", False)]
    notes = []
    assert distinct(examples, notes) == examples[:1] and "both ways" in notes[0]
