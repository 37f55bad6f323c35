import json
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from synwmd_core import compare
from synwmd_core.errors import InputError
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.rating.curves import Calibration, in_words
from synwmd_core.pairs.rating.files import calibration_from_bytes, calibration_to_bytes
from synwmd_core.pairs.rating.fitting import accuracy_of, cross_validated, fit_curve
from synwmd_core.pairs.scoring.scorer import Scorer, calibrations
from synwmd_core.settings import Settings
from tests.paths import STORED

SAMPLE = STORED / "calibration-v1.json"
JACCARD = Settings(method="jaccard")


def noisy(count, seed):
    """Ratings of 5·x², give or take more for middling pairs."""
    chance = np.random.default_rng(seed)
    x = chance.uniform(0, 1, count)
    return x.tolist(), (5 * x**2 + chance.normal(0, 0.1 + 2 * x * (1 - x))).clip(0, 5).tolist()


@pytest.mark.parametrize("embedding", ["minilm", "spacy-lg"])
@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_every_method_has_a_rising_rating(method, embedding):
    scorer = Scorer(Settings(method=method, embedding=embedding))
    ratings = [scorer.rating(similarity) for similarity in np.linspace(0, 1, 101).tolist()]
    assert None not in ratings, "run benchmarks/fitting/fit_calibration.py"
    assert all(0 <= rating.low <= rating.value <= rating.high <= 5 for rating in ratings)
    assert all(left.value <= right.value and left.percentile <= right.percentile for left, right in pairwise(ratings))
    assert (ratings[0].percentile, ratings[-1].value) == (0, 5)
    assert sum(band.share for band in scorer.typical_ratings()) == pytest.approx(1)


@pytest.mark.parametrize("method", ["synwmd", "hybrid", "itemised"])
def test_unrelated_sentences_rate_under_one(method):
    content = compare("She plays cello", "Diesel prices rose", method=method).to_dict()
    low, high = content["rating_interval"]
    assert low <= content["rating"] < min(1, high)
    assert content["rating_label"] == "not similar"
    assert content["rating_percentile"] < 0.1


@pytest.mark.parametrize(
    ("changes", "is_rated"),
    [
        ({"subtree_weight": 0.5}, False),
        ({"drop_stop_words": True}, False),
        ({"embedding": "simcse"}, False),
        ({"method": "hybrid", "kappa": 1}, False),
        ({"subtree_weight": 1, "kappa": 1, "threshold": 0.9}, True),
        ({"method": "hybrid", "subtree_hops": 1}, True),
        ({"method": "jaccard", "embedding": "simcse"}, True),
    ],
)
def test_only_settings_that_matter_lose_the_rating(changes, is_rated):
    scorer = Scorer(Settings().updated(changes))
    assert (scorer.rating(0.5) is not None) == bool(scorer.typical_ratings()) == is_rated


def test_another_flow_table_loses_the_rating():
    table = replace(Scorer(Settings()).table, sentences=7)
    assert Scorer(Settings(), table).rating(0.5) is None
    assert Scorer(Settings(method="hybrid"), table).rating(0.5) is not None


def test_labels():
    assert [in_words(value) for value in (0, 0.99, 1, 5)] == [
        "not similar",
        "not similar",
        "slightly similar",
        "extremely similar",
    ]


def test_a_fit_recovers_the_curve_and_covers_four_in_five():
    curve = fit_curve(JACCARD, *noisy(4000, 0))
    assert [curve.rate(x).value for x in (0.5, 0.8)] == pytest.approx([1.25, 3.2], abs=0.12)
    assert curve.rate(0.3).percentile == pytest.approx(0.3, abs=0.03)
    assert curve.rate(0.5).high - curve.rate(0.5).low > 2 * (curve.rate(0.02).high - curve.rate(0.02).low)
    assert accuracy_of(curve, *noisy(4000, 1)).coverage == pytest.approx(0.8, abs=0.03)
    assert cross_validated(JACCARD, *noisy(1000, 2)).coverage == pytest.approx(0.8, abs=0.04)


