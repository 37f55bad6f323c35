import shutil
import subprocess

import pytest

from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source
from synwmd_core.text.placeholders.matching import mismatches
from tests.paths import TESTS

GATES = TESTS / "cases" / "gates"

XLIFF = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="de-CH" original="app"><body><group>
<trans-unit id="hi"><source>Hello <g id="1">you</g> <x id="2"/></source><target>Grüß <g id="1">dich</g></target>
<alt-trans><target>Moin</target></alt-trans></trans-unit></group>
<trans-unit id="brand" translate="no"><source>Acme</source></trans-unit>
<trans-unit id="7"><source>Stop. Go.</source>
<seg-source><mrk mtype="seg" mid="a">Stop.</mrk> <mrk mtype="seg" mid="b">Go.</mrk></seg-source>
<target><mrk mtype="seg" mid="a">Halt.</mrk> <mrk mtype="seg" mid="b"/></target></trans-unit>
</body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="fr"><file id="f">
<unit id="u"><segment><source>Pay <ph id="1"/></source><target>Payez <ph id="1"/></target></segment></unit>
</file></xliff>"""
TMX = """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx version="1.4">
<header srclang="en-GB"/><body>
<tu tuid="t1"><tuv xml:lang="es"><seg>Añada sal</seg></tuv><tuv xml:lang="EN-GB"><seg>Add salt</seg></tuv>
<tuv xml:lang="it"><seg>Sale</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Stir</seg></tuv><tuv xml:lang="es"><seg>Remueva</seg></tuv></tu></body></tmx>"""
PO = r"""# A comment
msgid ""
msgstr ""
"Language: de_DE\n"
"Content-Type: text/plain; charset=ISO-8859-1\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgctxt "menu"
msgid "Open"
msgstr "Öffnen"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d Datei"
msgstr[1] "%d "
"Dateien"

