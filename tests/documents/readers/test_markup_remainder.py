"""What is reported of a difference in HTML or Markdown that leaves the words alone."""

import pytest

from synwmd_core import SynWMDError
from tests.documents.readers.files import read, sentences
from tests.documents.readers.marks import unjudged

SENTENCE = "<p>The fee is <span class=x>not</span> due today.</p><p id=last>Pay it by card.</p>"
SHEET = "<link rel=stylesheet href=site.css>"
ITEMS = ["Open the cover.", "Clean the filter with water.", "Dry all parts well."]


def outcome(a, b, name="a.html"):
    """Of two files with the same sentences."""
    comparison = unjudged(read(name, a), read(name, b))
    if any(part.differs is not False for part in comparison.not_compared):
        return "reported"
    assert all(match.status == "identical" for match in comparison.matches)
    return ", ".join(sorted({change.what for change in comparison.formatting})) or "identical"


def notices(a, b, name="a.html"):
    comparison = unjudged(read(name, a), read(name, b))
    return [(part.what, part.content) for part in comparison.not_compared if part.differs is not False]


def styled(css):
    return f"<style>{css}</style>{SENTENCE}"


@pytest.mark.parametrize(
    "css",
    [
        *(f".x {{ {declarations} }}" for declarations in (
            "opacity: 0", "color: #fefefe", "background: black", "font-size: 1px", "font: 0/0 a", "order: -1",
            "position: absolute; left: -9999px", "margin-left: -9999px", "clip-path: inset(50%)", "direction: rtl",
            "display: inline-block; height: 0; overflow: hidden", "transform: scale(0)", "text-transform: lowercase",
            "unheard-of: 1", "color: color(display-p3 1 1 1)", "visibility: collapse", "& + b { display: none }",
        )),
        ":root { --shown: none } .x { display: var(--shown) }",
        ".x { display: none !important } p span.x { display: inline }",
        "p span { display: none } span { display: inline }",
        "@media (min-width: 10px) { .x { display: none } }",
        "@supports (display: grid) { .x { color: white } }",
        ".x:lang(en) { display: none }",
        ".x::before { content: counter(item) }",
        ".x::after { content: ',' }",
        "@import 'other.css';",
        "p { text-indent: -60px }",
        "style { display: block }",
    ],
)  # fmt: skip
def test_a_rule_that_may_change_a_reading_is_reported(css):
    assert outcome(SENTENCE, styled(css)) == "reported"


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        (".x { font-weight: 700 }", "bold"),
        (".x { color: #c00 }", "colour"),
        ("p { font-size: 14px }", "font size"),
        ("p { margin: 1em 2em }", "margins"),
        ("p { margin-left: 36pt; text-indent: -18pt }", "indent, margins"),
        ("body { background: #222; color: #eee }", "background, colour"),
        (".x:hover { color: red }", "style sheet"),
        ("@page { margin: 2cm }", "page layout"),
        (".unused { display: none } /* a remark */", "identical"),
    ],
)
def test_known_formatting_is_named(css, expected):
    assert outcome(SENTENCE, styled(css)) == expected


