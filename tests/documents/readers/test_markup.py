import pytest

from synwmd_core import SynWMDError
from synwmd_core.documents.sentences.splitting import split_both
from tests.documents.readers.files import governed, read, sentences


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("It is **not** _so_ <b>bad</b>.", ["It is not so bad."]),
        ("It is ~~not~~ <del>so</del> bad.", ["It is bad."]),
        ("Dear <name>, see the <title> tag. Then go.", ["Dear < name >, see the < title > tag.", "Then go."]),
        ("See [the terms](https://example.org/a).", ["See the terms (https://example.org/a)."]),
        ("- [x] Tested.\n- [ ] Signed.", ["☑ Tested.", "☐ Signed."]),
        ("---\nfee: 5\n---\nPay it.", ["Pay it.", "fee: 5"]),
        ("Pay it.[^a]\n\n[^a]: Today.", ["Pay it.", "Today."]),
        ("```\nif a:\n    b  = 1\n}\n```", ["if a:", "    b  = 1", "}"]),
        ("One. <!-- a remark -->\n\n> Two.", ["One.", "Two."]),
        ("It is 10<sup>5</sup> m.", ["It is 10⁵ m."]),
    ],
)
def test_markdown_without_its_marks(markdown, expected):
    found = sentences(read("a.md", markdown))
    assert ["".join(x.split()) if "<" in x else x for x in found] == [
        "".join(x.split()) if "<" in x else x for x in expected
    ]


def test_code_is_compared_as_written():
    prose, code = split_both(read("a.md", "Run `rm -r` with:\n\n    Force = “yes”"), "")[0]
    assert (prose.is_exact, prose.block.literals) == (False, ("rm -r",))
    assert (code.is_exact, code.wording.text) == (True, "Force = “yes”")


def test_lists_and_tables_give_parents():
    text = (
        "# Rules\n\nGuests may:\n\n1. swim\n   - by day\n\n## Fees\n\n| Who | Day | Night |\n|-|-|-|\n| Adults | | 9 |"
    )
    found = governed(read("a.md", text))
    assert {"Rules > Guests may: > swim > by day", "Rules > Fees > Adults > Night > 9"} <= set(found)


def test_a_deep_list_is_read_whole_or_refused():
    def nested(depth):
        return "".join(f"{'  ' * level}- Level {level}.\n" for level in range(depth)) + "\nThe end."

    assert sentences(read("a.md", nested(100)))[-2:] == ["Level 99.", "The end."]
    with pytest.raises(SynWMDError, match="nests its lists"):
        read("a.md", nested(150))


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<title>Tab</title><p>One\n  line<p>Two &amp; three<script>var x</script>", ["One line", "Two & three"]),
        ("<style>p .a{display:none}</style><p>It is <i class=a>not</i> due.", ["It is due."]),
        ("<style>#b{display:inline} .a{display:none}</style><p>It is <i id=b class=a>not</i> due.", ["It is not due."]),
        ('<p>It is <span style="text-decoration: line-through">not</span> due.', ["It is due."]),
        ("<p>In <select><option>30<option selected>90</select> days.", ["In 90 days."]),
        ('<p>Rent <input value="900"><input type=hidden value=7> euros.', ["Rent 900 euros."]),
        ('<p>Give 5 <font face="Symbol">m</font>g.', ["Give 5 μg."]),
        ("<p>It is <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>.", ["It is a/2."]),
        ("<div>One.<div>Two.</div>Three.</div>", ["One.", "Two.", "Three."]),
    ],
)
def test_html_as_a_browser_shows_it(markup, expected):
    assert sentences(read("a.html", markup)) == expected


def test_html_is_told_by_its_start_and_read_in_the_encoding_that_it_names():
    assert read("page", "<!DOCTYPE html><p>Hello <b>there</b>.").text == "Hello there.\n"
    assert read("a.htm", '<meta charset="windows-1251"><p>Привет.'.encode("cp1251")).text == "Привет.\n"


def test_cells_that_span_rows_and_columns():
    rows = "<tr><th>Who<th colspan=2>Dose<tr><th><th>Day<th>Night<tr><td rowspan=2>Adults<td>1<td>2<tr><td>3<td>4"
    found = governed(read("a.html", f"<table>{rows}</table>"))
    assert found[-1].startswith("Adults") and found[-1].endswith("Dose > Night > 4")


def test_what_a_page_does_not_show_as_text_is_listed():
    found = read("a.html", '<h1>Map</h1><img src="a.png"><iframe src=b></iframe><p hidden>No.</p><script>f()</script>')
    assert [part[:2] for part in found.unread] == [
        ("Map", x) for x in ("linked image", "embedded object", "hidden text")
    ]
    assert "scripts, which were not run" in found.notes[0]
