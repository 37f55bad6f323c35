"""Rejecting all gives A with its own look, and whatever it does not give has a comment."""

import base64
import io
import re
import zipfile

import docx
import pytest
from lxml import etree

from benchmarks.quality.redlines import CASES, EQUAL, SILENT, commented_redline, outcomes, unjudged_redline, word_pairs
from synwmd_core.documents.readers.any_file import read_document
from tests.documents.readers.files import field, paragraph, run, zipped
from tests.documents.redline.test_privacy import (
    HEADER,
    SECRET,
    WORD,
    control,
    everything_in,
    in_run,
    mark,
    note,
    row,
    shape,
    text_box,
    word_file,
)
from tests.documents.redline.test_tracking import NEW, OLD, comments_in, read, rejected, word_bytes
from tests.optional import program

SYMBOL = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'
LEVELS = "".join(
    f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="(%{depth + 1})"/></w:lvl>'
    for depth, form in enumerate(("decimal", "lowerLetter"))
)
NUMBERING = f'<w:abstractNum w:abstractNumId="0">{LEVELS}</w:abstractNum>'
NUMBERING += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==")


def item(text, depth=0):
    return paragraph(text, properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')


def style(properties):
    usual = '<w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/></w:rPr></w:rPrDefault>'
    own = f'<w:style w:type="paragraph" w:styleId="Dose"><w:name w:val="Dose"/><w:rPr>{properties}</w:rPr></w:style>'
    return f"<w:docDefaults>{usual}</w:docDefaults>{own}"


def table(*rows):
    return f'<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="3000"/></w:tblGrid>{"".join(rows)}</w:tbl>'


def link(text):
    return paragraph("See ", f'<w:hyperlink r:id="hyperlink">{run(text)}</w:hyperlink>', " now.")


def equation(text):
    return paragraph("So ", f"<m:oMath><m:r><m:t>{text}</m:t></m:r></m:oMath>")


DOSE = paragraph("Give 5 mg.", properties='<w:pStyle w:val="Dose"/>')
ITEMS = item("Pay.") + item("In May.", 1) + item("Or in June.", 1) + item("Leave.")
NOTED = paragraph("Keys are free.", mark("footnote"), " Pets are not.", mark("footnote", 3), mark("endnote"))
NOTES = {"footnotes": note("footnote", "Only one.") + note("footnote", "Ask.", 3), "endnotes": note("endnote", "Ever.")}
SECOND_NOTED = paragraph("Keys are free. Pets are not.", mark("footnote", 3))
PAIRS = {
    "symbol font": ({"body": paragraph("Give 5 mg.")}, {"body": paragraph("Give 5 ", run("m", SYMBOL), "g.")}),
    "symbol": ({"body": paragraph("Give ", in_run('<w:sym w:font="Symbol" w:char="F0A3"/>'), " 5 mg.")}, {}),
    "raised type": (
        {"body": paragraph("Add 10", run("6", '<w:vertAlign w:val="superscript"/>'))},
        {"body": paragraph("Add 106")},
    ),
    "struck out": ({"body": paragraph("Do not pay.")}, {"body": paragraph("Do ", run("not ", "<w:strike/>"), "pay.")}),
    "a style that one lacks": (
        {"body": DOSE, "styles": style("<w:caps/>")},
        {"styles": style("").replace("Dose", "Other")},
    ),
    "a style that differs": ({"body": DOSE, "styles": style("<w:b/>")}, {"body": DOSE, "styles": style(SYMBOL)}),
    "a list": ({"body": ITEMS, "numbering": NUMBERING}, {}),
    "a list's numbers": (
        {"body": ITEMS, "numbering": NUMBERING},
        {"body": re.sub("<w:numPr>.*?</w:numPr>", "", ITEMS)},
    ),
    "a list's format": (
        {"body": ITEMS, "numbering": NUMBERING},
        {"body": ITEMS, "numbering": NUMBERING.replace("lowerLetter", "upperRoman")},
    ),
    "all notes": ({"body": NOTED, **NOTES}, {}),
    "some notes": ({"body": NOTED, **NOTES}, {"body": SECOND_NOTED, "footnotes": note("footnote", "Ask us.", 3)}),
    "a header": ({"section": HEADER, "header": paragraph("Draft, page ", field("PAGE", "1"))}, {}),
    "a link": ({"body": link("the terms"), "hyperlink": "https://example.org/a"}, {}),
    "a link's address": (
        {"body": link("the terms"), "hyperlink": "https://example.org/a"},
        {"body": link("the terms"), "hyperlink": "https://example.org/b"},
    ),
    "an equation": ({"body": equation("x=2")}, {"body": equation("x=3")}),
    "a row": ({"body": table(row("Attic"), row("Shed"), row("Hall"))}, {"body": table(row("Attic"), row("Hall"))}),
    "a table": ({"body": table(row("Attic"), row("Shed"))}, {}),
    "a text box": ({"body": paragraph("Note.", in_run(text_box("Pay now.")))}, {"body": paragraph("Note.")}),
    "a text box's text": tuple({"body": paragraph(in_run(text_box(text)))} for text in ("Pay now.", "Pay later.")),
    "a control's value": tuple({"body": paragraph("Pay ", control("<w:text/>", run(fee)))} for fee in ("$5", "$9")),
}
ORDERS = {
    "p": "pPr *",
    "r": "rPr *",
    "tr": "tblPrEx trPr *",
    "tc": "tcPr *",
    "pPr": "pStyle keepNext numPr spacing ind jc outlineLvl rPr sectPr pPrChange",
    "rPr": "ins del rStyle rFonts b i caps strike color sz szCs u vertAlign rPrChange",
    "numbering": "abstractNum num",
}


def problems_of(content):
    """What makes Word refuse or repair a file: a wrong order, an id used twice, a reference to nothing."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        roots = {
            name: etree.fromstring(archive.read(name))
            for name in archive.namelist()
            if name.endswith((".xml", ".rels"))
        }
    found, defined, used = [], [], []
    roots.pop("word/settings.xml", None)
    for name, root in roots.items():
        for element in root.iter("*"):
            tag, values = (
                etree.QName(element).localname,
                {etree.QName(key).localname: own for key, own in element.items()},
            )
            order = ORDERS.get(tag, "").split()
            children = [etree.QName(child).localname for child in element]
            places = [order.index(own if own in order else "*") for own in children if own in order or "*" in order]
            if places != sorted(places) or (tag in ("tc", "hdr", "ftr", "footnote") and children[-1:] != ["p"]):
                found.append((tag, children))
            if tag in ("ins", "del") and {"hyperlink", "fldSimple", "p"} & set(children):
                found.append((tag, children))
            if tag in ("t", "instrText") and element.xpath("parent::*/parent::*[local-name()='del']"):
                found.append((tag, "deleted"))
            if "author" in values or tag in ("footnote", "endnote"):
                defined.append((tag if tag in ("comment", "footnote", "endnote") else "change", values["id"]))
            defined += [(tag, values[key]) for key in ("styleId", "numId") if key in values]
            defined += [(name.replace("_rels/", "").removesuffix(".rels"), values["Id"])] if "Id" in values else []
            used += [(name, own) for key, own in element.items() if "relationships}" in key]
            if tag in ("commentReference", "footnoteReference", "endnoteReference"):
                used.append((tag.removesuffix("Reference"), values["id"]))
            if tag in ("pStyle", "rStyle", "tblStyle", "basedOn") or (tag == "numId" and values["val"] != "0"):
                used.append(("num" if tag == "numId" else "style", values["val"]))
    return [*found, *(set(used) - set(defined)), *(own for own in set(defined) if defined.count(own) > 1)]


def check_both_ways(a, b):
    redline = unjudged_redline(a, b, comments="none")
    assert (read(rejected(redline)).text, read(redline).text) == (a.text, b.text)
    assert comments_in(redline) == []
    assert problems_of(redline) == []
    return redline


@pytest.mark.parametrize("step", [1, -1], ids=["forth", "back"])
@pytest.mark.parametrize("kind", PAIRS)
def test_each_kind_of_edit_is_tracked(kind, step):
    check_both_ways(*(read(word_file(**parts)) for parts in PAIRS[kind][::step]))


@pytest.mark.parametrize("pair", word_pairs(CASES / "redlines"), ids=lambda pair: pair[1].name)
def test_the_cases_come_back(pair):
    check_both_ways(*map(read_document, pair))


@pytest.mark.parametrize(
    ("kind", "change"), [("symbol font", "rPrChange"), ("a list's numbers", "pPrChange"), ("struck out", "rPrChange")]
)
def test_a_new_look_of_kept_text_is_a_change_of_formatting(kind, change):
    written = everything_in(unjudged_redline(*(read(word_file(**parts)) for parts in PAIRS[kind])))
    assert f"<w:{change} " in written and "<w:del " not in written and "<w:ins " not in written


def test_deleted_text_has_its_own_look():
    a = word_file(paragraph("Pay ", run("at once", '<w:b/><w:color w:val="FF0000"/>'), "."))
    redline = check_both_ways(read(a), read(word_file(paragraph(run("Pay later.", "<w:i/>")))))
    runs = docx.Document(io.BytesIO(rejected(redline))).paragraphs[1].runs
    assert [(own.text, str(own.font.color.rgb)) for own in runs if own.bold] == [("at once", "FF0000")]
    assert not any(own.italic for own in runs)


def labelled(outline):
    return [(block.label, block.text, block.place.part) for block in outline.blocks]


def test_notes_and_labels_of_another_format_come_back():
    a = read(b"Keys are free.[^1] Pets are not.[^2]\n\n- Pay.\n\n[^1]: Only one.\n[^2]: Ask.\n", "a.md")
    b = read(word_file(SECOND_NOTED + item("Pay."), numbering=NUMBERING, footnotes=note("footnote", "Ask us.", 3)))
    for old, new in ((a, b), (b, a)):
        redline = unjudged_redline(old, new)
        assert [labelled(read(own)) for own in (rejected(redline), redline)] == [labelled(old), labelled(new)]
        assert problems_of(redline) == []


def with_picture(change):
    document = docx.Document()
    document.add_paragraph("The plan is below.")
    document.add_paragraph("It is binding.")
    if change is not None:
        picture = document.paragraphs[1].add_run().add_picture(io.BytesIO(PIXEL))._inline
        picture.docPr.set("descr", f"C:\\{SECRET}\\plan.gif")
        change(picture)
    file = io.BytesIO()
    document.save(file)
    return read(file.getvalue())


def test_a_deleted_picture_comes_back_without_its_names():
    a = with_picture(lambda picture: picture.xpath(".//pic:cNvPr")[0].set("name", SECRET))
    redline = check_both_ways(a, with_picture(None))
    assert [part.digest for part in read(rejected(redline)).unread] == [part.digest for part in a.unread]
    assert SECRET not in everything_in(redline)


def test_what_cannot_be_tracked_has_a_comment_at_its_place():
    def crop(picture):
        [blip] = picture.xpath(".//a:blip")
        blip.addnext(etree.Element(blip.tag.replace("blip", "srcRect"), l="50000"))

    redline = unjudged_redline(with_picture(crop), with_picture(None), comments="none")
    [comment] = comments_in(redline)
    assert comment.startswith("Not tracked: rejecting all changes does not give the earlier version here.")
    assert "image" in comment and "GIF89a" not in everything_in(redline)
    paragraphs = docx.Document(io.BytesIO(redline)).paragraphs
    assert [len(own._p.xpath("w:commentRangeStart")) for own in paragraphs] == [0, 1]


def test_the_choices_and_the_data_of_deleted_things_stay_behind():
    choices = f'<w:ddList><w:result w:val="1"/><w:listEntry w:val="{SECRET}"/><w:listEntry w:val="May"/></w:ddList>'
    body = paragraph(
        field("FORMDROPDOWN", form=choices),
        control(f'<w:alias w:val="{SECRET}"/><w:comboBox><w:listItem w:value="{SECRET}"/></w:comboBox>', run(" 1")),
        in_run(f'<w:object>{shape("")}<o:OLEObject r:id="oleObject"/></w:object>'),
    )
    redline = unjudged_redline(read(word_file(body, oleObject=SECRET)), read(word_file()), comments="none")
    assert SECRET not in everything_in(redline) and "May 1" in read(rejected(redline)).text
    assert "embedded object" in " ".join(comments_in(redline))


@pytest.mark.parametrize(
    "main",
    [
        "application/vnd.ms-word.document.macroEnabled.main+xml",
        "application/vnd.ms-word.template.macroEnabledTemplate.main+xml",
        f"{WORD}.template.main+xml",
        "application/xml",
    ],
)
def test_templates_and_files_with_lost_macros_keep_their_formatting(main):
    content = word_file(paragraph(run("Pay now.", "<w:b/>")), main=main, vbaProject="")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        stripped = zipped({name: archive.read(name) for name in archive.namelist() if "vba" not in name})
    redline = unjudged_redline("The fee is nine euros.\n\nPay now.\n\nSigned.", read(stripped))
    assert docx.Document(io.BytesIO(redline)).paragraphs[1].runs[0].bold


@pytest.mark.release
def test_libreoffice_shows_a_after_rejecting_and_b_after_accepting(tmp_path):
    program("soffice")
    old, new, boxed = (tmp_path / f"{name}.docx" for name in ("old", "new", "boxed"))
    old.write_bytes(word_bytes(OLD, "Do not copy"))
    new.write_bytes(word_bytes(NEW, "Do copy"))
    boxed.write_bytes(word_file(paragraph(field("FORMCHECKBOX", form="<w:checkBox/>"), " I agree.")))
    listed, spaced = tmp_path / "listed.docx", tmp_path / "spaced.docx"
    listed.write_bytes(word_bytes([*OLD[:3], ("text", ""), OLD[-1]]))
    spaced.write_bytes(word_bytes([*OLD[:2], ("text", ""), OLD[-1]]))
    moved = tuple(CASES / "documents" / f"docx-clauses-reordered-and-reference-left-{side}.docx" for side in "ab")
    pairs = [*word_pairs(CASES / "redlines"), (old, new), (new, old), (spaced, listed), moved]
    plain = CASES / "redlines" / "macro-enabled-a.docx"
    *tracked, with_box = outcomes([*pairs, (boxed, plain)], tmp_path, commented_redline)
    assert [[way.finding for way in ways] for ways in tracked] == [[EQUAL, EQUAL]] * len(pairs)
    assert SILENT not in [way.finding for way in with_box]