#~ msgid "Old"
#~ msgstr "Alt"
"""


@pytest.mark.parametrize(
    ("name", "content", "language", "pairs"),
    [
        (
            "a.xlf",
            XLIFF.encode("utf-8-sig"),
            "en,de",
            [("hi", "Hello <g1>you</g1> {x2}", "Grüß <g1>dich</g1>"), ("7/a", "Stop.", "Halt."), ("7/b", "Go.", "")],
        ),
        ("a.xml", XLIFF_2.encode(), "en,fr", [("u", "Pay {ph1}", "Payez {ph1}")]),
        ("a.tmx", TMX.encode("utf-16"), "en,es", [("t1", "Add salt", "Añada sal"), ("2", "Stir", "Remueva")]),
        (
            "a.po",
            PO.replace("\n", "\r\n").encode("latin-1"),
            "en,de",
            [
                ("menu|Open", "Open", "Öffnen"),
                ("%d file[0]", "%d file", "%d Datei"),
                ("%d file[1]", "%d files", "%d Dateien"),
            ],
        ),
    ],
)
def test_segments_keep_their_ids_and_the_file_gives_the_languages(name, content, language, pairs):
    file = read_pairs(Source(name, content))
    assert [(x.id, x.a, x.b) for x in file] == pairs
    assert all("has no translation" in x.error if not x.b else not x.error for x in file)
    assert file.with_languages(Settings()).language == language
    assert file.with_languages(Settings(language="it")).language == "it"
    assert any("other languages" in note for note in file.notes) == (name == "a.tmx")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xlf", XLIFF[:300], "not valid XML"),
        ("a.po", 'msgid "a"\nmsgstr "b"\nnonsense', "not a valid PO"),
        ("a.tmx", "<tmx/>", "no segments"),
        ("a.po", 'msgid "Open"\nmsgstr "Öffnen"\n', "does not state both its languages"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_pairs(Source(name, content.encode())).with_languages(Settings())


def rows(name, content, **options):
    return list(read_pairs(Source(name, content if isinstance(content, bytes) else content.encode()), **options))


def faults(pair):
    return [mismatch.fault for mismatch in mismatches((pair.a, pair.b), ("en", "de"))]


def xliff(units):
    return f'<xliff version="1.2"><file source-language="en" target-language="de"><body>{units}</body></file></xliff>'


def unit(source, target, more=""):
    return xliff(f'<trans-unit id="u"><source>{source}</source>{more}<target>{target}</target></trans-unit>')


def xliff_2(inside):
    return f'<xliff version="2.0" srcLang="en" trgLang="de"><file id="f"><unit id="u">{inside}</unit></file></xliff>'


def catalogue(language, rule, singular, plural, *forms):
    header = f'msgid ""\nmsgstr "Language: {language}\\n' + (f"Plural-Forms: plural={rule};\\n" if rule else "")
    entry = "".join(f'msgstr[{form}] "{text}"\n' for form, text in enumerate(forms))
    return f'{header}"\nmsgid "{singular}"\nmsgid_plural "{plural}"\n{entry}'


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "inline-codes.xlf",
            [
                ("deleted", "Nehmen Sie es mit Alkohol ein.", []),
                ("ph", "Hallo %d, Sie haben Post.", ["changed"]),
                ("href", 'Öffnen Sie <a href="/cancel">die Seite</a>.', ["changed"]),
                ("sub", 'Drücken Sie <img alt=""/>, um fortzufahren.', []),
                ("sub/sub1", "Löschen", []),
                ("extra", "Die Tür ist offen. Zahlen Sie 500 Euro.", []),
            ],
        ),
        (
            "inline-codes-2.xlf",
            [
                ("data", "Hallo %d, Sie haben Post.", ["changed"]),
                ("cp", "ab", ["alone"]),
                ("ign/1", "Eins.", []),
                ("ign/2", "Zwei.", []),
                ("mrk", "Code Löschen", []),
                ("pcsc", "Jetzt <pc1>speichern</pc1>.", []),
            ],
        ),
        (
            "inline-codes.tmx",
            [
                ("ph", "Hallo %d, Sie haben Post.", ["changed"]),
                ("two", "Senden Sie {user} an {user}.", ["changed"]),
                ("lone", "", []),
                ("hi", "Jetzt <b>speichern</b>.", []),
            ],
        ),
        ("date-with-seconds.po", [("a", "b", [])]),
    ],
)
def test_the_cases_are_read(name, expected):
    file = read_pairs(GATES / name)
    assert [(x.id, x.b, faults(x)) for x in file] == expected
    assert all(bool(x.error) == (not x.b) for x in file)


@pytest.mark.parametrize(
    ("source", "target", "is_kept"),
    [
        (r"<ph id='1'>{\b </ph>", r"<ph id='1'>{\b </ph>", True),
        (r"<ph id='1'>{\b </ph>", r"<ph id='1'>{\i </ph>", False),
        (f"<ph id='1'>{'x' * 900}1</ph>", f"<ph id='1'>{'x' * 900}2</ph>", False),
        ("<ph id='1'>&lt;img alt='On'&gt;</ph>", "<ph id='1'>&lt;img alt='Off'&gt;</ph>", False),
        ("<ph id='1'>%s</ph>", "<ph id='1'/>", True),
        ("<x id='A' equiv-text='{{a}}'/>", "<x id='A'/>", True),
        ("<x id='A' equiv-text='{{a}}'/>", "<x id='A' equiv-text='{{b}}'/>", False),
        ("<x id='a-b'/>", "<x id='a.b'/>", False),
        ("<x id='1'/>", "<x id='1'/><x id='1'/>", False),
        ("<g id='1'>A</g>", "<bx id='1'/>A<ex id='2' rid='1'/>", True),
        ("<bx id='bold'/>", "", False),
    ],
)
def test_codes_are_compared_by_what_they_hold(source, target, is_kept):
    [pair] = rows("a.xlf", unit(f"Go {source}", f"Los {target}"))
    assert not pair.error and (not faults(pair)) == is_kept


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (unit("Go", "Los <del>nicht</del>"), "“del”"),
        (unit("Go", "Los <a:ph xmlns:a='urn:a' id='1'/>"), "“a:ph”"),
        (unit("Go", "Los <mrk mtype='x-struck'>nicht</mrk>"), "x-struck"),
        (unit("Go", "Los <ph id='1'><b>nicht</b></ph>"), "inside a code"),
        (unit("Go", "Los", "<target>Halt</target>"), "a second <target>"),
        (unit("Go", "Los", "nicht"), "stray text"),
        ('<!DOCTYPE xliff [<!ENTITY no "nicht">]>' + unit("Go", "Los &no;"), "&no;"),
        (unit("", "Los"), "no source text"),
        (xliff_2("<segment><source>Go <ph id='1' dataRef='d'/></source><target>Los</target></segment>"), "lacks"),
        (xliff_2("<ignorable><source> </source><target>nicht</target></ignorable>"), "no source text"),
        (xliff_2("<ignorable><source>Never</source></ignorable>"), "no translation"),
    ],
)
def test_what_is_not_understood_is_an_error_of_its_row(content, cause):
    [pair] = rows("a.xlf", content)
    assert cause in pair.error


def test_a_unit_whose_segments_do_not_account_for_it_is_read_whole():
    marked = "<seg-source><mrk mtype='seg' mid='1'>Go.</mrk></seg-source>"
    [pair] = rows("a.xlf", unit("Go. Never stop.", "<mrk mtype='seg' mid='1'>Los.</mrk>", marked))
    assert (pair.a, pair.b) == ("Go. Never stop.", "Los.")
    [pair] = rows(
        "a.xlf", unit("Go.", "<mrk mtype='seg' mid='1'>Los.</mrk><mrk mtype='seg' mid='2'>Nie.</mrk>", marked)
    )
    assert (pair.a, pair.b) == ("Go.", "Los.Nie.")


def test_a_locked_unit_is_checked_only_if_it_was_changed():
    content = xliff(
        "<group translate='no'><trans-unit id='kept'><source>Acme</source><target>Acme</target></trans-unit>"
        "<trans-unit id='changed'><source>Acme</source><target>Apex</target></trans-unit></group>"
    )
    file = read_pairs(Source("a.xlf", content.encode()))
    assert [x.id for x in file] == ["changed"]
    assert file.notes == ("Units that are marked as not to be translated were not checked: 1.",)


@pytest.mark.parametrize(
    ("name", "content", "details"),
    [
        (
            "a.po",
            '#, fuzzy\n#~ msgid "a"\n#~ msgstr "b"\n\n#. A verb,\n#. on a button\n#: a.py:3\n#, c-format\n'
            'msgctxt "menu"\nmsgid "Open"\nmsgstr "Öffnen"',
            ("menu; A verb, on a button", "10", ""),
        ),
        ("a.po", '#, c-format, fuzzy\n#| msgid "Old"\nmsgid "Open"\nmsgstr "Öffnen"', ("", "3", "fuzzy")),
        (
            "a.xlf",
            '\n<?xml version="1.0"?>\n'
            + xliff(
                "<trans-unit id='1'><source>Open</source><target state='needs-review-translation'>Öffnen</target>"
                "<context-group><context context-type='sourcefile'>a.ts</context></context-group><note>A verb</note>"
                "</trans-unit>"
            ),
            ("A verb", "3", "needs-review-translation"),
        ),
        (
            "a.xlf",
            xliff_2(
                "<notes><note category='location'>a.ts:3</note><note>A verb</note></notes>"
                "<segment state='final'><source>Open</source><target>Öffnen</target></segment>"
            ),
            ("A verb", "1", ""),
        ),
        (
            "a.tmx",
            "<tmx>\n<tu><note>A verb</note><prop type='x-context'>menu</prop><prop type='x-id'>a</prop>"
            "<tuv lang='en'><seg>Open</seg></tuv><tuv lang='de'><seg>Öffnen</seg></tuv></tu></tmx>",
            ("A verb; menu", "2", ""),
        ),
    ],
)
def test_a_row_has_its_context_line_and_state(name, content, details):
    [pair] = rows(name, content)
    assert (pair.a, pair.b, pair.cells[3:]) == ("Open", "Öffnen", details)


@pytest.mark.parametrize(
    ("content", "target"),
    [
        (b'msgid"Open"msgstr"\\303\\226ff" "\\x6e" "en" # why', "Öffnen"),
        (b'domain "app"\nmsgid\n"Open"\n\nmsgstr\n\n"Auf\\\nmachen"', "Aufmachen"),
        (b'msgid "Open"\nmsgid_plural "Open"\nmsgstr [ 0 ] "Auf"', "Auf"),
        (b'msgid ""\nmsgstr "Language: \\nPO-Revision-Date: today\\n"\nmsgid "Open"\nmsgstr "Auf"', "Auf"),
        *(
            (
                f'msgid ""\nmsgstr "Content-Type: text/plain; charset={name}\\n"\nmsgid "a"\nmsgstr "{text}"'.encode(
                    name
                ),
                text,
            )
            for name, text in [("KOI8-R", "Открыть"), ("SHIFT_JIS", "表示"), ("ISO-8859-2", "Otwórz łącze")]
        ),
    ],
)
def test_what_msgfmt_accepts_opens(content, target, tmp_path):
    file = read_pairs(Source("a.po", content))
    assert ([x.b for x in file], file.notes) == ([target], ())
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "-o", tmp_path / "a.mo", "-"], input=content, check=True)


def test_the_plural_cases_meet_the_source_that_they_serve():
    arabic = list(read_pairs(GATES / "plurals-ar.po"))
    assert [x.cells[1] for x in arabic] == ["%d files", "One file", *["%d files"] * 4]
    assert [x.a for x in arabic] == ["0 files", "One file", "2 files", *["%d files"] * 3]
    assert [x.a for x in read_pairs(GATES / "plurals-ru.po")] == ["%d photos were deleted."] * 3


@pytest.mark.parametrize(
    ("entry", "pairs"),
    [
        (
            ("de", "n==1", "%d file", "%d files", "%d Dateien", "Eine Datei"),
            [("%d files", "%d Dateien"), ("1 file", "Eine Datei")],
        ),
        (
            ("de", "n!=1", "One file", "{n} files", "{n} Datei", "Dateien"),
            [("One file", "1 Datei"), ("{n} files", "Dateien")],
        ),
        (
            ("de", "n!=1", "%s file in %s", "%s files in %s", "Eine Datei in %2$s", "%s Dateien in %s"),
            [("1 file in %s", "Eine Datei in %2$s"), ("%s files in %s", "%s Dateien in %s")],
        ),
        (
            ("de", "n!=1", "File in %s", "Files in %s", "Datei", "Dateien in %s"),
            [("File in %s", "Datei"), ("Files in %s", "Dateien in %s")],
        ),
        (("ja", "0", "One file", "%d files", "%d件"), [("%d files", "%d件")]),
        (
            ("ru", "", "%d file", "%d files", "Один файл", "%d файла"),
            [("1 file", "Один файл"), ("%d files", "%d файла")],
        ),
        (
            ("ru", "", "%d file", "%d files", "Один файл", "%d файла", "%d файлов"),
            [("%d file", "Один файл"), ("%d files", "%d файла"), ("%d files", "%d файлов")],
        ),
        (("de", "n!=1", "File", "Files", "Datei"), [("File", "Datei"), ("Files", "")]),
    ],
)
def test_only_a_form_for_one_number_may_spell_its_count(entry, pairs):
    assert [(x.a, x.b) for x in rows("a.po", catalogue(*entry))] == pairs


@pytest.mark.parametrize("rule", ["n/0", "n", "open(n)", "(" * 500])
def test_a_rule_that_does_not_work_is_an_error_of_the_plural_rows(rule):
    found = rows("a.po", catalogue("de", rule, "File", "Files", "Datei", "Dateien"))
    assert ["Plural-Forms" in x.error for x in found] == [True, True]


def test_the_language_picks_its_pair():
    memory = TMX.encode("utf-16")
    assert [(x.a, x.b) for x in rows("a.tmx", memory, language="it,es")] == [("Sale", "Añada sal")]
    swapped = rows("a.tmx", memory, language="it,en", columns=["target", "source"])
    assert [(x.a, x.b) for x in swapped] == [("Sale", "Add salt")]
    with pytest.raises(InputError, match="one of its pairs: en,es; en,it"):
        rows("a.tmx", memory, language="en,fr")
    german = unit("Go", "Los")
    both = german.replace("</xliff>", "") + unit("Go", "Va").replace('"de"', '"fr"').partition(">")[2]
    assert [x.b for x in rows("a.xlf", both, language="en,fr")] == ["Va"]
    assert [x.b for x in rows("a.xlf", german, language="en,nl")] == ["Los"]


def test_signs_that_were_copied_are_left_out_with_a_note():
    content = 'msgid "Go"\nmsgstr "Los"\nmsgid ": "\nmsgstr " : "\nmsgid "+"\nmsgstr "-"'
    file = read_pairs(Source("a.po", content.encode()))
    assert [(x.a, bool(x.error)) for x in file] == [("Go", False), ("+", True)]
    assert "left out: 1." in file.notes[0]
