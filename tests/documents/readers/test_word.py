import io
import zipfile

import docx
import pytest
from docx.oxml.ns import qn

from synwmd_core.documents.sentences.splitting import split_both
from tests.documents.readers.files import field, governed, heading, item, paragraph, read, run, table, word, word_bytes

RAISED = '<w:vertAlign w:val="superscript"/>'
BOX = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"


def equation(content):
    return f"<m:oMath>{content.replace('[', '<m:r><m:t>').replace(']', '</m:t></m:r>')}</m:oMath>"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (run("m", '<w:rFonts w:ascii="Symbol"/>'), "μ"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', "≤"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', "☑"),
        (run("10") + run("-5", RAISED), "10⁻⁵"),
        (run("1") + run("st", RAISED), "1st"),
        (run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'), "CO₂"),
        (run("5 µg", "<w:caps/>"), "5 µG"),
        (run("not", "<w:strike/>"), ""),
        (run("not", '<w:strike w:val="0"/>'), "not"),
        (run("not", "<w:vanish/>"), ""),
        (f"<w:del>{run('five')}</w:del><w:ins>{run('nine')}</w:ins>", "nine"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('May')}</w:sdtContent></w:sdt>", "May"),
        (field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), "☒"),
        (field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "☐"),
        (field("FORMDROPDOWN", form='<w:ddList><w:listEntry w:val="30"/><w:listEntry w:val="90"/></w:ddList>'), "30"),
        (field('SYMBOL 179 \\f "Symbol"'), "≥"),
        (field("REF _Ref1 \\r", "4.2"), "4.2"),
        (field('HYPERLINK "https://example.org/a" \\l "b"', "terms"), "terms (https://example.org/a#b)"),
        (field('HYPERLINK \\l "_Toc1"', "Fees"), "Fees"),
        (f'<w:hyperlink r:id="link">{run("example.org/c")}</w:hyperlink>', "example.org/c"),
        ('<w:r><w:fldChar w:fldCharType="begin"/></w:r>', ""),
        (equation("<m:f><m:num>[a+b]</m:num><m:den>[2]</m:den></m:f>"), "(a+b)/2"),
        (equation("<m:sSup><m:e>[x]</m:e><m:sup>[2n]</m:sup></m:sSup>"), "x^(2n)"),
        (equation("<m:rad><m:deg/><m:e>[x]</m:e></m:rad>"), "√(x)"),
    ],
)
def test_what_a_run_shows(content, shown):
    assert word(paragraph("It is [", content, "]."), link="https://example.org/c").text == f"It is [{shown}].\n"


def test_a_style_can_strike_text_out():
    document = docx.Document()
    document.styles.add_style("Gone", 2).font.strike = True
    document.styles.add_style("Old", 2).base_style = document.styles["Gone"]
    document.add_paragraph("Pets are allowed.").add_run(" Snakes too.", "Old")
    saved = io.BytesIO()
    document.save(saved)
    found = read("a.docx", saved.getvalue())
    assert (found.text, [part.what for part in found.unread]) == ("Pets are allowed.\n", ["struck-out text"])


def test_automatic_numbers_give_labels_places_and_references():
    clauses = [item("Term"), item("It lasts a year.", 1), item("Fees"), item("The Tenant pays:", 1), item("rent;", 2)]
    found = word(*clauses, item("water.", 2), paragraph("See clauses 1.1 and 2.1(b)."), item("Anew.", number=91))
    assert [block.label for block in found.blocks] == ["1", "1.1", "2", "2.1", "(a)", "(b)", "", "1"]
    assert found.blocks[5].where == "2.1(b) Fees"
    assert "Fees > The Tenant pays: > water." in governed(found)
    references = split_both(found, "")[0][6].references
    assert [(found.text[x.start : x.end], x.target.text) for x in references] == [
        ("1.1", "It lasts a year."),
        ("2.1(b)", "water."),
    ]


def test_a_deleted_paragraph_takes_no_number_and_the_changes_are_a_warning():
    gone = item("Gone.").replace("</w:numPr>", "</w:numPr><w:rPr><w:del/></w:rPr>").replace(run("Gone."), "")
    found = word(item("One stays."), gone, item("Two stays."))
    assert found.text == "1. One stays.\n\n2. Two stays.\n"
    assert "as if all of them were accepted" in found.notes[0] and found.unread[0].what == "tracked changes"


def test_a_cell_has_its_heads_and_an_empty_one_keeps_its_place():
    found = word(heading("Doses"), table(["Who", "Day", "Night"], ["Adults", "", "2 tablets"]))
    assert governed(found)[-1] == "Doses > Adults > Night > 2 tablets"
    assert found.blocks[-1].where == "Table 1, row Adults"


def test_a_column_that_counts_the_rows_is_no_head():
    found = word(table(["No", "Item", "Price"], ["1", "Tea", "3"], ["2", "Milk", "4"]))
    assert governed(found)[-1] == "Milk > Price > 4"


def test_what_stands_outside_the_body():
    shape = f"<w:pict><v:shape><v:textbox>{BOX}</v:textbox></v:shape></w:pict>"
    both = f'<mc:AlternateContent><mc:Choice Requires="v">{shape}</mc:Choice><mc:Fallback>{shape}</mc:Fallback>'
    found = word(
        paragraph(
            "Rent is due.", '<w:r><w:footnoteReference w:id="3"/></w:r>', f"<w:r>{both}</mc:AlternateContent></w:r>"
        ),
        header=paragraph("Page ", field("PAGE", "1"), " of ", field("NUMPAGES", "9")),
        footer=paragraph("Draft, ", field("PAGE", "1")),
        footnotes=["Nothing points here.", "In advance."],
    )
    assert [(block.where, block.text) for block in found.blocks] == [
        ("paragraph 1", "Rent is due.¹"),
        ("footer", "Draft, #"),
        ("footnote 1", "In advance."),
        ("text box", "In a box."),
    ]
    assert not found.unread


def test_a_shape_is_told_from_another_by_its_geometry():
    shapes = (
        f'<w:r><w:pict><v:oval id="{name}" style="width:{size}pt"/></w:pict></w:r>' for name, size in ("a1", "b1", "a2")
    )
    first, renamed, wider = (word(paragraph("See this.", shape)).unread for shape in shapes)
    assert first == renamed != wider and first[0][:2] == ("paragraph 1", "drawing")


def test_anchors_lead_back_to_the_runs():
    content = word_bytes(
        item("First."), paragraph("  Give ", run("not ", "<w:strike/>"), f"<w:ins>{run('two')}</w:ins>", " now.")
    )
    found = read("a.docx", content)
    runs = list(docx.Document(io.BytesIO(found.word_file)).element.iter(qn("w:r")))
    anchors = [found.anchor_at(offset) for offset in range(len(found.text))]
    assert "".join(runs[x.run][x.child].text[x.offset] for x in anchors if x) == "First.Give two now."
    assert "".join(found.text[x.start] for x in anchors if x) == "First.Give two now."


def test_a_strict_file_reads_like_any_other():
    content, strict = word_bytes(heading("Lease"), item("Rent is due.")), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            member = source.read(name)
            for space in (b"wordprocessingml", b"officeDocument"):
                member = member.replace(
                    b"schemas.openxmlformats.org/%b/2006" % space, b"purl.oclc.org/ooxml/%b" % space
                )
            target.writestr(name, member)
    assert read("a.docx", strict.getvalue()).text == "Lease\n\n1. Rent is due.\n"
