"""Random edits to real web pages, rendered by Chromium.

The pages are those that the machine's programs ship as their manuals, one of 5 to 25 kB from each, and the largest of
the public Word files as LibreOffice saves them. So the set depends on what is installed. An edit is made in the source,
and leaves every other byte as it is. Scripts run, and every request is refused.
"""

import hashlib
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from html.parser import HTMLParser
from itertools import accumulate
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Route

from benchmarks.performance.browser import chromium
from benchmarks.quality.random_edits.trials import Rendering

_MANUALS = (Path("/usr/share/doc"), Path("/usr/share/gtk-doc/html"), Path("/usr/lib/node_modules"))
_SIZES = range(5_000, 25_000)
_MOST_MANUALS = 12
_WORD_FILES = 4
_ADDRESS = "http://page.invalid/"
_BULLETS = re.compile(r"\A[•◦■▪]\s*\Z")
_VOID = ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
_TAGS = (
    "a abbr address aside b bdo big blockquote button caption center code dd del details dialog div dl dt em font h1 "
    "h2 h4 i ins kbd label li mark marquee noscript ol option p pre q rt s section select small span strong sub "
    "summary sup table td template textarea tfoot th thead title tr u ul my-note"
)
_ATTRIBUTES = {
    **{"align": "left|right|center", "bgcolor": "black|#ffff00", "border": "0|3", "class": "note|hidden|title"},
    **{
        "color": "white|red|#eeeeee",
        "colspan": "2|3",
        "rowspan": "0|2|3",
        "dir": "rtl|ltr|auto",
        "face": "Symbol|Arial",
    },
    **{"hidden": "|until-found", "href": "#top|other.html", "id": "content|title", "lang": "de|tr", "open": ""},
    **{"popover": "", "reversed": "", "size": "1|7|-2", "start": "0|4|-1", "title": "Draft", "type": "a|I|square"},
    **{"value": "7|0", "width": "1|50%|900", "height": "1|200", "media": "print|screen", "contenteditable": "true"},
    **{"aria-hidden": "true", "data-state": "closed", "nowrap": "", "onclick": "this.remove()", "role": "presentation"},
}
_PROPERTIES = {
    **{"display": "none|inline|block|flex|grid|list-item|contents|table-cell|table-column|inline-block"},
    **{"visibility": "hidden|collapse|visible", "opacity": "0|0.05|0.6", "content-visibility": "hidden"},
    **{"color": "white|transparent|#f4f4f4|red|rgb(0 0 0 / 0)|var(--ink, white)", "background": "black|#eef|none"},
    **{"font-size": "0|1px|80%|2em|x-large", "font-weight": "bold|normal", "font-style": "italic"},
    **{"font": "0/0 a|italic 14px serif", "font-family": "Symbol|monospace|serif", "font-variant": "small-caps"},
    **{"text-transform": "uppercase|lowercase|capitalize|none", "text-decoration": "line-through|underline|none"},
    **{"text-indent": "-9999px|2em", "text-align": "right|center", "letter-spacing": "-1em|2px", "line-height": "0|2"},
    **{"position": "absolute|fixed|relative", "left": "-9999px|4px", "float": "right|left", "z-index": "-1"},
    **{"margin": "0|2em|-3em", "margin-left": "-9999px|3em", "padding": "0|1em", "border": "1px solid|none"},
    **{
        "height": "0|40px",
        "max-height": "0|10em",
        "width": "0|50%",
        "overflow": "hidden|auto",
        "clip-path": "inset(50%)",
    },
    **{
        "transform": "scale(0)|rotate(180deg)",
        "filter": "blur(4px)",
        "zoom": "0.1|1.5",
        "columns": "2",
        "all": "unset",
    },
    **{"direction": "rtl", "unicode-bidi": "bidi-override", "writing-mode": "vertical-rl", "order": "-1"},
    **{"flex-direction": "row-reverse|column", "vertical-align": "super|sub|top", "white-space": "pre|nowrap|normal"},
    **{"list-style": "none|decimal|lower-roman inside|square", "list-style-type": "upper-alpha|'no '|lower-greek"},
    **{"content": r"'not '|'\2713'|counter(list-item)|attr(class)|none|'*'", "counter-reset": "list-item 5"},
    **{"counter-increment": "list-item 2", "-webkit-text-security": "disc", "quotes": "none", "--ink": "black"},
}
_PSEUDOS = ("", "", "", "::before", "::after", ":first-child", ":hover", "::first-letter", "::marker", ":lang(en)")
_CONDITIONS = ("", "", "", "@media screen", "@media print", "@media (min-width: 300px)", "@supports (display: grid)")
_DECLARATION = re.compile(r"([\w-]+)\s*:[^;{}]*(?=[;}]|\Z)")
_RULE = re.compile(r"([^{};]+)\{[^{}]*\}")


