"""The figures that the README shows are those that this code gives, with the default models.

Measuring all of them takes too long, so each is checked in two steps on a fixed sample of its pairs:

1. The sample is measured again, and must agree pair by pair with ``benchmarks/quality/sample.json``.
2. The sample's figure must lie within three standard errors of the README's.

The first step notices a small change of the check. The second only notices a README that is far from the truth.
After a change that is meant to move the figures, run ``benchmarks.quality.measure`` and ``benchmarks.quality.sample``.
"""

import math
from statistics import fmean

import numpy as np
import pytest
from scipy.stats import spearmanr

from benchmarks.quality import sample, similarity
from benchmarks.quality.meaning import SETS, Figures, figures_of
from benchmarks.quality.sample import log_odds
from synwmd_core.datasets.evaluation.quality_tables import read_figures, read_quality
from synwmd_core.pairs.explanation import CHANGED_BELOW
from synwmd_core.pairs.meaning.chances import scale_for
from synwmd_core.pairs.meaning.options import model_named

RECORDED = sample.read_sample()
ALLOWED_SHIFT = 2 * RECORDED.drift
"""In log odds: twice the most that any pair of the sample moved when only the model's rounding changed."""
STANDARD_ERRORS = 3
LAST_DIGIT = 0.11
"""Two equal figures can be rounded to neighbouring decimals."""
SIMILARITY_DIGITS = 1e-4
"""The encoder runs in full precision, so processors differ only beyond the five decimals that are recorded."""


def is_near(result, bars):
    """Whether the allowed shift could carry the pair's chance across one of these bars."""
    return any(abs(log_odds([result.same]) - log_odds(bars)) <= ALLOWED_SHIFT)


def share_near(results, bars):
    return 100 * fmean(is_near(result, bars) for result in results)


def share_that_could_swap(results):
    """ROC AUC counts each kept pair against each changed one. This is the share of those whose order could turn."""
    kept = log_odds([result.same for result in results if result.kept])
    changed = log_odds([result.same for result in results if not result.kept])
    return 100 * np.mean(np.abs(kept[:, None] - changed) <= 2 * ALLOWED_SHIFT)


def rounding_tolerances(results, same_from):
    """How far each figure moves if every pair that could fall the other way does."""
    return {
        "roc_auc": share_that_could_swap(results),
        "unsure": share_near(results, [CHANGED_BELOW, same_from]),
        "changes_missed": share_near([result for result in results if not result.kept], [same_from]),
        "rewordings_recognised": share_near([result for result in results if result.kept], [same_from]),
    }


def error_of_share(percent, count):
    return math.sqrt(percent * (100 - percent) / count)


def error_of_roc_auc(percent, kept, changed):
    """Hanley and McNeil's approximation."""
    area = percent / 100
    two_kept_above = area / (2 - area)
    above_two_changed = 2 * area**2 / (1 + area)
    variance = area * (1 - area)
    variance += (kept - 1) * (two_kept_above - area**2)
    variance += (changed - 1) * (above_two_changed - area**2)
    return 100 * math.sqrt(variance / (kept * changed))


def standard_errors(results, readme):
    """Of each figure of a sample of this size, if the README's figure is true."""
    kept = sum(result.kept for result in results)
    changed = len(results) - kept
    return {
        "roc_auc": error_of_roc_auc(readme.roc_auc, kept, changed),
        "unsure": error_of_share(readme.unsure, len(results)),
        "changes_missed": error_of_share(readme.changes_missed, changed),
        "rewordings_recognised": error_of_share(readme.rewordings_recognised, kept),
    }


def outcome(result):
    """The table does not tell the kinds of change apart."""
    return result.relation if result.relation in ("same", "unsure") else "changed"


@pytest.mark.release
@pytest.mark.parametrize("name", SETS)
def test_a_row_of_the_readmes_table(name, large_model, request):
    assert model_named() == sample.MODEL
    data = None if name in ("revisions", "everyday") else request.getfixturevalue("public_data")
    found, recorded = sample.check_sample(name, data), RECORDED.meaning[name]
    same_from = scale_for(sample.MODEL).same_from

    assert [result.kept for result in found] == [result.kept for result in recorded]
    shifts = sample.shifts(recorded, found)
    assert np.abs(shifts).max() <= ALLOWED_SHIFT
    # Rounding moves some pairs up and some down, so their mean moves far less. New weights move them together.
    assert abs(shifts.mean()) <= ALLOWED_SHIFT / math.sqrt(len(shifts))
    for place, (before, after) in enumerate(zip(recorded, found, strict=True)):
        if not is_near(before, [CHANGED_BELOW, same_from]):
            assert outcome(after) == outcome(before), f"pair {place}"

    figures, recorded_figures = figures_of(found)._asdict(), figures_of(recorded)._asdict()
    for column, tolerance in rounding_tolerances(recorded, same_from).items():
        assert figures[column] == pytest.approx(recorded_figures[column], abs=tolerance + LAST_DIGIT), column


@pytest.mark.parametrize("name", SETS)
def test_the_recorded_sample_agrees_with_the_readmes_table(name):
    pairs, roc_auc, _, *shares = (float(str(cell).split()[0]) for cell in read_figures()["meaning"][name])
    readme = Figures(pairs, roc_auc, *shares)
    recorded = RECORDED.meaning[name]
    figures = figures_of(recorded)
    for column, error in standard_errors(recorded, readme).items():
        expected = pytest.approx(getattr(readme, column), abs=STANDARD_ERRORS * error + LAST_DIGIT)
        assert getattr(figures, column) == expected, column


def mean_spearman(similarities, ratings):
    """Both have a row for each set."""
    return 100 * fmean(spearmanr(ours, peoples).statistic for ours, peoples in zip(similarities, ratings, strict=True))


def bootstrap_error(similarities, ratings):
    chance = np.random.default_rng(0)
    figures = []
    for _ in range(200):
        places = chance.integers(sample.STS_PAIRS, size=ratings.shape)
        drawn = (np.take_along_axis(values, places, axis=1) for values in (similarities, ratings))
        figures.append(mean_spearman(*drawn))
    return np.std(figures)


def test_the_readmes_figures_on_the_six_sets(public_data):
    sets = sample.sts_sample(public_data)
    ratings = np.array([[pair.gold for pair in pairs] for pairs in sets])
    for row, (_, readme) in zip(sample.STS_SETTINGS, read_quality()["six-sets"].rows, strict=True):
        found = sample.score_sample(sets, row)
        assert found == pytest.approx(RECORDED.similarities[row], abs=SIMILARITY_DIGITS), row

        similarities = np.reshape(found, ratings.shape)
        tolerance = STANDARD_ERRORS * bootstrap_error(similarities, ratings)
        assert mean_spearman(similarities, ratings) == pytest.approx(readme, abs=tolerance), row


def test_similarity_on_the_whole_of_stsb_test(public_data):
    recorded = read_figures()["similarity"]["stsb-minilm"][: len(similarity.METHODS)]
    assert similarity.stsb_spearman(public_data, "minilm") == pytest.approx(recorded, abs=LAST_DIGIT)


def test_links_on_the_whole_of_mtref_test(public_data):
    recorded = read_figures()["links"]["minilm"]
    assert similarity.links_row(public_data, "minilm") == pytest.approx(recorded, abs=LAST_DIGIT)
