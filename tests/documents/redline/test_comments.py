"""A redline's comments speak of the earlier and the new version, and leave the users' own words alone."""

import io
from dataclasses import replace

import docx
import pytest

from synwmd_core.documents.records import Entry, NotCompared
from synwmd_core.documents.redline.wording import for_redline
from synwmd_core.documents.redline.writing import word_redline
from tests.documents.readers.marks import unjudged
from tests.documents.redline.test_privacy import SECRET, everything_in
from tests.documents.redline.test_tracking import comments_in

DOCUMENTS = ["Plan A” or B is 5” wide. The “Part B fee. Use “Plan A” in B only."]


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("Only A says “Plan B”", "Only the earlier version says “Plan B”"),
        ("B is less certain than A: “A” → “B”", "The new version is less certain than the earlier version: “A” → “B”"),
        ("A has a condition that B drops", "The earlier version has a condition that the new version drops"),
        ("A line of code stands elsewhere", "A line of code stands elsewhere"),
        ("It differs; A says “x” (only B)", "It differs; the earlier version says “x” (only the new version)"),
        ("It is long. Text B was cut", "It is long. The new version was cut"),
        (
            "B adds: “Plan A” or B is 5” wide.” to A",
            "The new version adds: “Plan A” or B is 5” wide.” to the earlier version",
        ),
        (
            "Under “The “Part B fee.” in A, and under “x” in B",
            "Under “The “Part B fee.” in the earlier version, and under “x” in the new version",
        ),
        ("“Row: Use “Plan A” in B only” is in A", "“Row: Use “Plan A” in B only” is in the earlier version"),
        ("It points to Exhibit B in A", "It points to Exhibit B in the earlier version"),
        ("A Confidentiality is only in B", "A Confidentiality is only in the new version"),
    ],
)
def test_the_sides_are_reworded(said, wanted):
    assert for_redline(said, DOCUMENTS, ["Exhibit B", "A Confidentiality", "A"]) == wanted


@pytest.fixture(scope="module")
def comparison():
    kept = "# Exhibit B\n\nThe rent is due in May.\n\n"
    return unjudged(f"{kept}Plan A covers the roof.\n\n# Pets\n\nCats sleep outside.\n", kept)


def test_sentences_that_were_removed_together_have_one_comment(comparison):
    removed = tuple(place for place, match in enumerate(comparison.matches) if match.status == "removed")
    assert len(removed) > 1
    entry = Entry("removed", "Only A says “Plan A covers the roof. …”", "Exhibit B", 1.0, ("x",), removed)
    redline = word_redline(replace(comparison, entries=(entry,)))
    [comment] = (text for text in comments_in(redline) if text.startswith("Removed"))
    assert comment == "Removed (Exhibit B): Only the earlier version says “Plan A covers the roof. …”"
    commented = docx.Document(io.BytesIO(redline)).element.xpath("//w:p[.//w:commentReference]/w:del//text()")
    assert "Plan A covers the roof." in commented


def test_a_leftover_is_named_by_its_kind_and_place_alone(comparison):
    part = NotCompared("a", "Exhibit B", "attribute", differs=True, content=SECRET)
    entry = Entry("not compared", f"Attribute: only A has “{SECRET}”", "Exhibit B", 1.0, ("x",), not_compared=(0,))
    redline = word_redline(replace(comparison, entries=(entry,), not_compared=(part,)))
    assert "Not compared (Exhibit B): attribute, only in the earlier version." in comments_in(redline)
    assert SECRET not in everything_in(redline)
