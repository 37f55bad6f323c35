import io

import openpyxl
import pytest

from tests.documents.readers.files import paragraph, pdf_bytes, pdf_writer, read, word_bytes, zipped
from tests.documents.readers.word_parts import with_parts


def locked():
    writer = pdf_writer([(72, 100, "Secret.")])
    writer.encrypt("secret")
    return pdf_bytes(writer)


def with_body(markup):
    return with_parts(word_bytes(paragraph("Rent is due.")), document=("<w:body>", f"<w:body>{markup}"))


def workbook():
    content = io.BytesIO()
    openpyxl.Workbook().save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: pdf_bytes(pdf_writer([])), "probably a scan"),
        (locked, "is encrypted"),
        (lambda: pdf_bytes(pdf_writer(*[[]] * 501)), "the limit is 500"),
        (lambda: pdf_bytes(pdf_writer([(72, 100, "Cut.")]))[:200], "is damaged"),
        (lambda: zipped({"word/document.xml": bytes(101 << 20)}), "unpacks to 101 MB"),
        (lambda: zipped({"content.xml": bytes(87 << 20)}), "87.0 MB of text and markup; the limit is 25 MB"),
        (lambda: with_body("<w:p/>" * (5 << 20)), "the limit is 25 MB, without pictures"),
        (lambda: with_body("<w:p/>" * 750_000), "XML elements; the limit is 750,000"),
        (lambda: with_body("<w:tbl><w:tr><w:tc>" * 120 + "</w:tc></w:tr></w:tbl>" * 120), "about 80 tables"),
        (lambda: zipped({"content.xml": "<list>" * 300 + "</list>" * 300}), "the limit is 256 levels"),
        (lambda: with_body(f"<w:p><w:r>{'<w:odd/>' * 100_001}</w:r></w:p>"), "more than 100,000 blank lines"),
        (lambda: word_bytes(paragraph("Cut."))[:900], "is damaged"),
        (workbook, "is an Excel workbook"),
        (lambda: zipped({"content.xml": "<a><body><spreadsheet/></body></a>"}), "is an OpenDocument spreadsheet"),
        (lambda: zipped({"a.txt": "Hello."}), "is a zip archive"),
        (lambda: b"{\\rtf1 Hello.}", "is rich text"),
        (lambda: b"<html>" + b"<div>" * 100_000, "nests"),
        (lambda: bytes(31 << 20), "the limit is 30 MB"),
        (lambda: b"word " * 50_001, "50,000 words"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_its_cause(cli, tmp_path, content, cause):
    draft = tmp_path / "draft"
    draft.write_bytes(content())
    status, output, errors = cli("diff", draft, draft)
    assert (status, output) == (2, "")
    assert "draft" in errors and cause in errors


def test_large_pictures_and_tables_within_the_limits_are_read():
    nested = with_body("<w:tbl><w:tr><w:tc>" * 80 + paragraph("Deep.") + "</w:tc></w:tr></w:tbl>" * 80)
    content = with_parts(nested, added={"word/media/image1.bmp": bytes(40 << 20)})
    assert read("a.docx", content).text == "Deep.\n\nRent is due.\n"
