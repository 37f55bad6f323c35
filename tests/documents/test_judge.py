"""What does and does not alter the verdict of the meaning check."""

import pytest

from synwmd_core import compare_documents
from synwmd_core.documents.support.sentence_support import SentenceSupport


def test_support_alters_no_status_however_high_it_is(asked, monkeypatch):
    monkeypatch.setattr(SentenceSupport, "chance", lambda *_: (0.99, ()))
    found = compare_documents(
        "The fee is due in May. Cash is fine.", "The fee must be paid in May. Cash is fine. Use cash."
    )
    assert [match.status for match in found.matches] == ["changed", "identical", "added"]
    assert (found.b.support[2], found.matches[2].reason) == (0.99, "Only B says “Use cash.”")


def test_the_other_version_says_as_much_only_if_the_check_finds_the_same():
    a = "The shop is closed on Sundays. Bread is baked at dawn."
    found = compare_documents(a, f"{a} On Sundays the shop is closed.")
    assert found.matches[2].reason.endswith("though A says as much elsewhere")
    under_heading = "Basic\n\nBackups are free.\n\nPlus\n\nSupport is quick."
    assert compare_documents(under_heading, f"{under_heading} Backups are free.").entries[0].reason.endswith("free.”")


MOVED_FACT = (
    "Harbin Foods opened a plant in Tartu on Monday. The plant will employ 80 people. Exports begin in May.",
    "On Monday a Tartu plant was opened. It will give work to 80 people. Harbin Foods, which opened it, starts "
    "exporting in May.",
)


@pytest.mark.release
def test_a_fact_that_moves_to_another_sentence_of_its_paragraph_is_a_rewording(large_model):
    a, b = MOVED_FACT
    assert not compare_documents(a, b).may_differ
    assert compare_documents(a, b.replace("Harbin Foods, which opened it,", "It")).may_differ
    assert compare_documents(a, b.replace("Harbin", "Corvid")).may_differ


def test_unrelated_sentences_on_one_subject_are_a_removal_and_an_addition():
    found = compare_documents(
        "The library opens at nine. Members may borrow ten books from the library.",
        "The library opens at nine. The library sells its old books to members each spring.",
    )
    assert [match.status for match in found.matches] == ["identical", "removed", "added"]
