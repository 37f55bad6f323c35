"""The units of XLIFF 1.2 and 2."""

from collections.abc import Iterator
from typing import Any

from synwmd_core.tables.translations.inline import Content, InlineReader, child, children, layout_problem, name_of
from synwmd_core.tables.translations.segments import XML_LANG, Languages, Segment, context_of, language_code

_TEXTS = ("source", "seg-source", "target")
_BESIDE_TEXTS = ("note", "context-group", "count-group", "prop-group", "alt-trans")
_IN_A_UNIT = ("segment", "ignorable", "notes", "originalData")
_PLACES = {"location", "sourcefile", "linenumber"}
"""Notes and context of these kinds say where a string is in the code."""


class Xliff:
    """Making this reads the document."""

    def __init__(self, root: Any) -> None:
        self.segments: list[Segment] = []
        self._locked = self._binary = 0
        for file in children(root, "file"):
            source = root.get("srcLang") or file.get("source-language", "")
            target = root.get("trgLang") or file.get("target-language") or _language_of_targets(file)
            self._read_group(file, (language_code(source), language_code(target)), [], file.get("translate") == "no")

    @property
    def notes(self) -> list[str]:
        unread = {"marked as not to be translated": self._locked, "binary, such as images": self._binary}
        return [f"Units that are {kind} were not checked: {count:,}." for kind, count in unread.items() if count]

    def _read_group(self, group: Any, languages: Languages, notes: list[str], is_locked: bool) -> None:
        for element in group:
            name = name_of(element)
            if not isinstance(element.tag, str) or name == "header":
                continue
            locked = element.get("translate", "no" if is_locked else "yes") == "no"
            if name == "bin-unit":
                self._binary += 1
            if name not in ("trans-unit", "unit"):
                inherited = [context_of([*notes, *_notes(element)])] if name == "group" else notes
                self._read_group(element, languages, inherited, locked)
                continue
            context = context_of([*_notes(element), *notes])
            like = Segment(element.get("id", ""), "", "", languages, element.sourceline, context)
            found = list(_unit(element, like) if name == "unit" else _trans_unit(element, like))
            if locked and not element.xpath(".//*[@translate='yes']"):
                # Whatever was changed all the same is checked.
                found = [one for one in found if one.target.strip() not in ("", one.source.strip())]
                self._locked += not found
            self.segments += found


def _language_of_targets(file: Any) -> str:
    stated = (target.get(XML_LANG) for target in file.iterfind(".//{*}trans-unit/{*}target"))
    return next(filter(None, stated), "")


def _notes(element: Any) -> Iterator[str]:
    for holder in (element, *children(element, "notes", "context-group")):
        for note in children(holder, "note", "context"):
            if _PLACES.isdisjoint((note.get("category"), note.get("context-type"))):
                yield "".join(note.itertext())


def _state(element: Any) -> str:
    state: str = "" if element is None else element.get("state", "")
    return state if state in ("new", "initial") or state.startswith("needs-") else ""


def _trans_unit(unit: Any, like: Segment) -> Iterator[Segment]:
    """XLIFF 1.2. It is read by its marked segments if they account for all of it, and otherwise as a whole."""
    like = like._replace(state=_state(child(unit, "target")), problem=layout_problem(unit, _TEXTS, _BESIDE_TEXTS))
    reader = InlineReader()
    source, segmented, target = (reader.read(child(unit, name)) for name in _TEXTS)
    if not like.problem and _has_nothing_to_check(source, target):
        return
    sources, targets = segmented.by_mark(), target.by_mark()
    outside_source, outside_target = sources.pop(None), targets.pop(None)
    is_segmented = (
        bool(targets)
        and targets.keys() <= sources.keys()
        and segmented.unspaced == source.unspaced
        and outside_source.unspaced == outside_target.unspaced
        and not outside_source.has_words
    )
    if not is_segmented:
        yield from reader.segments(like, source, target)
        return
    for place, (mark, part) in enumerate(sources.items(), start=1):
        name = f"{like.id}/{mark or place}" if len(sources) > 1 else like.id
        translated = targets.get(mark, Content())
        if like.problem or not _has_nothing_to_check(part, translated):
            yield from reader.segments(like._replace(id=name), part, translated)
    yield from reader.flow_segments(like, segmented, target)


def _unit(unit: Any, like: Segment) -> Iterator[Segment]:
    """XLIFF 2. What lies between its segments is checked too, if it has words or was changed."""
    data = {one.get("id"): one for holder in children(unit, "originalData") for one in children(holder, "data")}
    reader = InlineReader(data)
    problem = layout_problem(unit, (), _IN_A_UNIT)
    parts = children(unit, "segment", "ignorable")
    if not parts:
        yield like._replace(problem=problem)
    has_several = len(children(unit, "segment")) > 1
    places = {"segment": 0, "ignorable": 0}
    # A target may hold a code of another segment's source.
    sources = [reader.read(child(part, "source")) for part in parts]
    for part, source in zip(parts, sources, strict=True):
        kind = name_of(part)
        places[kind] += 1
        name = like.id
        if kind == "ignorable":
            name += f"/{part.get('id') or f'ignorable{places[kind]}'}"
        elif has_several:
            name += f"/{part.get('id') or places[kind]}"
        own_problem = problem or layout_problem(part, ("source", "target"), ())
        target = reader.read(child(part, "target"))
        if own_problem or not _has_nothing_to_check(source, target, is_segment=kind == "segment"):
            yield from reader.segments(like._replace(id=name, state=_state(part), problem=own_problem), source, target)


def _has_nothing_to_check(source: Content, target: Content, is_segment: bool = True) -> bool:
    """Whether it holds only codes and signs, which stand unchanged or are left for the tool to copy."""
    if source.problem or target.problem or source.has_words or target.has_words:
        return False
    has_digits = any(any(map(str.isdigit, piece.text)) for piece in source.pieces if not piece.is_code)
    return not (is_segment and has_digits) and target.unspaced in ("", source.unspaced)
