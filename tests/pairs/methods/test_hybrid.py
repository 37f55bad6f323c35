import math

import pytest
from wordfreq import zipf_frequency

from tests.handmade import context, match, sentence

VECTORS = {"cat": [2, 0, 0], "kitten": [4, 3, 0], "runs": [0, 1, 0], "the": [0, 0, 1], "anti": [-1, 0, 0]}


def pair(name, a, b, **settings):
    return match(name, sentence(a, VECTORS), sentence(b, VECTORS), context(**settings))


def test_sif_sums_raw_vectors_weighted_by_equation_1():
    cat, the = (0.5 / (0.5 + zipf_frequency(word, "en")) for word in ("cat", "the"))
    assert pair("sif", "the cat", "cat", alpha=0.5).similarity == pytest.approx(2 * cat / math.hypot(2 * cat, the))


@pytest.mark.parametrize(("positions", "shift"), [("relative", 0.5), ("whole", 1)])
def test_word_movers_order_worked_on_paper(positions, shift):
    found = pair("hybrid", "cat runs", "runs kitten", kappa=1, iota=0.25, positions=positions)
    assert [(p.a, p.b, p.order_distance) for p in found.pairs] == [(0, 1, shift), (1, 0, shift)]
    assert found.mix.order == pytest.approx((0.8 + 1) / (1 + shift) / 2)
    assert found.similarity == pytest.approx(0.25 * found.mix.semantic + 0.75 * found.mix.order)


def test_a_leftover_word_takes_its_most_similar_word():
    found = pair("wmo", "kitten cat runs", "cat runs", kappa=0)
    assert [(p.a, p.b, p.leftover) for p in found.pairs] == [(0, 0, True), (1, 0, False), (2, 1, False)]
    assert found.similarity == pytest.approx(2.8 / 3)


def test_ties_go_to_the_nearer_word():
    assert [(p.a, p.b) for p in pair("wmo", "the cat the", "the runs the").pairs] == [(0, 0), (1, 1), (2, 2)]


def test_only_the_total_is_clipped():
    found = pair("hybrid", "cat", "anti")
    assert (found.mix.semantic, found.mix.order, found.similarity) == pytest.approx((-1, -1, 0))


def test_baselines_worked_on_paper():
    order = 1 - math.sqrt(2) / math.sqrt(18)
    assert pair("word-order", "cat runs", "runs cat").similarity == pytest.approx(order)
    assert pair("semantic-order", "cat runs", "runs cat").similarity == pytest.approx(0.85 + 0.15 * order)
    assert pair("word-order", "cat", "runs").similarity == 0
    assert pair("jaccard", "the cat the runs", "the kitten").similarity == 1 / 4
    assert pair("mean-vector", "cat runs", "cat").similarity == pytest.approx(2 / math.sqrt(5))
    assert pair("bertscore", "cat runs", "kitten").similarity == pytest.approx(2 * 0.7 * 0.8 / 1.5)


def test_punctuation_takes_part_only_on_request():
    assert pair("jaccard", "cat !", "cat ?").similarity == 1
    assert pair("jaccard", "cat !", "cat ?", drop_punctuation=False).similarity == 1 / 3
