"""Pairs of files whose names say what differs. Their labels are model-labelled."""

import json

import pytest

from synwmd_core import compare_documents
from tests.paths import CASES

pytestmark = pytest.mark.release

NAMES = sorted(path.stem.removesuffix("-a") for path in (CASES / "documents").glob("*-a.*"))
UNCHANGED = ("same-", "docx-clauses-reordered-and-reference-updated", "docx-superscript-citation-renumbered")
TEXTS = [json.loads(line) for line in (CASES / "structure.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("name", NAMES)
def test_a_pair_of_files(cli, name):
    files = [next((CASES / "documents").glob(f"{name}-{side}.*")) for side in "ab"]
    status, output, _ = cli("diff", *files, "--json", "--exit-code")
    found = json.loads(output)
    material = [x["status"] for x in found["matches"] if x["status"] in ("changed", "added", "removed")]
    if name.startswith(UNCHANGED):
        assert (status, material) == (0, [])
    elif "image" in name or "scanned" in name:
        assert (status, material) == (1, [])
        assert {part["differs"] for part in found["not_compared"]} == {True}
    elif name == "pdf-with-line-numbers-gains-one-sentence":
        assert [x["status"] for x in found["matches"] if x["status"] != "identical"] == ["added"]
    else:
        assert status == 1 and material


@pytest.mark.parametrize("case", TEXTS, ids=lambda case: case["expect"][:40])
def test_a_pair_of_texts(case):
    counts = compare_documents(case["sentence1"], case["sentence2"]).counts
    changes = {"No": 0, "Changed:": 1, "Two": 2}[case["expect"].split()[0]]
    assert (counts["changed"], counts["added"], counts["removed"]) == (changes, 0, 0)
