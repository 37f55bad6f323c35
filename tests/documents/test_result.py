"""The edits as written, and the parts that were not compared."""

import pytest

from synwmd_core import compare_documents
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.outline import Outline, Unread
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings


@pytest.mark.parametrize(
    ("a", "b", "differs", "summary"),
    [
        (
            "x",
            "x",
            [False, False],
            "No change of meaning: every sentence is identical. Not compared: 1 image (the same in both)",
        ),
        ("x", "y", [True, True], "Not compared: 1 image (different). The rest has the same words"),
        ("", "xy", [True, True], "Not compared: 2 images (different). The rest has the same words"),
        ([None], [None], [None, None], "Not compared: 1 image (perhaps different). The rest has the same words"),
    ],
)
def test_what_was_not_compared_is_in_the_headline(a, b, differs, summary):
    first, second = (Outline("", "Rain.", unread=tuple(Unread("page 1", "image", x) for x in own)) for own in (a, b))
    found = compare_texts(Scorer(Settings()), first, second)
    assert [part["differs"] for part in found.to_dict()["not_compared"]] == differs
    assert found.summary == summary
    may_differ = differs[0] is not False
    assert (found.may_differ, bool(found.entries)) == (may_differ, may_differ)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("Pay the Buyer's fee.", "Pay the Vendor's fee.", [("Buyer", "Vendor")]),
        ("He said “stop” now.", 'He said "stop" now.', [("“", '"'), ("”", '"')]),
        ("Add 5 % now, please.", "Add 5% now, please.", [(" ", None)]),
        ("1. Pay.\n2. Go.", "(a) Pay.\n(b) Go.", [("1", None), (None, "(a)"), ("2", None), (None, "(b)")]),
        ("The agree-\nment is long and\nwrapped.", "The agreement is long and wrapped.", []),
    ],
)
def test_every_edit_as_written_is_marked(asked, a, b, expected):
    edits = (edit for match in compare_documents(a, b).matches for edit in match.edits)
    assert [(x and a[slice(*x)], y and b[slice(*y)]) for x, y in edits] == expected
