"""Entries and their order."""

from synwmd_core import compare_documents
from synwmd_core.documents.compare import compare_texts
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.documents.texts import PARKING, PRICES, RENT, REPAIRS


def entries(comparison):
    return [(entry.status, entry.place) for entry in comparison.entries]


def test_a_whole_section_or_row_is_one_entry(asked):
    assert entries(compare_documents(RENT + REPAIRS, RENT + PARKING + REPAIRS)) == [("added", "Parking")]
    assert entries(compare_documents(RENT + REPAIRS + PARKING, REPAIRS + PARKING + RENT)) == [("moved", "Rent")]
    [removed] = (match for match in compare_documents(RENT + PARKING, RENT).to_dict()["matches"] if not match["b"])
    assert (len(removed["a"]), removed["place_a"], removed["place_b"]) == (4, "Parking", None)
    assert entries(compare_documents(PRICES, f"{PRICES}Cocoa\t3 euros\t5 euros\n")) == [("added", "Table 1, row Cocoa")]


def test_a_clause_is_named_by_the_title_that_it_starts_with(asked):
    a = "Lease\n\n1. Rent. Pay in May.\n\n2. Pets. Cats stay.\n"
    assert entries(compare_documents(a, a.replace(" Cats stay.", " Cats stay. Dogs bark."))) == [("added", "2 Pets")]


def test_entries_are_ranked_by_consequence_and_a_renamed_party_is_one():
    a = (
        "Thank you for choosing us. The Supplier shall pack the goods. The Supplier shall insure the goods. "
        "The Supplier's driver unloads the van. The Supplier shall deliver within 30 days. The Buyer must sign."
    )
    b = a.partition("us. ")[2].replace("Supplier", "Carrier").replace("30", "60").replace("must", "may")
    found = compare_documents(a, b)
    reasons = [entry.reason for entry in found.entries]
    assert {
        "B is less firm about what must or may happen: “must sign” → “may sign”",
        "The amount differs: “within 30 days” → “within 60 days”",
    } == set(reasons[:2])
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
