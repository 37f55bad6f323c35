import pytest

from tests.documents.readers.files import read, zipped
from tests.documents.readers.word_parts import findings

STYLES = (
    '<style name="Hidden"><text-properties display="none"/></style>'
    '<list-style name="L"><list-level-style-number level="1" num-format="I" num-prefix="Part " start-value="4"/>'
    '<list-level-style-number level="2" num-format="a" num-suffix=")" display-levels="2"/></list-style>'
)


def odt(body, picture=b""):
    content = f"<document><automatic-styles>{STYLES}</automatic-styles><body><text>{body}</text></body></document>"
    return read("a.odt", zipped({"content.xml": content, "Pictures/a.png": picture}))


def test_lists_are_numbered_by_their_style():
    inner = "<list><list-item><p>Rent.</p></list-item></list>"
    found = odt(
        f'<list style-name="L"><list-item><p>Fees.</p>{inner}</list-item><list-item><p>End.</p></list-item></list>'
    )
    assert [block.label for block in found.blocks] == ["Part IV", "IV.a)", "Part V"]


@pytest.mark.parametrize(
    ("content", "what"),
    [
        ('<p>It is <span style-name="Hidden">not</span>due.</p>', "hidden text"),
        ("<p>It is <annotation><creator>Ann</creator><p>Is it?</p></annotation>due.</p>", "comment"),
        (
            "<tracked-changes><changed-region><deletion><p>not</p></deletion></changed-region></tracked-changes>"
            "<p>It is due.</p>",
            "tracked changes",
        ),
    ],
)
def test_what_does_not_show_is_listed(content, what):
    found = odt(content)
    assert (found.text, [part.what for part in found.unread]) == ("It is due.\n", [what])


def test_a_picture_is_known_by_its_bytes_also_in_a_file_without_text():
    first, same, other = (
        odt('<p><frame><image href="Pictures/a.png"/></frame></p>', x).unread for x in (b"a", b"a", b"b")
    )
    assert first == same != other and first[0].what == "image"


def styled(text="", paragraph="", body="", members=()):
    style = f'<style name="S" family="text"><text-properties {text}/></style>'
    style += f'<style name="P" family="paragraph"><paragraph-properties {paragraph}/></style>'
    body = f'<p style-name="P">Pets are <span style-name="S">not </span>allowed.</p>{body}'
    content = f"<document><automatic-styles>{style}</automatic-styles><body><text>{body}</text></body></document>"
    return read("a.odt", zipped({"content.xml": content, **dict(members)}))


@pytest.mark.parametrize(
    ("edit", "notices", "formatting"),
    [
        ({"text": 'language="de" rsid="0012"'}, set(), set()),
        ({"members": {"Thumbnails/thumbnail.png": "new", "meta.xml": "<meta/>"}}, set(), set()),
        ({"text": 'font-weight="bold"'}, set(), {"bold"}),
        ({"paragraph": 'margin-left="1cm"'}, set(), {"indent"}),
        ({"text": 'color="#ffffff" background-color="#000000"'}, set(), {"colour", "shading"}),
        ({"text": 'unheard-of="1"'}, {"property"}, set()),
        ({"paragraph": 'writing-mode="rl-tb"'}, {"property"}, set()),
        ({"paragraph": 'margin-left="40cm"'}, {"property"}, {"indent"}),
        ({"body": '<unheard-of value="1"/>'}, {"element"}, set()),
        ({"members": {"Basic/Standard/Module1.xml": "<module/>"}}, {"part"}, set()),
    ],
)
def test_each_difference_is_inert_or_formatting_or_reported(edit, notices, formatting):
    assert findings(styled(), styled(**edit)) == (notices, formatting)


@pytest.mark.parametrize("text", ['color="#ffffff"', 'font-size="1pt"', 'color="#000000" background-color="#000000"'])
def test_text_that_cannot_be_read_is_hidden(text):
    found = styled(text)
    assert (found.text, [part.what for part in found.unread]) == ("Pets are allowed.\n", ["hidden text"])


def test_a_merged_cell_has_its_height_and_hides_the_cell_that_it_covers():
    first = '<table-cell><p>Adults</p></table-cell><table-cell number-rows-spanned="2"><p>400 mg</p></table-cell>'
    second = "<table-cell><p>Children</p></table-cell><covered-table-cell><p>200 mg</p></covered-table-cell>"
    found = odt(f"<table><table-row>{first}</table-row><table-row>{second}</table-row></table>")
    assert [(block.text, block.place.height) for block in found.blocks] == [
        ("Adults", 1),
        ("400 mg", 2),
        ("Children", 1),
    ]
    assert [part.what for part in found.unread] == ["hidden text"]


def listed(level, items=("Apples are red.", "Rent is due in May.")):
    style = f'<list-style name="L"><list-level-style-number level="1" num-format="1" {level}/></list-style>'
    body = f'<list style-name="L">{"".join(f"<list-item><p>{text}</p></list-item>" for text in items)}</list>'
    content = f"<document><automatic-styles>{style}</automatic-styles><body><text>{body}</text></body></document>"
    return read("a.odt", zipped({"content.xml": content}))


def test_the_words_of_a_label_are_text_and_only_a_new_rule_is_reported():
    assert listed('num-prefix="Day " num-suffix=":"').blocks[0].text == "Day 1: Apples are red."
    assert findings(listed(""), listed('start-value="3"'))[0] == {"numbering"}
    assert findings(listed(""), listed("", ["Dogs must be on a lead.", "Rent is due in May."]))[0] == set()


def test_a_text_box_that_moves_is_reported():
    def boxed(down):
        frame = f'<frame y="{down}" width="5cm" height="1cm"><text-box><p>Draft.</p></text-box></frame>'
        return odt(f"<p>Pets are not allowed.{frame}</p>")

    assert findings(boxed("2.54cm"), boxed("1in")) == (set(), set())
    assert findings(boxed("1in"), boxed("2in"))[0] == {"drawing position"}
