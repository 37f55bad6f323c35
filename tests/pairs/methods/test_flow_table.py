import gzip
import json
import math

import networkx as nx
import numpy as np
import pytest

from synwmd_core import compare
from synwmd_core.errors import InputError
from synwmd_core.pairs.methods.flow_files import (
    flow_table_from_bytes,
    flow_table_to_bytes,
    read_flow_table,
    write_flow_table,
)
from synwmd_core.pairs.methods.flow_table import FlowRecipe, build_flow_table
from synwmd_core.pairs.methods.transport import word_flow
from synwmd_core.pairs.scoring.scorer import DEFAULT_FLOW_TABLE, flow_tables
from tests.handmade import parse, random_pair
from tests.paths import STORED

STAR = [parse("Dogs chase cats", [1, 1, 1]), parse("alone")]


def test_pagerank_worked_on_paper():
    # Edges: dogs–chase 1, cats–chase 1, dogs–cats ½. So h = 0.8 + 0.2·(2·l/1.5) and l = 0.8 + 0.2·(h/2 + l/3).
    table = build_flow_table(STAR, FlowRecipe())
    hub, leaf = 18 / 17, 33 / 34
    assert dict(table.pageranks) == pytest.approx({"chase": hub, "dogs": leaf, "cats": leaf, "alone": 0.8}, abs=1e-5)
    assert table.pagerank("unseen") == 0.8
    assert word_flow("syntax", ["chase", "dogs"], table) == pytest.approx(
        [leaf / (hub + leaf), hub / (hub + leaf)], abs=1e-5
    )
    assert table.idf_weights(["dogs", "unseen"]) == pytest.approx([math.log(2), math.log(6)])
    assert table.neighbours["dogs"] == ["chase", "cats"]


def test_a_window_ignores_the_tree():
    table = build_flow_table([parse("a b c", [2, 2, 2])], FlowRecipe(hops=1, context="window"))
    assert table.pageranks["b"] > table.pageranks["a"] == table.pageranks["c"]


@pytest.mark.parametrize(("hops", "damping"), [(1, 0.2), (3, 0.2), (4, 0.85)])
def test_against_the_literal_equation_4_and_networkx(hops, damping):
    parses = [random_pair(seed)[0].parse for seed in range(8)]
    graph = nx.Graph()
    for one in parses:
        for i, distances in nx.all_pairs_shortest_path_length(nx.Graph(enumerate(one.heads)), hops):
            for j, distance in distances.items():
                u, v = one.tokens[i].norm, one.tokens[j].norm
                if i < j and u != v:
                    graph.add_edge(u, v, weight=graph.get_edge_data(u, v, {"weight": 0})["weight"] + 1 / distance)
    rank = build_flow_table(parses, FlowRecipe(hops, damping)).pageranks
    theirs = nx.pagerank(graph, alpha=damping, tol=1e-12, max_iter=1000)
    for i in graph:
        inflow = sum(graph[i][j]["weight"] * rank[j] / graph.degree(j, weight="weight") for j in graph[i])
        assert rank[i] == pytest.approx(1 - damping + damping * inflow, abs=2e-5)
        assert rank[i] == pytest.approx(theirs[i] * len(graph), abs=2e-5)


def test_a_saved_table_gives_the_same_score_by_path_and_by_id(tmp_path):
    table = build_flow_table(STAR, FlowRecipe(2, 0.5, power=0.5), "star")
    write_flow_table(table, tmp_path / "star.json.gz")
    by_path = compare("Dogs chase cats", "A dog ran", flow=tmp_path / "star.json.gz")
    assert (by_path.settings.flow, by_path.settings.flow_hops, by_path.settings.damping) == (table.id, 2, 0.5)
    assert compare("Dogs chase cats", "A dog ran", flow=table.id).similarity == by_path.similarity
    assert compare("Dogs chase cats", "A dog ran").similarity != by_path.similarity


def test_a_table_of_format_1_opens_whole():
    table = read_flow_table(STORED / "flow-table-1.json.gz")
    assert (table.id, table.source) == (build_flow_table(STAR, FlowRecipe()).id, "star")
    assert table.neighbours["chase"] == ["cats", "dogs"]


def test_the_default_table_keeps_the_id_that_links_carry():
    assert flow_tables.shipped(DEFAULT_FLOW_TABLE).id == "0b7ad73e9c571294"


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 2}, "newer version"), ({"pageranks": [np.nan] * 4}, "damaged"), ({"words": ["one"]}, "damaged")],
)
def test_a_bad_table_is_refused(change, message):
    stored = json.loads(gzip.decompress(flow_table_to_bytes(build_flow_table(STAR, FlowRecipe()))))
    with pytest.raises(InputError, match=message):
        flow_table_from_bytes(gzip.compress(json.dumps(stored | change).encode()), "table")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"flow": "0" * 16}, "not on this machine"),
        ({"flow": "dataset"}, "not a corpus"),
        ({"flow_hops": 5}, "built with n = 3"),
    ],
)
def test_the_default_table_never_stands_in(settings, message):
    with pytest.raises(InputError, match=message):
        compare("one", "two", **settings)


def test_a_full_store_refuses_more(monkeypatch):
    monkeypatch.setattr("synwmd_core.pairs.scoring.fitted_store._MAX_STORED_BYTES", 10)
    flow_tables.keep(build_flow_table(STAR, FlowRecipe(hops=1)))
    with pytest.raises(InputError, match="reached their limit"):
        flow_tables.keep(build_flow_table(STAR, FlowRecipe(hops=2)))
