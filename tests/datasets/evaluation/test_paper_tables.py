import json
import subprocess
import sys

import pytest

from synwmd_core.datasets.evaluation.paper_tables import OURS, PUBLISHED, comparisons, read_results
from synwmd_core.support.paths import app_root


def test_a_published_figure_never_stands_in_for_a_run(tmp_path):
    tables = comparisons(tmp_path / "nothing-run.json")
    assert {row.source for table in tables for row in table.rows} == {PUBLISHED}
    assert "word2vec, BERT, SimCSE" in tables[0].not_run
    assert not any(row.embedding == "other" and row.source == OURS for table in comparisons() for row in table.rows)


@pytest.mark.release
def test_reproduce_runs_one_table_resumes_and_notices_new_data(tmp_path):
    rows = ["Dogs bark.;Dogs are barking.;3.8", "Dogs bark.;A cat purrs.;1.5", "Dogs bark.;Tax rose.;0.1"]
    data, out = tmp_path / "stss131" / "STSS-131.csv", tmp_path / "results.json"
    data.parent.mkdir()

    def reproduce(rows):
        data.write_text("SP;Sentence1;Sentence2;rating\n" + "".join(f"{n};{row}\n" for n, row in enumerate(rows)))
        arguments = [tmp_path, "--table", "hybrid-table-1", "--embedding", "minilm", "--out", out]
        script = app_root() / "benchmarks" / "papers" / "reproduce.py"
        return subprocess.check_output([sys.executable, script, *arguments], text=True).splitlines()

    assert len(reproduce(rows)) == 2
    run = read_results(out)["hybrid-table-1/minilm/hybrid"]
    assert run["values"]["Pearson, n = 3"] > 0.9
    assert (run["settings"]["kappa"], run["data"]) == (0.09611, ["stss131/STSS-131.csv"])
    assert str(tmp_path) not in json.dumps(run)
    assert reproduce(rows) == []
    assert len(reproduce([*rows, "It rains.;It pours.;3"])) == 2


@pytest.mark.parametrize(
    ("key", "ours", "theirs", "method", "column"),
    [
        ("synwmd-table-1", "bert", "bert", "synwmd", "Mean"),
        ("hybrid-table-2", "word2vec-sample", "word2vec", "hybrid", "Accuracy"),
    ],
)
def test_the_manual_quotes_the_recorded_runs(key, ours, theirs, method, column):
    table = next(table for table in comparisons() if table.key == key)
    figures = table.find(ours, method)[column], table.find(theirs, method, PUBLISHED)[column]
    cells = " | ".join(f"{figure:.{table.digits}f}" for figure in figures)
    assert f"| {cells} |" in (app_root() / "docs" / "evaluation.md").read_text(encoding="utf-8")
