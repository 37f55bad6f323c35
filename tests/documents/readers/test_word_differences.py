"""Whatever differs between two Word files is inert, or is counted as formatting, or is reported."""

import pytest

from tests.documents.readers.files import field, item, paragraph, read, run, table, word, word_bytes
from tests.documents.readers.marks import unjudged
from tests.documents.readers.word_parts import findings, related, with_parts

WHITE = '<w:color w:val="FFFFFF"/>'
DARK = '<w:shd w:val="clear" w:fill="1F3864"/>'
PETS = word_bytes(paragraph("Pets are ", run("not ", '<w:lang w:val="en-GB"/>'), "allowed."), table(["A", "B"]))
ON_WORD = '<w:lang w:val="en-GB"/>'
SECTION = "<w:pgSz"


def against(content, **edits):
    return findings(read("a.docx", content), read("b.docx", with_parts(content, **edits)))


@pytest.mark.parametrize(
    "edits",
    [
        {"document": (ON_WORD, '<w:noProof/><w:b w:val="0"/><w:lang w:val="de-DE"/>')},
        {"document": ("<w:p>", '<w:p w:rsidR="00AB12CD">')},
        {"document": ("Pets are ", '</w:t></w:r><w:proofErr/><w:r><w:t xml:space="preserve">Pets are ')},
        {"document": ("</w:p>", '<w:bookmarkStart w:id="1" w:name="_GoBack"/></w:p>')},
        {"styles": ("</w:styles>", '<w:style w:styleId="Unused"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>')},
        {"settings": ("<w:zoom", '<w:view w:val="web"/><w:zoom')},
        {"added": {"docProps/core.xml": "<coreProperties><title>New</title></coreProperties>"}},
    ],
)
def test_what_shows_nothing_is_no_difference(edits):
    assert against(PETS, **edits) == (set(), set())


@pytest.mark.parametrize(
    ("edits", "name"),
    [
        ({"document": (ON_WORD, "<w:b/>")}, "bold"),
        ({"document": (ON_WORD, '<w:rStyle w:val="Emphasis"/>')}, "italics"),
        ({"document": (ON_WORD, "<w:webHidden/>")}, "text effect"),
        ({"document": (ON_WORD, WHITE + DARK)}, "colour"),
        ({"styles": ('<w:sz w:val="22"/>', '<w:sz w:val="24"/>')}, "font size"),
        ({"theme": ("Cambria", "Georgia")}, "font"),
        ({"document": ("<w:pPr/>", '<w:pPr><w:ind w:left="720"/></w:pPr>')}, "indent"),
        ({"document": ('w:left="1800"', 'w:left="1500"')}, "page margins"),
        ({"document": ("<w:tbl>", "<w:p/><w:tbl>")}, "blank line"),
        (
            {"document": ("<w:tc>", '<w:tc><w:tcPr><w:tcBorders><w:top w:val="single"/></w:tcBorders></w:tcPr>')},
            "table borders",
        ),
    ],
)
def test_formatting_is_named_and_is_not_reported(edits, name):
    notices, formatting = against(PETS, **edits)
    assert not notices and name in formatting


