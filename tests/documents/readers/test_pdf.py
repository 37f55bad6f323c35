import pytest
from pypdf.annotations import FreeText, Link

from synwmd_core.documents.readers.any_file import read_document
from tests.documents.readers.files import governed, pdf, pdf_bytes, pdf_writer, read, sentences, table, word
from tests.paths import CASES

LINES = [
    "The tenant shall keep the garden tidy and shall",
    "cut the grass in each month of the summer and",
    "the autumn.",
]
SENTENCE = " ".join(LINES)


def lines(texts, top=100, left=72):
    return [(left, top + 14 * place, text) for place, text in enumerate(texts)]


def test_running_heads_count_once_and_cut_no_sentence():
    def page(number, texts):
        return [(72, 40, "Lease, draft 2"), *lines(texts), (72, 750, f"Acme, page {number} of 2")]

    found = pdf(page(1, LINES[:1]), page(2, LINES[1:]))
    assert sentences(found) == [SENTENCE, "Acme, page # of #", "Lease, draft 2"]
    assert [block.where for block in found.blocks] == ["page 1", "footer", "header"]


@pytest.mark.parametrize("totals", [("450", "451"), ("7", "2"), ("1", "9")])
def test_a_total_on_the_last_line_is_no_page_number(totals):
    pages = ([*lines(["The total is:"], 686), (72, 700, total)] for total in totals)
    assert sentences(pdf(*pages))[1::2] == list(totals)


@pytest.mark.parametrize("left", [50, 560])
def test_line_numbers_are_no_text(left):
    assert sentences(pdf([*lines(LINES), *lines(["11", "12", "13"], left=left)])) == [SENTENCE]


def test_quantities_that_happen_to_count_are_text():
    rows = [("Qty", "Item"), ("1", "laptop"), ("2", "monitors"), ("3", "cables")]
    found = pdf([(x, 100 + 20 * n, text) for n, row in enumerate(rows) for x, text in zip((72, 200), row, strict=True)])
    assert sentences(found) == [text for row in rows for text in row]


def costs(column):
    heads = [(72, 100, "Cost"), (220, 100, "Owner"), (360, 100, "Tenant")]
    return pdf([*heads, (72, 120, "Roof"), (column, 120, "X"), (72, 140, "Water"), (360, 140, "X")])


@pytest.mark.parametrize(("column", "head"), [(220, "Owner"), (360, "Tenant")])
def test_a_cell_stays_in_its_own_column_also_beside_a_word_file(column, head):
    other = word(table(["Cost", "Owner", "Tenant"], ["Roof", "X", ""], ["Water", "", "X"]))
    assert f"Roof > {head} > X" in governed(costs(column))
    assert f"Roof > {head} > X" in governed(costs(column), other)


def test_two_columns_are_read_one_after_the_other():
    filler = lines(["It is filled."] * 30)
    assert sentences(pdf([*filler, *lines(LINES[:1], 520), *lines(LINES[1:], left=330)]))[-1] == SENTENCE


def test_raised_and_struck_letters():
    found = pdf(
        [(72, 100, "It is 10"), (104.6, 96, "5", 7), (120, 100, "not"), (142, 100, "so."), "119 695 m 137 695 l S"]
    )
    assert (found.text, [part[:2] for part in found.unread]) == ("It is 10⁵ so.\n", [("page 1", "struck-out text")])


def test_links_and_typed_notes():
    writer = pdf_writer([(72, 100, "See"), (100, 100, "this.")])
    writer.add_annotation(0, Link(rect=(98, 688, 125, 704), url="https://example.org/a"))
    writer.add_annotation(0, FreeText(text="Sold as seen.", rect=(72, 500, 300, 520)))
    found = read("a.pdf", pdf_bytes(writer))
    assert [(x.where, x.text) for x in found.blocks] == [
        ("page 1", "See this (https://example.org/a)."),
        ("note, page 1", "Sold as seen."),
    ]


def test_a_drawing_is_listed_and_a_ruled_line_is_not():
    first, other, ruled = (
        pdf([(72, 100, "See the plan."), shape]).unread
        for shape in ("72 400 m 200 500 l 300 450 l S", "72 400 m 200 550 l 300 450 l S", "72 400 m 300 400 l S")
    )
    assert first[0].what == "drawing" and first != other and not ruled


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_a_file_that_opens_without_a_password_is_read(algorithm):
    writer = pdf_writer(lines(LINES))
    writer.encrypt("", "the owner's", algorithm=algorithm)
    assert sentences(read("a.pdf", pdf_bytes(writer))) == [SENTENCE]


def test_a_form_that_a_bank_might_send():
    found = read_document(CASES / "files" / "opens-without-password.pdf")
    assert "The monthly rent in dollars is:" in found.text


@pytest.mark.parametrize(("left", "expected"), [(110, "Pets: ☒ Yes ☐ No"), (160, "Pets: ☐ Yes ☒ No")])
def test_tick_boxes_that_are_drawn(left, expected):
    boxes = f"110 692 9 9 re S 160 692 9 9 re S {left} 692 m {left + 9} 701 l S"
    found = pdf([(72, 100, "Pets:"), (122, 100, "Yes"), (172, 100, "No"), boxes])
    assert (found.text, found.unread) == (f"{expected}\n", ())


def test_a_forms_values_follow_their_printed_names():
    found = read_document(CASES / "documents" / "pdf-form-field-values-change-a.pdf")
    assert sentences(found)[1:] == ["Monthly rent: 900 euros", "Months of notice: 3"]


def test_a_tables_head_that_each_page_repeats_counts_once():
    def rows(top, *texts):
        return [(x, top + 22 * n, text) for n, row in enumerate(texts) for x, text in zip((72, 200), row, strict=True)]

    pages = [rows(top, ("Item", "Price"), (name, "3")) for top, name in ((600, "Tea"), (90, "Milk"), (90, "Jam"))]
    found = pdf(*pages)
    assert sentences(found) == ["Item", "Price", "Tea", "3", "Milk", "3", "Jam", "3"]
    assert governed(found)[-1] == "Jam > Price > 3"