@pytest.mark.parametrize(
    ("around", "old", "new"),
    [
        (SHEET, "class=x", "class=y"),
        (SHEET, "id=last", "id=other"),
        (SHEET, "class=x", "class=x style='color: #c00'"),
        (SHEET, "<span class=x>not</span> due", "not <span class=x>due</span>"),
        (SHEET, "</span> due", " due</span>"),
        ("<script>start()</script>", "class=x", "class=y"),
        ("<script>fee = 5</script>", "fee = 5", "fee = 6"),
        ('<script type="application/json">{"fee": 5}</script>', ": 5", ": 6"),
        ("<style>@media print { .x { display: none } }</style>", "class=x", "class=y"),
        ("<style>p:not(.y:hover) span { display: none }</style>", "<p>", "<p class=y>"),
        ("<style>.x rect { display: none }</style><svg class=x><rect/></svg>", ".x rect", ".y rect"),
        ("<style>body { background: navy } p { color: oklch(1 0 0) }</style>", "navy", "white"),
        ("<title>Final</title>", "Final", "Draft"),
        ("<base href=https://example.org/>", "example.org", "example.com"),
        ("<template><p>Free</p></template>", "Free", "Paid"),
        ("<details open><summary>More</summary>Terms apply.</details>", " open", ""),
        ("<dialog open>Terms apply.</dialog>", " open", " open inert"),
        ("<form action=/pay><input type=number max=5></form>", "max=5", "max=9"),
        ("<form action=/pay><button>Pay</button></form>", "/pay", "/other"),
        ("<select><option>30<option>60</select>", "60", "90"),
        ("<p>See <a href=#last>this</a>.", "#last", "#first"),
        ("<p>See <a href=#last>this</a>.", " id=last", ""),
        ("<math><mfrac><mi>n</mi><mi>k</mi></mfrac></math>", "<mfrac>", "<mfrac linethickness=0>"),
        ("<img src=warning.png>", "<img", "<img hidden"),
        ("<table><tr><th>A<th>B<th>C<tr><td>Row<td><img src=a><td></table>", "<img src=a><td>", "<td><img src=a>"),
        ("<table><tr><th>A<th>B<tr><td>Row<td bgcolor=green></table>", "green", "red"),
        ("", "<span class=x>not</span>", "<q>not</q>"),
        ("", "class=x", "class=x title=Draft"),
        ("", "class=x", "class=x aria-label=very"),
        ("", "<span class=x>not</span>", "<bdo dir=rtl>not</bdo>"),
        ("", "<span class=x>not</span>", "<noscript>not</noscript>"),
    ],
)
def test_an_edit_that_the_reader_cannot_judge_is_reported(around, old, new):
    page = around + SENTENCE
    assert outcome(page, page.replace(old, new)) == "reported"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("class=x", "class='y z' id=w", "identical"),
        ("<p>", "<!-- a remark -->\n<meta charset=utf-8>\n<P >\n  ", "identical"),
        ("<p id", "<hr><p id", "horizontal rule"),
        ("<p id", "<p><br></p><p id", "layout"),
        ("class=x", "lang=de", "language"),
    ],
)
def test_other_markup_for_the_same_reading(old, new, expected):
    assert outcome(SENTENCE, SENTENCE.replace(old, new)) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<style>i::before { content: '\\2713' }</style><p>Backups: <i></i>", ["Backups: ✓"]),
        ("<style>b:after { content: ' ' attr(title) }</style><p>It is <b title=due>not</b>.", ["It is not due."]),
        ("<p style=visibility:hidden>No <b style=visibility:visible>Pets.</b>", ["Pets."]),
        ("<p style='color: white'>Unseen. <b style='background: navy'>Seen.</b>", ["Seen."]),
        (f"{SHEET}<p style='color: white'>Perhaps seen.", ["Perhaps seen."]),
        ("<p style=font-size:0>Unseen. <b style=font-size:12px>Seen.</b>", ["Seen."]),
        ("<dialog>Unseen.</dialog><p>Seen.", ["Seen."]),
        ("<table><tfoot><tr><td>Last<tbody><tr><td>First</table>", ["First", "Last"]),
    ],
)
def test_text_as_the_styles_leave_it(markup, expected):
    assert sentences(read("a.html", markup)) == expected


def listed(attributes, items=ITEMS):
    return f"<ol {attributes}>{''.join(f'<li>{item}' for item in items)}</ol>"


@pytest.mark.parametrize(
    "other",
    [
        *map(listed, ("start=3", "type=a", "reversed", "style='list-style: upper-roman'", "style='list-style: none'")),
        listed("").replace("<li>Dry", "<li value=7>Dry"),
        listed("").replace("<li>Dry", "<li><li>Dry"),
        listed("").replace("<li>Dry", "</ol><ol><li>Dry"),
        listed("").replace("ol", "ul"),
    ],
)
def test_another_numbering_of_the_same_items_is_reported(other):
    assert {what for what, _ in notices(listed(""), other)} == {"numbering"}


@pytest.mark.parametrize("attributes", ["", "start=3 type=a", "reversed"])
@pytest.mark.parametrize("items", [["Unplug the machine.", *ITEMS], ITEMS[1:], [ITEMS[2], *ITEMS[:2]]])
def test_items_come_go_and_move_without_a_notice(attributes, items):
    assert notices(listed(attributes), listed(attributes, items)) == []


def test_a_cell_spans_rows_to_the_end_of_its_group():
    rows = "<tr><td rowspan=0>All<td rowspan=2>Two<td rowspan=9>Many<tr><tr><td>One<tbody><tr><td>Next"
    found = {block.text: block.place[3:] for block in read("a.html", f"<table>{rows}</table>").blocks}
    assert found == {
        **{"All": (1, 1, 1, 3), "Two": (1, 2, 1, 2), "Many": (1, 3, 1, 3)},
        **{"One": (3, 2, 1, 1), "Next": (4, 1, 1, 1)},
    }


