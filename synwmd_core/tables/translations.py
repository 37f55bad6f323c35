"""Records from translators' files: XLIFF 1.2 and 2, TMX and gettext PO."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from babel.messages.pofile import PoFileError, read_po
from lxml import etree

from synwmd_core.errors import InputError
from synwmd_core.tables.decoding import Text

_XML = re.compile(r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*<(?:\w+:)?(?:xliff|tmx)\b", re.DOTALL)
_PO = re.compile(r'(?:\s*#.*\n)*\s*msg(?:id|ctxt) "')
_SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".tmx", ".po")
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CODES = {"x", "bx", "ex", "ph", "bpt", "ept", "it", "sc", "ec", "ut"}
"""Inline elements that stand for markup of the original. Each must carry over, as a placeholder does."""


class Unit(NamedTuple):
    id: str
    source: str
    target: str
    languages: tuple[str, str]
    """As the file has them, such as "de-CH". Empty where it does not say."""
    context: str = ""
    line: int = 0
    state: str = ""


class Translations(NamedTuple):
    records: list[dict[str, str]]
    languages: tuple[str, str]
    notes: list[str]


def holds_translations(text: Text) -> bool:
    return text.source.suffix in _SUFFIXES or bool(_XML.match(text.start) or _PO.match(text.start))


def read_translations(text: Text) -> Translations:
    source = text.source
    if source.size > source.limits.unpacked_bytes:
        raise InputError(f"{source.name} is over {source.limits.unpacked_bytes >> 20:,} MB. {source.limits.remedy}")
    units = list(_xml_units(text) if text.start.lstrip().startswith("<") else _po_units(text))
    if not units:
        raise InputError(f"{source.name} has no segments to translate. Export it again, with its segments.")
    counts = Counter(tuple(map(_code, unit.languages)) for unit in units)
    (first, second), _ = counts.most_common(1)[0]
    kept = [unit for unit in units if tuple(map(_code, unit.languages)) == (first, second)]
    notes = []
    if len(counts) > 1:
        notes.append(
            f"Only its {len(kept):,} segments from {first} into {second} were read, and not the "
            f"{len(units) - len(kept):,} in other languages. Export one pair of languages at a time."
        )
    columns = ("id", "source", "target", "context", "line", "state")
    records = [{column: getattr(unit, column) for column in columns} for unit in kept]
    return Translations(records, (first, second), notes)


def _code(tag: str) -> str:
    code = re.split("[-_@]", tag.strip().lower())[0]
    return "nb" if code == "no" else code


def _po_units(text: Text) -> Iterator[Unit]:
    # The text is decoded already, whatever its header says.
    lines = [re.sub(r"(?<=charset=)[\w-]+", "utf-8", line, count=1) for _, line in text.lines()]
    try:
        catalog = read_po(lines, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise InputError(
            f"{text.source.name} is not a valid PO file ({error}). Mend it, or export it again."
        ) from error
    stated = re.search(r'^"X-Source-Language: *([\w-]+)', "".join(lines[:60]), re.MULTILINE)
    source_language = stated[1] if stated else "en"
    languages = source_language, catalog.locale_identifier or ""
    for message in catalog:
        if not message.id:
            continue
        sources, targets = _forms(message.id), _forms(message.string)
        has_plural = len(sources) > 1
        name = f"{message.context}|{sources[0]}" if message.context else sources[0]
        context = "; ".join(filter(None, [message.context, *message.auto_comments, *message.user_comments]))
        details = context, message.lineno or 0, "fuzzy" if message.fuzzy else ""
        for form, target in enumerate(targets):
            # A language with one form has only the plural.
            is_singular = form == 0 and len(targets) > 1
            source = sources[0] if is_singular else sources[-1]
            yield Unit(f"{name}[{form}]" if has_plural else name, source, target, languages, *details)


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    """The singular and the plurals of a PO message, or its one text."""
    if text is None or isinstance(text, str):
        return [text or ""]
    return text


def _xml_units(text: Text) -> Iterator[Unit]:
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.read().lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{text.source.name} is not valid XML ({error.msg}). Mend it, or export it again.") from error
    yield from _tmx_units(root) if etree.QName(root).localname == "tmx" else _xliff_units(root)


def _xliff_units(root: Any) -> Iterator[Unit]:
    for file in root.iterfind("{*}file"):
        source_language = root.get("srcLang") or file.get("source-language", "")
        file_target_language = root.get("trgLang") or file.get("target-language", "")
        for unit in file.iter("{*}trans-unit", "{*}unit"):
            if not _is_to_be_translated(unit):
                continue
            parts = list(_parts(unit))
            for place, (name, source, target) in enumerate(parts, start=1):
                target_language = file_target_language
                if not target_language and target is not None:
                    target_language = target.get(_LANG, "")
                identifier = unit.get("id", "")
                if len(parts) > 1:
                    identifier += f"/{name or place}"
                languages = source_language, target_language
                yield Unit(identifier, _words(source), _words(target), languages, line=unit.sourceline)


def _is_to_be_translated(unit: Any) -> bool:
    """The nearest element that says so decides."""
    for element in (unit, *unit.iterancestors()):
        if stated := element.get("translate"):
            return bool(stated != "no")
    return True


def _parts(unit: Any) -> Iterator[tuple[str | None, Any, Any]]:
    """A unit's segments, each with its id, its source and its target."""
    # XLIFF 2 has an element for a segment, and XLIFF 1.2 a mark.
    segments = unit.findall("{*}segment")
    source_marks = unit.findall("{*}seg-source//{*}mrk[@mtype='seg']")
    target_marks = {mark.get("mid"): mark for mark in unit.iterfind("{*}target//{*}mrk[@mtype='seg']")}
    if segments:
        for segment in segments:
            yield segment.get("id"), segment.find("{*}source"), segment.find("{*}target")
    elif source_marks and target_marks:
        for mark in source_marks:
            yield mark.get("mid"), mark, target_marks.get(mark.get("mid"))
    else:
        yield None, unit.find("{*}source"), unit.find("{*}target")


def _tmx_units(root: Any) -> Iterator[Unit]:
    usual = next((header.get("srclang", "") for header in root.iter("{*}header")), "")
    for place, unit in enumerate(root.iter("{*}tu"), 1):
        variants = [
            (variant.get(_LANG) or variant.get("lang", ""), _words(variant.find("{*}seg")))
            for variant in unit.iterfind("{*}tuv")
        ]
        if not variants:
            continue
        # The source comes first.
        variants.sort(key=lambda variant: _code(variant[0]) != _code(unit.get("srclang") or usual))
        source_language, source = variants[0]
        for language, target in variants[1:]:
            yield Unit(unit.get("tuid") or str(place), source, target, (source_language, language), line=unit.sourceline)


def _words(element: Any) -> str:
    """The element's text, with its inline elements as placeholders and tags."""
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        name = etree.QName(child).localname if isinstance(child.tag, str) else "entity"
        key = re.sub(r"\W", "_", child.get("id") or child.get("x") or child.get("startRef") or "")[:30]
        if name in _CODES:
            parts.append(f"{{{name}{key}}}")
        elif name in ("g", "pc"):
            parts.append(f"<{name}{key}>{_words(child)}</{name}{key}>")
        else:
            parts.append(_words(child))
        parts.append(child.tail or "")
    return "".join(parts)
