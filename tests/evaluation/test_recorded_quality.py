"""The quickest figure of each fitted part is measured again, and must be the one that the manual shows."""

import pytest

from benchmarks.quality import meaning_data, rated_data
from benchmarks.quality.links import link_quality
from benchmarks.quality.meaning import CLAUSES, checked, row_of
from benchmarks.quality.similarity import stsb_spearman
from synwmd_core.alignment.aligner import align
from synwmd_core.evaluation.quality_tables import read_quality


def recorded(table, row):
    return pytest.approx(
        [x for x in next(x for x in read_quality()[table].rows if x[0] == row)[1:] if x is not None], abs=0.11
    )


def test_similarity(public_data):
    found = stsb_spearman(rated_data.stsb(public_data, "test", "minilm"), "minilm")
    assert found == recorded("similarity", "STS-B test, Spearman")


def test_links(public_data):
    pairs = rated_data.mtref(public_data, "test", "minilm")
    assert list(link_quality([align(x.a, x.b) for x in pairs], pairs).values()) == recorded("links", "`minilm`")


def test_the_meaning_check_on_clauses():
    assert row_of("", list(map(checked, meaning_data.clauses("clauses"))))[1:] == recorded("meaning", CLAUSES)


def test_the_meaning_check_on_revised_papers(public_data):
    pairs = meaning_data.arxivedits(public_data, "dev")
    assert row_of("", list(map(checked, pairs)))[1:] == recorded("meaning", "arXivEdits dev")
