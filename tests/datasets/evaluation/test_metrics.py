import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as reference

from synwmd_core.datasets.evaluation import metrics
from synwmd_core.datasets.evaluation.summary import evaluate

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.random(300).round(2)
RATINGS = (5 * SCORES + RANDOM.normal(size=300)).round()
LABELS = (RATINGS > 2).astype(int)


def test_correlations_agree_with_scipy():
    result, pearson = evaluate(SCORES, RATINGS).to_dict(), stats.pearsonr(SCORES, RATINGS)
    assert result["pearson"] == pytest.approx(pearson.statistic)
    assert result["spearman"] == pytest.approx(stats.spearmanr(SCORES, RATINGS).statistic)
    assert result["pearson_interval"] == pytest.approx(pearson.confidence_interval(), abs=0.015)
    assert result["spearman_interval"][0] < result["spearman"] < result["spearman_interval"][1]


@pytest.mark.parametrize("labels", [LABELS, 2 * LABELS - 1])
def test_binary_figures_agree_with_scikit_learn(labels):
    result, called = evaluate(SCORES, labels, 0.4).to_dict(), SCORES >= 0.4
    for name in ("accuracy", "precision", "recall", "f1"):
        assert result[name] == pytest.approx(getattr(reference, f"{name}_score")(LABELS, called))
    assert result["roc_auc"] == pytest.approx(reference.roc_auc_score(LABELS, SCORES))


@pytest.mark.parametrize(("scores", "labels"), [(SCORES, LABELS), ([0.2, 1.0], [0, 0]), ([0.0, 0.7], [1, 1])])
def test_no_threshold_beats_the_best(scores, labels):
    best = metrics.decisions(scores, labels, metrics.best_threshold(scores, labels))
    assert best.accuracy == max(metrics.decisions(scores, labels, t).accuracy for t in np.linspace(0, 1, 401))


def test_undefined_figures_are_none():
    assert evaluate([0.1, 0.2, 0.3], [3, 3, 3]).to_dict()["spearman"] is None
    result = evaluate([0.1, 0.2], [1, 1]).to_dict()
    assert (result["precision"], result["roc_auc"], result["recall"]) == (None, None, 0)
