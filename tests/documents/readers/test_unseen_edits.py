"""Edits that leave every sentence's words as they are. Each must be reported, at its place.

The names of the files say what differs. All labels are model-labelled.
"""

import json

import pytest

from tests.paths import CASES

pytestmark = pytest.mark.release

FOUND = {
    "answers-swap": [
        ("changed", "paragraph 2", "No” → “"),
        ("changed", "paragraph 4", "Yes” → "),
    ],
    "automatic-label-changes": [("changed", "paragraph 1, paragraph 2", "“Day” becomes “Week”")],
    "bound-control-changes": [("not compared", "paragraph 1", "$900")],
    "clause-covered-in-white": [
        ("removed", "page 1", "pays for all repairs"),
        ("not compared", "page 1", "Hidden text in B"),
    ],
    "component-attribute": [("not compared", "Plan", 'B has “<Callout title="Unsafe in pregnancy">”')],
    "excerpt-with-stale-reference": [("changed", "4 Offers", "“Financial Terms” in A, and to “Offers” in B")],
    "footnote-moves": [("changed", "footnote 1", "“Delivery is free.” in A, and “Returns are free.” in B")],
    "footnotes-swap": [
        ("changed", "footnote 1", "“Returns are free.” in A, and “Delivery is free.” in B"),
        ("changed", "footnote 2", "“Delivery is free.” in A, and “Returns are free.” in B"),
    ],
    "layer-switched-off": [
        ("removed", "page 1", "pays for all repairs"),
        ("not compared", "page 1", "Hidden text in B"),
    ],
    "merged-cell-grows": [("changed", "Table 1, row Adults", "covers the row “Children” only in B")],
    "not-turns-white": [
        ("changed", "paragraph 1", "drops a negation"),
        ("not compared", "paragraph 1", "Hidden text in B"),
    ],
    "precedence-reversed": [("changed", "item 1", "“The Master Agreement” stands at “2” in A, and at “1” in B")],
    "row-span-grows": [("changed", "Table 1, row Adults", "covers the row “Children” only in B")],
    "steps-reordered": [("changed", "3 Repair", "“Switch off the power.” stands at “1” in A, and at “3” in B")],
    "tick-from-style-sheet": [("changed", "Table 1, row Backups", "✓ becomes ✗")],
    "typed-cross-moves": [("changed", "page 1", "X"), ("not compared", "page 1", "B has “X before Yes”")],
    "value-after-dots": [("changed", "Summary of the lease, page 1", "“2” → “1”")],
}
"""Each entry's status, its place, and a part of its reason, in the order of the text."""


@pytest.mark.parametrize(
    "name", sorted(path.stem.removesuffix("-a") for path in (CASES / "unseen-edits").glob("*-a.*"))
)
def test_an_edit_is_reported_at_its_place(cli, name, request):
    if name == "typed-cross-moves":
        # The fast model takes “Yes X No” for a rewording of “X Yes No”, so only the second entry would be listed.
        request.getfixturevalue("large_model")
    files = [next((CASES / "unseen-edits").glob(f"{name}-{side}.*")) for side in "ab"]
    status, output, _ = cli("diff", *files, "--json", "--exit-code")
    entries = [entry for entry in json.loads(output)["entries"] if entry["status"] != "moved"]
    entries.sort(key=lambda entry: (not entry["matches"], entry["matches"]))
    assert status == 1
    assert [(entry["status"], entry["place"]) for entry in entries] == [own[:2] for own in FOUND[name]]
    for entry, (_, _, words) in zip(entries, FOUND[name], strict=True):
        assert words in entry["reason"]
