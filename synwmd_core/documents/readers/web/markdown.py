"""Markdown as GitHub shows it: rendered to HTML, and read as that. What the rendering would drop is left over."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.readers.web.attributes import ELEMENT
from synwmd_core.documents.readers.web.elements import BLOCKS, Left, name_set
from synwmd_core.documents.readers.web.reading import LEFTOVER, PART, TYPED, read_html
from synwmd_core.documents.readers.web.source import DEEPEST, too_deep
from synwmd_core.errors import InputError

_ELEMENTS = BLOCKS | name_set(
    "a abbr audio b bdi bdo big br cite code col colgroup del dfn em font i img input ins kbd label mark picture q rp "
    "rt ruby s samp small source span strike strong sub sup time tt u var video wbr"
)
"""Any other tag in a sentence, such as "<name>", is text. So is one that would swallow what follows it."""
_HIGHLIGHTED = name_set(
    "bash c c# c++ console cpp cs csharp css csv dockerfile go graphql html http ini java javascript js json jsx "
    "kotlin lua make makefile markdown md perl php plain plaintext powershell py python r rb ruby rust scala scss sh "
    "shell sql swift text toml ts tsx txt typescript xml yaml yml zsh"
)
"""The languages that only colour a block of code. Others, such as "mermaid" or "diff", decide how it is read."""
_DEEPEST_INLINE = 10
_TAG = re.compile(r"</?([A-Za-z][\w-]*+)")
_COMPONENT = re.compile(r'</?([A-Z][a-z][\w.]*+)(?:"[^"<]*+"|[^<>])*+>')
"""Of MDX. An HTML parser would change the case of its attributes, and drop some."""
_TEMPLATE_TAG = re.compile(r"\{\{[^{}]*+\}\}|\{%[^{}]*+\}")
_EXPRESSION = re.compile(r"\{[^{}]*+\}")
_MODULE_LINE = re.compile(
    r"import\s+(?:[\w$*{][^\n]{0,200}?\sfrom\s+)?[\"']|import\s+\{|export\s+(?:const|let|default|function)\s"
)
_SWALLOWING = re.compile(r"<(?=/?(?:title|textarea|xmp|noembed|noframes|plaintext|template)\b)", re.IGNORECASE)
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{1000,}+")
_TASK_BOX = '<input class="task-list-item-checkbox"'
_FIXED = {
    "footnote_block_open": f'<ol {PART}="footnote" {TYPED}="yes">',
    "footnote_block_close": "</ol>",
    "footnote_open": "<li>",
    "footnote_anchor": "",
    "bullet_list_open": "<ul>",
    "list_item_open": "<li>",
}
_RENDERED = ("html_inline", "html_block", "front_matter", "footnote_ref", "ordered_list_open", "fence", "leftover")


def read_markdown(text: str, name: str, notes: Sequence[str] = ()) -> Outline:
    if len(_EMBEDDED_FILE.sub("", text)) > 2 * MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            f"{name} has over {2 * MAX_DOCUMENT_CHARACTERS:,} characters of Markdown. Compare it in parts."
        )
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST, "store_labels": True}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(tasklists_plugin).use(footnote_plugin, inline=False, always_match_refs=False)
    for kind in (*_RENDERED, *_FIXED):
        parser.add_render_rule(kind, _rendered)
    parser.core.ruler.before("inline", "shallow_inline", _limit_inline_nesting)
    parser.core.ruler.before("footnote_tail", "leftovers", _find_leftovers)
    environment: dict[str, Any] = {"is_mdx": name.lower().endswith(".mdx")}
    tokens = parser.parse(text.lstrip("\ufeff"), environment)
    # Past its limit the parser drops the rest of the file without a word.
    if any(token.level >= DEEPEST - 2 for token in tokens):
        raise too_deep(name)
    markup = parser.renderer.render(tokens, parser.options, environment)
    return read_html(markup, name, notes, of_markdown=environment["unused"])


def _limit_inline_nesting(state: StateCore) -> None:
    """Each "[" costs time in step with the limit. Past it, brackets and stars stay text."""
    state.md.options["maxNesting"] = _DEEPEST_INLINE


def _find_leftovers(state: StateCore) -> None:
    """Puts those that have a place among the tokens, and the others into the environment."""
    lines = state.src.split("\n")
    state.env["unused"] = [*_unused_links(state), *_unused_footnotes(state, lines)]
    pattern = _EXPRESSION if state.env["is_mdx"] else _TEMPLATE_TAG
    cells: list[Token] = []
    is_head = False
    for token in state.tokens:
        if token.type == "inline" and token.children is not None:
            token.children += [_as_token(left) for left in _instructions(token, pattern)]
            cells.append(token)
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells[-1].map and cells[-1].children is not None:
            # The parser drops the cells for which the head has no column.
            written = escapedSplit(lines[cells[-1].map[0]].lstrip("> \t").removeprefix("|"))
            extra = " | ".join(filter(None, map(str.strip, written[len(cells) :])))
            if extra and not is_head:
                cells[-1].children.append(_as_token(Left("table cell", f"{extra}, past the last column")))
        elif token.type in ("thead_open", "tbody_open"):
            is_head = token.type == "thead_open"


def _instructions(inline: Token, pattern: re.Pattern[str]) -> Iterator[Left]:
    """What a site's generator would replace. It also stays in the text, as GitHub shows it."""
    if _MODULE_LINE.match(inline.content):
        yield Left("script", " ".join(inline.content.split()))
    elif "{" in inline.content:
        prose = " ".join(
            child.content or child.markup for child in inline.children or () if child.type != "code_inline"
        )
        yield from (Left("template tag", " ".join(tag.split())) for tag in pattern.findall(prose))


