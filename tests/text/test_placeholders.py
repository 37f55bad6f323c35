import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synwmd_core.text.placeholders.matching import mismatches

FILES = "{n, plural, one {# file} other {# files}}"


def faults(a, b, language="de"):
    found = [mismatch.fault for mismatch in mismatches((a, b), ("en", language))]
    assert len(mismatches((b, a), (language, "en"))) == len(found)
    return found


@pytest.mark.parametrize(
    "placeholder",
    [
        *("%s", "%d", "%1$s", "%-10s", "%05.2f", "%lld", "%zu", "%.*s", "%@", "%x", "%<PRIu64>", "%(name)s", "%(n).1f"),
        *(
            "{name}",
            "{}",
            "{0}",
            "{0:N2}",
            "{a.b[0]!r}",
            "{n:>5}",
            "{{name}}",
            "{{ a | b }}",
            "${name}",
            "%{name}",
        ),
        *("%1", "%12", "%L1", "%n", "$1", "$name", "$NAME$", "%count%", "%PATH%", "{ $name }", "<br/>", "<1>"),
    ],
)
def test_every_style_must_carry_over(placeholder):
    english = f"Open {placeholder}."
    assert faults(english, f"{placeholder}を開きます。", "ja") == []
    assert faults(english, f"ファイル{placeholder}を開く", "ja") == []
    assert faults(english, "ファイルを開く", "ja") == ["alone"]
    assert faults(english, f"Öffne {placeholder[0]} {placeholder[1:]}.")


@pytest.mark.parametrize(
    ("a", "b", "language"),
    [
        ("I am 100% sure", "Ich bin ganz sicher", "de"),
        ("Half of the users", "50 % des utilisateurs", "fr"),
        ("A 50% solution", "Eine 50%ige Lösung", "de"),
        ("The percentage", "Der %-Satz", "de"),
        ("20% off", "%20 indirim", "tr"),
        ("%d%% done", "%d %% fertig", "de"),
        ("It costs $5", "Es kostet fünf", "de"),
        ("It costs $1", "Es kostet 1 $", "de"),
        ("%s has %d", "%2$d hat %1$s", "de"),
        ("{} of {}", "{1}の{0}", "ja"),
        ("%dx%d", "%d × %d", "de"),
        ("%ld.%03d ms", "%ld,%03d ms", "de"),
        ("%1s ago", "vor %1 s", "de"),
        ("%b %d, %Y, %I:%M %p", "%d.%m.%Y, %H:%M", "de"),
        ("{n, number}", "{ n,number }", "de"),
        ("{{ name }}", "{{name}}", "de"),
        ("{a} and {a}'s dog", "{a} und sein Hund", "de"),
        ("Use <file> or <no name>", "Nimm <Datei> oder <kein Name>", "de"),
        ("<img src='a' alt='Dog'><br>", '<img alt="Hund" src="a"><br />', "de"),
        ("See https://x.org/a%20b.", "https://x.org/a%20bを参照", "ja"),
        (FILES, "{n, plural, one {# файл} few {# файла} many {# файлов} other {# файла}}", "ru"),
        (FILES, "{n, plural, =1 {Datei} other {{n} Dateien}}", "de"),
        (FILES, "{n}個のファイル", "ja"),
        ("{g, select, male {He} other {They}}", "{g, select, male {Er} other {Sie}}", "de"),
    ],
)
def test_what_a_translation_may_do(a, b, language):
    assert faults(a, b, language) == []


@pytest.mark.parametrize(
    ("a", "b", "fault"),
    [
        ("Open %1.", "Öffne % 1.", "broken"),
        ("Open %1.", "Öffne 1%.", "alone"),
        ("Open %s", "％sを開く", "broken"),
        ("Open %(name)s", "Öffne %(name) s", "broken"),
        ("Open {name}", "{名前}を開く", "changed"),
        ("Open {{name}}", "Öffne {name}", "changed"),
        ("Open $1", "Öffne $2", "alone"),
        ("%.2f", "%.1f", "changed"),
        ("%s and %s", "%s", "alone"),
        ("%1$s to %2$s", "%1$s an %1$s", "changed"),
        ("%s has %d", "%d hat %s", "order"),
        ("%d %B %Y", "%d. %B", "alone"),
        ("<b>Save</b>", "</b>Sichern<b>", "nesting"),
        ("<a href='/a'>Go</a>", "<a href='/b'>Los</a>", "changed"),
        (FILES, "{zahl, plural, one {# Datei} other {# Dateien}}", "changed"),
        (FILES, "{n, plural, one {# Datei} andere {# Dateien}}", "alone"),
        (FILES, "{n, plural, one {# Datei} other {# Dateien}", "alone"),
        (FILES, "{n, plural, one {Datei} other {Dateien}}", "alone"),
        ("{g, select, male {He} other {They}}", "{g, select, Mann {Er} other {Sie}}", "changed"),
    ],
)
def test_what_it_may_not(a, b, fault):
    assert faults(a, b)[0] == fault


PIECES = [*"%{}<>/$#, 1sd\"'=あ", "{n, plural,", "other {", "{g, select,", "<b", "%(", "http://a", "%Y"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS)
def test_any_text_matches_itself_and_faults_lie_in_their_texts(a, b):
    assert mismatches((a, a), ("en", "de")) == []
    for mismatch in mismatches((a, b), ("en", "de")):
        assert mismatch.a or mismatch.b
        assert all(0 <= one.start < one.end <= len(text) for one, text in ((mismatch.a, a), (mismatch.b, b)) if one)
