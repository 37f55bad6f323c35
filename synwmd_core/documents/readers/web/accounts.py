"""Accounts for an element's start tag and style. Most elements of a page repeat another's, and share its account."""

from collections.abc import Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from synwmd_core.documents.readers.web.attributes import UnusedAttributes
from synwmd_core.documents.readers.web.cascade import Cascade, Style
from synwmd_core.documents.readers.web.controls import input_text
from synwmd_core.documents.readers.web.elements import FORMATTING_ATTRIBUTES, MEDIA, Attributes, Left
from synwmd_core.documents.readers.web.looks import Entered, Look, entered
from synwmd_core.documents.readers.web.stylesheets import Stylesheets


class Account(NamedTuple):
    style: Style
    look: Look
    leftovers: tuple[Left, ...]
    if_empty: tuple[Left, ...]
    """Further leftovers, if the element has no text."""
    formatting: tuple[Left, ...]
    """Its attributes that are formatting."""


class Accounts:
    def __init__(self, page: LexborHTMLParser, sheets: Stylesheets, name: str, own_attributes: Sequence[str]) -> None:
        """``own_attributes`` were put into the page for the reader, and are no part of its source."""
        link_colour = page.body.attributes.get("link") if page.body else None
        self.cascade = Cascade(sheets, link_colour, name)
        self._rules, self._own_attributes = sheets.rules, own_attributes
        self._unused = UnusedAttributes(page, sheets)
        self._reads_addresses = "href" not in sheets.mentioned
        self._entered: dict[tuple[Look, Style], Entered] = {}
        self._accounts: dict[object, Account] = {}

    def entered(self, outer: Look, style: Style) -> Entered:
        found = self._entered.get((outer, style))
        if found is None:
            found = self._entered[outer, style] = entered(outer, style)
        return found

    def of(self, node: LexborNode, tag: str, attributes: Attributes, outer: Look) -> Account:
        if tag == "a" and "href" in attributes and self._reads_addresses:
            attributes = {**attributes, "href": ""}
        key = tag, outer, self._rules.get(node.mem_id), *attributes.items()
        found = self._accounts.get(key)
        if found is None:
            found = self._accounts[key] = self._new_account(node, tag, attributes, outer)
        return found

    def _new_account(self, node: LexborNode, tag: str, attributes: Attributes, outer: Look) -> Account:
        style = self.cascade.style(node, tag, attributes, outer.variables)
        look, of_style, if_empty = self.entered(outer, style)
        if tag in MEDIA:
            # Its whole source is compared.
            return Account(style, look, of_style, if_empty, ())
        if tag == "input":
            _, attributes = input_text(attributes)
            if attributes == {"type": "checkbox"}:
                return Account(style, look, of_style, if_empty, ())
        if self._own_attributes:
            attributes = {name: value for name, value in attributes.items() if name not in self._own_attributes}
        formatting = tuple(
            Left(FORMATTING_ATTRIBUTES[name], f'{name}="{value}" of <{tag}>')
            for name, value in attributes.items()
            if name in FORMATTING_ATTRIBUTES
        )
        return Account(style, look, (*of_style, *self._unused.leftovers(tag, attributes)), if_empty, formatting)
