"""What the check costs, and that its runner gives one answer however it is asked."""

from collections import Counter

import numpy as np
import pytest

from synwmd_core import compare, score_pairs
from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import EntailmentModel
from synwmd_core.models.runner.eight_bit_graph import rounded_weights
from synwmd_core.pairs.analysis.sentence import clear_caches
from synwmd_core.pairs.differences import aligned_pair, analysis
from synwmd_core.pairs.scoring.comparison import compare_pair
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.text import parser

CLERK = ("The clerk shall file 5 copies today.", "The clerk may file five copies now.")


def count_calls(monkeypatch, counts, owner, name, amount=lambda *arguments: 1):
    work = getattr(owner, name)

    def counted(*arguments):
        counts[name] += amount(*arguments)
        return work(*arguments)

    monkeypatch.setattr(owner, name, counted)


@pytest.fixture
def counts(monkeypatch):
    """How often a pair was aligned, and how often the rules ran."""
    found = Counter()
    count_calls(monkeypatch, found, aligned_pair, "link_sides")
    count_calls(monkeypatch, found, analysis, "run_rules")
    return found


@pytest.mark.parametrize("method", ["synwmd", "itemised"])
def test_one_comparison_parses_encodes_and_aligns_each_side_once(monkeypatch, counts, method):
    count_calls(monkeypatch, counts, parser, "_parse_new", amount=len)
    count_calls(monkeypatch, counts, ContextualEmbedding, "encode", amount=lambda _, texts: len(texts))
    clear_caches()
    compare(*CLERK, method=method, meaning=True).to_dict()
    assert counts == {"_parse_new": 2, "encode": 2, "link_sides": 1, "run_rules": 1}


def test_a_comparison_lends_its_analysis_to_other_methods_and_to_the_check(counts):
    comparison = compare_pair(Scorer(Settings()), *CLERK)
    assert comparison.under(method="itemised").charges
    assert comparison.with_meaning().main.changes
    assert counts == {"link_sides": 1, "run_rules": 1}


def test_an_analysis_serves_only_its_own_pair_and_words():
    plain = Scorer(Settings(method="itemised"))
    a, b, other = plain.analyse([*CLERK, "The clerk files nothing."])
    holding = plain.for_pair(a, b)
    for first, second in ((a, other), (b, a)):
        assert holding.explain(first, second).to_dict() == plain.explain(first, second).to_dict()
    lent, fresh = (scorer.varied(drop_stop_words=True).explain(a, b) for scorer in (holding, plain))
    assert lent.to_dict() == fresh.to_dict()


def test_a_plain_score_aligns_nothing(counts):
    [score] = score_pairs([CLERK])
    assert 0 < score.similarity < 1
    assert not counts


@pytest.mark.parametrize(
    ("a", "b", "passes"),
    [
        ("Take 1 g of the coloured powder.", "Take 1000 mg of the colored powder.", 0),
        ("The porter will carry the bags.", "The porter will search the bags.", 2),
        ("The physician examined the sick child.", "The doctor examined the ill child.", 2),
    ],
)
def test_passes_are_spent_only_where_they_matter(monkeypatch, a, b, passes):
    asked = Counter()
    count_calls(monkeypatch, asked, EntailmentModel, "answers", amount=lambda _, questions: len(questions))
    assert compare(a, b, meaning=True).meaning.changes
    assert asked["answers"] == passes


def test_an_answer_does_not_depend_on_its_batch():
    model = models.load("fast")
    questions = [("The cat sat.", "The dog sat."), ("A pipe burst.", "A tyre burst."), ("Yes.", "It rained all day.")]
    for question, together in zip(questions, model.run(questions), strict=True):
        [alone] = model.run([question])
        assert alone[:3] == together[:3] and (alone.hypothesis.marks == together.hypothesis.marks).all()


def test_no_two_neighbouring_products_can_saturate_sixteen_bits():
    matrix = np.random.default_rng(0).standard_t(2, (256, 64)).astype(np.float32)
    weights, scales = rounded_weights(matrix)
    for sign in (1, -1):
        # The worst activations are 255 where a weight has this sign, and 0 elsewhere.
        assert 255 * np.maximum(sign * weights.astype(int), 0).reshape(-1, 2, 64).sum(axis=1).max() < 2**15
    assert np.abs(weights * scales - matrix).max(axis=0) == pytest.approx(0, abs=float(scales.max()) * 0.51)