@pytest.mark.parametrize(
    ("edits", "what"),
    [
        ({"document": (ON_WORD, "<w:unheardOf/>")}, "property"),
        ({"document": (ON_WORD, '<w:b w:unheardOf="1"/>')}, "property"),
        ({"document": (ON_WORD, "<w:rtl/>")}, "property"),
        ({"document": (ON_WORD, '<w:spacing w:val="-200"/>')}, "property"),
        ({"document": (ON_WORD, '<w:rFonts w:ascii="MT Extra"/>')}, "property"),
        ({"document": (' xml:space="preserve">not', ">not")}, "property"),
        ({"document": ("<w:pPr/>", '<w:pPr><w:ind w:left="20000"/></w:pPr>')}, "property"),
        ({"document": ("<w:pPr/>", '<w:pPr><w:spacing w:line="20" w:lineRule="exact"/></w:pPr>')}, "property"),
        ({"document": ("<w:pPr/>", '<w:pPr><w:framePr w:w="200"/></w:pPr>')}, "property"),
        ({"document": ("<w:tr>", '<w:tr><w:trPr><w:trHeight w:val="20" w:hRule="exact"/></w:trPr>')}, "property"),
        ({"document": ("<w:tr>", "<w:tr><w:trPr><w:hidden/></w:trPr>")}, "property"),
        ({"document": ('<w:gridCol w:w="4200"/>', '<w:gridCol w:w="14200"/>')}, "property"),
        ({"document": ("<w:tbl>", '<w:tbl><w:tblPr><w:tblW w:w="120" w:type="dxa"/></w:tblPr>')}, "property"),
        ({"document": (SECTION, f'<w:lnNumType w:countBy="1"/>{SECTION}')}, "property"),
        ({"document": ("<w:p>", '<w:p w:unheardOf="1">')}, "attribute"),
        ({"document": ("</w:t>", "</w:t><w:pgNum/>")}, "element"),
        ({"document": ("</w:p>", '<x:r xmlns:x="urn:example"><x:t>never</x:t></x:r></w:p>')}, "element"),
        ({"settings": ("<w:zoom", "<w:updateFields/><w:zoom")}, "setting"),
        ({"added": {"word/vbaProject.bin": "Sub"}, "rels": related("vbaProject", "vbaProject.bin")}, "part"),
        ({"added": {"stray.txt": "Hello."}}, "part"),
    ],
)
def test_what_is_unknown_or_can_change_a_reading_is_reported(edits, what):
    assert against(PETS, **edits)[0] == {what}


@pytest.mark.parametrize(
    "properties",
    [
        WHITE,
        '<w:color w:val="000000" w:themeColor="background1"/>',
        '<w:color w:val="000000" w:themeColor="text1" w:themeTint="0D"/>',
        '<w:sz w:val="2"/>',
        '<w:highlight w:val="black"/>',
        f'<w:color w:val="1F3864"/>{DARK}',
    ],
)
def test_text_that_cannot_be_read_is_hidden(properties):
    found = word(paragraph("Pets", run(" ", properties), "are ", run("not ", properties), "allowed."))
    assert (found.text, [part.what for part in found.unread]) == ("Pets are allowed.\n", ["hidden text"])


def test_white_text_shows_on_a_dark_cell_paragraph_or_page():
    white = paragraph(run("Fee", WHITE))
    cells = table(["Fee", "Due"], ["Fee", "May"]).replace(paragraph("Fee"), white)
    assert word(cells.replace("<w:tc>", f"<w:tc><w:tcPr>{DARK}</w:tcPr>")).text == "Fee\tDue\nFee\tMay\n"
    assert word(paragraph(run("Fee", WHITE), properties=DARK)).text == "Fee\n"

    first_row = f'<w:tblStylePr w:type="firstRow"><w:tcPr>{DARK}</w:tcPr></w:tblStylePr>'
    style = ("</w:styles>", f'<w:style w:type="table" w:styleId="Dark">{first_row}</w:style></w:styles>')
    styled = word_bytes(cells.replace("<w:tbl>", '<w:tbl><w:tblPr><w:tblStyle w:val="Dark"/></w:tblPr>'))
    assert read("a.docx", with_parts(styled, styles=style)).text == "Fee\tDue\n\tMay\n"

    page = ("<w:body>", '<w:background w:color="000000"/><w:body>')
    dark = with_parts(word_bytes(white), document=page, settings=("<w:zoom", "<w:displayBackgroundShape/><w:zoom"))
    assert read("a.docx", dark).text == "Fee\n"


