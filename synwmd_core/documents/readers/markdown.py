"""Markdown as GitHub shows it: rendered to HTML, and read as that."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS
from synwmd_core.documents.readers.html import BLOCKS, DEEPEST, read_html, tag_set, too_deep
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.errors import InputError

_ELEMENTS = BLOCKS | tag_set(
    "a abbr audio b bdi bdo big br cite code col colgroup del dfn em font i img input ins kbd label mark picture q rp "
    "rt ruby s samp small source span strike strong sub sup time tt u var video wbr"
)
"""Any other tag in a sentence, such as "<name>", is text. So is one that would swallow what follows it."""
_DEEPEST_INLINE = 10
_TAG = re.compile(r"</?([A-Za-z][\w-]*+)")
_SWALLOWING = re.compile(r"<(?=/?(?:title|textarea|xmp|noembed|noframes|plaintext|template)\b)", re.IGNORECASE)
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{1000,}+")
_OPENING_PARTS = {"footnote_block_open": '<ol data-synwmd-part="footnote">', "footnote_block_close": "</ol>"}


def read_markdown(text: str, name: str, notes: Sequence[str] = ()) -> Outline:
    if len(_EMBEDDED_FILE.sub("", text)) > 2 * MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            f"{name} has over {2 * MAX_DOCUMENT_CHARACTERS:,} characters of Markdown. Compare it in parts."
        )
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(tasklists_plugin).use(footnote_plugin, inline=False, always_match_refs=False)
    for kind in ("html_inline", "html_block", "front_matter", "footnote_ref", "footnote_anchor", *_OPENING_PARTS):
        parser.add_render_rule(kind, _rendered)
    parser.core.ruler.before("inline", "shallow_inline", _limit_inline_nesting)
    environment: dict[str, Any] = {}
    tokens = parser.parse(text.lstrip("\ufeff"), environment)
    # Past its limit the parser drops the rest of the file without a word.
    if any(token.level >= DEEPEST - 2 for token in tokens):
        raise too_deep(name)
    return read_html(parser.renderer.render(tokens, parser.options, environment), name, notes)


def _limit_inline_nesting(state: StateCore) -> None:
    """Each "[" costs time in step with the limit. Past it, brackets and stars stay text."""
    state.md.options["maxNesting"] = _DEEPEST_INLINE


def _rendered(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    token = tokens[index]
    if token.type == "front_matter":
        return f'<pre data-synwmd-part="front matter">{escape(token.content)}</pre>'
    if token.type == "footnote_ref":
        return f"<sup>{token.meta['id'] + 1}</sup>"
    if token.type == "html_block":
        return _SWALLOWING.sub("&lt;", token.content)
    if token.type == "html_inline":
        tag = _TAG.match(token.content)
        return escape(token.content) if tag and tag[1].lower() not in _ELEMENTS else token.content
    return _OPENING_PARTS.get(token.type, "")