def test_few_pairs_give_a_wider_interval_not_a_false_one():
    unseen = noisy(500, 99)
    coverages = [accuracy_of(fit_curve(JACCARD, *noisy(25, seed)), *unseen).coverage for seed in range(30)]
    assert 0.75 < np.mean(coverages) < 0.9


def test_tied_similarities_give_a_file_that_reads_back():
    chance = random.Random(3)
    for _ in range(40):
        x = [0, 1, *chance.choices([0, 0, 1e-7, 0.5, 0.500001, 1 - 1e-7, 1], k=30)]
        ratings = [chance.choice([0, 2]) + 3 * value for value in x]
        calibration = Calibration((fit_curve(JACCARD, x, ratings),), "ties")
        assert calibration_from_bytes(calibration_to_bytes(calibration), "file").id == calibration.id


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([0.1, 0.9], [1, 4], "at least 20"),
        ([0.1, 0.9] * 10, [3] * 20, "same rating"),
        ([0.5] * 20, [1, 4] * 10, "same similarity"),
        ([0.1, 0.9] * 10, [4, 1] * 10, "do not rise"),
        ([0.1, 0.9] * 10, [1, float("nan")] * 10, "from 0 to 5"),
    ],
)
def test_pairs_that_teach_nothing_are_refused(x, y, message):
    with pytest.raises(InputError, match=message):
        fit_curve(JACCARD, x, y)


def test_version_1_is_read_by_path_and_then_by_id():
    scorer = Scorer(Settings(method="jaccard", calibration=str(SAMPLE)))
    assert scorer.rating(0.25) == (0.5, 0.25, 1.5, "not similar", 0.25)
    assert scorer.settings.calibration == scorer.calibration.id == "bcc3e1b67f535a9c"
    assert Scorer(scorer.settings).rating(0.75).value == 3
    assert scorer.varied(method="hybrid").rating(0.5) is None
    assert scorer.varied(calibration="default").rating(0.25).value > 1


def test_a_calibration_that_is_gone_is_an_error_not_the_default():
    with pytest.raises(InputError, match="calibration 0123456789abcdef is not on this machine"):
        Scorer(Settings(calibration="0123456789abcdef"))
    with pytest.raises(InputError, match="no calibration at"):
        calibrations.find("no-such-file.json")


def test_a_newer_version_is_refused():
    with pytest.raises(InputError, match="newer version"):
        calibration_from_bytes(SAMPLE.read_bytes().replace(b'"version": 1', b'"version": 2'), "mine.json")


def test_damaged_files_are_refused_or_still_rate_within_the_scale():
    chance, content, read = random.Random(7), SAMPLE.read_bytes(), 0
    odd = [None, True, -1, 0, 0.3, 10**400, 1e308, float("nan"), "x", "\ud800", [], [[]], {}, {"method": []}, [1, 0]]
    for _ in range(2000):
        stored = json.loads(content)
        curve = stored["curves"][0]
        target = chance.choice([stored, curve, *(value for value in curve.values())])
        target[chance.choice(list(target) if isinstance(target, dict) else range(len(target)))] = chance.choice(odd)
        damaged = bytearray(json.dumps(stored).encode())
        if chance.random() < 0.2:
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            calibration = calibration_from_bytes(bytes(damaged), "mine.json")
        except InputError as error:
            assert str(error).startswith("mine.json ")
            continue
        read += 1
        assert calibration_from_bytes(calibration_to_bytes(calibration), "again").id == calibration.id
        for similarity in (0, 0.4, 1):
            rating = calibration.curves[0].rate(similarity)
            assert 0 <= rating.low <= rating.value <= rating.high <= 5 and 0 <= rating.percentile <= 1
        assert sum(band.share for band in calibration.curves[0].typical()) == pytest.approx(1)
    assert read > 50
