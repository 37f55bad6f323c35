"""What a PDF shows, beyond the characters that it stores."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, RectangleObject

from benchmarks.quality.random_edits.trials import trials
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.errors import InputError
from tests.documents.readers.files import paragraph, pdf, pdf_bytes, pdf_writer, read, sentences, word
from tests.documents.readers.marks import unjudged
from tests.paths import CASES

RENT = (72, 100, "The tenant pays the rent monthly.")
REPAIRS = (72, 120, "The landlord pays for 30 repairs.")
LAST = (72, 400, "Both have signed.")
PICTURE = "BI /W 2 /H 2 /CS /G /BPC 8 /F /AHx ID 20ffffa0> EI"


def entries(source):
    return DictionaryObject.read_from_stream(io.BytesIO(f"<< {source} >>".encode()), None)


def stream(writer, source, content):
    made = DecodedStreamObject()
    made.update(entries(source))
    made.set_data(content.encode())
    return writer._add_object(made)


def form(writer, content, box="0 0 612 792", more=""):
    made = stream(writer, f"/Subtype /Form /BBox [{box}] {more}", content)
    made.get_object()[NameObject("/Resources")] = DictionaryObject(writer.pages[0]["/Resources"])
    return made


def saved(writer):
    return read("a.pdf", pdf_bytes(writer))


def with_resources(source, *painted):
    writer = pdf_writer(painted)
    writer.pages[0]["/Resources"].update(entries(source))
    return saved(writer)


def annotated(source, appearance=None, page=((72, 100, "Rent:"), LAST)):
    writer = pdf_writer(page)
    annotation = entries(source)
    if appearance:
        annotation[NameObject("/AP")] = DictionaryObject({NameObject("/N"): form(writer, appearance, "0 0 80 18")})
    added = writer.add_annotation(0, annotation)
    if "/FT" in annotation:
        writer.root_object.update(entries("/AcroForm << /Fields [] >>"))
        writer.root_object["/AcroForm"]["/Fields"].append(added.indirect_reference)
    return saved(writer)


def notices(a, b):
    return sorted({part.what for part in unjudged(a, b).not_compared if part.differs is not False})


def formatting(a, b):
    comparison = unjudged(a, b)
    assert not comparison.may_differ
    return [change.what for change in comparison.formatting]


@pytest.mark.parametrize(
    "painted",
    [
        [REPAIRS, "1 g 70 668 200 14 re f"],
        ["1 g", REPAIRS],
        ["0.97 g", REPAIRS],
        ["70 668 200 14 re f", REPAIRS],
        ["3 Tr", REPAIRS],
        ["0 0 10 10 re W n", REPAIRS],
        ["/Clear gs", REPAIRS],
        ["1 0 0 1 700 0 cm", REPAIRS],
        [(*REPAIRS, 0.5)],
        [REPAIRS, f"200 0 0 14 70 668 cm {PICTURE}"],
    ],
    ids=str,
)
def test_text_that_cannot_be_seen_is_hidden(painted):
    found = with_resources("/ExtGState << /Clear << /ca 0 >> >>", RENT, *painted)
    assert sentences(found) == [RENT[2]]
    assert [part.at for part in found.unread if part.what == "hidden text"] == [len(RENT[2])]


@pytest.mark.parametrize("name", ["clause-covered-in-white", "layer-switched-off"])
def test_a_clause_that_no_longer_shows_is_removed(name):
    a, b = (read_document(CASES / "unseen-edits" / f"{name}-{side}.pdf") for side in "ab")
    assert sentences(a) == [*sentences(b), "The landlord pays for all repairs."]


@pytest.mark.parametrize(
    "painted",
    [
        ["70 668 200 14 re f 1 g", REPAIRS],
        ["0.7 g", REPAIRS],
        [(*REPAIRS, 4)],
        ["1 Tr", REPAIRS],
        ["1 0 0 rg", REPAIRS],
    ],
    ids=str,
)
def test_text_that_can_be_seen_is_read(painted):
    found = pdf([RENT, *painted])
    assert sentences(found) == [RENT[2], REPAIRS[2]]
    assert not [leftover for leftover in found.leftovers if not leftover.is_formatting]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_only_what_is_within_the_crop_box_is_read(turn):
    writer = pdf_writer([RENT, LAST])
    writer.pages[0].rotate(turn).cropbox = RectangleObject((50, 600, 400, 750))
    assert sentences(saved(writer)) == [RENT[2]]


def test_text_in_a_form_and_after_it():
    writer = pdf_writer(["/X Do", LAST])
    content = "BT /F 11 Tf 72 592 Td (Shown.) Tj 0 -20 Td 1 g (White.) Tj ET"
    inner = form(writer, content, more="/Matrix [1 0 0 1 0 100]")
    writer.pages[0]["/Resources"][NameObject("/XObject")] = DictionaryObject({NameObject("/X"): inner})
    assert sentences(saved(writer)) == ["Shown.", LAST[2]]


@pytest.mark.parametrize("new", ["60", "30"])
def test_a_value_that_is_covered_and_typed_again(new):
    parts = [(72, 100, "Pay within"), (128, 100, "30"), (144, 100, "days."), LAST]
    found = pdf([*parts, "1 g 127 689 15 13 re f 0 g", (128, 100, new)])
    assert sentences(found) == [f"Pay within {new} days.", LAST[2]]


def test_one_white_digit():
    assert sentences(pdf(["BT /F 11 Tf 72 692 Td (Pay 100) Tj 1 g (0) Tj ET"])) == ["Pay 100"]


def test_a_scan_is_read_by_its_invisible_text():
    found = pdf([f"q 612 0 0 792 0 0 cm {PICTURE} Q 3 Tr", RENT])
    assert (sentences(found), [part.what for part in found.unread]) == ([RENT[2]], ["scanned page"])


def test_a_file_whose_text_is_all_hidden_is_refused():
    with pytest.raises(InputError, match="none of it can be seen"):
        pdf(["1 g", RENT])


def test_text_is_read_without_a_font_for_its_script():
    info = "/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>"
    descriptor = "/FontDescriptor << /FontName /HeiseiMin-W3 /Flags 6 >>"
    inner = f"<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 {info} {descriptor} >>"
    font = f"/Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [{inner}]"
    painted = f"BT /J 12 Tf 72 700 Td <{'家賃は毎月です'.encode('utf-16-be').hex()}> Tj ET"
    assert with_resources(f"/Font << /J << {font} >> >>", painted).text == "家賃は毎月です\n"


def test_letters_that_are_painted_over_each_other():
    over = pdf(["BT /F 11 Tf 72 692 Td [(Pay 1) 556 (00 now.)] TJ ET"])
    assert notices(pdf([(72, 100, "Pay 100 now.")]), over) == ["printed character"]


def test_a_line_that_is_painted_over_another():
    assert "printed character" in notices(pdf([RENT, REPAIRS]), pdf([RENT, (72, 101, REPAIRS[2])]))


def test_a_watermark_that_one_page_loses():
    mark = "BT /F 60 Tf 0.7 0.7 -0.7 0.7 200 300 Tm (DRAFT) Tj ET"
    assert notices(pdf([RENT, mark], [REPAIRS, mark]), pdf([RENT, mark], [REPAIRS])) == ["header"]


def test_a_huge_page_is_rendered_smaller():
    writer = pdf_writer([(72, 100, "Plan.", 90)])
    writer.pages[0].mediabox = RectangleObject((0, 0, 14_400, 14_400))
    assert sentences(saved(writer)) == ["Plan."]


def test_files_are_read_in_several_threads():
    content = pdf_bytes(pdf_writer([RENT, "1 g", REPAIRS]))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: read("a.pdf", content), range(8)))
    assert len({(outline.text, outline.pictures) for outline in found}) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "174 675.5 m 178 675.5 l S"),
        ("", "184.5 672 1.3 1.3 re f"),
        ("", "70 670 m 240 681 l S"),
        ("", "2 w 1 G 70 679 m 240 679 l S"),
        ("", "1 g 178 676 7 6 re f"),
        ("300 691 6 6 re f", "300 671 6 6 re f"),
        ("300 691 6 6 re f", "400 691 6 6 re f"),
        ("300 691 6 6 re f", "0 0 9 9 re W n 300 691 6 6 re f"),
        ("0 1 0 rg 300 691 6 6 re f", "1 0 0 rg 300 691 6 6 re f"),
        ("72 500 m 99 560 l 140 500 l f", "72 500 m 99 560 l 140 500 l f 1 g 90 510 9 9 re f"),
        (f"60 0 0 40 72 500 cm {PICTURE}", f"-60 0 0 40 132 500 cm {PICTURE}"),
        (f"60 0 0 40 72 500 cm {PICTURE}", f"60 0 0 40 300 500 cm {PICTURE}"),
        (f"60 0 0 40 72 500 cm {PICTURE}", f"60 0 0 40 72 200 cm {PICTURE}"),
        (f"60 0 0 40 72 500 cm {PICTURE}", f"72 500 50 40 re W n 60 0 0 40 72 500 cm {PICTURE}"),
        (f"60 0 0 40 72 500 cm {PICTURE}", f"q 60 0 0 40 72 500 cm {PICTURE} Q 60 530 m 150 530 l S"),
    ],
)
def test_other_ink_is_reported(old, new):
    assert unjudged(pdf([RENT, REPAIRS, LAST, old]), pdf([RENT, REPAIRS, LAST, new])).may_differ


def test_a_gradient_is_reported():
    colours = "/Function << /FunctionType 2 /Domain [0 1] /C0 [0] /C1 [1] /N 1 >>"
    gradient = f"/Shading << /S << /ShadingType 2 /ColorSpace /DeviceGray /Coords [72 0 172 0] {colours} >> >>"
    assert notices(pdf([RENT]), with_resources(gradient, RENT, "72 500 100 50 re W n /S sh")) == ["shape"]


@pytest.mark.parametrize(
    ("painted", "what"),
    [
        (["1 0 0 rg", RENT], "colour"),
        ([(*RENT, 13)], "font size"),
        ([RENT, "72 690.5 m 240 690.5 l S"], "underline"),
        (["0.9 g 70 688 200 14 re f 0 g", RENT], "shading"),
        ([RENT, "60 680 300 30 re S"], "rules"),
        ([(72.1, *RENT[1:])], "layout"),
    ],
)
def test_formatting_is_only_counted(painted, what):
    assert what in formatting(pdf([RENT]), pdf(painted))


def test_a_glyph_that_is_not_the_character_which_its_font_claims():
    writer = pdf_writer([REPAIRS])
    font = writer.pages[0]["/Resources"]["/Font"]["/F"]
    font.update(entries("/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [51 /eight] >>"))
    font[NameObject("/ToUnicode")] = stream(writer, "", "begincmap 1 beginbfchar <33> <0033> endbfchar endcmap")
    assert sentences(saved(writer)) == [REPAIRS[2]]
    assert notices(pdf([REPAIRS]), saved(writer)) == ["printed character"]


def field(value, appearance):
    source = f"/Subtype /Widget /FT /Tx /T (rent) /V ({value}) /Rect [110 687 190 705]"
    return annotated(source, f"BT /F 11 Tf 2 5 Td {appearance} Tj ET")


@pytest.mark.parametrize("appearance", ["(400)", "1 g (900)", "()", "70 0 Td (900)"])
def test_a_field_that_shows_something_else_than_its_value(appearance):
    assert notices(field(900, "(900)"), field(900, appearance)) == ["annotation"]


def test_a_field_that_shows_its_new_value_is_only_an_edit():
    assert not notices(field(900, "(900)"), field(400, "(400)"))


def test_an_appearance_behind_a_harmless_kind_of_annotation():
    source = "/Subtype /Highlight /Rect [200 500 280 518]"
    assert notices(annotated(source), annotated(source, "BT /F 11 Tf 2 5 Td (Void) Tj ET")) == ["annotation"]


def test_a_cross_that_is_typed_on_is_read_where_it_stands():
    a, b = (read_document(CASES / "unseen-edits" / f"typed-cross-moves-{side}.pdf") for side in "ab")
    assert (sentences(a)[1], sentences(b)[1]) == ("Yes X No", "X Yes No")
    assert notices(a, b) == ["position"]


def test_values_that_are_painted_last_follow_their_labels():
    labels = [(72, 100, "Buyer:"), (72, 120, "Seller:"), (72, 150, "Who pays the tax?"), LAST]
    found = pdf([*labels, (72, 170, "Nobody."), (200, 120, "Ann Lee"), (200, 100, "Bo Ek")])
    assert " ".join(found.text.split()) == "Buyer: Bo Ek Seller: Ann Lee Who pays the tax? Nobody. Both have signed."


@pytest.mark.parametrize(
    ("fixed", "text", "old", "new"),
    [
        ([(72, 100, "Yes"), (200, 100, "No")], "X", (75, 116), (203, 116)),
        ([(72, 100, "Yes No")], "X", (76, 114), (96, 114)),
        ([(200, 100, "Paid"), (300, 100, "Owed")], "250", (200, 160), (300, 160)),
        ([(72, 100, "Deposit"), (72, 120, "Rent"), (72, 140, "Fees")], "250", (200, 100), (200, 120)),
        ([(72, 100, "Buyer"), (300, 100, "Seller")], "Ann Lee", (72, 130), (300, 130)),
    ],
)
def test_a_value_that_only_moves(fixed, text, old, new):
    a, b = (pdf([*fixed, (*place, text)]) for place in (old, new))
    assert unjudged(a, b).may_differ


def test_a_frame_that_moves_to_the_other_choice():
    a, b = (pdf([(72, 100, "Pets:"), (120, 100, "Yes"), (160, 100, "No"), f"{x} 688 25 16 re S"]) for x in (117, 155))
    assert notices(a, b) == ["shape"]


def test_a_note_that_moves_to_another_question():
    page = [(72, 100, "Do you smoke?"), (72, 160, "Do you swim?")]
    a, b = (annotated(f"/Subtype /FreeText /Contents (No) /Rect [72 {y} 120 {y + 15}]", page=page) for y in (660, 600))
    assert notices(a, b) == ["position"]


def test_a_heading_that_is_centred_is_only_formatting():
    a, b = (pdf([RENT, (left, 140, "Repairs"), (72, 170, REPAIRS[2])]) for left in (72, 280))
    assert formatting(a, b) == ["layout"]


def test_one_value_after_dots_is_text():
    a, b = (read_document(CASES / "unseen-edits" / f"value-after-dots-{side}.pdf") for side in "ab")
    assert "... 2" in a.text and "... 1" in b.text


def contents(rent, fees, filler=0):
    listed = [(72, 100, f"Rent ........ {rent}"), (72, 120, f"Fees ........ {fees}")]
    return pdf(listed, [(72, 100, "Rent"), (72, 130, RENT[2])], *[[]] * filler, [(72, 200, "Fees"), LAST])


def test_the_numbers_in_a_table_of_contents_must_be_its_pages():
    assert notices(contents(2, 3), contents(2, 1)) == ["page reference"]
    assert not notices(contents(2, 3), contents(2, 4, filler=1))
    assert not notices(contents(2, 3), contents(2, 3, filler=1))


def with_feet(*feet):
    return pdf(*([(72, 100 + 20 * n, f"Item {'ABCD'[n]} is sold."), (300, 750, foot)] for n, foot in enumerate(feet)))


def test_what_only_looks_like_page_numbers_or_running_heads():
    assert notices(with_feet("450", "451", "452"), with_feet("950", "951", "952")) == ["footer"]
    assert notices(with_feet("Approved", "Approved", "Approved"), with_feet("Approved", "", "Approved")) == ["footer"]


def test_what_only_looks_like_line_numbers():
    texts = ["The tenant shall keep the garden tidy and shall", "cut the grass in each month of the summer and", "pay."]

    def numbered(*numbers):
        rows = enumerate(zip(numbers, texts, strict=True))
        return pdf([(x, 100 + 14 * n, text) for n, row in rows for x, text in zip((50, 72), row, strict=True)])

    assert notices(numbered("1", "2", "3"), numbered("1", "2", "5")) == ["line number"]


@pytest.mark.parametrize("joined", ["1020", "10 20"])
def test_a_hyphen_between_numbers_at_the_end_of_a_line(joined):
    broken = pdf([(72, 100, "On each day of the week give 10-"), (72, 114, "20 tablets.")])
    assert unjudged(broken, pdf([(72, 100, f"On each day of the week give {joined} tablets.")])).may_differ
    assert not unjudged(broken, pdf([(72, 100, "On each day of the week give 10-20 tablets.")])).may_differ


def laid_out(added):
    """A sentence, a drawing, a ruled table and a picture, which an added line moves down by no whole pixel."""
    down = 17.13 * len(added)
    rows = [
        (x, y + down, text)
        for y, row in ((220, "Item Price"), (240, "Tea 3"))
        for x, text in zip((80, 200), row.split(), strict=True)
    ]
    shapes = f"72 600 m 90 640 120 640 140 630 c f 72 545 200 40 re S q 60 0 0 40 72 480 cm {PICTURE} Q"
    return pdf([*added, (72, 100 + down, RENT[2]), *rows, (72, 400 + down, LAST[2]), f"1 0 0 1 0 {-down} cm {shapes}"])


def test_an_added_sentence_that_moves_all_else_gives_no_notice():
    comparison = unjudged(laid_out([]), laid_out([(72, 100, "This is new.")]))
    assert [part.differs for part in comparison.not_compared] == [False] * 4
    assert not comparison.formatting


def test_a_logo_on_each_page_counts_once():
    logo = f"q 60 0 0 20 72 750 cm {PICTURE} Q"
    assert not notices(pdf([logo, RENT, REPAIRS]), pdf([logo, RENT], [logo, REPAIRS]))


def test_beside_another_format_only_the_words_count():
    printed = pdf(["1 0 0 rg", RENT, "72 690.5 m 240 690.5 l S", (300, 750, "1")])
    assert unjudged(printed, word(paragraph(RENT[2]))).summary == "No change of meaning: every sentence is identical"


@pytest.mark.release
def test_random_edits_are_not_passed_over(tmp_path):
    names = ("pdf-form-field-values-change-a", "pdf-with-line-numbers-gains-one-sentence-a", "same-signature-table-b")
    originals = [CASES / "documents" / f"{name}.pdf" for name in names]
    found = list(trials("pdf", originals, tmp_path, edits=24, seed=1))
    assert any(trial.picture_differs for trial in found) and any(trial.text_differs for trial in found)
    assert [trial.edit for trial in found if trial.is_wrongly_identical or trial.is_wrongly_passed] == []