def test_a_merged_cell_has_its_height_and_hides_the_cells_that_it_covers():
    markup = table(["Who", "Dose", "Note"], ["Adults", "400 mg", "Daily"], ["Children", "200 mg", "Never"])
    merges = {
        "Dose": 'hMerge w:val="restart"',
        "Note": "hMerge",
        "400 mg": 'vMerge w:val="restart"',
        "200 mg": "vMerge",
    }
    for text, merge in merges.items():
        markup = markup.replace(paragraph(text), f"<w:tcPr><w:{merge}/></w:tcPr>{paragraph(text)}")
    found = word(markup)
    sizes = {block.text: (block.place.width, block.place.height) for block in found.blocks}
    assert (sizes["Dose"], sizes["400 mg"], sizes["Never"]) == ((2, 1), (1, 2), (1, 1))
    assert sizes.keys().isdisjoint({"Note", "200 mg"}) and [part.what for part in found.unread] == ["hidden text"] * 2


FRUIT = ["Apples are red.", "The lift is closed on Sundays.", "Rent is due in May."]
LIST = word_bytes(paragraph("Note this."), *map(item, FRUIT))
PATTERN = '<w:lvlText w:val="%1."/>'


@pytest.mark.parametrize(
    ("pattern", "label", "opening"),
    [("(%1)", "(1)", ""), ("Article %1", "Article 1", ""), ("Day %1:", "", "Day 1: "), ("$%1", "", "$1 ")],
)
def test_the_words_of_an_automatic_label_are_text(pattern, label, opening):
    first = read("a.docx", with_parts(LIST, numbering=(PATTERN, f'<w:lvlText w:val="{pattern}"/>'))).blocks[1]
    assert (first.label, first.text) == (label, opening + FRUIT[0])


@pytest.mark.parametrize(
    "edits",
    [
        {"numbering": ('<w:start w:val="1"/>', '<w:start w:val="3"/>')},
        {"numbering": ('"decimal"', '"upperRoman"')},
        {"numbering": ('"decimal"', '"ordinalText"')},
        {"numbering": (PATTERN, '<w:lvlText w:val="Schedule %1"/>')},
        {"numbering": (PATTERN, f"{PATTERN}<w:rPr>{WHITE}</w:rPr>")},
    ],
)
def test_a_new_rule_for_a_list_is_reported_once(edits):
    found = unjudged(read("a.docx", LIST), read("b.docx", with_parts(LIST, **edits))).not_compared
    assert [(part.side, part.what) for part in found] == [("a", "numbering"), ("b", "numbering")]


def test_a_list_that_starts_again_is_reported():
    again = word(paragraph("Note this."), item(FRUIT[0]), item(FRUIT[1]), item(FRUIT[2], number=91))
    assert findings(read("a.docx", LIST), again)[0] == {"numbering"}


@pytest.mark.parametrize(
    "items",
    [
        [item("Dogs must be on a lead."), *map(item, FRUIT)],
        [*map(item, FRUIT[1:])],
        [*map(item, FRUIT[::-1])],
        [item(FRUIT[0]), item("Dogs must be on a lead.", level=2), *map(item, FRUIT[1:])],
        [item(" ".join(FRUIT[:2])), item(FRUIT[2])],
        [paragraph(f"{number}. {text}") for number, text in enumerate(FRUIT, 1)],
    ],
)
def test_items_come_go_and_move_without_a_notice(items):
    assert findings(read("a.docx", LIST), word(paragraph("Note this."), *items))[0] == set()


def bound(shown, value):
    binding = '<w:dataBinding w:xpath="/deal[1]/price[1]" w:storeItemID="{1}"/>'
    control = f"<w:sdt><w:sdtPr>{binding}</w:sdtPr><w:sdtContent>{run(shown)}</w:sdtContent></w:sdt>"
    store = {"customXml/deal.xml": f"<deal><price>{value}</price></deal>"}
    content = word_bytes(paragraph("The price is ", control, " a month."))
    return read("a.docx", with_parts(content, added=store, rels=related("customXml", "../customXml/deal.xml")))


def test_a_bound_value_is_reported_only_if_the_text_does_not_show_it():
    (notice,) = unjudged(bound("$500", "$500"), bound("$500", "$900")).not_compared
    assert (notice.side, notice.place, notice.what, notice.content) == ("b", "paragraph 1", "bound value", "$900")
    assert findings(bound("$500", "$500"), bound("$900", "$900"))[0] == set()


