"""The content of a source and its target in XLIFF or TMX, as text in which each inline code is a placeholder or a tag.

A code is written as its content, so that the rule for placeholders compares that. Without content it is written as
its kind and id. An element that is not known here gives the content a problem.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lxml import etree

from synwmd_core.tables.cells import excerpt
from synwmd_core.tables.translations.segments import Segment
from synwmd_core.text.limits import MAX_RUN
from synwmd_core.text.placeholders.finding import is_compared_whole

_ALONE = {"x", "ph", "it", "ut"}
_OPENING = {"bx": "g", "bpt": "g", "sc": "pc"}
_CLOSING = {"ex": "g", "ept": "g", "ec": "pc"}
"""Each with the element that encloses its text, and says the same."""
_MARKS = {"mrk", "sm", "em", "hi"}
_PLAIN_MARKS = {
    *("", "generic", "comment", "term", "seg", "protected", "phrase", "abbrev", "abbreviated-form", "abbreviation"),
    *("acronym", "appellation", "collocation", "common-name", "datetime", "equation", "expanded-form", "formula"),
    *("head-term", "initialism", "international-scientific-term", "internationalism", "logical-expression"),
    *("materials-management-unit", "name", "near-synonym", "part-number", "phraseological-unit", "romanized-form"),
    *("set-phrase", "short-form", "sku", "standard-text", "symbol", "synonym", "synonymous-phrase"),
    *("transcribed-form", "transliterated-form", "truncated-term", "variant", "bold", "italic", "underline"),
    *("its:generic", "its:term-no", "mtc:match", "x-sdl-comment", "x-sdl-location", "x-sdl-added"),
    *("x-sdl-feedback-added", "x-sdl-feedback-comment", "x-mq-tc ins"),
}
"""Marks that leave their text in place: those of the standards, and comments and insertions of Trados and memoQ."""
_DELETIONS = {"x-sdl-deleted", "x-sdl-feedback-deleted", "x-mq-tc del"}
_LONGEST_CODE = 40


def name_of(element: Any) -> str:
    """The name of an element in its parent's namespace. Any other keeps its prefix, and an entity its ampersand."""
    if not isinstance(element.tag, str):
        return str(element.text)
    name, parent = etree.QName(element), element.getparent()
    is_foreign = parent is not None and name.namespace != etree.QName(parent).namespace
    return f"{element.prefix or ''}:{name.localname}" if is_foreign else str(name.localname)


def children(element: Any, *names: str) -> list[Any]:
    return [child for child in element if name_of(child) in names]


def child(element: Any, name: str) -> Any:
    return next(iter(children(element, name)), None)


def not_understood(what: str) -> str:
    return f"has {what}, which is not understood. Check it by hand, or export the file without it."


def layout_problem(element: Any, once: Collection[str], others: Collection[str]) -> str:
    """What a unit or a part of one holds besides these children. Other namespaces hold tools' own data."""
    for text in (element.text, *(inner.tail for inner in element)):
        if text and text.strip():
            return not_understood(f"the stray text {excerpt(text.strip())}")
    for name, count in Counter(map(name_of, element)).items():
        if name in once and count > 1:
            return not_understood(f"a second <{name}>")
        if name not in once and name not in others and ":" not in name:
            return not_understood(f"the element {excerpt(name)}")
    return ""


class Piece(NamedTuple):
    text: str
    is_code: bool
    mark: str | None
    """The id of the segment that XLIFF 1.2 marks round it."""


@dataclass
class Content:
    pieces: list[Piece] = field(default_factory=list)
    flows: dict[tuple[str, int], Any] = field(default_factory=dict)
    """The sub-flows: text inside a code, such as an image's description. By their code, and their turn in it."""
    problem: str = ""

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def unspaced(self) -> str:
        return "".join(self.text.split())

    @property
    def has_words(self) -> bool:
        return bool(self.flows) or any(any(map(str.isalpha, one.text)) for one in self.pieces if not one.is_code)

    def by_mark(self) -> dict[str | None, "Content"]:
        """Each marked segment, and under None what lies outside them."""
        parts: dict[str | None, Content] = {None: Content()}
        for piece in self.pieces:
            parts.setdefault(piece.mark, Content(problem=self.problem)).pieces.append(piece)
        return parts


