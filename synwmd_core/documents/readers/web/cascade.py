"""The style of one element, from the browser's defaults, its attributes, the page's rules and its own declarations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import tinycss2
from selectolax.lexbor import LexborNode

from synwmd_core.documents.readers.web.elements import (
    BLOCKS,
    TABLE_PARTS,
    Attributes,
    attribute_declarations,
    default_declarations,
)
from synwmd_core.documents.readers.web.properties import Declaration, declaration_of, formatting_name, longhands
from synwmd_core.documents.readers.web.stylesheets import Rule, Stylesheets, is_risky
from synwmd_core.errors import InputError

_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,([^()]*+(?:\([^()]*+\))?\s*+))?\)")
_DEEPEST_VARIABLES = 8
_LONGEST_VALUE = 1_000
_MOST_DECLARATIONS = 1_000_000
_LINK_COLOUR = "#0000ee"
_OTHER_VIEW = re.compile(r"@media (?:only )?print(?! *,)|prefers-color-scheme: ?dark")
"""The conditions that do not hold when a page is opened on a screen as usual."""
_PAINTS = re.compile(r"color|background|shadow|filter|blend|position|transform|opacity|animation|^all$|^--")


@dataclass(frozen=True, eq=False)
class Variables:
    """The custom properties that an element has. It shares them with its parent unless it declares one."""

    values: Mapping[str, str] = field(default_factory=dict)

    def resolved(self, value: str) -> str:
        """What cannot be resolved stays as it is, and so is unknown."""
        for _ in range(_DEEPEST_VARIABLES):
            if "var(" not in value or len(value) > _LONGEST_VALUE:
                break
            value = _VARIABLE.sub(lambda found: self.values.get(found[1], found[2] or found[0]).strip(), value)
        return value


@dataclass(eq=False)
class Style:
    """Elements of one tag with the same declarations share one."""

    tag: str
    variables: Variables
    known: dict[str, str] = field(default_factory=dict)
    """The declarations that won, of those that are known."""
    authored: set[str] = field(default_factory=set)
    """The names of those that are not the browser's."""
    unknown: dict[str, list[str]] = field(default_factory=dict)
    """For each property, the other values that may win. Which of them a browser accepts cannot be told."""
    unapplied: dict[str, list[str]] = field(default_factory=dict)
    """For each property, the rules that win if they apply, and may then change a reading."""
    hides_background: bool = False
    """Whether it makes the colours of the text, or what lies behind it, uncertain."""
    source: str = ""
    """All that was declared for it."""
    before: "Style | None" = None
    after: "Style | None" = None

    def value(self, name: str) -> str:
        """The last one, known or not."""
        return self.unknown[name][-1] if name in self.unknown else self.known.get(name, "")

    @cached_property
    def is_block(self) -> bool:
        display = self.value("display") or ("block" if self.tag in BLOCKS else "inline")
        return self.tag in ("td", "th") or not display.startswith(("inline", "none", "contents"))

    @cached_property
    def edges(self) -> tuple[str, str]:
        """What stands for the element's start and end in the page's layout. Spaces beside a null have no effect."""
        if self.is_block:
            return f"\0{self.tag} {self.source}\0", "\0"
        return (f"\1{self.source}\1", "\2") if self.source else ("", "")


class _Declared(NamedTuple):
    declaration: Declaration
    rule: Rule | None = None
    is_authored: bool = True


