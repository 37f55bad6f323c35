"""The quickest figure of each fitted part is measured again, and must be the one that the manual shows."""

import pytest

from benchmarks.quality import meaning_data, rated_data
from benchmarks.quality.links import link_quality
from benchmarks.quality.meaning import EVERYDAY, checked, row_of
from benchmarks.quality.similarity import stsb_spearman
from synwmd_core.datasets.evaluation.quality_tables import read_quality
from synwmd_core.pairs.alignment.aligner import align


def recorded(table, row, tolerance=0.11):
    return pytest.approx(
        [x for x in next(x for x in read_quality()[table].rows if x[0] == row)[1:] if x is not None], abs=tolerance
    )


def test_similarity(public_data):
    found = stsb_spearman(rated_data.stsb(public_data, "test", "minilm"), "minilm")
    assert found == recorded("similarity", "STS-B test, Spearman")


def test_links(public_data):
    pairs = rated_data.mtref(public_data, "test", "minilm")
    assert list(link_quality([align(x.a, x.b) for x in pairs], pairs).values()) == recorded("links", "`minilm`")


@pytest.mark.release
def test_the_meaning_check():
    found = row_of("", [checked("fast", pair) for pair in meaning_data.everyday("test")])
    # On another processor, a pair or two of 75 that stand at a bar can fall the other way.
    assert found[1:] == recorded("meaning-fast", EVERYDAY, 2.8)
