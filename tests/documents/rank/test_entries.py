"""Entries and their order."""

from synwmd_core import compare_documents
from synwmd_core.documents.compare import compare_texts
from synwmd_core.figures.documents.terminal import lines_of
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.documents.readers.files import read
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
        "Who acts differs: “The Supplier” → “The Carrier”; The amount differs: “within 30 days” → “within 60 days”",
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


def test_sentences_that_went_together_are_one_entry_in_reading_order(asked):
    sentences = ["Secrets are kept.", "Papers are locked up.", "Staff must sign for them.", "Copies are burnt."]
    found = compare_documents(
        f"{RENT}Secrecy\n\n{' '.join(sentences)}\n\n{PARKING}", f"{RENT}Secrecy\n\n{sentences[0]}"
    )
    secrecy, parking = sorted(found.entries, key=lambda entry: entry.matches)
    assert [found.a.text_of(found.matches[place].a) for place in secrecy.matches] == sentences[1:]
    assert secrecy.reason == "Only A says “Papers are locked up.” and 2 more sentences"
    assert (len(set(secrecy.keys)), parking.place) == (3, "Parking")
    printed = "\n".join(lines_of(found, coloured=False, everything=False))
    assert "\n".join(f"  A  {sentence}" for sentence in sentences[1:]) in printed


def test_a_new_disclaimer_is_not_ranked_down_for_one_like_it():
    kept = "We are not responsible for delays that are caused by your bank. Our office is in Leeds."
    found = compare_documents(
        kept, kept.replace("Leeds.", "Leeds, by the river. We are not responsible for any delays in payment.")
    )
    assert found.entries[0].reason == "Only B says “We are not responsible for any delays in payment.”"
    alone = compare_documents("Our office is in Leeds.", "Our office is in Leeds. " + found.b.text.split(". ")[-1])
    assert found.entries[0].weight == alone.entries[0].weight


def test_a_notice_stands_below_every_changed_value():
    a, b = (read("a.md", f"![]({picture})\n\nThe hall is about {size} metres long.") for picture, size in ("x8", "y9"))
    assert [entry.status for entry in compare_texts(Scorer(Settings()), a, b).entries] == ["changed", "not compared"]


def test_the_summary_has_each_clause_and_each_replacement_that_recurs():
    a = (
        "3.1. Acme will pay you each month. Late sums bear interest.\n\n3.3. Acme will send a receipt by post.\n\n"
        "4.1. The Client must answer within 5 days.\n\n5.4. On termination, we will refund the deposit in full."
    )
    b = a.replace("Acme", "Borealis").replace("we will", "Borealis will").replace(" Late sums bear interest.", "")
    found = compare_documents(a, b.replace("in full", "in part"))
    number_of = {entry.place: number for number, entry in enumerate(found.entries)}
    renamed, removed, refund = number_of["3.1, 3.3"], number_of["3.1"], number_of["5.4"]
    assert found.to_dict()["overview"] == {
        "clauses": [
            {"place": "3.1", "counts": {"changed": 1, "removed": 1}, "entries": sorted([renamed, removed])},
            {"place": "3.3", "counts": {"changed": 1}, "entries": [renamed]},
            {"place": "5.4", "counts": {"changed": 1}, "entries": [refund]},
        ],
        "replacements": [{"a": "Acme", "b": "Borealis", "places": ["3.1", "3.3"], "entries": [renamed]}],
    }
    assert found.entries[refund].reason.startswith("Who acts differs: “we” → “Borealis”; ")
    lines = list(lines_of(found, coloured=False, everything=False))
    assert lines[1] == f"  Acme → Borealis, in 3.1 and 3.3 (entry {renamed + 1})"
    assert [number for number, line in enumerate(lines) if "coverage" in line] == [len(lines) - 1]