def files(data: Path) -> list[Path]:
    return [*_manuals(), *_saved_by_libreoffice(data / "word-files")]


def _manuals() -> list[Path]:
    """Of each program the first page by name, and those with style rules of their own before all others."""
    found = []
    for folder in (folder for root in _MANUALS for folder in sorted(root.glob("*/")) if not folder.is_symlink()):
        pages = [path for path in sorted(folder.rglob("*.html")) if path.is_file() and path.stat().st_size in _SIZES]
        found += sorted(pages, key=_lacks_rules)[:1]
    return sorted(found, key=_lacks_rules)[:_MOST_MANUALS]


def _lacks_rules(page: Path) -> bool:
    return b"<style" not in page.read_bytes().lower()


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """It lasts as long as the process."""
    return tempfile.TemporaryDirectory()


def _saved_by_libreoffice(folder: Path) -> list[Path]:
    program, originals, scratch = shutil.which("soffice"), sorted(folder.glob("*.docx")), Path(_scratch().name)
    if not program or not originals:
        return []
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", "html", "--outdir", str(scratch)]
    subprocess.run([program, profile, *options, *map(os.fspath, originals)], check=True, capture_output=True)
    return sorted(scratch.glob("*.html"), key=lambda path: (-path.stat().st_size, path.name))[:_WORD_FILES]


@dataclass
class _Element:
    """By its offsets in the source."""

    tag: str
    attributes: dict[str, str | None]
    start: int
    content_start: int
    content_end: int
    end: int
    parent: int


