"""What the check costs, and that its runner gives one answer however it is asked."""

from collections import Counter

import numpy as np
import pytest

from synwmd_core import compare
from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import EntailmentModel
from synwmd_core.models.runner.eight_bit_graph import rounded_weights
from synwmd_core.pairs.analysis.sentence import clear_caches
from synwmd_core.pairs.differences import analysis
from synwmd_core.text import parser


def test_one_comparison_parses_encodes_and_aligns_each_side_once(monkeypatch):
    counts = Counter()

    def count(owner, name, amount):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *x: (counts.update({name: amount(*x)}), work(*x))[1])

    count(parser, "_parse_new", lambda texts: len(texts))
    count(ContextualEmbedding, "encode", lambda _, texts: len(texts))
    count(analysis, "link_sides", lambda *_: 1)
    count(analysis, "run_rules", lambda *_: 1)
    clear_caches()
    compare("The clerk shall file 5 copies today.", "The clerk may file five copies now.", meaning=True).to_dict()
    assert counts == {"_parse_new": 2, "encode": 2, "link_sides": 1, "run_rules": 1}


@pytest.mark.parametrize(
    ("a", "b", "passes"),
    [
        ("Take 1 g of the coloured powder.", "Take 1000 mg of the colored powder.", 0),
        ("The porter will carry the bags.", "The porter will search the bags.", 2),
        ("The physician examined the sick child.", "The doctor examined the ill child.", 2),
    ],
)
def test_passes_are_spent_only_where_they_matter(monkeypatch, a, b, passes):
    asked, answers = [], EntailmentModel.answers
    monkeypatch.setattr(EntailmentModel, "answers", lambda model, x: (asked.extend(x), answers(model, x))[1])
    assert compare(a, b, meaning=True).meaning.changes
    assert len(asked) == passes


def test_an_answer_does_not_depend_on_its_batch():
    model = models.load("fast")
    questions = [("The cat sat.", "The dog sat."), ("A pipe burst.", "A tyre burst."), ("Yes.", "It rained all day.")]
    for question, together in zip(questions, model.run(questions), strict=True):
        [alone] = model.run([question])
        assert alone[:3] == together[:3] and (alone.pieces == together.pieces).all()


def test_no_two_neighbouring_products_can_saturate_sixteen_bits():
    matrix = np.random.default_rng(0).standard_t(2, (256, 64)).astype(np.float32)
    weights, scales = rounded_weights(matrix)
    for sign in (1, -1):
        # The worst activations are 255 where a weight has this sign, and 0 elsewhere.
        assert 255 * np.maximum(sign * weights.astype(int), 0).reshape(-1, 2, 64).sum(axis=1).max() < 2**15
    assert np.abs(weights * scales - matrix).max(axis=0) == pytest.approx(0, abs=float(scales.max()) * 0.51)
