"""A review of two documents: on the disk, after a restart, and in every download."""

import io
import json
import shutil
import stat

import docx
import pytest

from pages.parts.documents import requests
from synwmd_core import compare_documents
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.redline.writing import word_redline
from synwmd_core.documents.review.decided import with_decided
from synwmd_core.documents.review.decisions import Decision, ReviewEdit, SharedReview, decision_on, taken_over
from synwmd_core.documents.review.keys import Keys, keys_by_words
from synwmd_core.errors import InputError
from synwmd_core.figures.documents.changes import change_rows
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving import kept_work, reviews, work_records
from synwmd_core.settings import Settings
from synwmd_core.support.paths import data_dir
from synwmd_core.tables.sources import Source
from tests.pages.visitor import DELETE, Visitor
from tests.paths import STORED
from tests.serving.test_deleting import LEASE, compare, stored_files

DISMISSED = Decision("dismissed", "Agreed <b>by phone</b>")
FEATURES = "| Feature | Included |\n|---|---|\n| Stickers | {} |\n| Backups | {} |\n"
KEY = "0" * 16


def finished(work):
    status = work.newest[1].status
    assert status.ended.wait(120)
    return status.result


def edits_for(entry, decision):
    return [ReviewEdit(field, tuple(entry.keys), field, "", value) for field, value in decision._asdict().items()]


def decisions_in(work):
    return [decision_on(entry, work.decisions) for entry in finished(work).entries]


def dismiss(visitor):
    [entry] = finished(visitor.work).entries
    visitor.work.change_review(visitor.visit.owner, lambda review: review.apply(edits_for(entry, DISMISSED)))


def test_a_review_outlasts_a_restart_until_it_is_deleted():
    visitor = Visitor("documents", new="true")
    address = compare(visitor, *LEASE)
    assert not data_dir().exists()
    dismiss(visitor)
    assert {stat.S_IMODE(path.stat().st_mode) for path in data_dir().rglob("*")} == {0o600, 0o700}

    del kept_work._kept[address]
    again = Visitor("documents", visitor.visit.owner, new="true")
    assert compare(again, *LEASE) == address
    assert decisions_in(again.work) == [DISMISSED]
    again.press(DELETE)
    assert stored_files() == []


@pytest.mark.parametrize("missing", ["review.json", "b"])
def test_a_save_that_was_killed_leaves_nothing_that_cannot_be_deleted(missing):
    visitor = Visitor("documents", new="true")
    address = compare(visitor, *LEASE)
    dismiss(visitor)
    del kept_work._kept[address]
    next(data_dir().glob(f"reviews/*/{missing}")).unlink()
    Visitor("documents", visitor.visit.owner, run=address).press("Delete all")
    assert stored_files() == []


def test_the_result_is_shown_only_with_the_inputs_that_made_it():
    def shows_result():
        return bool(visitor.app.get("download_button"))

    visitor = Visitor("documents", new="true")
    first = compare(visitor, *LEASE)
    visitor.set("file_uploader", "A file for A", ("scan.pdf", b"%PDF-1.4 broken", "application/pdf"))
    assert shows_result() and "A is still the text in its box" in visitor.text
    visitor.set("file_uploader", "A file for B", ("new.txt", b"Zorblatt pays nothing.", "text/plain"))
    assert not shows_result()
    assert visitor.press("Back to the last result").address == first and shows_result()
    visitor.widget("text_area", "Terms that mean").set_value("Zorblatt, Tenant")
    visitor.press("Use these terms")
    assert not shows_result() and "Your terms have changed" in visitor.text
    visitor.press("Back to the last result")
    assert shows_result() and visitor.visit.view.glossary == ""


def compare_markdown(*texts):
    a, b = (read_document(Source.uploaded("offer.md", text.encode())) for text in texts)
    return compare_texts(Scorer(Settings()), a, b)


@pytest.mark.parametrize(
    ("a", "first", "second"),
    [
        (FEATURES.format("Yes", "Yes"), FEATURES.format("No", "Yes"), FEATURES.format("Yes", "No")),
        (
            "# Rent\n\nIt is due in 5 days.\n\n# Deposit\n\nIt is due in 5 days.\n",
            "# Rent\n\nIt is due in 9 days.\n\n# Deposit\n\nIt is due in 5 days.\n",
            "# Rent\n\nIt is due in 5 days.\n\n# Deposit\n\nIt is due in 9 days.\n",
        ),
        (
            "Dogs may stay.\n\nThe fee is $5.\n\nCats may stay.\n\nThe fee is $5.\n",
            "Dogs may stay.\n\nThe fee is $8.\n\nCats may stay.\n\nThe fee is $5.\n",
            "Dogs may stay.\n\nThe fee is $5.\n\nCats may stay.\n\nThe fee is $8.\n",
        ),
    ],
    ids=["table", "headings", "paragraphs"],
)
def test_a_decision_belongs_to_its_words_and_their_place(a, first, second):
    [entry] = compare_markdown(a, first).entries
    review = dict.fromkeys(entry.keys, DISMISSED)
    assert taken_over(review, {}, compare_markdown(a, second)) == {}
    longer = compare_markdown(a, f"Welcome to our new offer.\n\n{first}")
    assert taken_over(review, {}, longer) == review


