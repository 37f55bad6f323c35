import pytest

from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source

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
