"""A redline goes to the other side: it holds nothing that the documents do not show, and no review unless asked to."""

import io
import re
import zipfile

import docx
import pytest

from benchmarks.quality.redlines import unjudged_redline
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.redline.writing import COMMENT_CHOICES, word_redline
from synwmd_core.documents.review.decisions import Decision
from synwmd_core.errors import InputError
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.documents.readers.files import SPACES, field, paragraph, run, zipped
from tests.documents.redline.test_tracking import blocks, read, rejected

SECRET = "classified"
HIDDEN = "<w:vanish/>"
BY = 'w:id="9" w:author="Kim"'
OTHER_SPACES = (
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" xmlns:x="urn:other" '
    'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml" '
    'xmlns:o="urn:schemas-microsoft-com:office:office" '
    'xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"'
)
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml"
ROOTS = {"header": "w:hdr", "commentsExtended": "w15:commentsEx", "chart": "c:chartSpace"}


def relations(targets):
    """``targets`` has a target for each kind, which is also the relation's id."""
    listed = "".join(
        f'<Relationship Id="{kind}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" '
        f'Target="{target}" TargetMode="{"External" if ":" in target else "Internal"}"/>'
        for kind, target in targets.items()
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'
    )


def word_file(body="", fee="nine", section="", main=f"{WORD}.document.main+xml", inner=(), outer=(), **parts):
    """``parts`` are related to the main one, those in ``outer`` to the package, and ``inner`` has their own links."""

    def whole(tag, content):
        return f"<{tag} {SPACES} {OTHER_SPACES}>{content}</{tag}>"

    body = f"{paragraph(f'The fee is {fee} euros.')}{body}{paragraph('Signed.')}<w:sectPr>{section}</w:sectPr>"
    members = {"word/document.xml": whole("w:document", f"<w:body>{body}</w:body>")}
    types, targets = {"document": main}, {}
    for kind, content in parts.items():
        targets[kind] = content if content.startswith("https:") else f"{kind}.xml"
        if not content.startswith("https:"):
            members[f"word/{kind}.xml"] = whole(ROOTS.get(kind, f"w:{kind}"), content)
            types[kind] = f"{WORD}.{kind}+xml"
    for kind, own in dict(inner).items():
        members[f"word/_rels/{kind}.xml.rels"] = relations(own)
    members["word/_rels/document.xml.rels"] = relations({k: v for k, v in targets.items() if k not in outer})
    members["_rels/.rels"] = relations({"officeDocument": "word/document.xml"} | {x: f"word/{x}.xml" for x in outer})
    members["[Content_Types].xml"] = (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + "".join(f'<Override PartName="/word/{name}.xml" ContentType="{kind}"/>' for name, kind in types.items())
        + "</Types>"
    )
    return zipped(members)


