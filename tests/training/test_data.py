"""The model-labelled records are well formed, and apart from the pairs that are measured on."""

import pytest

from benchmarks.quality.meaning_data import CASES, records
from synwmd_core.support.paths import app_root

DATA = app_root() / "benchmarks" / "training" / "data"
FILES = sorted([*DATA.glob("revisions/*.jsonl"), *DATA.glob("translations/*.jsonl")])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_edit_can_be_applied_and_has_labels_that_the_readme_defines(path):
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    for record in records(path):
        assert all(old in record["b"] and old != new for old, new, *_ in record["changes"] + record["harmless"]), record
        assert all(f"`{kind}`" in readme and f"`{relation}`" in readme for _, _, kind, relation, _ in record["changes"])


def test_no_measured_revision_is_trained_on():
    def texts(paths):
        return {record[side].lower() for path in paths for record in records(path) for side in "ab"}

    measured = texts([CASES / "revisions-dev.jsonl", CASES / "revisions-test.jsonl"])
    assert measured and measured.isdisjoint(texts(FILES))