def test_edits_from_two_tabs_both_hold_and_one_that_is_sent_again_counts_once():
    first = ReviewEdit("1", (KEY,), "comment", "", "Ask")
    review = SharedReview()
    review.apply([first, ReviewEdit("2", (KEY,), "verdict", "", "dismissed")])
    review.apply([ReviewEdit("3", (KEY,), "comment", "", "Too much")])
    review.apply([first, ReviewEdit("4", (KEY,), "comment", "Ask", "Ask Kim")])
    assert review.decisions == {KEY: Decision("dismissed", "Too much\nAsk Kim")}


@pytest.mark.parametrize("sample", ["review-1", "review-2"])
def test_a_stored_review_opens_and_keeps_its_decisions_when_it_is_stored_again(sample):
    shutil.copytree(STORED / sample, data_dir() / "reviews" / work_records.name_of(sample))
    work = requests.find(sample)
    assert decisions_in(work) == [DISMISSED]
    work.change_review("owner", lambda review: review.apply([ReviewEdit("1", (KEY,), "verdict", "", "confirmed")]))
    del kept_work._kept[sample]
    assert decisions_in(requests.find(sample)) == [DISMISSED]
    assert [holding.record.address for holding in kept_work.holdings_of("owner")] == [sample]
    kept_work.delete([sample])


@pytest.mark.parametrize("version", [1, 2])
def test_a_decision_stays_in_sight_when_its_sentence_becomes_a_rewording(version):
    texts = "The tenant pays. Its colour is red.", "The landlord pays. Its color is red."
    before = compare_documents(*texts)
    [[key]] = (entry.keys for entry in before.entries)
    by_words = {keys_by_words(before)[key][0]: DISMISSED}
    review = SharedReview({key: DISMISSED}) if version == 2 else SharedReview(by_words=by_words)

    after = with_decided(compare_documents(*texts, glossary=[["tenant", "landlord"]]), review)
    review.place(after)
    assert [(entry.status, decision_on(entry, review.decisions)) for entry in after.entries] == [
        ("reworded", DISMISSED)
    ]
    assert "by phone" in documents_report(after, ("A", "B"), review.decisions)


@pytest.mark.parametrize(
    ("a", "b", "as_stored"),
    [
        ("# 3.7. Fees in May", "# 3.7. Fees in June", ("3.7. Fees in May", "3.7. Fees in June")),
        ("Pay [us](https://a.org/) 5.", "Pay [us](https://a.org/) 6.", [f"Pay us (https://a.org/) {n}." for n in "56"]),
    ],
)
def test_a_decision_of_version_1_is_found_where_the_sentence_is_now_read_otherwise(a, b, as_stored):
    found = compare_markdown(a, b)
    review = SharedReview(by_words={Keys().next_for(*as_stored, ""): DISMISSED})
    review.place(found)
    assert [decision_on(entry, review.decisions) for entry in found.entries] == [DISMISSED]


def test_a_stored_record_of_work_opens():
    record = work_records.read_record(STORED / "work-1.json")
    assert (record.address, record.owner, record.page) == ("review-2", "owner", "documents")
    assert record.files == {("glossary", "d39436299b3c396b")}


def test_a_newer_review_is_refused(tmp_path):
    index = shutil.copytree(STORED / "review-2", tmp_path / "newer") / "review.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"version": reviews.FORMAT.version + 1}))
    with pytest.raises(InputError, match="newer version"):
        reviews.read_review(index.parent)


@pytest.mark.parametrize(
    "change", [{"keys": ["k"]}, {"after": "maybe"}, {"after": 3}, {"field": "other"}, {"id": None}]
)
def test_only_edits_are_taken_from_a_browser(change):
    given = {"id": "1", "keys": [KEY], "field": "verdict", "before": "", "after": "confirmed"}
    assert ReviewEdit.read(given).after == "confirmed"
    with pytest.raises(ValueError, match="not an edit"):
        ReviewEdit.read(given | change)


def test_every_download_has_the_decision_and_the_comment():
    found = compare_documents(*LEASE)
    review = {found.entries[0].keys[0]: DISMISSED}
    assert [row[-3:] for row in change_rows(found, review)] == [[1, *DISMISSED]]
    report = documents_report(found, ("A", "B"), review, in_brief=True)
    assert (
        "Dismissed by the reviewer: Agreed &lt;b&gt;by phone" in report and "0 confirmed, 1 dismissed, 0 left" in report
    )
    redline = word_redline(found, review, comments="review")
    comments = [comment.text for comment in docx.Document(io.BytesIO(redline)).comments]
    assert comments[-1].endswith("“Friday”\nDismissed by the reviewer: Agreed <b>by phone</b>")
