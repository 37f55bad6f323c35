"""What does and does not alter the verdict of the meaning check."""

from synwmd_core import compare_documents


def test_support_alters_no_status_however_high_it_is(asked):
    found = compare_documents(
        "The fee is due in May. Cash is fine.", "The fee must be paid in May. Cash is fine. Use cash."
    )
    assert [match.status for match in found.matches] == ["changed", "identical", "added"]
    assert found.matches[2].reason.endswith("though A says as much elsewhere")


def test_unrelated_sentences_on_one_subject_are_a_removal_and_an_addition():
    found = compare_documents(
        "The library opens at nine. Members may borrow ten books from the library.",
        "The library opens at nine. The library sells its old books to members each spring.",
    )
    assert [match.status for match in found.matches] == ["identical", "removed", "added"]
