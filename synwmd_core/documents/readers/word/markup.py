"""The elements that only wrap text or mark a point in it, and what is left over of any other."""

from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element, described
from synwmd_core.documents.readers.looks import Named
from synwmd_core.documents.readers.word.content import is_understood, shown_branch

_OF_CHANGES = ("id", "author", "date", "dateUtc")
_IDS = {"style": "styleId", "num": "numId", "abstractNum": "abstractNumId", "lvl": "ilvl"}
_IDS |= {"footnote": "id", "endnote": "id"}
WRAPPERS = {
    **dict.fromkeys(("body", "sdt", "sdtContent", "rt", "rubyBase"), ()),
    **dict.fromkeys(("ins", "moveTo"), _OF_CHANGES),
    **dict.fromkeys(("smartTag", "customXml"), ("uri", "element")),
}
"""By their tags, with their inert attributes."""
MARKS = {
    *("bookmarkStart", "bookmarkEnd", "proofErr", "permStart", "permEnd", "commentRangeStart", "commentRangeEnd"),
    *(
        f"{kind}Range{end}"
        for kind in ("moveFrom", "moveTo", "customXmlIns", "customXmlDel")
        for end in ("Start", "End")
    ),
}


def other_versions(root: Element) -> Iterator[Named]:
    """Of content stored in several versions, those that a program may show in place of the one that was read."""
    for alternatives in root.iter("AlternateContent"):
        if alternatives.getparent().tag.endswith(("Pr", "positionH", "positionV")):
            continue
        shown = shown_branch(alternatives)
        text = "" if shown is None else _text(shown)
        is_before_shown = True
        for branch in alternatives.iterchildren("*"):
            if branch is shown:
                is_before_shown = False
            elif is_before_shown and is_understood(branch):
                yield "element", described(branch)
            elif _text(branch) not in (text, ""):
                yield "other version", _text(branch)


def _text(branch: Element) -> str:
    return "".join("".join(branch.itertext("t", "m.t")).split())


def defined_twice(root: Element) -> Iterator[Named]:
    """The styles, lists and notes that share an id and differ. Programs differ in which of them they obey."""
    for holder in (root, *root.iterchildren("abstractNum")):
        first: dict[tuple[str, str], Element] = {}
        for child in holder.iterchildren(*_IDS):
            other = first.setdefault((child.tag, child.get(_IDS[child.tag])), child)
            if other is not child and described(other) != described(child):
                yield "element", f"defined twice: {described(other)} and {described(child)}"