class _Page(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.source = source
        self.elements: list[_Element] = []
        self._open: list[_Element] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self.feed(source)
        self._close(0, len(source))

    def _here(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._here()
        if self._open and self._open[-1].tag == tag and tag in ("p", "li", "dd", "dt", "td", "th", "tr", "option"):
            self._close(len(self._open) - 1, start)
        end = start + len(self.get_starttag_text() or "")
        self.elements.append(
            _Element(tag, dict(attrs), start, end, end, end, self._open[-1].start if self._open else -1)
        )
        if tag not in _VOID:
            self._open.append(self.elements[-1])

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _VOID:
            self._open.pop()

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, element in enumerate(self._open) if element.tag == tag]
        if depths:
            element = self._open[depths[-1]]
            self._close(depths[-1], self._here())
            element.end = self.source.index(">", element.content_end) + 1

    def _close(self, depth: int, at: int) -> None:
        for element in self._open[depth:]:
            element.content_end = element.end = at
        del self._open[depth:]

    def replaced(self, start: int, end: int, new: str) -> str:
        return self.source[:start] + new + self.source[end:]

    def with_attributes(self, element: _Element, attributes: dict[str, str | None]) -> str:
        return self.replaced(element.start, element.content_start, _start_tag(element.tag, attributes))


def _start_tag(tag: str, attributes: dict[str, str | None]) -> str:
    written = "".join(f' {name}="{escape(value or "")}"' for name, value in attributes.items())
    return f"<{tag}{written}>"


def _declaration(chance: random.Random, name: str = "") -> str:
    name = name if name in _PROPERTIES else chance.choice(list(_PROPERTIES))
    return f"{name}: {chance.choice(_PROPERTIES[name].split('|'))}{' !important' if chance.random() < 0.1 else ''}"


_Edit = tuple[str, str] | None
"""The new source and the edit in words. None where there is nothing of that kind to edit."""


def _edit_element(page: _Page, element: _Element, chance: random.Random) -> _Edit:
    source, tag = page.source, chance.choice(_TAGS.split())
    whole, content = source[element.start : element.end], source[element.content_start : element.content_end]
    ways = {
        "deleted": "",
        "duplicated": whole * 2,
        "unwrapped": content,
        f"renamed <{tag}>": f"{_start_tag(tag, element.attributes)}{content}</{tag}>",
        f"wrapped in <{tag}>": f"<{tag}>{whole}</{tag}>",
    }
    way = chance.choice([*ways, "swapped with the next"])
    if way in ways:
        return page.replaced(element.start, element.end, ways[way]), way
    other = next((own for own in page.elements if own.parent == element.parent and own.start >= element.end), None)
    if not other:
        return None
    swapped = source[other.start : other.end] + source[element.end : other.start] + whole
    return page.replaced(element.start, other.end, swapped), way


def _add_attribute(page: _Page, element: _Element, chance: random.Random) -> _Edit:
    name = chance.choice(list(_ATTRIBUTES))
    value = chance.choice(_ATTRIBUTES[name].split("|"))
    return page.with_attributes(element, element.attributes | {name: value}), f'gets {name}="{value}"'


def _edit_attribute(page: _Page, element: _Element, chance: random.Random) -> _Edit:
    if not element.attributes:
        return None
    name = chance.choice(list(element.attributes))
    if chance.random() < 0.5:
        rest = {key: value for key, value in element.attributes.items() if key != name}
        return page.with_attributes(element, rest), f"loses {name}"
    in_page = {own.attributes[name] or "" for own in page.elements if name in own.attributes}
    value = chance.choice([*sorted(in_page), *_ATTRIBUTES.get(name, "other").split("|")])
    return page.with_attributes(element, element.attributes | {name: value}), f'has {name}="{value}"'


def _add_declaration(page: _Page, element: _Element, chance: random.Random) -> _Edit:
    declaration = _declaration(chance)
    style = f"{element.attributes.get('style') or ''}; {declaration}"
    return page.with_attributes(element, element.attributes | {"style": style}), f"gets the style {declaration}"


def _add_rule(page: _Page, element: _Element, chance: random.Random) -> _Edit:
    classes = (element.attributes.get("class") or "").split()
    pseudo, condition = chance.choice(_PSEUDOS), chance.choice(_CONDITIONS)
    selector = chance.choice([element.tag, *(f".{name}" for name in classes)]) + pseudo
    rule = f"{selector} {{ {_declaration(chance, 'content' if pseudo in ('::before', '::after') else '')} }}"
    rule = f"{condition} {{ {rule} }}" if condition else rule
    return f"{page.source}<style>{rule}</style>", f"is hit by the new rule {rule}"


def _edit_css(page: _Page, _: _Element, chance: random.Random) -> _Edit:
    sheets = [(own.content_start, own.content_end) for own in page.elements if own.tag == "style"]
    pattern = chance.choice((_DECLARATION, _RULE))
    found = [match for span in sheets for match in pattern.finditer(page.source, *span)]
    if not found:
        return None
    old = chance.choice(found)
    if pattern is _RULE:
        new = chance.choice(("", old[0].replace(old[1], chance.choice(found)[1], 1)))
    else:
        new = chance.choice(("", _declaration(chance, old[1]), f"{old[0]}; {_declaration(chance)}"))
    return page.replaced(*old.span(), new), f"stays, and in a style sheet “{' '.join(old[0].split())}” becomes “{new}”"


_EDITS: tuple[Callable[[_Page, _Element, random.Random], _Edit], ...] = (
    *(_edit_element, _edit_element, _add_attribute, _edit_attribute),
    *(_add_declaration, _add_rule, _edit_css),
)


def edited(content: bytes, chance: random.Random) -> tuple[bytes, str]:
    # In Latin-1 each byte is a character, so the file keeps whatever encoding it has.
    page = _Page(content.decode("latin-1"))
    while True:
        element = chance.choice(page.elements)
        made = chance.choice(_EDITS)(page, element, chance)
        if made and made[0] != page.source:
            return made[0].encode("latin-1", "xmlcharrefreplace"), f"<{element.tag}> at {element.start} {made[1]}"


def rendered(paths: Sequence[Path]) -> list[Rendering | None]:
    served = b""

    def answer(route: Route) -> None:
        if route.request.url == _ADDRESS:
            route.fulfill(body=served, content_type="text/html")
        else:
            route.abort()

    found: list[Rendering | None] = []
    with chromium() as browser:
        context = browser.new_context(viewport={"width": 800, "height": 600}, offline=True, service_workers="block")
        context.route("**/*", answer)
        page = context.new_page()
        session = context.new_cdp_session(page)
        for path in paths:
            served = path.read_bytes()
            try:
                page.goto(_ADDRESS)
                snapshot = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": ["visibility"]})
                picture = page.screenshot(full_page=True, animations="disabled")
            except Error:
                found.append(None)
            else:
                found.append(Rendering(hashlib.sha256(picture).hexdigest(), "".join(_texts(snapshot))))
    return found


def _texts(snapshot: dict[str, Any]) -> Iterator[str]:
    """All that Chromium has laid out, with generated content and the numbers of items. A bullet is no text."""
    strings, document = snapshot["strings"], snapshot["documents"][0]
    layout = document["layout"]
    for text, styles in zip(layout["text"], layout["styles"], strict=True):
        if text >= 0 and all(strings[style] == "visible" for style in styles):
            yield _BULLETS.sub("", strings[text])
    for control in ("inputValue", "textValue"):
        yield from (strings[value] for value in document["nodes"][control]["value"] if value >= 0)
