"""The page's own style rules, and the elements that each may hit. Sheets in other files are not fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from synwmd_core.documents.readers.web.elements import Left, name_set
from synwmd_core.documents.readers.web.properties import (
    COLOURS,
    Declaration,
    declaration_of,
    formatting_name,
    longhands,
    may_change_reading,
    written,
)

RULE = "style rule"
_FEW_SELECTORS, _MOST_SELECTORS = 40, 2_000
_MOST_HITS = 2_000_000
_GROUPS = name_set("media supports container layer")
_ALWAYS = name_set("all screen")
_STATIC = name_set(
    "root empty link any-link checked disabled enabled not is where has first-child last-child only-child nth-child "
    "nth-last-child first-of-type last-of-type only-of-type nth-of-type nth-last-of-type"
)
"""The pseudo-classes that can be told from the page."""
_PASSING = name_set("hover active focus focus-visible focus-within visited target selection")
"""Those that hold only for a while, after the reader did something."""
_PSEUDO = re.compile(r":([\w-]+)")
_WITH_ARGUMENTS = re.compile(r":[\w-]++\(.*")
_NAME = re.compile(r"[\w-]+")
_SCRIPTS = 'script:not([type*="json"]), [onclick], [onload], [onerror], [onchange], [oninput], [onmouseover]'


@dataclass(frozen=True, eq=False)
class Rule:
    """One selector of a rule."""

    declarations: tuple[Declaration, ...]
    part: str
    """Either "before" or "after", unless it styles the element itself."""
    unless_applied: str = ""
    """Its condition and selector, if the reader cannot tell whether it applies."""
    is_passing: bool = False


class _Selector(NamedTuple):
    text: str
    query: str
    """Finds all that it may hit."""
    specificity: tuple[int, int, int]
    names: frozenset[str]
    """The classes and ids without which it finds nothing, as ".a" and "#b"."""
    part: str
    dropped: frozenset[str]
    """The pseudo-classes and pseudo-elements that the query lacks."""


class Stylesheets:
    def __init__(self, page: LexborHTMLParser, *, has_outside_sheet: bool) -> None:
        self._page = page
        self.has_outside_sheet = has_outside_sheet or bool(page.css_first('link[rel~="stylesheet" i]'))
        self.has_scripts = bool(page.css_first(_SCRIPTS))
        self.leftovers: list[Left] = []
        """The rules that were not applied, and may change a reading."""
        self.formatting: list[Left] = []
        """Those that cannot."""
        self.mentioned: set[str] = set()
        """The tags, classes, ids, attributes and variables that matter in a way that the reader cannot follow."""
        self._found: list[tuple[tuple[int, int, int], Rule, list[LexborNode]]] = []
        self._searches = self._hit_count = 0
        for sheet in page.css("style"):
            self._add_sheet(sheet)
        hitting: dict[int, list[Rule]] = defaultdict(list)
        for _, rule, nodes in sorted(self._found, key=lambda found: found[0]):
            for node in nodes:
                hitting[node.mem_id].append(rule)
        self.rules = {element: tuple(rules) for element, rules in hitting.items()}
        """By an element's ``mem_id``, the weakest first."""

    @cached_property
    def _names_in_page(self) -> set[str]:
        classes = {node.attributes["class"] or "" for node in self._page.css("[class]")}
        ids = {f"#{node.id}".lower() for node in self._page.css("[id]")}
        return ids | {f".{name}" for names in classes for name in names.lower().split()}

    def _add_sheet(self, sheet: LexborNode) -> None:
        attributes, source = sheet.attributes, sheet.text()
        media = " ".join((attributes.get("media") or "all").lower().split())
        conditions = [] if media in _ALWAYS else [f"@media {media}"]
        if (attributes.get("type") or "text/css").lower() != "text/css" or "title" in attributes:
            conditions.append(f"<style type={attributes.get('type')} title={attributes.get('title')}>")
        if sheet.parent and sheet.parent.tag == "noscript":
            conditions.append("<noscript>")
        self._add_rules(tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True), conditions)

    def _add_rules(self, rules: Sequence[Any], conditions: list[str]) -> None:
        for rule in rules:
            if rule.type == "qualified-rule":
                self._add_rule(rule, conditions)
            elif rule.type == "at-rule" and rule.lower_at_keyword in _GROUPS and rule.content is not None:
                keyword, condition = rule.lower_at_keyword, written(rule.prelude)
                own = [] if keyword == "media" and condition.lower() in _ALWAYS else [f"@{keyword} {condition}"]
                inner = tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True)
                self._add_rules(inner, [*conditions, *own])
            elif rule.type == "at-rule" and rule.lower_at_keyword != "charset":
                self._add_at_rule(rule, " ".join((*conditions, written([rule]))))

    def _add_at_rule(self, rule: Any, text: str) -> None:
        keyword = rule.lower_at_keyword
        self.has_outside_sheet |= keyword == "import"
        if keyword == "page" and "content" not in text:
            self.formatting.append(Left("page layout", text))
        elif keyword == "font-face" and "src" not in text.lower():
            self.formatting.append(Left("font", text))
        else:
            self.leftovers.append(Left(RULE, text))
            if keyword not in ("import", "font-face"):
                self._mention(text)

    def _add_rule(self, rule: Any, conditions: list[str]) -> None:
        items = tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)
        declarations = tuple(declaration_of(item) for item in items if item.type == "declaration")
        nested = written(item for item in items if item.type.endswith("-rule"))
        if nested:
            self.leftovers.append(Left(RULE, " ".join((*conditions, written([rule])))))
            self._mention(f"{written(rule.prelude)} {nested}")
        selectors = [_selector(tokens) for tokens in _split(rule.prelude)]
        hits = [self._hits(selector) for selector in selectors]
        # A browser drops the whole rule for one selector that it does not know.
        is_doubtful = None in hits or any(selector.dropped - _PASSING for selector in selectors)
        for selector, nodes in zip(selectors, hits, strict=True):
            is_applied = not (conditions or is_doubtful or selector.dropped)
            title = " ".join((*conditions, selector.text))
            is_passing = bool(selector.dropped) and selector.dropped <= _PASSING
            own = Rule(declarations, selector.part, "" if is_applied else title, is_passing)
            if nodes:
                self._found.append((selector.specificity, own, nodes))
                self._hit_count += len(nodes)
            # A script may give a rule more elements to hit.
            if declarations and (not is_applied or self.has_scripts):
                self._leave(own, title, selector, is_matched=nodes is not None)

    def _leave(self, rule: Rule, title: str, selector: _Selector, *, is_matched: bool) -> None:
        body = "; ".join(map(str, rule.declarations))
        # With scripts an applied rule has its colours judged on the elements that it hits now.
        judges_colours = bool(rule.unless_applied) and not rule.is_passing
        if any(is_risky(declaration, judges_colours=judges_colours) for declaration in rule.declarations):
            self.leftovers.append(Left(RULE, f"{title} {{ {body} }}"))
            self.mentioned.update(name for name in _NAME.findall(body.lower()) if name.startswith("--"))
            if not is_matched:
                self._mention(selector.text)
            elif selector.dropped and (arguments := _WITH_ARGUMENTS.search(selector.text)):
                self._mention(arguments[0])
        elif rule.unless_applied:
            self.formatting.append(Left("style sheet", f"{title} {{ {body} }}"))

    def _mention(self, text: str) -> None:
        self.mentioned.update(_NAME.findall(text.lower()))

    def _hits(self, selector: _Selector) -> list[LexborNode] | None:
        """None if they cannot be told."""
        # Each search goes through the whole page, so for a long sheet it pays to know the page's names.
        if self._searches >= _FEW_SELECTORS and not selector.names <= self._names_in_page:
            return []
        if self._searches >= _MOST_SELECTORS or self._hit_count >= _MOST_HITS:
            return None
        self._searches += 1
        try:
            return self._page.css(selector.query)
        except SelectolaxError:
            return None