def _unused_links(state: StateCore) -> Iterator[Left]:
    definitions = state.env.get("references", {})
    if not definitions:
        return
    used = {child.meta.get("label") for token in state.tokens for child in token.children or ()}
    unused = [(label, own) for label, own in definitions.items() if label not in used]
    unused += [(own["label"], own) for own in state.env.get("duplicate_refs", ())]
    for content in sorted(f"[{label.lower()}]: {own['href']} {own['title']}".strip() for label, own in unused):
        yield Left("unused definition", content)


def _unused_footnotes(state: StateCore, lines: Sequence[str]) -> Iterator[Left]:
    """Of two with one label, the later is shown."""
    notes = [token for token in state.tokens if token.type == "footnote_reference_open"]
    last = {note.meta["label"]: note for note in notes}
    for note in notes:
        label = note.meta["label"]
        if note.map and (last[label] is not note or state.env["footnotes"]["refs"][f":{label}"] < 0):
            yield Left("unused definition", " ".join(" ".join(lines[slice(*note.map)]).split()))


def _as_token(left: Left) -> Token:
    return Token("leftover", "", 0, content=_as_markup(left))


def _as_markup(left: Left) -> str:
    return f'<span {LEFTOVER}="{left.what}" title="{escape(left.content)}"></span>'


def _rendered(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    token = tokens[index]
    if token.type == "front_matter":
        return f'<pre {PART}="front matter">{escape(token.content)}</pre>'
    if token.type == "footnote_ref":
        return f"<sup>{token.meta['id'] + 1}</sup>"
    if token.type == "ordered_list_open":
        return f'<ol {TYPED}="yes" start="{token.attrs.get("start", 1)}">'
    if token.type == "fence":
        return _fence(token)
    if token.type == "html_block":
        return _html_block(token.content)
    if token.type == "html_inline":
        return _html_inline(token.content)
    return _FIXED.get(token.type, token.content)


def _fence(token: Token) -> str:
    info = " ".join(token.info.split())
    if info and info.lower() not in _HIGHLIGHTED:
        return f"<pre><code>{_as_markup(Left('code setting', info))}{escape(token.content)}</code></pre>"
    language = f' lang="{info.lower()}"' if info else ""
    return f"<pre{language}><code>{escape(token.content)}</code></pre>"


def _html_block(source: str) -> str:
    tags = "".join(_as_markup(Left("template tag", " ".join(tag.split()))) for tag in _TEMPLATE_TAG.findall(source))
    return tags + _COMPONENT.sub(_component, _SWALLOWING.sub("&lt;", source))


def _component(found: re.Match[str]) -> str:
    """One with the name of an element is also read as that."""
    is_element = found[1].lower() in _ELEMENTS or found[1].lower() in ("script", "style", "iframe")
    if is_element and "=" not in found[0]:
        return found[0]
    return _as_markup(Left(ELEMENT, " ".join(found[0].split()))) + (found[0] if is_element else "")


def _html_inline(source: str) -> str:
    if source.startswith(_TASK_BOX):
        return f'<input type="checkbox"{" checked" if "checked=" in source else ""}>'
    tag = _TAG.match(source)
    if not tag or tag[1].lower() in _ELEMENTS:
        return source
    is_component = "=" in source or _COMPONENT.match(source)
    return (_as_markup(Left(ELEMENT, " ".join(source.split()))) if is_component else "") + escape(source)
