"""Tells a translator's file from other text, and reads one pair of languages from it."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from lxml import etree

from synwmd_core.errors import InputError
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.translations import tmx
from synwmd_core.tables.translations.po import po_segments
from synwmd_core.tables.translations.segments import Languages, Segment, language_code
from synwmd_core.tables.translations.xliff import Xliff

_XML = re.compile(r"\s*(?:(?><\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)\s*)*<(?:\w+:)?(?:xliff|tmx)\b", re.DOTALL)
_PO = re.compile(r'(?:\s*#.*\n)*\s*msg(?:id|ctxt)\s*"')
_SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".tmx", ".po", ".pot")
_STATED_ENCODING = re.compile(rb"""(?:<\?xml [^>]{0,80}encoding=["']|Content-Type:[^\n]{0,80}charset=)([\w-]+)""")


class Translations(NamedTuple):
    segments: list[Segment]
    languages: Languages
    notes: list[str]


def holds_translations(text: Text) -> bool:
    return text.source.suffix in _SUFFIXES or bool(_XML.match(text.start) or _PO.match(text.start))


def read_translations(text: Text, language: str | None = None) -> Translations:
    """``language`` is the user's setting, such as "en,de". It picks its pair if the file has several."""
    source = text.source
    if source.size > source.limits.unpacked_bytes:
        raise InputError(f"{source.name} is over {source.limits.unpacked_bytes >> 20:,} MB. {source.limits.remedy}")
    text = _in_stated_encoding(text)
    content = text.read()
    codes = [language_code(code) for code in language.split(",")] if language else []
    wanted = (codes[0], codes[-1]) if codes else None
    if not content.lstrip().startswith("<"):
        found = _one_pair(source.name, po_segments(source.name, content, text.source.encoding), wanted)
    elif etree.QName(root := _parsed(source.name, content)).localname == "tmx":
        found = _from_memory(source.name, root, wanted)
    else:
        xliff = Xliff(root)
        found = _one_pair(source.name, xliff.segments, wanted)
        found.notes.extend(xliff.notes)
    kept = [segment for segment in found.segments if not segment.has_only_copied_signs] or found.segments
    if copied := len(found.segments) - len(kept):
        found.notes.append(f"Segments of nothing but signs, the same on both sides, were left out: {copied:,}.")
    return Translations(kept, found.languages, [*text.notes, *found.notes])


def _in_stated_encoding(text: Text) -> Text:
    """Editors save as UTF-8 without mending the header, so the header counts only for a file that is not UTF-8."""
    if text.source.encoding:
        return text
    with text.source.open() as file:
        content = file.read()
    stated = _STATED_ENCODING.search(content)
    if not stated or (not content.isascii() and _decodes(content, "utf-8")):
        return text
    name = stated[1].decode()
    # A header that could be read as ASCII is not in UTF-16, whatever it says.
    if not _decodes(content, name) or stated[0].decode(name, "replace") != stated[0].decode("latin-1"):
        return text
    return Text(replace(text.source, encoding=name))


def _decodes(content: bytes, encoding: str) -> bool:
    with suppress(LookupError, ValueError):
        content.decode(encoding)
        return True
    return False


def _parsed(name: str, content: str) -> Any:
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    # Blank lines may not precede the declaration. They move behind it, so that every line keeps its number.
    content = re.sub(r"\A(\s+)(<\?xml [^>]*>)", r"\2\1", content)
    try:
        return etree.fromstring(content.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise InputError(f"{name} is not valid XML ({cause}). Mend it, or export it again.") from error


def _one_pair(name: str, segments: list[Segment], wanted: Languages | None) -> Translations:
    counts = Counter(segment.languages for segment in segments)
    pair = wanted if wanted and wanted in counts else _commonest(name, counts, wanted)
    kept = [segment for segment in segments if segment.languages == pair]
    return Translations(kept, pair, _note_on_others(pair, counts))


def _from_memory(name: str, root: Any, wanted: Languages | None) -> Translations:
    """A translation memory serves any two of its languages, in either direction."""
    units = tmx.units_of(root)
    counts = Counter(pair for unit in units for pair in unit.pairs)
    if wanted and any(unit.has(wanted) for unit in units):
        pair = wanted
    else:
        complete = Counter({pair: count for pair, count in counts.items() if pair[1]})
        pair = _commonest(name, complete or counts, wanted)
    segments = [segment for unit in units for segment in unit.segments(pair)]
    unread = Counter(other for unit in units for other in unit.pairs if not set(other) <= {*pair, ""})
    return Translations(segments, pair, _note_on_others(pair, unread))


def _commonest(name: str, counts: Counter[Languages], wanted: Languages | None) -> Languages:
    """In a file of one pair, the user's setting overrules what the file calls its languages."""
    if not counts:
        raise InputError(f"{name} has no segments to translate. Export it again, with its segments.")
    if wanted and len(counts) > 1:
        raise InputError(
            f"{name} has no segments from {wanted[0]} into {wanted[1]}. Give --language one of its pairs: "
            f"{_listed(counts)}."
        )
    return counts.most_common(1)[0][0]


def _note_on_others(pair: Languages, counts: Counter[Languages]) -> list[str]:
    others = Counter({other: count for other, count in counts.items() if other != pair})
    if not others:
        return []
    return [
        f"Only the segments from {pair[0]} into {pair[1]} were read, and not the {others.total():,} in other "
        f"languages. Choose another pair with --language: {_listed(others)}."
    ]


def _listed(counts: Counter[Languages]) -> str:
    pairs = [",".join(code[:8] or "?" for code in pair) for pair, _ in counts.most_common(12)]
    return "; ".join(pairs) + ("; …" if len(counts) > 12 else "")
