"""Sections, what governs a sentence, entries and their order."""

import pytest

from synwmd_core import compare_documents
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.readers.outline import Outline, Unread
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source

PARKING = "Parking\n\nBays are numbered. Visitors park behind the church. Bicycles go in the shed.\n\n"
RENT = "Rent\n\nThe rent is 900 euros a month. The Tenant shall pay it by transfer.\n\n"
REPAIRS = "Repairs\n\nThe Landlord shall repair the roof. The Tenant shall report each leak. Paint is free.\n\n"
PRICES = "Item\tSmall\tLarge\nTea\t2 euros\t3 euros\nCoffee\t3 euros\t4 euros\n"


@pytest.fixture
def asked(monkeypatch):
    """The pairs that reach the judge, which is then unsure of each."""
    pairs = []
    unsure = Meaning("unsure", 0.59)
    monkeypatch.setattr(Judge, "judge", lambda _, a, b: pairs.append((a.parse.text, b.parse.text)) or unsure)
    monkeypatch.setattr(Judge, "support", lambda _, claim, passages: (0.99, 0 if list(passages) else None))
    return pairs


def entries(comparison):
    return [(entry.status, entry.place) for entry in comparison.entries]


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


def test_nothing_overturns_the_judge_however_well_the_other_text_supports_a_sentence(asked):
    found = compare_documents(
        "The fee is due in May. Cash is fine.", "The fee must be paid in May. Cash is fine. Use cash."
    )
    assert [match.status for match in found.matches] == ["changed", "identical", "added"]
    assert found.matches[2].reason.endswith("though A says as much elsewhere")


def test_a_whole_section_or_row_is_one_entry(asked):
    assert entries(compare_documents(RENT + REPAIRS, RENT + PARKING + REPAIRS)) == [("added", "Parking")]
    assert entries(compare_documents(RENT + REPAIRS + PARKING, REPAIRS + PARKING + RENT)) == [("moved", "Rent")]
    [removed] = (match for match in compare_documents(RENT + PARKING, RENT).to_dict()["matches"] if not match["b"])
    assert (len(removed["a"]), removed["place_a"], removed["place_b"]) == (4, "Parking", None)
    assert entries(compare_documents(PRICES, f"{PRICES}Cocoa\t3 euros\t5 euros\n")) == [("added", "Table 1, row Cocoa")]


def test_a_clause_is_named_by_the_title_that_it_starts_with(asked):
    a = "Lease\n\n1. Rent. Pay in May.\n\n2. Pets. Cats stay.\n"
    assert entries(compare_documents(a, a.replace(" Cats stay.", " Cats stay. Dogs bark."))) == [("added", "2 Pets")]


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


def test_unrelated_sentences_on_one_subject_are_a_removal_and_an_addition():
    found = compare_documents(
        "The library opens at nine. Members may borrow ten books from the library.",
        "The library opens at nine. The library sells its old books to members each spring.",
    )
    assert [match.status for match in found.matches] == ["identical", "removed", "added"]


def test_entries_are_ranked_by_consequence_and_a_renamed_party_is_one():
    a = (
        "Thank you for choosing us. The Supplier shall pack the goods. The Supplier shall insure the goods. "
        "The Supplier's driver unloads the van. The Supplier shall deliver within 30 days. The Buyer must sign."
    )
    b = a.partition("us. ")[2].replace("Supplier", "Carrier").replace("30", "60").replace("must", "may")
    found = compare_documents(a, b)
    reasons = [entry.reason for entry in found.entries]
    assert {"“may” permits what “must” requires", "A says “within 30 days” where B says “within 60 days”"} == set(
        reasons[:2]
    )
    assert reasons[2:] == ["“Supplier” becomes “Carrier”, in 3 sentences", "Only A says “Thank you for choosing us.”"]
    assert found.counts["changed"] == 5


def test_the_likeliest_change_is_judged_first_and_every_edit_shows_before(asked):
    a = "The hall is big and very bright. The garden looks nice in May. The deposit is 900 euros."
    early = []
    b = a.replace("big", "large").replace("nice", "pretty").replace("900", "600")
    compare_texts(Scorer(Settings()), a, b, on_matched=lambda so_far: early.append(so_far.comparison()))
    assert "600" in asked[0][1]
    assert (early[0].summary, early[0].may_differ) == ("3 edits not judged", True)
    assert [b[slice(*edit.b)] for match in early[0].matches for edit in match.edits] == ["large", "pretty", "600"]


@pytest.mark.parametrize(
    ("a", "b", "differs", "summary"),
    [
        (
            "x",
            "x",
            [False] * 2,
            "No change of meaning: every sentence is identical. Not compared: 1 image (the same in both)",
        ),
        ("x", "y", [True] * 2, "Not compared: 1 image (different). The rest has the same words"),
        ("", "xy", [True] * 2, "Not compared: 2 images (different). The rest has the same words"),
        ([None], [None], [None] * 2, "Not compared: 1 image (perhaps different). The rest has the same words"),
    ],
)
def test_what_was_not_compared_is_in_the_headline(a, b, differs, summary):
    first, second = (Outline("", "Rain.", unread=tuple(Unread("page 1", "image", x) for x in own)) for own in (a, b))
    found = compare_texts(Scorer(Settings()), first, second)
    assert [part["differs"] for part in found.to_dict()["not_compared"]] == differs
    assert (found.summary, found.may_differ, bool(found.entries)) == (summary, *[differs[0] is not False] * 2)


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
