"""The samples were written by the released code, and stand for users' files. Never write them again."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from synwmd_core import compare_documents
from synwmd_core.annotation.records import Mark
from synwmd_core.annotation.storage.project import Project
from synwmd_core.pairs.scoring.given_parses import given_parses, text_or_parse
from synwmd_core.pairs.scoring.glossaries import TypedGlossary, glossaries
from tests.annotation.helpers import current, gold_of, history, make_project, rate, records, take_in
from tests.paths import STORED

PROJECT = Path(__file__).parent / "annotation" / "format-2"


def assert_holds_the_kept_export(project):
    """Later versions may add keys."""
    kept = [json.loads(line) for line in (PROJECT / "export.jsonl").read_bytes().splitlines()]
    del kept[0]["version"]
    assert [{key: new[key] for key in old} for old, new in zip(kept, records(project), strict=True)] == kept
    assert current(project, "p2", "Ann").answer.marks == {Mark("b", 3, "negation")}


def test_a_project_of_format_2_opens_whole(tmp_path):
    project = Project(Path(shutil.copy(PROJECT / "project.sqlite", tmp_path)))
    assert_holds_the_kept_export(project)
    assert [entry.answer.rating for entry in history(project, "p1", "Ann")] == [0, 1]
    assert rate(project, "p3", "Ann", 0).serial == 6


@pytest.mark.parametrize("name", ["export.jsonl", "export.csv", "export.xlsx"])
def test_its_exports_import_whole(tmp_path, name):
    project = make_project(tmp_path / "empty.sqlite", 0)
    take_in(project, (PROJECT / name).read_bytes(), name)
    assert_holds_the_kept_export(project)


def test_a_project_of_format_3_opens_whole_with_the_same_gold_set(tmp_path):
    sample = PROJECT.with_name("format-3")
    project = Project(Path(shutil.copy(sample / "project.sqlite", tmp_path)))
    kept = [json.loads(line) for line in (sample / "project.jsonl").read_bytes().splitlines()]
    del kept[0]["version"]
    assert [{key: new[key] for key in old} for old, new in zip(kept, records(project), strict=True)] == kept
    with (sample / "project-gold.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["id"], row["marks"]) for row in gold_of(project)] == [
            (row["id"], row["marks"]) for row in csv.DictReader(file)
        ]


def put(store, identifier, name):
    path = store._path(identifier, is_deletable=False)
    path.parent.mkdir(parents=True)
    shutil.copy(STORED / name, path)


def test_a_stored_glossary_is_found_by_the_id_in_its_links():
    put(glossaries, "d39436299b3c396b", "glossary-1.json")
    assert glossaries.find("d39436299b3c396b") == TypedGlossary.of("Buyer, Purchaser\nSupplier, Vendor, Seller\n")


def test_an_uploaded_parse_is_found_by_the_id_in_its_links():
    put(given_parses, "c3f89591cb385271", "parse-1.json")
    parse = text_or_parse("Dogs bark loudly", ["c3f89591cb385271"])
    assert [(token.lemma, token.pos) for token in parse.tokens] == [
        ("dog", "NOUN"),
        ("bark", "VERB"),
        ("loudly", "ADV"),
    ]


def keys_and_types(value, path=""):
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in keys_and_types(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in keys_and_types(item, f"{path}[]")}
    return set() if value is None else {(path, float if type(value) is int else type(value))}


def test_a_program_that_reads_a_documents_result_of_version_1_finds_all_of_it():
    kept = json.loads((STORED / "documents-1.json").read_bytes())
    found = json.loads(json.dumps(compare_documents(kept["a"]["text"], kept["b"]["text"]).to_dict()))
    assert found["schema"] == kept["schema"] == 1
    assert keys_and_types(kept) <= keys_and_types(found)
    old, new = (sorted((x["status"], x["a"], x["b"]) for x in result["matches"]) for result in (kept, found))
    assert new == old
