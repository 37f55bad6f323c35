"""Records from translators' files: XLIFF 1.2 and 2, TMX and gettext PO."""

import re
from collections import Counter
from collections.abc import Iterator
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
    notes = [
        f"Only its {len(kept):,} segments from {first} into {second} were read, and not the {len(units) - len(kept):,} "
        "in other languages. Export one pair of languages at a time."
    ]
    records = [{"id": unit.id, "source": unit.source, "target": unit.target} for unit in kept]
    return Translations(records, (first, second), notes * (len(counts) > 1))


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
    languages = stated[1] if stated else "en", catalog.locale_identifier or ""
    for message in (message for message in catalog if message.id):
        sources, targets = ([x or ""] if not isinstance(x, list | tuple) else x for x in (message.id, message.string))
        name = f"{message.context}|{sources[0]}" if message.context else sources[0]
        for form, target in enumerate(targets):
            # A language with one form has only the plural.
            source = sources[0] if form == 0 and (targets[1:] or not sources[1:]) else sources[-1]
            yield Unit(f"{name}[{form}]" if sources[1:] else name, source, target, languages)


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
        languages = (
            root.get("srcLang") or file.get("source-language", ""),
            root.get("trgLang") or file.get("target-language", ""),
        )
        for unit in file.iter("{*}trans-unit", "{*}unit"):
            choices = (x.get("translate") for x in (unit, *unit.iterancestors()))
            if next(filter(None, choices), "yes") == "no":
                continue
            parts = list(_parts(unit))
            for place, (name, source, target) in enumerate(parts, 1):
                own = languages[1] or (target.get(_LANG, "") if target is not None else "")
                identifier = f"{unit.get('id', '')}/{name or place}" if parts[1:] else unit.get("id", "")
                yield Unit(identifier, _words(source), _words(target), (languages[0], own))


def _parts(unit: Any) -> Iterator[tuple[str | None, Any, Any]]:
    """A unit's segments, each with its id, its source and its target."""
    target = unit.find("{*}target")
    marked = "{*}mrk[@mtype='seg']"
    targets = {x.get("mid"): x for x in unit.iterfind(f"{{*}}target//{marked}")}
    if segments := unit.findall("{*}segment"):
        yield from ((x.get("id"), x.find("{*}source"), x.find("{*}target")) for x in segments)
    elif targets and (sources := unit.findall(f"{{*}}seg-source//{marked}")):
        yield from ((x.get("mid"), x, targets.get(x.get("mid"))) for x in sources)
    else:
        yield None, unit.find("{*}source"), target


def _tmx_units(root: Any) -> Iterator[Unit]:
    usual = next((header.get("srclang", "") for header in root.iter("{*}header")), "")
    for place, unit in enumerate(root.iter("{*}tu"), 1):
        variants = [(x.get(_LANG) or x.get("lang", ""), _words(x.find("{*}seg"))) for x in unit.iterfind("{*}tuv")]
        variants.sort(key=lambda variant: _code(variant[0]) != _code(unit.get("srclang") or usual))
        for language, target in variants[1:]:
            yield Unit(unit.get("tuid") or str(place), variants[0][1], target, (variants[0][0], language))


def _words(element: Any) -> str:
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
