"""Traps for the readers: each pair must give the right changes, at the right words, and no others.

The names of the files say what differs. All labels are model-labelled.
"""

import json
from typing import NamedTuple

import pytest

from synwmd_core import compare_documents
from tests.paths import CASES

pytestmark = pytest.mark.release


class Difference(NamedTuple):
    status: str
    passage: str
    """As A has it, or for an addition as B has it."""
    kind: str = ""
    """Of the heaviest change in the passage."""
    words_a: str | None = None
    words_b: str | None = None


def changed(passage, kind, words_a, words_b):
    return Difference("changed", passage, kind=kind, words_a=words_a, words_b=words_b)


FILES = {
    "docx-clauses-reordered-and-reference-left": [
        changed("The deposit is lost on a breach of clause 2.", "replaced", "2", "2")
    ],
    "docx-clauses-reordered-and-reference-updated": [
        Difference("reworded", "The deposit is lost on a breach of clause 2.")
    ],
    "docx-drop-down-changes": [changed("Pay within 30 days.", "quantity", "within 30 days", "within 90 days")],
    "docx-equation-factor-changes": [
        changed("The late fee is F=0.02×P for each month.", "replaced", "F=0.02×P", "F=0.20×P")
    ],
    "docx-exponent-becomes-plain-digit": [changed("The limit is 10⁵ cells per litre.", "replaced", "10⁵", "105")],
    "docx-footer-gains-not": [changed("Prices include tax.", "negation", None, "do not")],
    "docx-form-checkbox-gets-ticked": [changed("☐ I agree to the sharing of my records.", "opposite", "☐", "☒")],
    "docx-header-date-changes": [
        changed("Offer valid until 30 June 2027", "time", "until 30 June 2027", "until 30 April 2027")
    ],
    "docx-image-changes": [],
    "docx-items-change-lists": [changed("pay for waste disposal;", "name", "Supplier", "Customer")],
    "docx-link-target-changes": [
        changed(
            "The standard terms (https://example.com/terms-2024) form part of this order.",
            "replaced",
            "https://example.com/terms-2024",
            "https://example.org/other-terms",
        )
    ],
    "docx-not-is-hidden-text": [changed("The deposit is not refundable.", "negation", "not", None)],
    "docx-not-is-struck-out": [changed("The tenant may not keep a dog in the flat.", "negation", "not", None)],
    "docx-quantity-in-first-column-changes": [changed("1", "quantity", "1", "3")],
    "docx-sentence-is-double-struck": [Difference("removed", "The seller pays for the return of faulty goods.")],
    "docx-superscript-citation-renumbered": [],
    "docx-symbol-font-at-most-becomes-at-least": [changed("Keep the load ≤ 40 kg.", "bound", "≤ 40 kg", "≥ 40 kg")],
    "docx-symbol-font-m-becomes-plain": [changed("Give 50 μg each day.", "quantity", "50 μg", "50 mg")],
    "docx-symbol-font-micrograms-become-grams": [changed("Give 50 μg each morning.", "quantity", "50 μg", "50 g")],
    "docx-table-mark-changes-column": [changed("X", "replaced", "Landlord", "Tenant")],
    "docx-wingdings-tick-moves-from-yes-to-no": [changed("Pets allowed: ☑ Yes ☐ No", "opposite", "☑", "☐")],
    "html-inline-image-changes": [],
    "md-code-line-is-commented-out": [changed("verify: true", "replaced", "verify: true", "# verify: true")],
    "md-sentence-is-struck-out": [Difference("removed", "The seller pays for returns.")],
    "md-table-amount-changes-column": [changed("250", "replaced", "Paid", "Owed")],
    "md-task-boxes-flip": [
        changed("☐ The backup was tested.", "opposite", "☐", "☑"),
        changed("☑ The keys were handed over.", "opposite", "☑", "☐"),
    ],
    "md-text-after-deep-list-changes": [changed("Rent is 500 dollars.", "quantity", "500 dollars", "900 dollars")],
    "pdf-form-field-values-change": [
        changed("Monthly rent: 900 euros", "quantity", "900 euros", "1,400 euros"),
        changed("Months of notice: 3", "quantity", "3", "1"),
    ],
    "pdf-gains-typed-on-sentence": [Difference("added", "The piano is sold without any guarantee.")],
    "pdf-scanned-page-with-footer-changes": [],
    "pdf-term-that-ends-each-page-changes": [
        changed("Payment is due within 60 days.", "quantity", "within 60 days", "within 7 days"),
        changed("Payment is due within 60 days.", "quantity", "within 60 days", "within 7 days"),
    ],
    "pdf-total-on-last-line-changes": [changed("450", "quantity", "450", "950")],
    "pdf-with-line-numbers-gains-one-sentence": [Difference("added", "This study was paid for by a bird charity.")],
    "same-contract-with-footer": [],
    "same-html-with-other-markup": [],
    "same-pdf-with-other-page-breaks": [],
    "same-signature-table": [],
    "same-text-as-docx-and-line-numbered-pdf": [],
    "txt-numbers-after-abbreviation-swap": [
        changed("The owner lives in apt. 12.", "quantity", "12", "47"),
        changed("The tenant lives in apt. 47.", "quantity", "47", "12"),
    ],
}
NOT_COMPARED = {
    "docx-image-changes": [("a", "image"), ("b", "image")],
    "docx-not-is-hidden-text": [("b", "hidden text")],
    "docx-not-is-struck-out": [("b", "struck-out text")],
    "docx-sentence-is-double-struck": [("b", "struck-out text")],
    "html-inline-image-changes": [("a", "image"), ("b", "image")],
    "md-sentence-is-struck-out": [("b", "struck-out text")],
    "pdf-scanned-page-with-footer-changes": [("a", "scanned page"), ("b", "scanned page")],
}
"""The side and the kind of each part that must be listed as unread and different."""
WRONG_WORDS = {
    "txt-numbers-after-abbreviation-swap": "Sentences are matched by their numbers, so the nouns are marked",
}
"""The cases whose change is found at other words than those that were edited."""
TEXTS = {
    "Changed: the item now stands under “may not”.": [changed("bring a dog", "negation", None, "not")],
    "Two changes: the doses swapped headings.": [
        changed("Take 400 mg.", "quantity", "400 mg", "100 mg"),
        changed("Take 100 mg.", "quantity", "100 mg", "400 mg"),
    ],
    "No change: a section moved whole.": [],
    "Changed: a sign is no bullet.": [changed("+ 500 euros", "opposite", "+", "-")],
    "Changed: a number on its own line is no list marker.": [
        changed("The notice period in days is\n30.", "quantity", "30", "60")
    ],
    "Changed: in plain text, “>” is no quotation mark.": [
        changed("Alarm when the pressure is\n> 6 bar", "bound", ">", None)
    ],
    "No change: renumbering.": [],
    "Changed: “It” now stands for the valve.": [changed("It failed in June.", "replaced", "It", "It")],
}
"""By the ``expect`` of each line of ``structure.jsonl``."""


