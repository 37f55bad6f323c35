"""The public interface, with the real default models."""

import json
import subprocess
import sys

import pytest

from pages.parts.examples import examples
from synwmd_core import SynWMDError, compare
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.narration import why
from synwmd_core.settings import Settings, read_settings, write_settings
from tests.paths import STORED

A, B = "The doctor examined the child.", "A physician checked the boy."


def test_the_json_keeps_the_contract():
    content = json.loads(json.dumps(compare(A, B).to_dict(), allow_nan=False))
    assert {"schema", "method", "settings", "similarity", "distance", "rating", "alignment", "warnings"} <= set(content)
    doctor, examined, stop = (content["a"]["tokens"][index] for index in (1, 2, 5))
    assert {"text": "doctor", "start": 4, "end": 10, "head": 2, "dep": "nsubj"}.items() <= doctor.items()
    assert (examined["head"], stop["flow"], content["cost"][5][0], content["cost"][0][5]) == (2, 0, None, None)
    paid = sum(flow["mass"] * content["cost"][flow["a"]][flow["b"]] for flow in content["plan"])
    assert paid == pytest.approx(content["distance"])
    assert [1, 1] in content["alignment"]
    hybrid = compare(A, B, method="hybrid").to_dict()
    assert hybrid["distance"] is None
    assert hybrid["similarity"] == pytest.approx(0.3 * hybrid["semantic"] + 0.7 * hybrid["order"])
    assert {"a", "b", "similarity", "order_distance"} <= set(hybrid["pairs"][0])


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_the_settings_give_the_same_number_again(method):
    first = compare(A, B, method, kappa=1, subtree_hops=2, drop_stop_words=True).to_dict()
    assert compare(A, B, **first["settings"]).to_dict() == first
    assert compare(A, A, method).similarity == 1
    assert compare(A, B, method).similarity > compare(A, "Diesel prices rose", method).similarity


@pytest.mark.parametrize(
    "change",
    [
        {"subtree_weight": 0.3},
        {"subtree_hops": 1},
        {"distance_context": "ngrams"},
        {"alpha": 0.01},
        {"kappa": 2},
        {"iota": 0.9},
        {"positions": "whole"},
        {"drop_punctuation": False},
        {"drop_stop_words": True},
        {"stem": True},
        {"lowercase": False},
    ],
    ids=str,
)
def test_a_parameter_acts_on_exactly_the_methods_that_list_it(change):
    a, b = "The tired doctors examined the child, twice.", "Twice the child was examined by a doctor!"
    for name, entry in EMBEDDING_METHODS.items():
        moved = abs(compare(a, b, name, **change).similarity - compare(a, b, name).similarity) > 1e-9
        if not set(change) <= entry.parameters:
            assert not moved, name
        elif name in ("synwmd", "hybrid", "jaccard") and ("lowercase" not in change or name == "jaccard"):
            assert moved, name


@pytest.mark.parametrize("text", ["Rain", "the cat saw the dog"])
def test_identical_sentences(text):
    found = compare(text, text)
    assert found.similarity == 1
    assert all(flow.a == flow.b for flow in found.match.transport.plan)


def test_repeated_words_are_separate_nodes():
    assert [(flow.a, flow.b) for flow in compare("go go go", "go").match.transport.plan] == [(0, 0), (1, 0), (2, 0)]


@pytest.mark.parametrize("method", ["synwmd", "hybrid"])
def test_swapped_words_score_below_one(method):
    assert compare("the cat saw the dog", "the dog saw the cat", method).similarity < 0.999


def test_a_curly_apostrophe_changes_nothing():
    found = compare("I can’t come", "I can't come")
    assert found.similarity == 1
    assert found.alignment == [(0, 0), (1, 1), (2, 2), (3, 3)]


def test_several_sentences_are_a_forest():
    tokens = compare("It rained. We stayed in.\nNobody minded.", "We stayed home because of the rain.").a.tokens
    assert [token.text for index, token in enumerate(tokens) if token.head == index] == ["rained", "stayed", "minded"]
    assert "\n" not in [token.text for token in tokens]


@pytest.mark.parametrize(
    ("a", "b", "settings", "warning"),
    [
        ("Ticket ## is open", "The ticket is open", {}, "Ignored as punctuation in sentence A: “#”"),
        (
            "It is what it is",
            "So it is",
            {"drop_stop_words": True},
            "Sentence A has only stop words, so they were kept",
        ),
        ("Der Hund schläft im Garten.", "The dog sleeps", {}, "Sentence A does not look like English"),
        ("The cat sleeps", "猫が庭で寝ている。", {}, "Sentence B does not look like English"),
    ],
)
def test_warnings(a, b, settings, warning):
    found = compare(a, b, **settings)
    assert 0 < found.similarity < 1
    assert any(warning in text for text in found.warnings)


def test_ordinary_pairs_have_no_warnings():
    for example in (*examples(), *examples("stories")):
        found = compare(example.a, example.b, language=",".join(example.languages))
        assert "input" not in [notice.kind for notice in found.notices]


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (("   ", B), {}, "Enter the first sentence"),
        (("?!", B), {}, "The first sentence has no words"),
        ((A, "\u200b"), {}, "The second sentence has no words"),
        ((A, B, "wmd"), {}, "no method 'wmd'. Choose one of: synwmd"),
        ((A, B), {"iota": 1.5}, "from 0 to 1"),
        ((A, B), {"kappa": float("nan")}, "kappa"),
        ((A, B), {"subtree_hops": 1.5}, "whole number"),
        ((A, B), {"kapa": 1}, "no setting 'kapa'"),
    ],
)
def test_bad_input(arguments, settings, message):
    with pytest.raises(SynWMDError, match=message):
        compare(*arguments, **settings)


def test_the_verdict_speaks_of_this_pair():
    assert "“doctor” ↔ “physician”" in why(compare(A, B))
    assert "“yesterday” in A has none" in why(compare("The bus left yesterday", "The bus left"))
    assert "only their order" in why(compare("Ann paid Bob", "Bob paid Ann"))


def test_settings_files(tmp_path):
    stored = read_settings(STORED / "settings-1.json")
    assert stored == Settings(method="hybrid", kappa=0.3, stem=True, threshold=0.61)
    write_settings(stored, tmp_path / "again.json")
    assert read_settings(tmp_path / "again.json") == stored


def test_importing_and_help_load_nothing_heavy():
    script = """
import sys, synwmd_core
from synwmd_core.cli.main import build_parser
build_parser().format_help()
print(sorted({"numpy", "spacy", "streamlit", "onnxruntime", "ot", "pandas", "torch"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