STYLED_PAGE = f"""{SHEET}<script src=site.js></script><style>@media print {{ li, td {{ color: black }} }}</style>
<main class=page><section id=fees class=part><h2>Fees <a class=anchor href=#fees>¶</a></h2>
<p class=lead>The fee is <em class=term>always</em> due on the first day.</p><p class=text>We send a bill.</p>
<ul class=plain><li class=item><i class=icon></i><p>Cards are welcome.
<li class=item><i class=icon></i><p>So is cash.</ul>
<table class=grid><tr><th>Who<th>Fee<tr class=row><td class=name>Adults<td>9</table></section></main>"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The fee is", "The whole charge is"),
        ("first day.", "first day of each month. Ask us."),
        ("a bill", "<b>a bill</b>"),
        ("<p class=lead>", "<p class=new>Read this with care.</p><p class=lead>"),
        ("</ul>", "<li class=item><i class=icon></i><p>Cheques are refused.</ul>"),
        ("<tr class=row>", "<tr class=row><td class=name>Children<td>4<tr class=row>"),
        ("</main>", "<section id=pets class=part><h2>Pets <a class=anchor href=#pets>¶</a></h2><p>No dogs.</main>"),
        ("<p class=text>We send a bill.</p>", ""),
    ],
)
def test_an_ordinary_edit_of_a_styled_page_brings_no_notice(old, new):
    assert old in STYLED_PAGE
    assert notices(STYLED_PAGE, STYLED_PAGE.replace(old, new)) == []


@pytest.mark.parametrize(
    ("text", "old", "new", "what"),
    [
        ("<Callout kind={Safe}>\nTake it.\n</Callout>", "Safe", "SAFE", "element"),
        ('Take it <Badge text="daily" /> now.', "daily", "weekly", "element"),
        ("import Terms from './a.mdx'\n\nRead it.", "a.mdx", "b.mdx", "script"),
        ("- [x] Pay {% if a %} now.", "if a", "unless a", "template tag"),
        ("Pay {{ site.fee }} now.", "site.fee", "site.fees", "template tag"),
        ('See [it](https://example.org "Final").', "Final", "Draft", "attribute"),
        ("See [it](#fees).", "#fees", "#pets", "link"),
        ("Pay it.\n\n[fees]: https://example.org", ".org", ".com", "unused definition"),
        ("Pay it.\n\n[^a]: Today.", "Today", "Never", "unused definition"),
        ('```sh title="safe"\nrm a\n```', "safe", "unsafe", "code setting"),
        ("> | Who | Fee |\n> |-|-|\n> | Adults | 9 | net |", "net", "gross", "table cell"),
        ('<div class="note">\n\nPay it.\n\n</div>', "note", "danger", "attribute"),
        ('<ol start="2"><li>Pay it.</ol>', "2", "3", "numbering"),
    ],
)
def test_what_rendering_markdown_would_drop_is_reported(text, old, new, what):
    assert [kind for kind, _ in notices(text, text.replace(old, new), "a.md")] == [what, what]


def test_other_spellings_of_markdown_are_identical():
    a = "# Fees\n\nPay *it* [here](https://example.org)\ntoday.[^1]\n\n1. Call.\n1. Wait.\n\n- [x] Done.\n\n[^1]: Net."
    b = "Fees\n===\n\nPay _it_ [here][h] today.[^n]\n\n1) Call.\n2) Wait.\n\n* [x] Done.\n\n[^n]: Net.\n\n"
    assert outcome(a, f"{b}[h]: https://example.org\n<!-- a remark -->", "a.md") == "identical"


def test_numbers_typed_in_markdown_are_labels():
    assert outcome("1. Call us.\n2. Wait.", "4. Call us.\n5. Wait.", "a.md") == "numbering"


@pytest.mark.parametrize(
    "css",
    [
        ".x{--a:var(--a)var(--a)var(--a)var(--a);color:var(--a)}",
        ".x{color:rgb(1e999,0,0);font-size:99999999999999em;opacity:1.9;margin:,}",
        "".join(f"span:not(.n{number}){{margin:0}}" for number in range(2_100)) + ".x{display:none}",
    ],
    ids=["variable", "numbers", "many rules"],
)
def test_a_sheet_past_the_limits_is_reported(css):
    assert outcome(SENTENCE, styled(css)) == "reported"


@pytest.mark.parametrize(
    "css", ["a{" * 5_000, ":not(" * 5_000 + ")" * 5_000 + "{color:red}"], ids=["rules", "selector"]
)
def test_a_sheet_that_nests_too_deeply_is_refused(css):
    with pytest.raises(SynWMDError, match="nests the brackets"):
        read("a.html", styled(css))


def test_a_form_with_too_many_options_is_refused():
    with pytest.raises(SynWMDError, match="20,000 options"):
        read("a.html", f"{SENTENCE}<select>{'<OPTION>' * 20_001}")
