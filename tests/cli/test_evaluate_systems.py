"""synwmd evaluate with several systems, and with error analysis."""

import csv
import json
import subprocess
import sys

import numpy as np
import pytest

from synwmd_core.support.paths import asset
from tests.models.test_cross_encoder import RERANKER

EVERYDAY = asset("samples/everyday-pairs.csv")


@pytest.fixture
def scored(tmp_path):
    """The sample of revisions with two columns of scores from 0 to 100. The one called "score" overlooks negations."""
    with asset("samples/revisions.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row, noise in zip(rows, np.random.default_rng(0).normal(0, 12, len(rows)), strict=True):
        row["other"] = 30 + 40 * int(row["label"]) + noise
        row["score"] = 95 if row["kind"] == "negation" else row["other"]
        row["kind"] = row["kind"].replace("negation", "<b>negation</b>")
    rows[0]["score"], rows[1]["other"] = "", "n/a"
    path = tmp_path / "scored.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path, rows


def test_columns_of_scores_are_compared_on_the_same_rows_and_their_errors_found(cli, scored, tmp_path):
    path, rows = scored
    flags = ("--scores", "score", "--scores", "other", "--by", "kind", "--html", tmp_path / "report.html")
    status, output, errors = cli("evaluate", path, *flags, "--json")
    report = json.loads(output)
    assert (status, report["n"], report["errors"], report["kind"]) == (0, 358, 2, "binary")
    assert "Row 2: Its column “score” holds nothing" in errors and "“n/a”, which is no number" in errors
    first, second = report["systems"]
    assert report["accuracy"] > 0.8 and first["difference"] is None
    low, high = second["difference"]["roc_auc_interval"]
    assert 0 < low < second["difference"]["roc_auc"] == second["roc_auc"] - first["roc_auc"] < high
    worst = report["errors_by"][0]
    assert (worst["name"], worst["stands_out"], worst["bias"] > 0.8) == ("kind is “<b>negation</b>”", True, True)
    assert {rows[number - 2]["kind"] for number in worst["examples"]} == {"<b>negation</b>"}
    assert not any(group["stands_out"] for group in second["errors_by"])
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Rates pairs too high where kind is “&lt;b&gt;negation" in page and "<b>negation" not in page


def test_error_analysis_loads_no_inference_model():
    code = (
        "import sys; from synwmd_core.cli.main import main; from synwmd_core.models.inference import entailment; "
        "del entailment.EntailmentModel.__init__; sys.exit(main(sys.argv[1:]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "evaluate", EVERYDAY, "--errors"], capture_output=True, text=True
    )
    assert done.returncode == 0 and "Errors of synwmd with minilm:" in done.stdout


def test_several_methods_give_what_each_gives_alone_in_the_order_of_the_flags(cli):
    methods = ["hybrid", "cross-encoder", "jaccard"]
    flags = [flag for method in methods for flag in ("--method", method)]
    systems = json.loads(cli("evaluate", EVERYDAY, *flags, "--embedding", RERANKER, "--json")[1])["systems"]
    assert [(own["method"], own["settings"]["embedding"]) for own in systems] == list(
        zip(methods, ["minilm", RERANKER, "minilm"], strict=True)
    )
    alone = json.loads(cli("evaluate", EVERYDAY, "--method", "jaccard", "--json")[1])
    assert "systems" not in alone and alone["spearman"] == systems[2]["spearman"]
    assert "Less the first (95%)" in cli("evaluate", EVERYDAY, "--method", "hybrid", "--method", "jaccard")[1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--by", "genre"], "has no column “genre”"),
        (["--scores", "score", "--gold", "score"], "--scores names the gold column"),
        (["--scores", "sentence1"], "which is no number"),
        (["--method", "hybrid", "--method", "nothing"], "There is no method 'nothing'"),
        (["--method", "hybrid", "--method", "sif", "--meaning"], "one answer under every method"),
        (["--html", EVERYDAY], "would overwrite an input"),
    ],
)
def test_a_mistake_is_named(cli, flags, message):
    status, output, errors = cli("evaluate", EVERYDAY, *flags)
    assert (status, output) == (2, "") and message in errors


def test_another_command_refuses_a_second_method(cli):
    status, _, errors = cli("score", EVERYDAY, "--method", "hybrid", "--method", "sif")
    assert status == 2 and "--method is given twice" in errors


def test_distances_and_constant_scores_are_named_under_their_own_system(cli, tmp_path):
    with EVERYDAY.open(encoding="utf-8") as file:
        rows = [[*row[1:], 9 - float(row[3]), 1] for row in list(csv.reader(file))[1:]]
    with (tmp_path / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["a", "b", "gold", "far", "flat"], *rows])
    _, output, errors = cli("evaluate", tmp_path / "pairs.csv", "--scores", "far", "--scores", "flat", "--errors")
    assert "The scores of far fall as the gold value rises" in errors
    of_far, of_flat = output.split("Errors of ")[1:]
    assert "makes no error" in of_far and "read them as distances" in of_far
    assert of_flat == "flat: all its scores are equal, so there is nothing to analyse.\n"