class Cascade:
    def __init__(self, sheets: Stylesheets, link_colour: str | None, name: str) -> None:
        self._sheets, self._name = sheets, name
        self._link = _Declared(Declaration("color", (link_colour or _LINK_COLOUR).lower()), None, bool(link_colour))
        self._declarations = 0
        self._styles: dict[object, Style] = {}

    def style(self, node: LexborNode, tag: str, attributes: Attributes, variables: Variables) -> Style:
        rules = self._sheets.rules.get(node.mem_id, ())
        hints = tuple(attribute_declarations(tag, attributes)) if attributes or tag == "dialog" else ()
        inline, is_link = attributes.get("style") or "", tag == "a" and "href" in attributes
        key = tag, rules, hints, inline, is_link, variables
        if key not in self._styles:
            declared = [
                *(_Declared(Declaration(*default), is_authored=False) for default in default_declarations(tag)),
                *([self._link] if is_link else []),
                *(_Declared(Declaration(*hint)) for hint in hints),
                *_of_rules(rules, part=""),
                *map(_Declared, _inline_declarations(inline)),
            ]
            style = self._styles[key] = self._resolved(tag, declared, variables)
            style.before, style.after = (self._generated(style, rules, part) for part in ("before", "after"))
            # Pages often draw their text's background this way.
            style.hides_background |= any(own and "background" in own.source for own in (style.before, style.after))
        return self._styles[key]

    def _generated(self, owner: Style, rules: Sequence[Rule], part: str) -> Style | None:
        declared = list(_of_rules(rules, part))
        if owner.tag == "q":
            quote = Declaration("content", '"“"' if part == "before" else '"”"')
            declared.insert(0, _Declared(quote, is_authored=False))
        if not any(own.declaration.name == "content" for own in declared):
            return None
        return self._resolved(f"::{part}", declared, owner.variables)

    def _resolved(self, tag: str, declared: list[_Declared], outer: Variables) -> Style:
        declared.sort(key=lambda own: own.declaration.is_important)
        applied = [own.declaration for own in declared if not (own.rule and own.rule.unless_applied)]
        own_variables = {name: value for name, value, _ in applied if name.startswith("--")}
        short = {name: value for name, value in own_variables.items() if len(value) <= _LONGEST_VALUE}
        variables = Variables({**outer.values, **short}) if short else outer
        self._count(len(declared) + (len(variables.values) if short else 0))
        style, source = Style(tag, variables), []
        for (name, value, _), rule, is_authored in declared:
            if "var(" in value:
                value = variables.resolved(value)
                value = value if '"' in value or "(" in value else value.lower()
            if rule and rule.unless_applied:
                _add_unapplied(style, Declaration(name, value), rule)
                source.append(f"{rule.unless_applied} {name}: {value}")
            elif not name.startswith("--"):
                for longhand in longhands(name, value):
                    _add(style, *longhand, is_authored=is_authored)
                source.append(f"{name}: {value}")
            elif self._sheets.has_outside_sheet or name.lower() in self._sheets.mentioned or name not in short:
                style.unknown[name] = [value]
        style.source = "; ".join(source)
        return style

    def _count(self, declarations: int) -> None:
        self._declarations += declarations
        if self._declarations > _MOST_DECLARATIONS:
            raise InputError(
                f"The styles of {self._name} need over {_MOST_DECLARATIONS:,} declarations to be applied, which is the "
                "limit. Compare it in parts."
            )


def _of_rules(rules: Sequence[Rule], part: str) -> Iterator[_Declared]:
    return (_Declared(declaration, rule) for rule in rules if rule.part == part for declaration in rule.declarations)


def _inline_declarations(source: str) -> list[Declaration]:
    items = tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
    return [declaration_of(item) for item in items if item.type == "declaration"]


def _add(style: Style, name: str, value: str, *, is_authored: bool) -> None:
    if formatting_name(name, value) and _suits(style.tag, name, value):
        style.known[name] = value
        if is_authored:
            style.authored.add(name)
        style.unknown.pop(name, None)
        style.unapplied.pop(name, None)
    else:
        # The order is kept, since a shorthand overrides what stands before it.
        style.unknown[name] = style.unknown.pop(name, [])
        style.unknown[name].append(value)
        style.hides_background |= bool(_PAINTS.search(name)) and name != "text-transform"


def _suits(tag: str, name: str, value: str) -> bool:
    """Some values are harmless only on some elements. A cell that is no box of its own shifts the columns."""
    if name == "display":
        return tag not in TABLE_PARTS and (value != "list-item" or tag == "li")
    if name == "vertical-align" and value in ("top", "text-top"):
        return tag in BLOCKS or tag in TABLE_PARTS or tag == "img"
    return True


def _add_unapplied(style: Style, declaration: Declaration, rule: Rule) -> None:
    if is_risky(declaration, judges_colours=not rule.is_passing):
        style.unapplied.setdefault(declaration.name, []).append(rule.unless_applied)
        is_usual_view = not rule.is_passing and not _OTHER_VIEW.search(rule.unless_applied)
        style.hides_background |= is_usual_view and bool(_PAINTS.search(declaration.name))
