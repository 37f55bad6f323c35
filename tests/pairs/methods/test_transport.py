import math
from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.optimize import linprog

from synwmd_core.errors import SolverError
from synwmd_core.pairs.methods import solver
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.methods.transport import TransportMethod
from tests.handmade import context, match, random_pair, sentence

AXES = {"x": [1, 0, 0], "y": [0, 2, 0], "z": [0, 0, 3]}
TRANSPORT = [name for name, entry in EMBEDDING_METHODS.items() if isinstance(entry.method, TransportMethod)]
UNFITTED = [name for name in EMBEDDING_METHODS if name != "itemised"]
SEEDS = range(25)


def test_synwmd_worked_on_paper():
    # Flows are ¾ and ¼, so the one subtree of each sentence points along (3, 1, 0) and (3, 0, 1): cosine 0.9.
    given = context({"x": 1, "y": 3, "z": 3}, subtree_weight=0.5)
    found = match("synwmd", sentence("x y", AXES), sentence("x z", AXES), given)
    assert found.a.flows == pytest.approx([0.75, 0.25])
    assert found.transport.cost == pytest.approx(np.array([[0.05, 1.05], [1.05, 1.05]]))
    assert np.array([flow[:3] for flow in found.transport.plan]) == pytest.approx(
        np.array([[0, 0, 0.75], [1, 1, 0.25]])
    )
    assert found.transport.distance == pytest.approx(0.3)
    assert found.similarity == pytest.approx(math.exp(-0.3))


@pytest.mark.parametrize(
    ("name", "distance"),
    [("wmd-cos", 0.5), ("wmd-l2", 0.5 * math.sqrt(2)), ("wrd", 0.75), ("wmd-cos-idf", math.log(20) / math.log(80))],
)
def test_relatives_worked_on_paper(name, distance):
    # Only x is shared. Its flow is ½, or by length ⅓ and ¼, or by IDF ln 4 against ln 20.
    found = match(name, sentence("x y", AXES), sentence("x z", AXES), context(counts={"x": 2}))
    assert found.transport.distance == pytest.approx(distance)


def test_an_unknown_word_matches_only_itself():
    found = match("wmd-cos", sentence("x foo bar", AXES), sentence("bar baz x", AXES))
    assert found.transport.cost.tolist() == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]


