"""The formulas of the ranking, with numbers that can be checked on paper."""

import pytest

from synwmd_core.documents.rank import weights
from synwmd_core.documents.rank.importance import Importance, WeighedWord
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Segment
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.text.cleaning import clean

HALF_IMPORTANT = Importance(whole=0.5, words=[WeighedWord(start=0, lemma="roof", strength=0)])


@pytest.mark.parametrize(
    ("kind", "for_kind"),
    [("quantity", 1.0), ("name", 0.9), ("replaced", 1 - 0.6 * (1 - 0.8 / 8))],
)
def test_a_change_weighs_the_product_of_its_four_terms(kind, for_kind):
    change = Change(kind, material=True, weight=0.5, a=(0, 4), b=(0, 4), reason="", decided_by="model")
    found = weights.of_change(change, Meaning("different", 0.2), HALF_IMPORTANT, HALF_IMPORTANT)
    assert found == pytest.approx(0.8 * 0.85 * for_kind * 0.65)


def test_the_heaviest_change_decides_and_only_the_next_adds_to_it():
    assert weights.combined([0.7]) == 0.7
    assert weights.combined([0.3, 0.7]) == weights.combined([0.3, 0.7, 0.2]) == 0.73


@pytest.mark.parametrize(
    ("kind", "importance", "weight"),
    [
        ("paragraph", HALF_IMPORTANT, 0.7 * 0.55 * 0.85),
        ("paragraph", None, 0.7 * 0.73 * 0.85),
        ("item", HALF_IMPORTANT, 0.7 * 0.64 * 0.85),
        ("paragraph", HALF_IMPORTANT._replace(is_binding=True), 0.9 * 0.65),
    ],
)
def test_an_unmatched_sentence_weighs_by_importance_and_length(kind, importance, weight):
    text = "The tenant keeps the roof and the gutters in repair."
    segment = Segment(start=0, end=len(text), wording=clean(text), words=10, label="", block=Block(text, kind))
    assert weights.of_unmatched(segment, importance, is_said_elsewhere=False) == pytest.approx(weight, abs=1e-4)
    assert weights.of_unmatched(segment, importance, is_said_elsewhere=True) == pytest.approx(weight / 5, abs=1e-4)