class InlineReader:
    """Reads the sources and targets of one unit. Read a source before its target, whose codes may refer to it."""

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        self._data = data or {}
        """XLIFF 2's ``data`` elements, by their ids."""
        self._contents: dict[str, str] = {}
        self._hints: dict[str, str] = {}
        self._turns: Counter[str] = Counter()

    def read(self, element: Any) -> Content:
        content = Content()
        self._turns.clear()
        if element is not None:
            self._add_inside(element, content, None)
        return content

    def segments(self, like: Segment, source: Content, target: Content) -> Iterator[Segment]:
        """A segment of these two, and one for each of their sub-flows."""
        problem = like.problem or source.problem or target.problem
        yield like._replace(source=source.text, target=target.text, problem=problem)
        yield from self.flow_segments(like, source, target)

    def flow_segments(self, like: Segment, source: Content, target: Content) -> Iterator[Segment]:
        for number, key in enumerate(source.flows | target.flows, start=1):
            inner_source, inner_target = self.read(source.flows.get(key)), self.read(target.flows.get(key))
            if inner_source.pieces or inner_target.pieces:
                yield from self.segments(like._replace(id=f"{like.id}/sub{number}"), inner_source, inner_target)

    def _add_inside(self, element: Any, content: Content, mark: str | None) -> None:
        if element.text:
            content.pieces.append(Piece(element.text, False, mark))
        for inner in element:
            self._add(inner, content, mark)
            if inner.tail:
                content.pieces.append(Piece(inner.tail, False, mark))

    def _add(self, element: Any, content: Content, mark: str | None) -> None:
        name = name_of(element)
        if name in _MARKS:
            self._add_marked(element, content, mark)
        elif name in ("g", "pc"):
            key = _key(element)
            content.pieces.append(Piece(self._code(element, f"<{name}{key}>", content, "Start"), True, mark))
            self._add_inside(element, content, mark)
            content.pieces.append(Piece(self._code(element, f"</{name}{key}>", content, "End"), True, mark))
        elif label := _label(element, name):
            content.pieces.append(Piece(self._code(element, label, content), True, mark))
        else:
            content.problem = not_understood(f"the element {excerpt(name)}")
            if isinstance(element.tag, str):
                self._add_inside(element, content, mark)

    def _add_marked(self, element: Any, content: Content, mark: str | None) -> None:
        kind = element.get("mtype") or element.get("type") or ""
        kind = " ".join([kind, *(value for key, value in element.items() if key.endswith("}tctype"))])
        if kind in _DELETIONS and name_of(element) == "mrk":
            return
        if kind not in _PLAIN_MARKS:
            content.problem = not_understood(f"a mark of the type {excerpt(kind)}")
        if kind == "seg":
            mark = element.get("mid", "")
            # A segment that is still empty must be listed too.
            content.pieces.append(Piece("", False, mark))
        self._add_inside(element, content, mark)

    def _code(self, element: Any, label: str, content: Content, end: str = "") -> str:
        """``end`` is "Start" or "End" for an element that stands for two codes, as in its attributes' names."""
        original = "" if end else self._original(element, label, content)
        if reference := element.get(f"dataRef{end}"):
            if reference in self._data:
                original += self._original(self._data[reference], label, content)
            else:
                content.problem = f"refers to the data {excerpt(reference)}, which it lacks. Export the file again."
        if _key(element):
            # Tools may leave a target's code empty, since its id tells which it is.
            known = self._contents.setdefault(label, original)
            original = original or known
        written = _written(original) if original else label
        # These only describe a code, so they are shown only if they contradict the source's.
        hint = element.get("equiv-text") or element.get(f"equiv{end}") or element.get(f"subFlows{end}")
        if hint and _key(element) and self._hints.setdefault(label, hint) != hint:
            return _enclosed(hint)
        return written

    def _original(self, element: Any, label: str, content: Content) -> str:
        """What the code holds, without its sub-flows."""
        parts = [element.text or ""]
        for inner in element:
            name = name_of(inner)
            if name == "sub":
                content.flows[label, self._turns[label]] = inner
                self._turns[label] += 1
            elif name == "cp":
                parts.append(_label(inner, name))
            else:
                content.problem = not_understood(f"the element {excerpt(name)} inside a code")
            parts.append(inner.tail or "")
        return "".join(parts)


def _key(element: Any) -> str:
    """What ties a code to its other half, and to its counterpart in the other language."""
    names = ("copyOf", "startRef", "rid", "id", "i", "x")
    key = next(filter(None, map(element.get, names)), "")
    if not re.fullmatch(r"\w{0,30}", key, re.ASCII):
        return f"_{_digest(key)}"
    # "<gender>" could be prose, and "<g_ender>" cannot.
    return f"_{key}" if key[:1].islower() else key


def _label(element: Any, name: str) -> str:
    """How a code is written if it has no content. Empty for an element that is no code."""
    if name in _ALONE:
        return f"{{{name}{_key(element)}}}"
    if name in _OPENING:
        return f"<{_OPENING[name]}{_key(element)}>"
    if name in _CLOSING:
        return f"</{_CLOSING[name]}{_key(element)}>"
    if name == "cp":
        return _enclosed(f"U+{element.get('hex', '').upper():0>4}")
    return ""


def _written(original: str) -> str:
    return original if len(original) <= MAX_RUN and is_compared_whole(original) else _enclosed(original)


def _enclosed(original: str) -> str:
    """Any content as a placeholder. A digest keeps apart those that had to be shortened or changed for that."""
    shown = re.sub(r"[^\w+#&;/\\=.-]", "_", original, flags=re.ASCII)
    if shown != original or len(shown) > _LONGEST_CODE:
        shown = f"{shown.strip('_')[:20]}~{_digest(original)}"
    return f"{{code:{shown}}}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
