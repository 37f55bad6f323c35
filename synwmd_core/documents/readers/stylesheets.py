"""The few properties of CSS that decide what a page says."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Properties = dict[str, str]
_WANTED = (
    *("display", "visibility", "text-decoration", "text-decoration-line", "text-transform", "vertical-align"),
    *("font-family", "white-space", "list-style-type", "content"),
)
_MOST_RULES = 2_000


def _declared(content: Any) -> Properties:
    properties = {}
    for item in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration" and item.lower_name in _WANTED:
            properties[item.lower_name.removesuffix("-line")] = tinycss2.serialize(item.value).strip().lower()
    return properties


def _specificity(selector: str) -> tuple[int, int]:
    """Near enough: its ids, and its classes and attributes."""
    return selector.count("#"), selector.count(".") + selector.count("[")


class Stylesheets:
    """The page's own. Rules for particular media, and sheets in other files, are not applied."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self._applied: dict[int, Properties] = defaultdict(dict)
        self.generated: list[str] = []
        """The words that rules put before or after elements."""
        sheets = (sheet.text() for sheet in page.css("style") if "print" not in (sheet.attributes.get("media") or ""))
        for selector, properties in sorted(_rules(sheets), key=lambda rule: _specificity(rule[0]))[:_MOST_RULES]:
            quoted = "".join(properties.get("content", "").split('"')[1::2])
            if any(letter.isalnum() for letter in quoted):
                self.generated.append(properties["content"])
            try:
                nodes = page.css(selector)
            except SelectolaxError:
                continue
            for node in nodes:
                self._applied[node.mem_id] |= properties

    def of(self, node: LexborNode) -> Properties:
        inline = node.attributes.get("style")
        return self._applied.get(node.mem_id, {}) | (_declared(inline) if inline else {})


def _rules(sheets: Iterable[str]) -> Iterator[tuple[str, Properties]]:
    for sheet in sheets:
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule" and (properties := _declared(rule.content)):
                prelude = tinycss2.serialize(rule.prelude)
                # A comma inside brackets, as in ":is(a, b)", parts no selectors.
                selectors = [prelude] if "(" in prelude else prelude.split(",")
                for selector in selectors:
                    yield selector.strip(), properties
