"""A generated contract of one page, with the things that the public Word files lack."""

import io

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph
from PIL import Image

_SPACES = nsdecls("w")
_LEVELS = (("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"))
_CLAUSES = (
    (0, "Services"),
    (1, "The Supplier shall clean the offices on each working day."),
    (1, "The Customer shall:"),
    (2, "give access to the cellar; and"),
    (2, "pay each invoice within 30 days."),
    (0, "Liability"),
    (1, "The Supplier is not liable for indirect loss."),
)
_FEES = (("Service", "Fee", "Due"), ("Floors", "400 euros", "Monthly"), ("Windows", "90 euros", ""))
_USED_STYLES = ("Normal", "Title", "Heading1", "Header", "Footer", "ListBullet", "Strong", "LightList-Accent1")


def _run(text: str) -> str:
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def _field(instruction: str, result: str) -> str:
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    code = f'<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
    return f"{begin}{code}{separate}{result}{end}"


def _append(paragraph: Paragraph, markup: str) -> None:
    paragraph._p.extend(parse_xml(f"<w:p {_SPACES}>{markup}</w:p>"))


def _add_clauses(document: docx.document.Document) -> None:
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{pattern}"/>'
        f'<w:pPr><w:ind w:left="{600 * max(depth, 1)}" w:hanging="600"/></w:pPr></w:lvl>'
        for depth, (form, pattern) in enumerate(_LEVELS)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {_SPACES} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {_SPACES} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for number, (depth, text) in enumerate(_CLAUSES):
        paragraph = document.add_paragraph(style=None if depth else "Heading 1")
        numbered = paragraph._p.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = depth, 90
        start = f'<w:bookmarkStart w:id="{number}" w:name="_Ref{number}"/>'
        _append(paragraph, f'{start}{_run(text)}<w:bookmarkEnd w:id="{number}"/>')


def _add_fees(document: docx.document.Document) -> None:
    table = document.add_table(len(_FEES), len(_FEES[0]), style="Light List Accent 1")
    for row, texts in zip(table.rows, _FEES, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    table.cell(1, 2).merge(table.cell(2, 2))


def _logo() -> io.BytesIO:
    saved = io.BytesIO()
    Image.linear_gradient("L").resize((16, 16)).save(saved, "PNG")
    return saved


def contract() -> bytes:
    document = docx.Document()
    document.styles["Normal"].paragraph_format.space_after = Pt(2)
    section = document.sections[0]
    section.header.paragraphs[0].text = "Confidential"
    _append(section.footer.paragraphs[0], _run("Version 2, page ") + _field("PAGE", _run("1")))
    document.add_heading("Cleaning agreement", 0)
    entry = _run("Services") + "<w:r><w:tab/></w:r>" + _field("PAGEREF _Ref0 \\h", _run("1"))
    document.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    _append(document.add_paragraph(style="toc 1"), _field('TOC \\o "1-1" \\h', entry))
    _add_clauses(document)
    paragraph = document.add_paragraph("The fees under clause ")
    _append(paragraph, _field("REF _Ref1 \\r \\h", _run("1.1")) + _run(" do "))
    paragraph.add_run("not", "Strong")
    paragraph.add_run(" include tax.")
    _add_fees(document)
    document.add_paragraph("Keys stay in the building.", "List Bullet")
    document.add_paragraph("Pets are not allowed.", "List Bullet")
    document.add_picture(_logo(), width=Cm(1))
    # Without the template's unused styles, more edits of the styles are edits of something that shows.
    styles = document.styles.element
    kept = " or ".join(f"@w:styleId = '{name}'" for name in (*_USED_STYLES, "toc1"))
    styles[:] = styles.xpath(f"w:docDefaults | w:style[@w:default or {kept}]")
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()
