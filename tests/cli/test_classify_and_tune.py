import json
from collections import Counter

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from synwmd_core import compare
from synwmd_core.datasets.evaluation.classification import stratified_folds, votes
from synwmd_core.datasets.evaluation.tuning import TuningPair, hold_out
from synwmd_core.settings import read_settings
from tests.handmade import sentence

TOPICS = {
    "food": ["soup", "bread", "cheese", "pasta", "salad", "pizza"],
    "animals": ["horse", "tiger", "sheep", "wolf", "zebra", "piano"],
}
TEXTS = [(f"I saw the {word}", label) for label, words in TOPICS.items() for word in words]
NAMES = ["cooks", "pilots", "nurses", "judges", "farmers", "sailors", "poets"]


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "topics.csv"
    path.write_text("text,label\n" + "".join(f"{text},{label}\n" for text, label in TEXTS))
    return path


@pytest.fixture
def swaps(tmp_path):
    """Only order tells these apart: a paraphrase changes a word, and a false one swaps two."""
    rows = [
        f"{one} often help {other},{second},{label}\n"
        for one, other in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)
        for second, label in ((f"{one} usually assist {other}", 1), (f"{other} often help {one}", 0))
    ]
    path = tmp_path / "swaps.csv"
    path.write_text("sentence1,sentence2,label\n" + "".join(rows))
    return path


def test_a_tied_vote_goes_to_the_nearest():
    assert votes(["b", "a", "a", "b", "c"]) == ["b", "b", "a", "b", "b"]


def test_folds_are_even_in_size_and_class():
    labels = ["a"] * 10 + ["b"] * 5
    assert Counter(zip(stratified_folds(labels, 5).tolist(), labels, strict=True)) == {
        (fold, label): count for fold in range(5) for label, count in (("a", 2), ("b", 1))
    }


def test_cross_validation_agrees_with_scikit_learn(cli, labelled):
    result = json.loads(cli("classify", labelled, "--folds", 3, "--json")[1])
    labels = np.array([label for _, label in TEXTS])
    distances = np.array([[1 - compare(a, b).similarity for b, _ in TEXTS] for a, _ in TEXTS])
    fold_of = stratified_folds(labels.tolist(), 3)
    for k in (1, 3, 5, 7):
        right = 0
        for test in (fold_of == fold for fold in range(3)):
            model = KNeighborsClassifier(k, metric="precomputed").fit(distances[~test][:, ~test], labels[~test])
            right += (model.predict(distances[test][:, ~test]) == labels[test]).sum()
        assert result["accuracy_by_k"][str(k)] == pytest.approx(right / len(TEXTS))
    assert result["accuracy"] == max(result["accuracy_by_k"].values())


def test_a_new_sentence_is_labelled_by_named_neighbours(cli, labelled):
    lines = cli("classify", labelled, "--sentence", "I saw the noodles", "--k", 3)[1].splitlines()
    assert lines[0] == "Label: food (3 of the 3 nearest)"
    assert lines[1].endswith("food  I saw the pasta")


def test_one_class_is_refused(cli, tmp_path):
    (tmp_path / "one.csv").write_text("text,label\nIt rains today,x\nIt snows today,x\n")
    status, _, errors = cli("classify", tmp_path / "one.csv")
    assert status == 2
    assert "at least two classes" in errors


def test_copies_of_a_pair_never_straddle_the_split():
    sentences = [sentence(f"w{number}", {"w0": [1.0]}) for number in range(21)]
    examples = [TuningPair(sentences[0], other, index % 2) for index, other in enumerate(sentences[1:])]
    tuning, held_out = hold_out([*examples, *(TuningPair(b, a, gold) for a, b, gold in examples)])
    assert Counter(example.gold for example in held_out) == {0: 6, 1: 6}
    assert not {frozenset(e.a.words + e.b.words) for e in tuning} & {frozenset(e.a.words + e.b.words) for e in held_out}


def test_tuning_finds_that_order_matters_and_the_file_loads(cli, swaps, tmp_path):
    out = tmp_path / "best.json"
    result = json.loads(cli("tune", swaps, "--out", out, "--json")[1])
    assert (result["tuning_pairs"], result["held_out_pairs"], result["held_out_after"]) == (10, 4, 1)
    assert result["held_out_before"] == 0.5
    assert read_settings(out).kappa > 0.09611
    assert json.loads(cli("evaluate", swaps, "--settings", out, "--json")[1])["accuracy"] == 1


def test_tuning_synwmd_keeps_the_table_that_it_chose(cli, swaps, tmp_path):
    out = tmp_path / "best.json"
    grid = ["--grid", "a=0,2", "--grid", "m=1", "--grid", "n=1,2", "--grid", "d=0.5"]
    result = json.loads(cli("tune", swaps, "--method", "synwmd", "--flow", "dataset", *grid, "--out", out, "--json")[1])
    assert result["tried"] == 1 + 3 * 2
    assert (tmp_path / "user-data" / "flow-tables" / result["settings"]["flow"]).is_file()
    moved = cli(
        "compare", "cooks help", "poets help", "--settings", out, "--flow", tmp_path / "best.flow.json.gz", "--json"
    )
    assert json.loads(moved[1])["settings"] == result["settings"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--grid", "a=1"], "cannot be tuned for the method hybrid"),
        (["--grid", "kappa"], "Write it like this"),
        (["--test", "SAME"], "also a tuning pair"),
    ],
)
def test_bad_tuning_requests(cli, swaps, tmp_path, arguments, message):
    status, _, errors = cli(
        "tune", swaps, "--out", tmp_path / "s.json", *(swaps if item == "SAME" else item for item in arguments)
    )
    assert status == 2
    assert message in errors
    assert not (tmp_path / "s.json").exists()


def test_tuning_does_not_blame_the_ratings_for_empty_sentences(cli, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("sentence1,sentence2,score\n,It rains.,1\n,It snows.,2\n")
    status, _, errors = cli("tune", path, "--out", tmp_path / "s.json")
    assert status == 2
    assert "The first sentence is empty" in errors
    assert "Each row needs two sentences and a rating or label" in errors