def is_risky(declaration: Declaration, *, judges_colours: bool) -> bool:
    """Whether a declaration that is not applied may change a reading."""
    return any(
        may_change_reading(name, value) and (judges_colours or formatting_name(name, value) not in COLOURS)
        for name, value in longhands(declaration.name, declaration.value)
    )


def _split(tokens: Sequence[Any]) -> Iterator[list[Any]]:
    """The selectors of a list."""
    own: list[Any] = []
    for token in tokens:
        if token == ",":
            yield own
            own = []
        else:
            own.append(token)
    yield own


def _selector(tokens: Sequence[Any]) -> _Selector:
    query: list[str] = []
    names, dropped, part = set(), set(), ""
    ids = classes = tags = 0
    before = ""
    """The sign that gives the next name its meaning."""
    for token in tokens:
        text = token.serialize()
        if token.type == "literal" and text in ".:":
            before += text
            continue
        if before.startswith(":") and token.type in ("ident", "function"):
            name = token.lower_name if token.type == "function" else token.lower_value
            unknown = set(_PSEUDO.findall(f":{text.lower()}")) - _STATIC
            if name in ("before", "after"):
                part, tags = name, tags + 1
            else:
                # What ":not(:hover)" selects is not passing.
                dropped |= unknown | {name} if unknown else unknown
                own = _specificity_of_pseudo(name, token)
                ids, classes, tags = ids + own[0], classes + own[1], tags + own[2]
            if unknown:
                before, text = "", ":is(*)"
        elif before == "." and token.type == "ident":
            names.add(f".{token.lower_value}")
            classes += 1
        elif token.type == "hash":
            names.add(f"#{token.value.lower()}")
            ids += 1
        elif token.type == "[] block":
            classes += 1
        elif token.type == "ident":
            tags += 1
        query.append(before + text)
        before = ""
    found = "".join((*query, before)).strip()
    return _Selector(written(tokens), found, (ids, classes, tags), frozenset(names), part, frozenset(dropped))


def _specificity_of_pseudo(name: str, token: Any) -> tuple[int, int, int]:
    if name == "where":
        return 0, 0, 0
    if name in ("not", "is", "has") and token.type == "function":
        return max(_selector(tokens).specificity for tokens in _split(token.arguments))
    return 0, 1, 0
