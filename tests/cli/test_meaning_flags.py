import csv
import io
import json

import pytest

PAIRS = """sentence1,sentence2,label
Take it once daily.,Take it once weekly.,0
The Vendor pays the fee.,The fee is paid by the Vendor.,1
Der Hund schläft im Garten und bellt nicht.,The dog is not barking.,0
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "pairs.csv").write_text(PAIRS, encoding="utf-8")
    return path


def rows_of(output):
    return list(csv.DictReader(io.StringIO(output)))


def test_compare_answers_both_questions_only_when_asked(cli, tmp_path):
    pair = "Take it once daily.", "Take it once weekly."
    assert "meaning" not in json.loads(cli("compare", *pair, "--json")[1])
    found = json.loads(cli("compare", *pair, "--meaning", "--json")[1])["meaning"]
    assert list(found["changes"][0]) == ["kind", "material", "weight", "a", "b", "reason", "decided_by", "tested"]
    assert cli("compare", *pair, "--meaning", "--html", tmp_path / "r.html")[1].startswith("They conflict")
    assert 'data-relation="conflict"' in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_no_similarity_is_called_the_same_meaning(cli):
    pair = "The bus is late.", "The bus is late"
    assert json.loads(cli("compare", *pair, "--json")[1])["rating_label"] == "extremely similar"
    assert "same meaning" not in cli("compare", *pair)[1]


def test_a_glossary_file(cli, tmp_path):
    (terms := tmp_path / "terms.txt").write_text("# parties\nProcessor; Vendor\n", encoding="utf-16")
    pair = "The Processor keeps the records.", "The Vendor keeps the records."
    assert cli("compare", *pair, "--meaning", "--glossary", terms)[1].startswith("The meaning is the same")
    status, _, errors = cli("compare", *pair, "--glossary", terms)
    assert (status, "Add --meaning" in errors) == (2, True)


def test_score_adds_columns_only_when_asked(cli, file):
    usual = list(rows_of(cli("score", file)[1])[0])
    assert usual == ["sentence1", "sentence2", "label", "similarity", "distance", "rating", "error"]
    checked = rows_of(cli("score", file, "--meaning")[1])
    assert list(checked[0]) == [*usual, "relation", "same_meaning", "reason"]
    assert [row["relation"] for row in checked] == ["conflict", "same", "unsure"]
    explained = rows_of(cli("score", file, "--reasons")[1])
    assert list(explained[0]) == [*usual, "reason", "warnings"]
    assert "weekly" in explained[0]["reason"] and "English" in explained[2]["warnings"]


def test_evaluate_judges_the_chance_of_the_same_meaning(cli, file):
    assert json.loads(cli("evaluate", file, "--meaning", "--json")[1])["roc_auc"] == 1
