"""What is left over of an element's tag and attributes, and of the elements that a page does not show."""

import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from synwmd_core.documents.readers.web.elements import (
    FORMATTING_ATTRIBUTES,
    HEADINGS,
    KNOWN,
    Attributes,
    Left,
    name_set,
    stands_for_style,
)
from synwmd_core.documents.readers.web.stylesheets import Stylesheets

ELEMENT, ATTRIBUTE, LINK = "element", "attribute", "link"
_READ = {
    "a": name_set("href"),
    "img": name_set("src srcset alt"),
    "ol": name_set("start reversed"),
    "li": name_set("value"),
    "td": name_set("colspan rowspan"),
    "th": name_set("colspan rowspan"),
    "html": name_set("xmlns"),
    "body": name_set("link"),
}
_INERT_META = name_set("charset content-type content-style-type viewport generator created changed x-ua-compatible")
"""How the file is encoded and scaled, and which program saved it when."""
_NO_LETTERS = re.compile(r"[\W_]+")
_LEADING_LABEL = re.compile(r"\A(?:(?:\d{1,3}|[a-z])[-.]){1,4}(?=[a-z]{2})")
_RUN_BY_SERVER = re.compile(r"<(?:!--)?[?](?!xml)|<!--#[a-z]+\s|<!--%")
_SHORTEST_NAME = 4
_TITLE_WORDS = 3
"""So many words at the end of a link, and of what it leads to, name the same title."""


def start_tag(tag: str, attributes: Attributes) -> str:
    return f"<{' '.join((tag, *(_written(name, value) for name, value in sorted(attributes.items()))))}>"


def _written(name: str, value: str | None) -> str:
    return f'{name}="{value}"' if value else name


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", text).lower()


class UnusedAttributes:
    def __init__(self, page: LexborHTMLParser, sheets: Stylesheets) -> None:
        self._page, self._mentioned = page, sheets.mentioned
        self._names_matter = sheets.has_outside_sheet or sheets.has_scripts

    def leftovers(self, tag: str, attributes: Attributes) -> list[Left]:
        found = []
        if tag not in KNOWN or tag in self._mentioned:
            found.append(Left(ELEMENT, f"<{tag}>"))
        for name, value in attributes.items():
            if name == "class":
                value = self._classes(value or "")
                if not value:
                    continue
            elif name == "id" or (name == "name" and tag == "a"):
                if value in self._targets:
                    found.append(Left(LINK, f"the target of #{_LEADING_LABEL.sub('', value)}"))
                if not self._id_matters(tag, value or ""):
                    continue
            elif name not in self._mentioned and self._is_known(tag, name):
                continue
            found.append(Left(ATTRIBUTE, f"{_written(name, value)} of <{tag}>"))
        return found

    def _is_known(self, tag: str, name: str) -> bool:
        is_read = name == "style" or name in _READ.get(tag, ()) or stands_for_style(tag, name)
        return is_read or name in FORMATTING_ATTRIBUTES

    def _classes(self, written: str) -> str:
        """Those that matter, other than by the rules that were applied."""
        if self._names_matter or "class" in self._mentioned:
            return " ".join(sorted(written.split()))
        return " ".join(sorted(name for name in written.split() if name.lower() in self._mentioned))

    def _id_matters(self, tag: str, name: str) -> bool:
        """That of a heading, or one that a link leads to, is an anchor. It changes with the words that it names."""
        if name.lower() in self._mentioned or "id" in self._mentioned:
            return True
        if not self._names_matter:
            return False
        is_anchor = tag in HEADINGS or tag == "a" or name in self._fragments
        return not is_anchor or name in self._words_of_scripts

    @cached_property
    def _words_of_scripts(self) -> set[str]:
        return {word for script in self._page.css("script") for word in re.findall(r"[\w-]+", script.text())}

    @cached_property
    def _fragments(self) -> dict[str, bool]:
        """What the links within the page lead to, and whether one does so without saying it."""
        found: dict[str, bool] = {}
        for link in self._page.css('a[href^="#"]'):
            fragment = unquote((link.attributes["href"] or "")[1:])
            found[fragment] = found.get(fragment) or _is_silent(link, fragment)
        return found

    @cached_property
    def _targets(self) -> set[str]:
        return {fragment for fragment, is_silent in self._fragments.items() if is_silent}


def link_within_page(link: LexborNode, address: str) -> Iterator[Left]:
    """Without a clause's number, which changes whenever one is put before it."""
    fragment = unquote(address[1:])
    if _is_silent(link, fragment):
        yield Left(LINK, f"a link to #{_LEADING_LABEL.sub('', fragment)}")


def _is_silent(link: LexborNode, fragment: str) -> bool:
    """Whether the link's words do not say where it leads. A bare sign, such as "¶", leads to its own place."""
    text = link.text()
    shown, target = _letters(text), _letters(fragment)
    if not shown:
        return bool(target) and link.css_first("img, svg") is not None
    if shown.isdecimal():
        return re.findall(r"\d+", fragment)[-1:] != [shown]
    if not target or shown == target:
        return False
    is_named = len(target) >= _SHORTEST_NAME and not target[-1].isdecimal() and target in shown
    last_words = text.split()[-_TITLE_WORDS:]
    return not is_named and not (len(last_words) == _TITLE_WORDS and target.endswith(_letters("".join(last_words))))


def of_unshown(node: LexborNode, tag: str) -> Left | None:
    """Of an element that a browser does not show. A style sheet is accounted for rule by rule."""
    attributes = node.attributes
    if tag in ("head", "style"):
        return None
    if tag == "meta":
        name = attributes.get("name") or attributes.get("http-equiv") or next(iter(attributes), "charset")
        return None if name.lower() in _INERT_META else Left(ELEMENT, start_tag(tag, attributes))
    if tag == "title":
        title = " ".join(node.text().split())
        return Left("page title", title) if title else None
    if tag == "script":
        return Left("script", f"{start_tag(tag, attributes)} {node.text().strip()}")
    return Left(ELEMENT, start_tag(tag, attributes) if tag in ("base", "link") else node.html or "")


def of_comment(node: LexborNode) -> Left | None:
    """A comment is inert, unless it is an instruction to the server."""
    source = node.html or ""
    return Left("script", source) if _RUN_BY_SERVER.match(source) else None