def literal_contexts(one, flows, hops, unknown):
    """Each word's unit vector and its subtrees' vectors, straight from the paper's text."""
    heads, count = one.parse.heads, len(one.words)
    vectors = np.hstack([one.encoded.vectors, [[word == other for other in unknown] for word in one.words]]).astype(
        float
    )
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    trees = []
    for parent in range(count):
        members = {parent}
        for _ in range(hops):
            grown = members | {word for word in range(count) if heads[word] in members}
            if grown != members:
                members = grown
                trees.append(members)
    means = [
        [sum(flows[j] * units[j] for j in tree) for tree in trees if i in tree] or [units[i]] for i in range(count)
    ]
    return list(zip(units, means, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_factorised_cost_is_the_literal_double_sum(seed):
    def distance(u, v):
        return 1 - u @ v / np.linalg.norm(u) / np.linalg.norm(v)

    a, b, given = random_pair(seed)
    found, hops = match("synwmd", a, b, given), given.settings.subtree_hops
    literal = [
        [
            distance(u, v) + 0.7 * sum(distance(s, t) for s in ours for t in theirs) / (len(ours) * len(theirs))
            for v, theirs in literal_contexts(b, found.b.flows, hops, ["w12", "w13"])
        ]
        for u, ours in literal_contexts(a, found.a.flows, hops, ["w12", "w13"])
    ]
    assert found.transport.cost == pytest.approx(np.array(literal), abs=1e-9)


@pytest.mark.parametrize("name", TRANSPORT)
def test_the_plan_is_feasible_and_as_cheap_as_an_independent_solver_finds(name):
    for seed in SEEDS:
        found = match(name, *random_pair(seed))
        cost, plan = found.transport.cost, np.zeros_like(found.transport.cost)
        for flow in found.transport.plan:
            plan[flow.a, flow.b] = flow.mass
        rows, columns = cost.shape
        sums = np.vstack([np.kron(np.eye(rows), np.ones(columns)), np.kron(np.ones(rows), np.eye(columns))])
        assert sums @ plan.ravel() == pytest.approx(found.a.flows + found.b.flows, abs=1e-9)
        optimum = linprog(cost.ravel(), A_eq=sums, b_eq=found.a.flows + found.b.flows).fun
        assert found.transport.distance == pytest.approx(optimum, abs=1e-7)
        assert (plan * cost).sum() == pytest.approx(optimum, abs=1e-7)


def test_wmd_agrees_with_gensim():
    random = np.random.default_rng(0)
    vectors = {f"w{number}": random.normal(size=8).astype(np.float32) for number in range(20)}
    theirs = KeyedVectors(8)
    theirs.add_vectors(list(vectors), list(vectors.values()))
    for _ in SEEDS:
        a, b = (random.choice(list(vectors), random.integers(2, 12)).tolist() for _ in "ab")
        ours = match("wmd-l2", sentence(" ".join(a), vectors), sentence(" ".join(b), vectors))
        assert ours.transport.distance == pytest.approx(theirs.wmdistance(a, b), abs=1e-6)


def test_the_compiled_solver_agrees_with_pots_public_one():
    import ot

    for seed in SEEDS:
        found = match("synwmd", *random_pair(seed))
        expected = ot.emd2(np.array(found.a.flows), np.array(found.b.flows), found.transport.cost)
        assert found.transport.distance == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", UNFITTED)
def test_invariants_of_every_method(name):
    method = EMBEDDING_METHODS[name].method
    for seed in SEEDS:
        a, b, given = random_pair(seed)
        found = match(name, a, b, given)
        assert 0 <= found.similarity <= 1
        assert match(name, b, a, given).similarity == pytest.approx(found.similarity, abs=1e-9)
        assert match(name, a, a, given).similarity == 1
        assert method.score(method.prepare(a, given), method.prepare(b, given), given).similarity == found.similarity
        assert sum(found.a.flows) == pytest.approx(1)
        shares = sum(found.a.shares) + sum(found.b.shares)
        total = found.transport.corrected if found.transport else found.similarity
        assert max(0, shares) == pytest.approx(total, abs=1e-7)


def test_the_papers_distance_is_kept_beside_the_corrected_one():
    chain = sentence("x y z", AXES, [0, 0, 1])
    transport = match("synwmd", chain, chain).transport
    assert transport.distance > 0.05
    assert transport.corrected == 0


def test_repeated_words_do_not_cross():
    repeated = sentence("x y " * 150, AXES)
    assert all(flow.a == flow.b for flow in match("wmd-cos", repeated, repeated).transport.plan)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("flow", "cost"),
    [
        ([0.5, 0.5], [[0, np.nan], [1, 0]]),
        ([0.5, 0.5], [[np.inf] * 2] * 2),
        ([0, 0], [[1, 1], [1, 1]]),
        ([0.4, 0.5], [[1, 1], [1, 1]]),
    ],
)
def test_a_failed_solve_is_an_error(flow, cost):
    with pytest.raises(SolverError):
        solver.solve(np.array(flow, float), np.array([0.5, 0.5]), np.array(cost, float))


def test_running_out_of_iterations_is_an_error(monkeypatch):
    monkeypatch.setattr(solver, "MAX_ITERATIONS", 2)
    with pytest.raises(SolverError):
        solver.solve(np.full(9, 1 / 9), np.full(9, 1 / 9), np.random.default_rng(0).random((9, 9)))


def test_vectors_that_are_not_numbers_never_score():
    good = sentence("x y", AXES)
    bad = replace(good, encoded=replace(good.encoded, vectors=good.encoded.vectors * np.nan))
    with pytest.raises(SolverError):
        match("synwmd", good, bad)
