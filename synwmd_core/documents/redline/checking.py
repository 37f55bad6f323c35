"""Rejects and accepts all changes in copies of the redline, and says wherever those are not the two versions.

This one check finds whatever could not be tracked, so the tracking itself need not know.
"""

import io
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from docx.oxml.ns import qn
from lxml import etree

from synwmd_core.documents.readers.archive import Archive, Element
from synwmd_core.documents.readers.outline import HIDDEN, Block, Outline
from synwmd_core.documents.readers.word.reading import read_word
from synwmd_core.documents.records import opening
from synwmd_core.documents.redline.accepting import accept_changes, reject_changes
from synwmd_core.documents.redline.package import WordFile, member_key
from synwmd_core.documents.redline.runs import ancestor, elements, shows_anything, unwrap
from synwmd_core.documents.redline.wording import VERSIONS
from synwmd_core.documents.word_diff import common_items, replacements
from synwmd_core.support.wording import first_of
from synwmd_core.tables.sources import Source

_NOT_OF_THE_PAGES = ("comment", "tracked changes", HIDDEN)
"""Unread parts that a redline leaves out or adds on purpose."""
_MOST_PLACES = 3
"""Formatting that differs in more paragraphs is named once: another program may have saved one of the versions."""
_BLANK_LINE = "blank line"
_NAMES = ("style", "alternative text")
"""No page shows these. What a style sets is compared by itself."""
ONLY_IN_WORD = "Tracked only for Word"
_ONLY_IN_WORD = {
    "a change of the page's layout": ".//w:sectPrChange",
    "a section break": ".//w:pPr[w:sectPr]/w:rPr[w:ins or w:del]",
    "a change of a form field": ".//w:ins//w:ffData | .//w:del//w:ffData",
}
_WAYS = ("rejecting", "accepting")


class Untracked(NamedTuple):
    paragraph: Element
    """Of the version's own Word file. None if it is about the file as a whole."""
    text: str


class _Difference(NamedTuple):
    at: int | None
    """In the text of the version."""
    what: str


class _Kind(NamedTuple):
    name: str
    is_formatting: bool


