"""With the real model, on a team whose standard is not the shipped one."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from synwmd_core import compare, compare_documents, score_pairs
from synwmd_core.annotation.annotating.queues import Queue
from synwmd_core.errors import InputError
from synwmd_core.pairs.rating.files import read_calibration, write_calibration
from tests.annotation.helpers import make_project, rate
from tests.datasets.learning.team import FRESH, LABELLED
from tests.paths import STORED


def test_a_file_and_a_projects_gold_teach_the_same_check_which_every_caller_uses(cli, tmp_path):
    (file := tmp_path / "firm.csv").write_text("a,b,label\n" + "".join(f"{a},{b},{x}\n" for a, b, x in LABELLED))
    status, output, _ = cli("calibrate", file, "--meaning", "--out", out := tmp_path / "team.json")
    assert status == 0 and "has learned" in output and "Changed pairs called the same" in output
    assert out.stat().st_size < 40_000 and "tenant" not in out.read_text()

    project = make_project(tmp_path / "firm.sqlite", [pair[:2] for pair in LABELLED], scale="binary", annotators=1)
    for number, (_, _, label) in enumerate(LABELLED, start=1):
        rate(project, f"p{number}", "Ann", label)
    report = json.loads(cli("calibrate", project.path, "--meaning", "--json", "--out", tmp_path / "again.json")[1])
    assert report["calibration"] == read_calibration(out).id

    default, own = compare(*FRESH, meaning=True), compare(*FRESH, meaning=True, calibration=str(out))
    assert (default.meaning.relation != "same", own.meaning.relation, own.rating) == (True, "same", default.rating)
    assert "firm.csv" in own.meaning.headline and "firm.csv" in own.meaning.reason
    assert compare(*FRESH[::-1], meaning=True, calibration=str(out)).meaning.same == pytest.approx(own.meaning.same)
    [scored] = score_pairs([FRESH], meaning=True, calibration=str(out))
    printed = json.loads(cli("compare", *FRESH, "--meaning", "--calibration", out, "--json")[1])
    assert scored.meaning.calibration == printed["meaning"]["calibration"] == report["calibration"]
    documents = compare_documents(*FRESH, calibration=str(out))
    assert report["calibration"] in documents.warnings[0]
    assert [match.status for match in documents.matches] == ["reworded"]
    evaluated = json.loads(cli("evaluate", file, "--meaning", "--calibration", out, "--json")[1])
    assert evaluated["accuracy"] == 1


def test_with_too_few_labels_it_says_so_and_writes_nothing(cli, tmp_path):
    (file := tmp_path / "few.csv").write_text("a,b,label\n" + "".join(f"{a},{b},{x}\n" for a, b, x in LABELLED[:4]))
    status, output, _ = cli("calibrate", file, "--meaning", "--out", tmp_path / "team.json")
    assert (status, "too few examples" in output, (tmp_path / "team.json").exists()) == (0, True, False)


@pytest.mark.parametrize("name", ["team-1.json", "team-2.json"])
def test_a_stored_check_never_excuses_a_value_and_is_refused_with_another_model(name, tmp_path):
    """Never write the kept files again: they stand for users' own."""
    kept = read_calibration(STORED / name)

    def relation(pair, **changes):
        write_calibration(replace(kept, head=replace(kept.head, **changes)), path := tmp_path / f"{[*changes]}.json")
        return compare(*pair, meaning=True, inference_model="fast", calibration=str(path)).meaning.relation

    assert relation(FRESH) == "same"
    assert relation(("The rent is 300 euros.", "The rent is 500 euros."), bias=1000.0) == "conflict"
    with pytest.raises(InputError, match="fitted with the inference model large"):
        relation(FRESH, model="large", fingerprint="0" * 16)


def test_most_useful_first_leads_with_what_the_check_is_least_sure_of(cli, tmp_path):
    waiting = [("It rains.", "It rains."), ("Pay 5 euros.", "Pay 50 euros."), FRESH]
    pairs = [*(pair[:2] for pair in LABELLED), *waiting]
    project = make_project(tmp_path / "firm.sqlite", pairs, scale="binary", annotators=1, order="useful")
    for number, (_, _, label) in enumerate(LABELLED, start=1):
        rate(project, f"p{number}", "Ann", label)
    assert "least sure of, among 3" in cli("calibrate", project.path, "--meaning", "--out", tmp_path / "team.json")[2]
    with project.snapshot() as tables:
        assert Queue(tables, "Bob").upcoming(Counter(), 3).pairs == [f"p{len(pairs) - step}" for step in range(3)]