def everything_in(content):
    """The names and the bytes of all parts, without the time of writing."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        text = "".join(name + archive.read(name).decode("latin-1") for name in archive.namelist())
    return re.sub(r'w:date="[^"]*"', "", text)


def deleted(content):
    return f"<w:del {BY}>{content}</w:del>"


def in_run(content, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>"


def mark(kind, number=2, properties=""):
    return in_run(f'<w:{kind}Reference w:id="{number}"/>', properties)


def note(kind, content=SECRET, number=2):
    return f'<w:{kind} w:id="{number}">{paragraph(content)}</w:{kind}>'


def shape(content, style=""):
    return f'<w:pict><v:shape style="{style}">{content}</v:shape></w:pict>'


def text_box(text, style=""):
    return shape(f"<v:textbox><w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox>", style)


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def row(content, of_row="", of_cell=""):
    return f"<w:tr><w:trPr>{of_row}</w:trPr><w:tc><w:tcPr>{of_cell}</w:tcPr>{paragraph(content)}</w:tc></w:tr>"


def inline(content, **parts):
    return {"body": paragraph("Keys are free.", content), **parts}


GONE = deleted(in_run(f"<w:delText>{SECRET}</w:delText>"))
PICTURE = shape('<v:imagedata r:id="image"/>')
ADDRESS = f"https://example.org/{SECRET}"
HEADER = '<w:headerReference w:type="default" r:id="header"/>'
UNSEEN = {
    "deleted text": inline(GONE),
    "moved text": inline(f'<w:moveFromRangeStart {BY} w:name="{SECRET}"/><w:moveFrom {BY}>{run(SECRET)}</w:moveFrom>'),
    "deleted footnote": inline(deleted(mark("footnote")), footnotes=note("footnote")),
    "deleted endnote": inline(deleted(mark("endnote")), endnotes=note("endnote")),
    "footnote without a mark": {"footnotes": note("footnote")},
    "hidden footnote": inline(mark("footnote", properties=HIDDEN), footnotes=note("footnote")),
    "deletion in a footnote without text": inline(mark("footnote"), footnotes=note("footnote", GONE)),
    "deleted comment": inline(
        deleted(mark("comment")),
        comments=f'<w:comment w:id="2" w:author="{SECRET}"><w:p w14:paraId="{SECRET}">{run(SECRET)}</w:p></w:comment>',
        commentsExtended=f'<w15:commentEx w15:paraId="{SECRET}"/>',
        people=SECRET,
        commentsIds=SECRET,
    ),
    "deletion in a comment": inline(mark("comment"), comments=note("comment", GONE)),
    "comment in a deleted footnote": inline(
        deleted(mark("footnote")), footnotes=note("footnote", mark("comment")), comments=note("comment")
    ),
    "link in a deleted footnote": inline(
        deleted(mark("footnote")),
        footnotes=note("footnote", f'<w:hyperlink r:id="hyperlink">{run("here")}</w:hyperlink>'),
        inner={"footnotes": {"hyperlink": ADDRESS}},
    ),
    "deletion in a header without text": {"section": HEADER, "header": paragraph(GONE)},
    "header of no page": {"section": HEADER.replace("default", "first"), "header": paragraph(SECRET)},
    "header of a deleted section": {
        "body": paragraph(GONE, properties=f"<w:rPr>{deleted('')}</w:rPr><w:sectPr>{HEADER}</w:sectPr>"),
        "section": HEADER.replace('"header"', '"blank"'),
        "header": paragraph(SECRET),
        "blank": "",
    },
    "former header": {
        "section": f"<w:sectPrChange {BY}><w:sectPr>{HEADER}</w:sectPr></w:sectPrChange>",
        "header": paragraph(SECRET),
    },
    "deleted picture": inline(deleted(in_run(PICTURE)), image=SECRET),
    "hidden picture": inline(in_run(PICTURE, HIDDEN), image=SECRET),
    "deleted object": inline(deleted(in_run('<w:object><o:OLEObject r:id="oleObject"/></w:object>')), oleObject=SECRET),
    "a chart's workbook": inline(
        in_run('<w:drawing><c:chart r:id="chart"/></w:drawing>'),
        chart='<c:externalData r:id="package"/>',
        inner={"chart": {"package": "package.xml"}},
        package=SECRET,
    ),
    "link on deleted text": inline(f'<w:hyperlink r:id="hyperlink">{GONE}</w:hyperlink>', hyperlink=ADDRESS),
    "link field without text": inline(field(f"HYPERLINK {ADDRESS}", "").replace(run(""), run("") + GONE)),
    "index entry": inline(field(f"XE {SECRET}")),
    "field's condition": inline(field(f'IF 1 = 2 "{SECRET}" "Yes."', " Yes.")),
    "simple field's source": inline(f'<w:fldSimple w:instr="INCLUDETEXT {SECRET}">{run(" Yes.")}</w:fldSimple>'),
    "hidden field": inline(
        field(f"REF {SECRET}", SECRET).replace("<w:rPr></w:rPr>", "").replace("<w:r>", f"<w:r><w:rPr>{HIDDEN}</w:rPr>")
    ),
    "form field's default": inline(
        field("FORMTEXT", " Yes.", f'<w:textInput><w:default w:val="{SECRET}"/></w:textInput>')
    ),
    "former font": inline(run(" Yes.", f'<w:rPrChange {BY}><w:rPr><w:rStyle w:val="{SECRET}"/></w:rPr></w:rPrChange>')),
    "former style": {"styles": f'<w:style><w:pPr><w:pPrChange w:author="{SECRET}"/></w:pPr></w:style>'},
    "former number": {
        "body": paragraph("Yes.", properties=f'<w:numPr><w:numberingChange w:original="{SECRET}"/></w:numPr>')
    },
    "deleted row": {"body": f"<w:tbl>{row('Yes.')}{row(SECRET, of_row=deleted(''))}</w:tbl>"},
    "deleted cell": {"body": f"<w:tbl>{row('Yes.')}{row('No.')}{row(SECRET, of_cell=f'<w:cellDel {BY}/>')}</w:tbl>"},
    "hidden text": inline(run(SECRET, HIDDEN)),
    "white text": inline(run(SECRET, '<w:color w:val="FFFFFF"/>')),
    "tiny text": inline(run(SECRET, '<w:sz w:val="2"/>')),
    "text hidden by its style": inline(
        run(SECRET, '<w:rStyle w:val="Aside"/>'),
        styles=f'<w:style w:styleId="Aside"><w:basedOn w:val="Note"/></w:style>'
        f'<w:style w:styleId="Note"><w:rPr>{HIDDEN}</w:rPr></w:style>',
    ),
    "hidden part of an equation": inline(f"<m:oMath><m:r><w:rPr>{HIDDEN}</w:rPr><m:t>{SECRET}</m:t></m:r></m:oMath>"),
    "text box in hidden text": inline(in_run(text_box(SECRET), HIDDEN)),
    "hidden text box": inline(in_run(text_box(SECRET, "visibility: hidden"))),
    "older version of a text box": inline(
        in_run(
            f'<mc:AlternateContent><mc:Choice Requires="v">{text_box("Yes.")}</mc:Choice>'
            f"<mc:Fallback>{text_box(SECRET)}</mc:Fallback></mc:AlternateContent>"
        )
    ),
    "bound control": inline(
        control(f'<w:tag w:val="{SECRET}"/><w:dataBinding w:xpath="/{SECRET}"/>', run(" Yes.")), customXml=SECRET
    ),
    "emptied control": inline(control(f'<w:comboBox><w:listItem w:value="{SECRET}"/></w:comboBox>', GONE)),
    "smart tag": inline(f'<w:smartTag w:element="{SECRET}">{run(" Yes.")}</w:smartTag>'),
    "bookmark": inline(f'<w:bookmarkStart w:id="1" w:name="{SECRET}"/>{GONE}<w:bookmarkEnd w:id="1"/>'),
    "remark in the XML": inline(in_run(f"<!-- {SECRET} --><w:t> Yes.</w:t>")),
    "another program's element": inline(f"<x:memo>{SECRET}</x:memo>"),
    "variables": {"settings": f'<w:docVars><w:docVar w:name="cost" w:val="{SECRET}"/></w:docVars>'},
    "template's path": {
        "settings": '<w:attachedTemplate r:id="attachedTemplate"/>',
        "inner": {"settings": {"attachedTemplate": ADDRESS}},
    },
    "building blocks": {"glossaryDocument": paragraph(SECRET)},
    "thumbnail and properties": {"outer": ("thumbnail", "properties"), "thumbnail": SECRET, "properties": SECRET},
    "macros": {"main": "application/vnd.ms-word.document.macroEnabled.main+xml", "vbaProject": SECRET},
    "a part of an unknown kind": {"somethingNew": SECRET},
}


@pytest.mark.parametrize("side", "AB")
@pytest.mark.parametrize("kind", UNSEEN)
def test_what_no_page_shows_is_not_passed_on(kind, side):
    content = word_file(**UNSEEN[kind])
    assert SECRET in everything_in(content)
    own, other = read(content), read(word_file(fee="six"))
    a, b = (own, other) if side == "A" else (other, own)
    redline = unjudged_redline(a, b)
    assert SECRET not in everything_in(redline)
    assert blocks(read(redline)) == blocks(b)
    assert "The fee is" in read(rejected(redline)).text


@pytest.mark.parametrize(
    "main", [f"{WORD}.document.main+xml", "application/vnd.ms-word.document.macroEnabled.main+xml"]
)
def test_what_is_shown_stays(main):
    body = paragraph(
        '<w:bookmarkStart w:id="1" w:name="kept_target"/><w:bookmarkEnd w:id="1"/>',
        f'<w:hyperlink r:id="hyperlink">{run("Read this")}</w:hyperlink>',
        field("REF kept_target", " clause"),
        control('<w:alias w:val="kept_title"/><w:text/>', run(" now.")),
        *(mark("footnote", 3), deleted(mark("footnote")), mark("comment", 3), in_run(PICTURE)),
    )
    content = word_file(
        body,
        main=main,
        section=HEADER,
        header=paragraph("kept_header ", field("PAGE", "1")),
        hyperlink="https://example.org/kept_link",
        image="kept_image",
        footnotes='<w:footnote w:type="separator" w:id="0"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>'
        + note("footnote")
        + note("footnote", "kept_note", 3),
        comments=f'<w:comment w:id="3"><w:p w14:paraId="0A">{run("kept_comment")}</w:p></w:comment>',
        commentsExtended='<w15:commentEx w15:paraId="0A" w15:done="1"/>',
        settings='<w:defaultTabStop w:val="567"/>',
    )
    found = everything_in(unjudged_redline("The fee is six euros.\n\nRead the clause now.\n\nSigned.", read(content)))
    wanted = {*re.findall(r"kept_\w+", everything_in(content)), 'w:name="kept_target"', "REF kept_target", " PAGE "}
    assert [x for x in (*wanted, "<w:separator/>", "w15:done", "defaultTabStop") if x not in found] == []
    assert SECRET not in found and "macroEnabled" not in found


def test_a_header_outlasts_the_deleted_section_that_it_came_from():
    body = paragraph(GONE, properties=f"<w:rPr>{deleted('')}</w:rPr><w:sectPr>{HEADER}</w:sectPr>")
    b = read(word_file(body, header=paragraph("Draft of May")))
    assert "Draft of May" in read(unjudged_redline("The fee is six euros.", b)).text


@pytest.fixture(scope="module")
def reviewed():
    a, b = read(word_file(fee="six")), read(word_file(paragraph(GONE)), f"{SECRET} offer.docx")
    comparison = compare_texts(Scorer(Settings()), a, b)
    return comparison, {key: Decision("dismissed", "We can yield") for x in comparison.entries for key in x.keys}


@pytest.mark.parametrize("options", [{}, {"comments": "changes"}, {"comments": "none"}])
def test_a_review_leaves_no_trace_unless_it_is_asked_for(reviewed, options):
    comparison, review = reviewed
    assert everything_in(word_redline(comparison, review, **options)) == everything_in(
        word_redline(comparison, **options)
    )


def test_each_choice_of_comments(reviewed):
    none, changes, review = (
        " ".join(comment.text for comment in docx.Document(io.BytesIO(word_redline(*reviewed, choice))).comments)
        for choice in COMMENT_CHOICES
    )
    assert none == ""
    assert "nine" in changes and "The new version has tracked changes" in changes and SECRET not in changes
    assert "nine" in review and "Dismissed by the reviewer: We can yield" in review
    with pytest.raises(InputError, match="none, changes, review"):
        word_redline(*reviewed, "all")


def test_the_command_takes_the_comments_and_the_author(cli, tmp_path):
    a, b, out = (tmp_path / f"{name}.docx" for name in ("a", "b", "redline"))
    a.write_bytes(word_file(fee="six"))
    b.write_bytes(word_file())
    found = {}
    for choice in COMMENT_CHOICES:
        assert cli("diff", a, b, "--out", out, "--comments", choice, "--author", "Lee & Co")[0] == 0
        found[choice] = everything_in(out.read_bytes())
        assert set(re.findall('w:author="([^"]*)"', found[choice])) == {"Lee &amp; Co"}
    assert "<w:comment" not in found["none"] and "<w:comment " in found["changes"]
    assert found["review"] == found["changes"]
    status, _, errors = cli("diff", a, b, "--author", "Lee")
    assert status == 2 and "Add --out FILE.docx" in errors
