import csv
import io
import json
import re
import statistics

import pytest

from synwmd_core import compare
from synwmd_core.annotation.annotating.session import Session
from synwmd_core.annotation.retokenising import tokenise
from synwmd_core.annotation.storage.folder import listed_projects, path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.cli.main import build_parser
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.errors import InputError
from synwmd_core.support.paths import asset
from synwmd_core.text.parser import parse_texts
from tests.annotation.helpers import exported, rate, records

PAIRS = """sentence1,sentence2
🎉 We won,We won
The bus is late,
Ann paid Bob,Bob paid Ann
She plays cello,Diesel prices rose
The film was superb,It was an excellent movie
"""


@pytest.fixture
def pairs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text(PAIRS, encoding="utf-8")
    return "pairs.csv"


def test_the_help_of_create_starts_with_its_own_flags(capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args(["project", "create", "--help"])
    titles = re.findall(r"^(\S.*):$", capsys.readouterr().out, flags=re.MULTILINE)
    assert titles[:3] == ["examples", "what to make the project from", "what annotators are asked"]
    assert "options" not in titles


def test_tokens_are_the_parsers():
    texts = [
        "🎉 We won",
        "I can’t come, and won't.",
        "It rained. We stayed in.\nNobody   minded.",
        "3 < 5 & <b>bold</b> href </script>",
        " Cafe\u0301 co\u00adop 👩\u200d👩\u200d👧 U.S.-made $5.50 ",
        "猫が庭で寝ている。",
    ]
    for text, parse in zip(texts, parse_texts(texts), strict=True):
        assert tokenise(text, "en", 0).spans == tuple((token.start, token.end) for token in parse.tokens)


def test_a_bare_name_makes_a_project_that_the_app_lists(cli, pairs):
    status, output, errors = cli("project", "create", "pilot", pairs)
    assert status == 0 and "4 pairs" in output
    assert "Row 3: The second sentence is empty" in errors
    settings, first, *others = map(json.loads, cli("project", "export", "pilot")[1].splitlines())
    assert (settings["scale"], settings["links"], settings["assistance"]) == ("0-5", True, False)
    assert [line["id"] for line in (first, *others)] == ["1", "3", "4", "5"]
    assert first["sentence1"][slice(*first["offsets1"][2])] == "won"
    assert list(listed_projects()) == ["pilot"]


def test_a_path_makes_that_file_and_says_how_the_app_finds_it(cli, pairs, tmp_path):
    (tmp_path / "rules.txt").write_bytes(b"\xef\xbb\xbfBe strict.\r\nAlways.\r\n")
    flags = ("--scale", "binary", "--no-links", "--annotators", 3, "--guidelines", "rules.txt")
    assert "move or link it into" in cli("project", "create", "own.db", pairs, *flags)[2]
    rules = Project(tmp_path / "own.db").rules
    assert (rules.scale, rules.links, rules.annotators) == ("binary", False, 3)
    assert rules.guidelines == "Be strict.\nAlways."
    assert listed_projects() == {}


@pytest.mark.parametrize("name", ["../x", "a/b", "/tmp/x", "a\\b", ".", "", "x.sqlite", "nul", "a\n", "x" * 61])
def test_no_name_leads_out_of_the_data_directory(name):
    with pytest.raises(InputError, match="cannot be called"):
        path_for_name(name)


def test_rows_that_share_an_id_are_all_kept(cli, tmp_path):
    (tmp_path / "in.csv").write_text("id,sentence1,sentence2\nq,A cat,A dog\nq,A cat,A cow\nq,A cat,A dog\n")
    errors = cli("project", "create", "p", tmp_path / "in.csv")[2]
    assert "share an id" in errors and "Left out 1 row" in errors
    assert [line["id"] for line in records(Project(path_for_name("p")))[1:]] == ["q", "q (row 2)"]


def test_most_informative_first_leads_with_what_the_methods_disagree_on(cli, pairs):
    assert cli("project", "create", "p", pairs, "--order", "informative", "--no-suggestions")[0] == 0
    project = Project(path_for_name("p"))
    gaps = {line["id"]: line["disagreement"] for line in records(project)[1:]}
    first = Session(project, "Ann").screen(str)["pair"]["id"]
    assert gaps[first] == max(gaps.values()) > gaps["4"] == 0


@pytest.mark.parametrize("action", ["create", "import"])
@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_an_export_makes_the_same_project_again(cli, busy_project, tmp_path, action, ending):
    assert cli("project", "export", busy_project.path, "--out", tmp_path / f"all.{ending}")[0] == 0
    assert cli("project", action, tmp_path / "copy.db", tmp_path / f"all.{ending}")[0] == 0
    assert exported(Project(tmp_path / "copy.db")) == exported(busy_project)


@pytest.mark.release
def test_the_gold_set_feeds_evaluate(cli, pairs):
    cli("project", "create", "p", pairs, "--annotators", 1, "--scale", "0-4")
    for pair, rating in (("1", 4), ("3", 2), ("4", 0), ("5", 3)):
        rate(Project(path_for_name("p")), pair, "Ann", rating)
    rows = list(csv.DictReader(io.StringIO(cli("project", "export", "p", "--gold", "--format", "csv")[1])))
    assert [row["score"] for row in rows] == ["5", "2.5", "0", "3.75"]
    assert rows[0]["scale"] == "0 to 5 (stretched from 0 to 4)"
    scores = [compare(row["sentence1"], row["sentence2"]).similarity for row in rows]
    expected = statistics.correlation(scores, [4, 2, 0, 3])
    for name in ("gold.csv", "gold.jsonl", "gold.xlsx"):
        cli("project", "export", "p", "--gold", "--out", name)
        result = json.loads(cli("evaluate", name, "--json")[1])
        assert (result["n"], result["pearson"]) == (4, pytest.approx(expected, abs=1e-4))


def test_the_gold_set_feeds_tune_and_calibrate(cli, tmp_path):
    sample = asset("samples/everyday-pairs.csv")
    cli("project", "create", "p", sample, "--annotators", 1)
    project = Project(path_for_name("p"))
    for line, row in zip(records(project)[1:], read_pairs(sample), strict=True):
        rate(project, line["id"], "Ann", row.gold)
    cli("project", "export", "p", "--gold", "--out", tmp_path / "gold.csv")
    assert [row.gold for row in read_pairs(tmp_path / "gold.csv")] == [row.gold for row in read_pairs(sample)]
    for command in ("tune", "calibrate"):
        status, _, errors = cli(
            command, tmp_path / "gold.csv", "--method", "sif", "--out", tmp_path / f"{command}.json"
        )
        assert status == 0, errors
        assert (tmp_path / f"{command}.json").is_file()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("export", "missing.db"), "There is no project"),
        (("agreement", "pairs.csv"), "not a synwmd project"),
        (("create", "small.sqlite", "pairs.csv"), "already exists"),
        (("create", "new.db", "pairs.csv", "--annotators", "0"), "from 1 to 100"),
        (("import", "new.db", "pairs.csv"), "no column “id”"),
        (("export", "small.sqlite", "--out", "small.sqlite"), "would overwrite an input"),
        (("export", "small.sqlite", "--gold", "--out", "pairs.csv"), "no gold answers"),
        (("export", "small.sqlite", "--annotator", "Di"), "no answers by"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_leaves_no_trace(cli, pairs, project, tmp_path, arguments, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, output, errors = cli("project", *arguments)
    assert (status, output) == (2, "") and cause in errors
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
