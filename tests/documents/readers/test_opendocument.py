import pytest

from tests.documents.readers.files import read, zipped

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