def resolved(content: bytes, resolve: Callable[[Element], None]) -> bytes:
    """The Word file after ``accept_changes`` or ``reject_changes``."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as given, zipfile.ZipFile(file, "w") as archive:
        for name in given.namelist():
            member = given.read(name)
            if name.endswith(".xml") and b":author=" in member:
                root = etree.fromstring(member, etree.XMLParser(resolve_entities=False))
                resolve(root)
                for link in elements(root, "hyperlink"):
                    if not shows_anything(link):
                        unwrap(link)
                member = etree.tostring(root)
            archive.writestr(name, member)
    return file.getvalue()


def only_in_word(body: Element) -> Iterator[Untracked]:
    """The changes that Word tracks and LibreOffice does not, each with its paragraph in the redline."""
    for what, path in _ONLY_IN_WORD.items():
        for paragraph in dict.fromkeys(ancestor(element, "p") for element in body.xpath(path)):
            yield Untracked(paragraph, f"{ONLY_IN_WORD}: {what}. Other programs may not accept or reject it.")


def _read(content: bytes) -> Outline:
    return read_word(Archive(Source("The redline", content)))


class Version:
    """How a version reads before any change is written. Its side is 0 for A and 1 for B."""

    def __init__(self, file: WordFile, side: int) -> None:
        self._file, self._side = file, side
        self._outline = _read(file.content())
        self._paragraphs = {member: list(root.iter(qn("w:p"))) for member, root in file.stories().items()}

    def untracked(self, redline: bytes, other: "Version") -> Iterator[Untracked]:
        """One for each paragraph in which the redline does not give this version."""
        wanted, found = self._outline, _read(resolved(redline, (reject_changes, accept_changes)[self._side]))
        if self._side or self._file.is_original == other._file.is_original:
            differences = [*_of_text(wanted, found), *_of_the_rest(wanted, found)]
        else:
            # Another format may not know links, and has its own idea of where a paragraph ends.
            ignored = frozenset() if self._file.outline.links else found.links
            differences = list(_of_text(wanted, found, only_words=True, ignored=ignored))
        if self._file.is_original:
            # What was left out of the file as unseen may have been seen after all.
            ignored = wanted.links - self._file.outline.links
            differences += _of_text(wanted, self._file.outline, only_words=True, ignored=ignored, is_reversed=True)
        by_paragraph: dict[Element, list[str]] = defaultdict(list)
        for at, what in differences:
            by_paragraph[self._paragraph_at(at)].append(what)
        for at, what in self._left_out(other):
            by_paragraph[None if at is None else self._file.paragraph_at(at)].append(f"This file leaves out: {what}.")
        for paragraph, own in by_paragraph.items():
            lead = f"Not tracked: {_WAYS[self._side]} all changes does not give {VERSIONS[self._side]}"
            yield Untracked(paragraph, f"{lead}{'' if paragraph is None else ' here'}. {' '.join(dict.fromkeys(own))}")

    def _left_out(self, other: "Version") -> Iterator[_Difference]:
        """What only this version has, and its Word file does not: that was cleared, or written from the text alone."""
        given, other_given = self._file.outline, other._file.outline
        is_one_format = given.format == other_given.format
        known: Counter[tuple[str, object]] = Counter()
        for outline in (other_given, self._outline):
            known |= Counter(thing for thing, _ in _placed_unread(outline, with_content=is_one_format))
        for (what, content), at in _placed_unread(given, with_content=is_one_format):
            known[what, content] -= 1
            # What a Word file holds in no place, such as macros, is on no page.
            if known[what, content] < 0 and not (at is None and self._file.is_original):
                yield _Difference(at, what)

    def _paragraph_at(self, at: int | None) -> Element:
        anchors = self._outline.anchors
        if at is None or not anchors:
            return None
        place = bisect_left(anchors, at, key=lambda anchor: anchor.end)
        anchor = anchors[min(place, len(anchors) - 1)]
        return self._paragraphs[member_key(anchor.member)][anchor.paragraph]


def _placed_unread(outline: Outline, *, with_content: bool) -> Iterator[tuple[tuple[str, object], int | None]]:
    """The kind and content of all that is neither text nor formatting, with its offset."""
    for part in outline.unread:
        if part.what not in _NOT_OF_THE_PAGES:
            yield (part.what, part.digest if with_content else None), part.at
    for leftover in outline.leftovers if with_content else ():
        if not leftover.is_formatting:
            yield (leftover.what, leftover.content), leftover.at


def _paired(a: Sequence[Block], b: Sequence[Block]) -> list[tuple[int, int]]:
    def key(block: Block) -> Hashable:
        return block.label, *block.text.split(), block.place.part, block.place.column, block.place.width

    return common_items(*([key(block) for block in own] for own in (a, b)))


def _of_text(
    wanted: Outline,
    found: Outline,
    *,
    only_words: bool = False,
    ignored: frozenset[str] = frozenset(),
    is_reversed: bool = False,
) -> Iterator[_Difference]:
    """The offsets are always into ``wanted``, though if ``is_reversed`` the other one is the version."""
    a, b = wanted.blocks, found.blocks
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *_paired(a, b), (len(a), len(b))]):
        own_a, own_b = a[i + 1 : next_i], b[j + 1 : next_j]
        if not own_a and not own_b:
            continue
        near = own_a[0] if own_a else a[max(i, 0)] if a else None
        at = near.start + 1 if near else None
        texts = [_words(own, ignored) for own in (own_a, own_b)]
        old, new = texts[::-1] if is_reversed else texts
        edits = [
            (old[slice(*in_old)].strip(), new[slice(*in_new)].strip()) for in_old, in_new in replacements(old, new)
        ]
        if said := [f"{_quoted(x)} where this file has {_quoted(y)}" for x, y in edits if _joined(x) != _joined(y)]:
            yield _Difference(at, f"It has {first_of(said)}.")
        elif not only_words:
            yield _Difference(at, "Its text is laid out otherwise.")


def _words(blocks: Sequence[Block], ignored: frozenset[str]) -> str:
    text = " ".join(f"{block.label} {block.text}" for block in blocks)
    for link in ignored if blocks else ():
        text = text.replace(link, "")
    return " ".join(text.split())


def _joined(text: str) -> str:
    """With the words mended that the end of a line broke."""
    return re.sub(r"(?<=[^\W\d])- ?(?=[^\W\d])", "", text)


def _quoted(text: str) -> str:
    return opening(text, 60) if text else "nothing"


def _of_the_rest(wanted: Outline, found: Outline) -> Iterator[_Difference]:
    """Of unread parts, leftovers and formatting. It names only their kinds, since no page may show their content."""
    pairs = _paired(wanted.blocks, found.blocks)
    in_wanted, in_found = (_by_blocks(own, [pair[side] for pair in pairs]) for side, own in enumerate((wanted, found)))
    places: dict[_Kind, list[int]] = defaultdict(list)
    for place in sorted(in_wanted.keys() | in_found.keys()):
        old, new = in_wanted[place], in_found[place]
        for kind in {kind for kind, _ in (old - new) + (new - old) if kind.name not in _NAMES}:
            places[kind].append(place)
    names: dict[int, set[str]] = defaultdict(set)
    for kind, own in places.items():
        if kind.is_formatting and len(own) > _MOST_PLACES:
            names[-1].add(f"{kind.name} (in {len(own):,} paragraphs)")
        else:
            for place in own:
                names[place].add(kind.name)
    for place in sorted(names):
        at = wanted.blocks[pairs[place][0]].start + 1 if place >= 0 else None
        yield _Difference(at, f"It differs in: {', '.join(sorted(names[place]))}.")


def _by_blocks(outline: Outline, paired: Sequence[int]) -> dict[int, Counter[tuple[_Kind, object]]]:
    """All but the text, by the place in ``paired`` of the block that holds it or stands before it, or else by -1."""
    blocks = [outline.blocks[number] for number in paired]
    found: dict[int, Counter[tuple[_Kind, object]]] = defaultdict(Counter)

    def place_of(at: int | None) -> int:
        return -1 if at is None else bisect_right(blocks, at, key=lambda block: block.start) - 1

    for (what, content), at in _placed_unread(outline, with_content=True):
        found[place_of(at)][_Kind(what, is_formatting=False), content] += 1
    body_end = max((block.end for block in outline.blocks if block.place.part == "body"), default=0)
    for leftover in outline.leftovers:
        # Word keeps the last paragraph of the body and of a header, even if it is empty.
        if leftover.is_formatting and (leftover.what != _BLANK_LINE or leftover.at not in (None, body_end)):
            found[place_of(leftover.at)][_Kind(leftover.what, is_formatting=True), leftover.content] += 1
    for start, end, properties in outline.formatting:
        for place in range(max(place_of(start), 0), place_of(end - 1) + 1):
            # Runs may be cut elsewhere, so only the number of letters that have a property counts.
            letters = len("".join(outline.text[max(start, blocks[place].start) : min(end, blocks[place].end)].split()))
            for name, value in properties:
                found[place][_Kind(name, is_formatting=True), value] += letters
    return found
