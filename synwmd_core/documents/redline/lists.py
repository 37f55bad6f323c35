"""Finds, for each of A's automatic lists, the one in the redline that numbers its paragraphs as A does."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.properties import Styles, Value, element_of, own_properties, value_of
from synwmd_core.documents.redline.runs import child_of, elements, make, remove, unused, value_at
from synwmd_core.documents.word_diff import common_items

NO_LIST = "0"
_OF_NUMBERS = ("start", "numFmt", "lvlText", "lvlRestart", "isLgl", "suff")


class _Item(NamedTuple):
    text: str
    list_id: str
    depth: str


class _Lists:
    """Those of one file. A list (``w:num``) has a definition (``w:abstractNum``), and counts on from others with it."""

    def __init__(self, file: WordFile, styles: Styles) -> None:
        self._styles = styles
        root = file.parts.found("numbering")
        root = make("numbering") if root is None else root
        self.lists = {entry.get(qn("w:numId")): entry for entry in root.findall(qn("w:num"))}
        self.definitions = {entry.get(qn("w:abstractNumId")): entry for entry in root.findall(qn("w:abstractNum"))}
        self.items = [item for story in file.stories().values() for item in self._items(story)]

    def _items(self, story: Element) -> Iterator[_Item]:
        for paragraph in elements(story, "p"):
            numbering = self._styles.of_paragraph(own_properties(paragraph, "pPr"))["numPr"]
            if (list_id := numbering.get("numId")) in self.lists:
                text = "".join(element.text or "" for element in paragraph.iter(qn("w:t")))
                yield _Item(text, str(list_id), str(numbering.get("ilvl")))

    def definition_of(self, list_id: str) -> str | None:
        key = value_at(self.lists[list_id], "abstractNumId")
        style = self._styles.by_id.get(value_at(self.definitions.get(key), "numStyleLink"))
        return value_at(self.lists.get(value_at(style, "pPr", "numPr", "numId")), "abstractNumId") or key

    def look(self, list_id: str, deepest: str) -> object:
        """Equal for lists that number and indent alike, down to this depth."""
        definition = self.definitions.get(self.definition_of(list_id))
        levels = [*([] if definition is None else elements(definition, "lvl")), *elements(self.lists[list_id], "lvl")]
        restarts = [
            (own.getparent().get(qn("w:ilvl")), value_of(own)) for own in elements(self.lists[list_id], "startOverride")
        ]
        return restarts, {
            depth: self._look_of(level) for level in levels if (depth := level.get(qn("w:ilvl"), "0")) <= deepest
        }

    def _look_of(self, level: Element) -> object:
        numbers = [value_of(child) for name in _OF_NUMBERS if (child := child_of(level, name)) is not None]
        font = own_properties(level, "rPr").get("rFonts", Value()).get("ascii")
        return numbers, font, self._styles.of_paragraph(own_properties(level, "pPr"))["ind"]


class Lists:
    def __init__(self, a: WordFile, styles_a: Styles, b: WordFile, styles_b: Styles) -> None:
        self._a, self._b, self._parts = _Lists(a, styles_a), _Lists(b, styles_b), b.parts
        self._lists: dict[str, str] = {}
        self._definitions: dict[str | None, str | None] = {}
        """Both from A's ids to the redline's. No two lead to the same, or they would count on from each other."""
        deepest: dict[str, str] = defaultdict(str)
        for item in self._a.items:
            deepest[item.list_id] = max(deepest[item.list_id], item.depth)
        same_text = common_items(*([item.text for item in own.items] for own in (self._a, self._b)))
        shared = Counter((self._a.items[i].list_id, self._b.items[j].list_id) for i, j in same_text)
        same_id = [(key, key) for key in deepest if key in self._b.lists]
        for old, new in (*(pair for pair, _ in shared.most_common()), *same_id):
            if self._is_free(old, new) and self._a.look(old, deepest[old]) == self._b.look(new, deepest[old]):
                self._lists[old] = new
                self._definitions[self._a.definition_of(old)] = self._b.definition_of(new)

    def _is_free(self, old: str, new: str) -> bool:
        if old in self._lists or new in self._lists.values():
            return False
        of_old, of_new = self._a.definition_of(old), self._b.definition_of(new)
        if of_old in self._definitions:
            return self._definitions[of_old] == of_new
        return of_new not in self._definitions.values()

    def in_redline(self, list_id: str) -> str:
        """The id of the list that stands for this one of A's. It is added if B has none."""
        if list_id not in self._a.lists or self._a.definition_of(list_id) not in self._a.definitions:
            return NO_LIST
        if list_id not in self._lists:
            root = self._parts.root(self._parts.needed("numbering"))
            key = self._lists[list_id] = unused("", self._b.lists, start=len(self._b.lists) + 1)
            definition = make("abstractNumId", val=self._definition(list_id, root))
            overrides = map(_copy, self._a.lists[list_id].findall(qn("w:lvlOverride")))
            self._b.lists[key] = make("num", definition, *overrides, numId=key)
            root.insert(len(root) - len(root.findall(qn("w:numIdMacAtCleanup"))), self._b.lists[key])
        return self._lists[list_id]

    def _definition(self, list_id: str, root: Element) -> str | None:
        old = self._a.definition_of(list_id)
        if old not in self._definitions:
            key = self._definitions[old] = unused("", self._b.definitions, start=len(self._b.definitions))
            kept = map(_copy, elements(self._a.definitions[old], "multiLevelType", "lvl"))
            self._b.definitions[key] = make("abstractNum", *kept, abstractNumId=key)
            before = elements(root, "numPicBullet", "abstractNum")
            root.insert(root.index(before[-1]) + 1 if before else 0, self._b.definitions[key])
        return self._definitions[old]


def _copy(element: Element) -> Element:
    """Without what points into A's file."""
    copy = element_of(element.tag.rpartition("}")[2], value_of(element))
    for reference in elements(copy, "pStyle", "rStyle", "lvlPicBulletId"):
        remove(reference)
    return copy
