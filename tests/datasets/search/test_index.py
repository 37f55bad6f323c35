from itertools import islice

import numpy as np
import pytest

from benchmarks.performance.workload import spliced
from synwmd_core.datasets.batch.corpus import chunks_of
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.search import index as index_module
from synwmd_core.datasets.search.bounds import CloudTable
from synwmd_core.datasets.search.index import SearchIndex
from synwmd_core.datasets.search.streaming import nearest_in_stream
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.methods.transport import TransportMethod
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

TRANSPORT = [name for name, entry in EMBEDDING_METHODS.items() if isinstance(entry.method, TransportMethod)]
ODD = ["Zorblatt", "Quimvex", "Zorblatt met Quimvex", "🎉 We won", "go go go", "The door is locked."]


@pytest.fixture(scope="module")
def texts(sample_pairs):
    plain = [text for pair in sample_pairs for text in pair]
    return [*ODD, *plain, *islice(spliced(plain), 150), *ODD]


@pytest.fixture(params=["minilm", "static"])
def embedding(request, patchy_vectors):
    return patchy_vectors if request.param == "static" else request.param


@pytest.mark.parametrize("method", TRANSPORT)
def test_pruned_search_equals_brute_force(texts, embedding, method, monkeypatch):
    monkeypatch.setattr(index_module, "_FIRST_ROUND", 16)
    scorer = Scorer(Settings(method=method, embedding=embedding))
    sentences = scorer.analyse(texts)
    pruned, brute = SearchIndex(scorer, sentences), SearchIndex(scorer, sentences)
    for query in (*range(len(ODD)), 20, 77, 140):
        allowed = None if query % 2 else np.arange(len(texts)) % 3 != query % 3
        assert pruned.nearest(sentences[query], 7, allowed) == brute.nearest(sentences[query], 7, allowed, prune=False)
    assert pruned.scored < 0.7 * brute.scored


@pytest.mark.parametrize("method", ["synwmd", "wmd-l2"])
def test_no_bound_exceeds_its_distance(texts, embedding, method):
    scorer = Scorer(Settings(method=method, embedding=embedding, subtree_weight=2))
    clouds = [scorer.prepare(sentence) for sentence in scorer.analyse(texts)]
    table = CloudTable(scorer.transport, 2, [cloud.form for cloud in clouds])
    for query in clouds[:12]:
        bounds = table.against(query.form)
        exact = -np.log([scorer.score(query, cloud).similarity for cloud in clouds])
        assert (bounds.rough() <= exact).all()
        assert (bounds.tight(np.arange(len(clouds))) <= exact).all()


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_every_method_finds_what_compare_would(texts, method):
    scorer, query, few = Scorer(Settings(method=method)), "The door is shut", texts[:14]
    hits = SearchIndex(scorer, scorer.analyse(few)).nearest(scorer.analyse([query])[0], 3)
    expected = sorted((scorer.compare(query, text).similarity for text in few), reverse=True)[:3]
    assert [hit.similarity for hit in hits] == pytest.approx(expected, abs=1e-5)


def test_fewer_candidates_than_asked_for(texts):
    scorer = Scorer(Settings())
    sentences = scorer.analyse(texts[:3])
    assert len(SearchIndex(scorer, sentences).nearest(sentences[0], 10)) == 3
    assert SearchIndex(scorer, sentences).nearest(sentences[0], 1, np.zeros(3, bool)) == []
    assert SearchIndex(scorer, []).nearest(sentences[0]) == []


def test_a_stream_finds_what_one_index_does_and_lists_repeats_once(texts):
    scorer, query, distinct = Scorer(Settings()), "The door is locked.", list(dict.fromkeys(texts))
    *_, (_, streamed) = nearest_in_stream(scorer, query, chunks_of(texts, 50), 5, InProcess())
    hits = SearchIndex(scorer, scorer.analyse(distinct)).nearest(scorer.analyse([query])[0], 5)
    assert [found.text for found in streamed] == [distinct[hit.place] for hit in hits]
    assert [found.place for found in streamed] == [texts.index(found.text) for found in streamed]
