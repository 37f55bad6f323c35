import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import sys

import openpyxl
import pytest

from synwmd_core import compare_documents
from tests.conftest import ROOT
from tests.document_files import CLAUSES, word_file
from tests.optional import saved_by_libreoffice

OLD = "The Tenant shall pay the rent. =SUM(A1) <b>is</b> the fee.\n"
NEW = "The Tenant may pay the rent. =SUM(A1) <b>is</b> not the fee.\n"


@pytest.fixture
def files(tmp_path):
    for name, text in (("old.txt", OLD), ("new.txt", NEW)):
        (tmp_path / name).write_text(text)
    return tmp_path / "old.txt", tmp_path / "new.txt"


def test_the_exit_code_colours_and_json(cli, files):
    status, output, _ = cli("diff", *files)
    assert status == 0 and "what must or may happen: “shall pay” → “may pay”" in output and "\x1b" not in output
    assert "\x1b[" in cli("diff", *files, "--color", "always")[1]
    assert [cli("diff", files[0], other, "--exit-code")[0] for other in (*files, "absent.txt")] == [0, 1, 2]
    assert json.loads(cli("diff", *files, "--json")[1]) == compare_documents(OLD, NEW).to_dict()


def test_text_stays_text_in_the_report_and_the_spreadsheet(cli, files, tmp_path):
    assert cli("diff", *files, "--html", tmp_path / "r.html", "--out", tmp_path / "c.xlsx")[0] == 0
    assert "<b>is" not in (tmp_path / "r.html").read_text(encoding="utf-8")
    cell = openpyxl.load_workbook(tmp_path / "c.xlsx").active["E3"]
    assert (cell.value, cell.data_type) == ("=SUM(A1) <b>is</b> the fee.", "s")
    assert cli("diff", *files, "--html", files[0])[0] == 2
    assert files[0].read_text() == OLD


def test_one_text_as_word_pdf_and_markdown(cli, tmp_path):
    word = word_file(tmp_path / "lease.docx")
    lines = (f"{number}. {clause.replace('Pets', '**Pets**')}" for number, clause in enumerate(CLAUSES, 1))
    (markdown := tmp_path / "lease.md").write_text("\n".join(["# Lease of the flat", *lines]))
    for other in (markdown, saved_by_libreoffice(word, "pdf")):
        assert json.loads(cli("diff", word, other, "--json")[1])["summary"].endswith("every sentence is identical")


def test_a_file_of_long_pairs(cli, tmp_path):
    long = " ".join(f"Room {number} has a window and a door." for number in range(60))
    (file := tmp_path / "long.jsonl").write_text(json.dumps({"source": long + " Pets are banned.", "target": long}))
    (row,) = csv.DictReader(io.StringIO(cli("score", file, "--documents")[1]))
    assert (float(row["support"]), row["error"]) == (1, "")
    assert 0.9 < float(row["coverage"]) < 1
    assert row["reason"] == "1 removal; Only A says “Pets are banned.”"


@pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
def test_the_manuals_git_line_gates_a_commit_that_adds_a_file(tmp_path):
    def git(*arguments):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True)

    git("init")
    git("commit", "--allow-empty", "-m", "Start")
    (tmp_path / "terms.md").write_text("Pets are allowed.\n")
    git("add", "terms.md")
    git("commit", "-m", "Add the terms")
    manual = (ROOT / "docs" / "documents.md").read_text(encoding="utf-8").splitlines()
    (line,) = (x.replace("synwmd", f"'{sys.executable}' -m synwmd_core") for x in manual if "--trust-exit-code" in x)
    done = subprocess.run(shlex.split(line), cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert "1 addition" in done.stdout and "Pets are allowed." in done.stdout


def test_a_deleted_file_is_all_removals(cli, files, tmp_path):
    status, output, _ = cli("diff", files[0], os.devnull, "--json", "--exit-code", "--html", tmp_path / "r.html")
    assert status == 1 and {match["status"] for match in json.loads(output)["matches"]} == {"removed"}
    assert cli("diff", os.devnull, os.devnull)[0] == 2