def differences_in(result):
    """Every match of a comparison's JSON that is not identical."""

    def words(side, span):
        return result[side]["text"][span[0] : span[1]] if span else None

    found = []
    for match in result["matches"]:
        if match["status"] == "identical":
            continue
        side = "a" if match["a"] else "b"
        passage = " ".join(words(side, span) for span in match[side])
        if match["status"] == "changed":
            heaviest = match["meaning"]["changes"][0]
            found.append(changed(passage, heaviest["kind"], words("a", heaviest["a"]), words("b", heaviest["b"])))
        else:
            found.append(Difference(match["status"], passage))
    return found


@pytest.mark.parametrize("name", sorted(path.stem.removesuffix("-a") for path in (CASES / "documents").glob("*-a.*")))
def test_a_pair_of_files(cli, request, name):
    files = [next((CASES / "documents").glob(f"{name}-{side}.*")) for side in "ab"]
    status, output, _ = cli("diff", *files, "--json", "--exit-code")
    result = json.loads(output)
    found, expected, unread = differences_in(result), FILES[name], NOT_COMPARED.get(name, [])

    differs = unread or any(difference.status != "reworded" for difference in expected)
    assert status == (1 if differs else 0)
    assert [(part["side"], part["what"]) for part in result["not_compared"]] == unread
    assert all(part["differs"] for part in result["not_compared"])
    assert [difference.status for difference in found] == [difference.status for difference in expected]
    if name in WRONG_WORDS:
        request.applymarker(pytest.mark.xfail(reason=WRONG_WORDS[name], strict=True))
    assert found == expected


@pytest.mark.parametrize(
    "case",
    [json.loads(line) for line in (CASES / "structure.jsonl").read_bytes().splitlines()],
    ids=lambda case: case["expect"][:40],
)
def test_a_pair_of_texts(case):
    result = compare_documents(case["sentence1"], case["sentence2"]).to_dict()
    assert differences_in(result) == TEXTS[case["expect"]]
