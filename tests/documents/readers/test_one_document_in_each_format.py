"""A Word file against what an office suite saves it as."""

import pytest

from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.sentences.splitting import outlines_of
from synwmd_core.text.language import ENGLISH
from tests.documents.readers.files import field, governed, heading, item, paragraph, read, run, table, word_bytes
from tests.optional import saved_by_libreoffice

LONG = (
    "The Supplier shall clean room {} on each working day, and shall report any damage that it finds there in writing."
)


def contract(days="30", marks=("X", "")):
    return word_bytes(
        heading("Cleaning agreement"),
        paragraph("It is made on the 1", run("st", '<w:vertAlign w:val="superscript"/>'), " of May."),
        item("Services"),
        *(item(LONG.format(number), 1) for number in range(22)),
        item("Fees"),
        item("The Customer shall:", 1),
        item(f"pay within {days} days; and", 2),
        item("give access to:", 2),
        item("the cellar.", 3),
        paragraph("Use 10", run("5", '<w:vertAlign w:val="superscript"/>'), run(" old", "<w:strike/>"), " drops."),
        paragraph("Keep it ", '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', " 40 degrees."),
        paragraph("Read ", f'<w:hyperlink r:id="link">{run("the terms")}</w:hyperlink>', " first."),
        paragraph("Tax is extra.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        heading("Costs", 2),
        table(
            ["Cost", "Supplier", "Customer"],
            ["Soap and all other things that cleaning needs", *marks],
            ["Water", "", "X"],
        ),
        paragraph("Name:", "<w:r><w:tab/><w:tab/></w:r>", "Anna Cole"),
        header=paragraph("Confidential"),
        footer=paragraph("Version 2, page ", field("PAGE", "1"), " of ", field("NUMPAGES", "1")),
        footnotes=["At the rate of the day."],
        link="https://example.org/terms",
    )


@pytest.fixture(scope="module", params=["pdf", "odt"])
def saved(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "contract.docx"
    path.write_bytes(contract())
    return read_document(saved_by_libreoffice(path, request.param))


def differences(content, saved):
    own = read("contract.docx", content)
    a, b = (governed(own, saved, side) for side in (0, 1))
    return [x for x in a if x not in b], [x for x in b if x not in a]


@pytest.mark.release
def test_nothing_differs(saved):
    assert differences(contract(), saved) == ([], [])
    a, b = outlines_of(read("contract.docx", contract()), saved, [ENGLISH] * 2)
    assert [part[1:3] for part in a.unread] == [part[1:3] for part in b.unread]
    assert [block.label for block in a.blocks] == [block.label for block in b.blocks]


@pytest.mark.release
def test_only_the_edit_differs(saved):
    (old,), (new,) = differences(contract(days="60"), saved)
    assert new == old.replace("60", "30")
    (old,), (new,) = differences(contract(marks=("", "X")), saved)
    assert old.endswith("Customer > X") and new.endswith("Supplier > X")
