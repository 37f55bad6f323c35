"""Files that other programs wrote, each against itself and against edited copies."""

import io
import random
import re
import zipfile

import pytest
from pypdf import PdfWriter

from tests.documents.readers.files import pdf_bytes, read
from tests.documents.readers.marks import is_marked, unjudged


def edited_word_files(content, _):
    """One copy for the first text in each part, and one for each picture."""
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        members = {name: source.read(name) for name in source.namelist()}
    for name, member in members.items():
        new = member + b"\0" if "media/" in name else re.sub(rb"(<w:t(?: [^>]*)?>)", rb"\1never ", member, count=1)
        if new != member:
            copy = io.BytesIO()
            with zipfile.ZipFile(copy, "w") as target:
                for key, value in (members | {name: new}).items():
                    target.writestr(key, value)
            yield name, copy.getvalue()


def edited_pdfs(content, chance):
    """Copies that each lack one stretch of text from the first half of a page, which has no page number."""
    for _ in range(3):
        writer = PdfWriter(clone_from=io.BytesIO(content))
        page = chance.choice(writer.pages)
        painted = page.get_contents()
        places = [at for at, (shown, kind) in enumerate(painted.operations) if kind == b"TJ" and len(shown[0]) > 1]
        places = places or [at for at, (_, kind) in enumerate(painted.operations) if kind == b"Tj"]
        at = chance.choice(places[: (len(places) + 1) // 2])
        # Some programs paint each character on its own, and one alone may be a space.
        gone = places[places.index(at) :][: 3 if painted.operations[at][1] == b"Tj" else 1]
        painted.operations = [operation for place, operation in enumerate(painted.operations) if place not in gone]
        page.replace_contents(painted)
        yield f"operation {at}", pdf_bytes(writer)


@pytest.mark.parametrize(
    ("pattern", "edited"), [("word-files/*.docx", edited_word_files), ("pdf-files/*.pdf", edited_pdfs)]
)
def test_no_change_against_itself_and_each_edit_is_found(public_data, pattern, edited):
    found = {}
    for path in sorted(public_data.glob(pattern)):
        content = path.read_bytes()
        original = read(path.name, content)
        assert not is_marked(unjudged(original, read(path.name, content))), path.name
        for edit, copy in edited(content, random.Random(path.name)):
            found[path.name, edit] = unjudged(original, read(path.name, copy)).may_differ
    assert found and [key for key, is_found in found.items() if not is_found] == []
