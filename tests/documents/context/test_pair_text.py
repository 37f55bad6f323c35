"""What governs a sentence, and the changes that no model can see."""

import pytest

from synwmd_core import compare_documents
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source
from tests.documents.texts import PARKING, PRICES, RENT, REPAIRS


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (
            "Staff must:\n- wear boots\n- carry keys\n\nStaff must never:\n- run\n",
            "Staff must:\n- wear boots\n\nStaff must never:\n- carry keys\n- run\n",
            [("Staff must carry keys", "Staff must never carry keys")],
        ),
        (
            "Dogs\n\nGive 20 ml.\n\nCats\n\nGive 5 ml.\n",
            "Dogs\n\nGive 5 ml.\n\nCats\n\nGive 20 ml.\n",
            [("Cats: Give 5 ml.", "Cats: Give 20 ml."), ("Dogs: Give 20 ml.", "Dogs: Give 5 ml.")],
        ),
        (PRICES, PRICES.replace("4 euros", "free"), [("Coffee, Large: 4 euros", "Coffee, Large: free")]),
        (
            "The lift is new. It needs no key. The gate is old.",
            "The lift is new. The gate is old. It needs no key.",
            [("The lift needs no key.", "The gate needs no key.")],
        ),
        (
            "Staff must:\n- wear boots\n- carry keys\n",
            "Staff must not:\n- wear boots\n- carry keys\n",
            [("Staff must:", "Staff must not:")],
        ),
        (RENT + REPAIRS, RENT.replace("Rent", "Payment") + REPAIRS, [("Rent", "Payment")]),
        ("The lift is new. It is agreed that pets stay. Go.", "Go. It is agreed that pets stay. The lift is new.", []),
        (RENT + REPAIRS + PARKING, PARKING + RENT + REPAIRS, []),
    ],
    ids=["lead-in", "heading", "cell", "pronoun", "edited lead-in", "renamed heading", "empty it", "moved section"],
)
def test_a_sentence_is_judged_with_what_governs_it(asked, a, b, expected):
    found = compare_documents(a, b)
    assert sorted(asked) == expected
    assert (found.counts["changed"], found.counts["reworded"]) == (len(expected), 0)


def test_a_table_of_contents_follows_its_headings(asked):
    a = "| Part |\n|---|\n| B. Rent |\n\n# A. Pets\n\nFeed them.\n\n# B. Rent\n\nPay it.\n\n# C. Keys\n\nKeep them.\n"
    b = "| Part |\n|---|\n| A. Rent |\n\n# A. Rent\n\nPay it.\n\n# B. Keys\n\nKeep them.\n"
    outlines = (read_document(Source.uploaded("a.md", text.encode())) for text in (a, b))
    assert (compare_texts(Scorer(Settings()), *outlines).summary, asked) == ("1 removal, 1 rewording", [])


def test_a_reference_must_follow_its_clause(asked):
    a = "1. Rent is due monthly.\n2. Pets are allowed.\n3. Clause 2 does not cover snakes."
    b = "1. Pets are allowed.\n2. Rent is due monthly.\n3. Clause 2 does not cover snakes."
    [change] = compare_documents(a, b).changes
    assert change.reason == "“2” points to “Pets are allowed.” in A, and to “Rent is due monthly.” in B"
    assert not compare_documents(a, b.replace("Clause 2", "Clause 1")).may_differ
    assert asked == []


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("See [this](/old/a).", "See [this](/new/a).", "The address “/old/a” becomes “/new/a”"),
        ("Seed 10⁵ cells.", "Seed 105 cells.", "As written, “10⁵” becomes “105”"),
        ("Run `rm --force` now.", "Run `rm --Force` now.", "As written, “rm --force” becomes “rm --Force”"),
        ("Smoker", "Smoker ✓", "Only B has the sign ✓"),
        ("Smoker: ☑ Yes ☐ No", "Smoker: ☐ Yes ☑ No", "☑ becomes ☐; ☐ becomes ☑"),
        (
            "```\nopen()\nread()\nclose()\n```",
            "```\nopen()\nclose()\nread()\n```",
            "A line of code stands elsewhere among the others",
        ),
    ],
)
def test_what_a_model_cannot_see_is_changed_for_certain(asked, a, b, reason):
    outlines = (read_document(Source.uploaded("notes.md", text.encode())) for text in (a, b))
    assert [entry.reason for entry in compare_texts(Scorer(Settings()), *outlines).entries] == [reason]