def test_a_field_counts_by_its_code_and_by_what_it_refers_to():
    def dated(code):
        return word(paragraph("It is due on ", field(code, "1 May"), "."))

    assert findings(dated('DATE \\@ "d MMMM"'), dated('date  \\@ "d MMMM" \\* MERGEFORMAT'))[0] == set()
    assert findings(dated('DATE \\@ "d MMMM"'), dated('CREATEDATE \\@ "d MMMM"'))[0] == {"field"}

    def referring(target):
        items = [item(text) for text in FRUIT]
        bookmark = '<w:bookmarkStart w:id="1" w:name="_Ref1"/><w:bookmarkEnd w:id="1"/>'
        items[target] = items[target].replace("</w:p>", f"{bookmark}</w:p>")
        return word(*items, paragraph("See ", field("REF _Ref1 \\r \\h", "1"), "."))

    assert findings(referring(0), referring(2))[0] == {"field"}


def boxed(down=0, wrap="<wp:wrapNone/>", inside=""):
    shape = (
        '<s:wsp xmlns:s="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><s:spPr>'
        f'<a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill></s:spPr><s:txbx><w:txbxContent>{paragraph("Draft.")}'
        "</w:txbxContent></s:txbx></s:wsp>"
    )
    frame = (
        f'<wp:anchor behindDoc="0"><wp:positionV relativeFrom="page"><wp:posOffset>{down}</wp:posOffset></wp:positionV>'
        f'<wp:extent cx="2540000" cy="254000"/>{wrap}<a:graphic><a:graphicData>{inside or shape}</a:graphicData>'
        "</a:graphic></wp:anchor>"
    )
    return word(paragraph("Pets are not allowed.", f"<w:r><w:drawing>{frame}</w:drawing></w:r>"))


def test_a_drawing_that_can_cover_text_is_reported_when_it_moves():
    assert findings(boxed(), boxed(down=914400))[0] == {"drawing position"}
    assert findings(boxed(), boxed(down=635))[0] == set()
    beside_text = {"wrap": "<wp:wrapSquare/>", "inside": '<a:blip r:embed="absent"/>'}
    assert findings(boxed(**beside_text), boxed(914400, **beside_text)) == (set(), {"drawing's position"})


def test_where_a_header_shows_and_how_notes_are_numbered_is_compared():
    content = word_bytes(
        paragraph("Rent is due.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        header=paragraph("Draft"),
        footnotes=["In advance."],
    )
    assert against(content, document=(SECTION, f"<w:titlePg/>{SECTION}"))[0] == {"property"}
    assert against(content, header1=("</w:hdr>", f"{paragraph('Draft')}</w:hdr>"))[0] == {"repeated line"}
    start = f'<w:footnotePr><w:numStart w:val="5"/></w:footnotePr>{SECTION}'
    assert against(content, document=(SECTION, start))[0] == {"numbering"}


def test_of_two_versions_the_one_that_word_understands_is_read():
    choice = f'<mc:Choice xmlns:x="urn:example" Requires="x">{run("always")}</mc:Choice>'
    both = f"<mc:AlternateContent>{choice}<mc:Fallback>{run('never')}</mc:Fallback></mc:AlternateContent>"
    found = word(paragraph("Pets are ", both, " allowed."))
    assert found.text == "Pets are never allowed.\n"
    assert findings(found, word(paragraph("Pets are never allowed.")))[0] == {"other version"}


def test_a_page_number_that_falls_into_its_fields_code_is_reported():
    page = field("PAGEREF _Ref0", "1")
    start, _, end = field("TOC", "@").partition(run("@"))
    entry = start + run("Services") + "<w:r><w:tab/></w:r>{}" + end
    a, b = (
        word(paragraph(entry.format(own), properties='<w:pStyle w:val="toc1"/>'), paragraph("Services"))
        for own in (page, page.replace('<w:r><w:fldChar w:fldCharType="separate"></w:fldChar></w:r>', ""))
    )
    assert "field" in [part.what for part in unjudged(a, b).not_compared]
