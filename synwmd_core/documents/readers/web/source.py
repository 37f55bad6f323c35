"""A page before it is parsed: its encoding, and the limits on its tags."""

import codecs
import re
from dataclasses import replace
from itertools import accumulate

from synwmd_core.documents.readers.web.elements import name_set
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

DEEPEST = 220
_CHARSET = re.compile(rb"<meta\b[^<>]{0,200}?charset\s?=\s?[\"']?([\w-]{2,30})", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)[^<>]*+(?<!/)>")
_MAY_STAY_OPEN = name_set("area br col dd dt embed hr img input li link meta option p source td th tr track wbr")
_MOST_OPEN_TAGS = 5_000
_MOST_TAGS = 500_000
_MOST_OPTIONS = 20_000
_OPTION = re.compile("<option", re.IGNORECASE)


def with_declared_encoding(source: Source) -> Source:
    with source.open() as file:
        start = file.read(4096)
    found = _CHARSET.search(start)
    if not found or source.encoding or start.startswith(codecs.BOM_UTF8):
        return source
    try:
        name = codecs.lookup(found[1].decode()).name
    except LookupError:
        return source
    # These are found without the label, which is often wrong for them.
    if name.startswith("utf") or name in ("ascii", "iso8859-1", "cp1252"):
        return source
    with source.open() as file:
        return replace(source, content=file.read(), encoding=name)


def too_deep(name: str) -> InputError:
    return InputError(f"{name} nests its lists or elements over {DEEPEST // 2} deep, which is the limit. Flatten it.")


def check_tags(markup: str, name: str) -> None:
    if markup.count("<") > _MOST_TAGS:
        raise InputError(f"{name} has more than {_MOST_TAGS:,} tags, which is the limit. Compare it in parts.")
    # The parser's time grows with the square of the options, and of the depth.
    if len(_OPTION.findall(markup)) > _MOST_OPTIONS:
        raise InputError(f"{name} has more than {_MOST_OPTIONS:,} options, which is the limit. Compare it in parts.")
    # A rough count clears most pages.
    pieces = (markup[start : start + _MOST_OPEN_TAGS] for start in range(0, len(markup), _MOST_OPEN_TAGS))
    rough_steps = (piece.count("<") - 2 * piece.count("</") for piece in pieces)
    if max(accumulate(rough_steps), default=0) <= _MOST_OPEN_TAGS // 2:
        return
    steps = (-1 if closes else 1 for closes, tag in _TAG.findall(markup) if tag.lower() not in _MAY_STAY_OPEN)
    if max(accumulate(steps), default=0) > _MOST_OPEN_TAGS:
        raise too_deep(name)
