import io

import openpyxl
import pytest

from tests.documents.readers.files import paragraph, pdf_bytes, pdf_writer, word_bytes, zipped


def locked():
    writer = pdf_writer([(72, 100, "Secret.")])
    writer.encrypt("secret")
    return pdf_bytes(writer)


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
