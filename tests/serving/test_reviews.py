"""A review of two documents: on the disk, after a restart, and in every download."""

import io
import json
import shutil
import stat

import docx
import pytest

from synwmd_core import compare_documents
from synwmd_core.documents.review import Decision
from synwmd_core.errors import InputError
from synwmd_core.figures.documents.changes import change_rows
from synwmd_core.figures.documents.redline import word_redline
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.serving import kept_work, reviews
from synwmd_core.support.paths import app_root, data_dir
from tests.serving.test_deleting import DELETE, LEASE, address, compare, press, visit, work_at

SAMPLE = app_root() / "tests" / "stored" / "review-1"
DISMISSED = Decision("dismissed", "Agreed <b>by phone</b>")


def finished(place):
    assert work_at(place).job.status.ended.wait(120)
    return work_at(place).job.status.result


def test_a_review_outlasts_a_restart_and_a_new_version_until_it_is_deleted():
    first = compare(visit("documents", run="none"), *LEASE)
    [entry] = finished(first).entries
    assert not data_dir().exists()
    work_at(first).decide(first, {entry.keys[0]: DISMISSED})
    assert {stat.S_IMODE(path.stat().st_mode) for path in data_dir().rglob("*")} == {0o600, 0o700}

    del kept_work._kept[first]
    page = visit("documents", run=first)
    assert [box.value for box in page.text_area[:2]] == list(LEASE)
    second = compare(page, *(f"Pets are welcome. {text}" for text in LEASE))
    assert [work_at(second).review[key] for entry in finished(second).entries for key in entry.keys] == [DISMISSED]

    del kept_work._kept[first]
    press(page, DELETE)
    assert [path for path in data_dir().rglob("*") if path.is_file()] == []


def test_the_result_is_shown_only_with_the_inputs_that_made_it():
    def shows_result():
        return bool(page.get("download_button"))

    page = visit("documents", run="none")
    finished(compare(page, *LEASE))
    page.file_uploader[0].set_value(("scan.pdf", b"%PDF-1.4 broken", "application/pdf")).run()
    assert shows_result() and page.text_area[0].value == LEASE[0] and not page.file_uploader[0].value
    page.file_uploader[1].set_value(("new.txt", b"Zorblatt pays nothing.", "text/plain")).run()
    assert not shows_result()
    press(page, "Swap")
    assert finished(address(page, "documents")).a.outline.name == "new.txt"
    page.run().text_area(key="glossary-").set_value("Zorblatt, Tenant")
    press(page, "Use these terms")
    assert not shows_result()
    press(page, "Back to the last result")
    assert shows_result() and page.session_state["view"].glossary == ""


def test_a_stored_review_of_version_1_opens_and_a_newer_one_is_refused(tmp_path):
    stored = reviews.read_review(SAMPLE)
    found = compare_documents(*(source.content.decode() for source in stored.sources))
    assert [stored.decisions[entry.keys[0]] for entry in found.entries] == [DISMISSED]
    shutil.copytree(SAMPLE, tmp_path / "newer")
    index = tmp_path / "newer" / "review.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"version": 2}))
    with pytest.raises(InputError, match="newer version"):
        reviews.read_review(index.parent)


@pytest.mark.parametrize("given", [None, {"k": ["confirmed", ""]}, {"0" * 16: ["maybe", ""]}, {"0" * 16: ["", 3]}])
def test_only_decisions_are_taken_from_a_browser(given):
    with pytest.raises(ValueError, match="not"):
        reviews.decisions_from(given)


def test_every_download_has_the_decision_and_the_comment():
    found = compare_documents(*LEASE)
    review = {found.entries[0].keys[0]: DISMISSED}
    assert [row[-3:] for row in change_rows(found, review)] == [[1, *DISMISSED]]
    report = documents_report(found, ("A", "B"), review, in_brief=True)
    assert (
        "Dismissed by the reviewer: Agreed &lt;b&gt;by phone" in report and "0 confirmed, 1 dismissed, 0 left" in report
    )
    comments = [comment.text for comment in docx.Document(io.BytesIO(word_redline(found, review))).comments]
    assert comments[-1].endswith("“Friday”\nDismissed by the reviewer: Agreed <b>by phone</b>")
