"""The Word redline: accepting all gives B, and rejecting all gives A."""

import io
import random

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from benchmarks.quality.redlines import unjudged_redline
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.readers.outline import ABSENT
from synwmd_core.documents.redline.accepting import reject_changes
from synwmd_core.documents.redline.checking import resolved
from synwmd_core.documents.sentences.splitting import outlines_of
from synwmd_core.tables.sources import Source
from synwmd_core.text.language import ENGLISH

pytestmark = pytest.mark.release

WORDS = [
    "rent",
    "roof",
    "May",
    "30",
    "days,",
    "(the)",
    "Tenant's",
    "shall",
    "not",
    "pay",
    "&",
    "<fee>",
    "5µg",
    "garden.",
    "early;",
    "key",
]
OLD = [
    ("heading", "Lease of the flat"),
    ("item", "The Tenant shall pay the rent within 30 days."),
    ("item", "The Landlord shall repair the roof."),
    ("item", "Pets are allowed in the garden."),
    (
        "table",
        [["Room", "Fee", "Key"], ["Attic", "40 euros", "yes"], ["Cellar", "15 euros", ""], ["Shed", "free", "no"]],
    ),
    ("text", "Signed in Leeds by both parties."),
    ("text", "Thank you for reading."),
]
NEW = [
    ("heading", "Lease of the flat"),
    ("item", "The Tenant may pay the rent within 60 days."),
    ("item", "Pets are allowed in the garden."),
    ("item", "Smoking is banned everywhere."),
    (
        "table",
        [
            ["Room", "Fee", "Key"],
            ["Garage", "90 euros", "card"],
            ["Attic", "45 euros", ""],
            ["Cellar", "15 euros", "yes"],
        ],
    ),
    ("text", "Signed in Leeds by both parties."),
]


def word_bytes(parts, footer=""):
    """Every other stretch of five letters is bold, so that runs end inside words."""
    document = docx.Document()
    for kind, content in parts:
        if kind == "table":
            table = document.add_table(len(content), len(content[0]))
            for row, texts in zip(table.rows, content, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
            document.add_paragraph()
        else:
            paragraph = document.add_paragraph(style={"heading": "Heading 1", "item": "List Number"}.get(kind))
            for start in range(0, len(content), 5):
                paragraph.add_run(content[start : start + 5]).bold = start % 10 == 0
    if footer:
        document.sections[0].footer.paragraphs[0].text = footer
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def read(content, name="file.docx"):
    return read_document(Source.uploaded(name, content))


def rejected(content):
    return resolved(content, reject_changes)


def comments_in(content):
    return [comment.text for comment in docx.Document(io.BytesIO(content)).comments if comment.author == "synwmd"]


def blocks(outline):
    """Without the labels: a typed one and an automatic one look alike."""
    [outline] = outlines_of(outline, outline, (ENGLISH, ENGLISH))[:1]
    return [(" ".join(block.text.split()), block.place.column) for block in outline.blocks]


def random_parts(chance):
    def text():
        return " ".join(["So", *chance.choices(WORDS, k=chance.randint(1, 7))]) + "."

    def part():
        kind = chance.choice(["heading", "item", "text", "text", "table"])
        rows = [[text(), chance.choice([text(), ""]), text()] for _ in range(chance.randint(1, 3))]
        return kind, rows if kind == "table" else text()

    def edited(content):
        if isinstance(content, list):
            return [
                [edited(cell) if cell else text() for cell in row]
                for row in content[chance.random() < 0.3 :] or content
            ]
        words = content.split()
        place = chance.randint(1, len(words) - 1)
        words[place : place + chance.randint(0, 2)] = chance.choices(WORDS, k=chance.randint(0, 2))
        return " ".join(words)

    old = [part() for _ in range(6)]
    new = [
        (kind, edited(content) if chance.random() < 0.6 else content) for kind, content in old if chance.random() < 0.8
    ]
    new.insert(chance.randint(0, len(new)), part())
    return old, new


@pytest.mark.parametrize("seed", range(15))
def test_any_two_word_files_come_back(seed):
    chance = random.Random(seed)
    versions = random_parts(chance)[:: chance.choice([1, -1])]
    a, b = (read(word_bytes(parts, chance.choice(["", "Do not copy", "Do copy"]))) for parts in versions)
    redline = unjudged_redline(a, b)
    assert blocks(read(redline)) == blocks(b)
    assert blocks(read(rejected(redline))) == blocks(a)
    assert comments_in(redline) == []


def test_other_formats_and_a_missing_side_come_back():
    old = read(b"# Fees\n\n1. Pay in May.\n2. Bring *two* keys.\n\n| Room | Fee |\n|---|---|\n| Attic | 40 |\n", "a.md")
    plain = "Fees\r\n\r\n1. Pay in June, or the\r\n   next day.\r\n\r\n- Bring a torch.\r\n"
    word = read(word_bytes(NEW))
    for a, b in ((old, plain), (plain, old), (old, word), (word, old)):
        redline = unjudged_redline(a, b)
        assert (blocks(read(rejected(redline))), blocks(read(redline))) == (blocks(a), blocks(b))
    assert blocks(read(rejected(unjudged_redline(old, ABSENT)))) == blocks(old)


def test_the_tracked_changes_that_b_came_with_are_not_undone():
    document = docx.Document()
    paragraph = document.add_paragraph("The fee is ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>five.</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>nine euros.</w:t></w:r></w:ins>"))
    file = io.BytesIO()
    document.save(file)
    assert (
        read(rejected(unjudged_redline("The fee is six euros.", read(file.getvalue())))).text
        == "The fee is six euros.\n"
    )


def test_deleted_text_does_not_take_a_symbol_font():
    document = docx.Document()
    paragraph = document.add_paragraph("Give 5 ")
    paragraph.add_run("m").font.name = "Symbol"
    paragraph.add_run("g daily.")
    file = io.BytesIO()
    document.save(file)
    assert read(rejected(unjudged_redline("Give 5 mg daily.", read(file.getvalue())))).text == "Give 5 mg daily.\n"


def test_the_command_keeps_the_formatting_and_comments_on_each_change(cli, tmp_path):
    for name, parts in (("a", OLD[:3]), ("b", NEW[:2])):
        (tmp_path / f"{name}.docx").write_bytes(word_bytes(parts))
    assert cli("diff", tmp_path / "a.docx", tmp_path / "b.docx", "--out", tmp_path / "redline.docx")[0] == 0
    document = docx.Document(tmp_path / "redline.docx")
    assert [paragraph.style.name for paragraph in document.paragraphs] == ["Heading 1", "List Number", "List Number"]
    edited = document.paragraphs[1]._p
    assert ["".join(edited.xpath(path)) for path in ("w:del//text()", "w:ins//text()")] == ["shall30", "may60"]
    assert "".join(edited.xpath(".//w:r[w:rPr/w:b[not(@w:val)]]/w:t/text()")) == "".join(
        NEW[1][1][start : start + 5] for start in range(0, 50, 10)
    )
    changed, removed = (comment.text for comment in document.comments)
    assert "“shall pay” → “may pay”" in changed and removed.startswith("Removed (2 Lease of the flat)")
    assert [len(paragraph._p.xpath(".//w:commentReference")) for paragraph in document.paragraphs] == [0, 1, 1]
