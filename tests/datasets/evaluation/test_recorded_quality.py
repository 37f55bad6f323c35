"""The figures that the README and the manual show are those that this code gives."""

import pytest

from benchmarks.quality import similarity
from synwmd_core.datasets.evaluation.quality_tables import read_figures

LAST_DIGIT = 0.11
"""A figure that is measured again in full may still be rounded the other way."""


def test_similarity_on_stsb(public_data):
    recorded = read_figures()["similarity"]["stsb-minilm"][: len(similarity.METHODS)]
    assert similarity.stsb_spearman(public_data, "minilm") == pytest.approx(recorded, abs=LAST_DIGIT)


def test_links_on_mtref(public_data):
    recorded = read_figures()["links"]["minilm"]
    assert similarity.links_row(public_data, "minilm") == pytest.approx(recorded, abs=LAST_DIGIT)
