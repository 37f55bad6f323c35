"""Small documents in each format, and short views of what is read from them."""

import io
import zipfile
from functools import cache

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.sentences.splitting import split_both
from synwmd_core.tables.sources import Source

SPACES = (
    f'{nsdecls("w", "r", "m", "a", "wp")} xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def read(name, content):
    return read_document(Source.uploaded(name, content.encode() if isinstance(content, str) else content))


def sentences(document):
    return [segment.wording.text for segment in split_both(document, "")[0]]


def governed(document, other="", side=0):
    """Each sentence after the texts of its parents."""
    found = split_both(document, other)[side]
    return [" > ".join([*(" ".join(x.text.split()) for x in own.block.parents), own.wording.text]) for own in found]


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(x if x[0] == '<' else run(x) for x in content)}</w:p>"


def heading(text, level=1):
    return paragraph(text, properties=f'<w:pStyle w:val="Heading{level}"/>')


def item(text, level=0, number=90):
    return paragraph(text, properties=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>')


def field(instruction, result=None, form=""):
    def mark(kind, content=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{content}</w:fldChar></w:r>'

    start = mark("begin", form and f"<w:ffData>{form}</w:ffData>")
    shown = "" if result is None else mark("separate") + run(result)
    return f'{start}<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>{shown}{mark("end")}'


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(text) if text else '<w:p/>'}</w:tc>" for text in row) for row in rows)
    grid = f'<w:gridCol w:w="{8400 // len(rows[0])}"/>' * len(rows[0])
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{own}</w:tr>' for own in cells)}</w:tbl>"


_LEVELS = "".join(
    f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
    f'<w:pPr><w:ind w:left="{1220 if level > 1 else 720}" w:hanging="600"/></w:pPr></w:lvl>'
    for level, (form, text) in enumerate(
        [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)")]
    )
)
_NUMBERING = (
    f'<w:abstractNum {SPACES} w:abstractNumId="90">{_LEVELS}</w:abstractNum>',
    f'<w:num {SPACES} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    f'<w:num {SPACES} w:numId="91"><w:abstractNumId w:val="90"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>',
)


@cache
def _small_template():
    """Without the table styles, which are most of its size."""
    document = docx.Document()
    styles = document.styles.element
    styles[:] = styles.xpath("w:docDefaults | w:style[@w:type != 'table']")
    document.part.drop_rel(next(key for key, x in document.part.rels.items() if x.reltype.endswith("WithEffects")))
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def word_bytes(*body, header="", footer="", footnotes=(), link=""):
    """``link`` is the address of the relation "link". List 91 starts again where list 90 goes on."""
    document = docx.Document(io.BytesIO(_small_template()))
    section, numbering = document.sections[0], document.part.numbering_part.element
    numbering.insert(0, parse_xml(_NUMBERING[0]))
    numbering.extend(map(parse_xml, _NUMBERING[1:]))
    document.element.body[:0] = parse_xml(f"<w:body {SPACES}>{''.join(body)}</w:body>")[:]
    for name, content in (("header", header), ("footer", footer)):
        if content:
            getattr(section, name)._element[:] = parse_xml(f"<w:body {SPACES}>{content}</w:body>")[:]
    if footnotes:
        notes = "".join(f'<w:footnote w:id="{n}">{paragraph(x)}</w:footnote>' for n, x in enumerate(footnotes, 2))
        kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
        content = f"<w:footnotes {SPACES}>{notes}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), kind, content, document.part.package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    if link:
        document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, link, "link", is_external=True)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def word(*body, **parts):
    return read("a.docx", word_bytes(*body, **parts))


def pdf_writer(*pages):
    """A page is a list of (x, y from the top, text[, size]), and of painting operators as they are."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    fonts = DictionaryObject(
        {NameObject("/F"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})}
    )

    def painted(x, y, text, size=11):
        return f"BT /F {size} Tf {x} {792 - y} Td <{text.encode('cp1252').hex()}> Tj ET"

    for lines in pages:
        page, content = writer.add_blank_page(612, 792), DecodedStreamObject()
        content.set_data("\n".join(x if isinstance(x, str) else painted(*x) for x in lines).encode())
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        page.replace_contents(content)
    return writer


def pdf_bytes(writer):
    saved = io.BytesIO()
    writer.write(saved)
    return saved.getvalue()


def pdf(*pages):
    return read("a.pdf", pdf_bytes(pdf_writer(*pages)))
