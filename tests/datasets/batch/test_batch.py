from itertools import count

import numpy as np
import pytest

from synwmd_core import SynWMDError, compare, score_pairs
from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.batch.pairs import scoring
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.pairs.methods.flow_table import FlowRecipe, build_flow_table
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.scorer import flow_tables
from synwmd_core.settings import Settings
from synwmd_core.text import parser


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_a_batch_agrees_with_single_pairs(sample_pairs, method):
    pairs = sample_pairs[:5]
    for score, pair in zip(score_pairs(pairs, method), pairs, strict=True):
        alone = compare(*pair, method)
        assert score == pytest.approx((alone.similarity, alone.distance, alone.rating, None), abs=1e-5)


def test_a_pair_that_cannot_be_scored_keeps_its_place():
    scores = score_pairs(iter([("Rain", "Rain"), ("?!", "Rain"), ("Rain", None), "ab", ("Sun", "Sun")]))
    assert [score.similarity for score in scores] == [1, None, None, None, 1]
    assert "first sentence has no words" in scores[1].error
    assert "not a pair" in scores[3].error
    assert score_pairs([], flow="dataset") == []
    with pytest.raises(SynWMDError, match="no method"):
        score_pairs([], "other")


def test_dataset_flow_is_built_from_every_sentence_and_parses_each_once(sample_pairs, monkeypatch):
    texts, parsed = [text for pair in sample_pairs for text in pair], []
    table = build_flow_table(parser.parse_texts(texts), FlowRecipe(hops=2, damping=0.4))
    monkeypatch.setattr(corpus, "CHUNK", 10)
    monkeypatch.setattr(corpus, "parse_texts", lambda chunk, *_: parsed.extend(chunk) or parser.parse_texts(chunk))
    scores = score_pairs(sample_pairs, flow="dataset", flow_hops=2, damping=0.4)
    assert parsed == texts
    for place in (0, 47):
        alone = compare(*sample_pairs[place], flow=flow_tables.remember(table))
        assert scores[place].similarity == pytest.approx(alone.similarity, abs=1e-5)
        assert abs(alone.similarity - compare(*sample_pairs[place]).similarity) > 1e-4


def test_dataset_whitening_spreads_the_vectors(sample_pairs, patchy_vectors):
    parses = parser.parse_texts([text for pair in sample_pairs for text in pair])
    scorer = corpus.scorer_for_dataset(Settings(embedding=patchy_vectors, whitening="dataset"), parses)
    vectors = np.concatenate([s.encoded.vectors[s.encoded.known] for s in scorer.analyse_parses(parses)])
    assert np.cov(vectors.T) == pytest.approx(np.eye(12), abs=0.02)


def test_scores_come_before_the_input_ends():
    numbers = count()
    endless = (("Rain", "Sun") for _ in numbers)
    with scoring(Settings(), endless, 10**9, InProcess()) as (_, scores):
        assert 0 < next(scores).similarity < 1
    assert next(numbers) == corpus.CHUNK // 2


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_a_batch_without_tags_scores_as_a_single_pair_does(sample_pairs, method):
    pairs = [*sample_pairs[::8], ("She  didn't\tgo,\nand I won't.", "They saw 3 ducks 🎉")]
    parser.clear_cache()
    found = [score.similarity for score in score_pairs(pairs, method=method)]
    assert found == pytest.approx([compare(*pair, method).similarity for pair in pairs], abs=1e-6)
