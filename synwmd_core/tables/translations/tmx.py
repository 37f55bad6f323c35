"""The units of a TMX translation memory, each of which may hold any number of languages."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from synwmd_core.tables.translations.inline import InlineReader, child, children, layout_problem
from synwmd_core.tables.translations.segments import XML_LANG, Languages, Segment, context_of, language_code

_NOTES = ("note", "prop")
_PROPERTIES_FOR_PEOPLE = {"context", "note", "comment"}


class Unit(NamedTuple):
    id: str
    element: Any
    variants: list[Any]
    """Its ``tuv`` elements. That of the source comes first."""

    @property
    def pairs(self) -> list[Languages]:
        """From its source into each other language. A unit without a translation has an empty target."""
        source, *targets = [_code(variant) for variant in self.variants] or [""]
        return [(source, target) for target in targets or [""]]

    def has(self, pair: Languages) -> bool:
        return all(self._sides(pair))

    def segments(self, pair: Languages) -> Iterator[Segment]:
        """Nothing if it belongs to other languages. If it has just one of the two, the segment lacks the other."""
        sources, targets = self._sides(pair)
        if not (sources and targets) and any(_code(variant) not in (*pair, "") for variant in self.variants):
            return
        unnamed = [variant for variant in self.variants if not _code(variant) and "" not in pair]
        layout = layout_problem(self.element, (), ("tuv", *_NOTES))
        if unnamed:
            layout = "has a text without a language. Give it an xml:lang."
        source = sources[0] if sources else None
        shared_notes = list(_notes(self.element))
        for target in targets or [None]:
            present = [variant for variant in (source, target) if variant is not None]
            problems = (layout_problem(variant, ("seg",), _NOTES) for variant in present)
            like = Segment(
                id=f"{self.id}/{_tag(target)}" if len(targets) > 1 else self.id,
                source="",
                target="",
                languages=pair,
                line=self.element.sourceline,
                context=context_of([*shared_notes, *(note for variant in present for note in _notes(variant))]),
                problem=layout or next(filter(None, problems), ""),
            )
            reader = InlineReader()
            texts = [reader.read(None if variant is None else child(variant, "seg")) for variant in (source, target)]
            yield from reader.segments(like, *texts)

    def _sides(self, pair: Languages) -> tuple[list[Any], list[Any]]:
        """The source, if it has one, and the targets, such as de-DE and de-CH."""
        sources = [variant for variant in self.variants if _code(variant) == pair[0]][:1]
        return sources, [variant for variant in self.variants if _code(variant) == pair[1] and variant not in sources]


def units_of(root: Any) -> list[Unit]:
    usual = next((header.get("srclang", "") for header in root.iter("{*}header")), "")
    return [
        Unit(unit.get("tuid") or str(place), unit, _source_first(unit, unit.get("srclang") or usual))
        for place, unit in enumerate(root.iter("{*}tu"), start=1)
    ]


def _source_first(unit: Any, source: str) -> list[Any]:
    def distance(variant: Any) -> tuple[bool, bool]:
        return _code(variant) != language_code(source), _tag(variant).lower() != source.lower()

    return sorted(children(unit, "tuv"), key=distance)


def _tag(variant: Any) -> str:
    return str(variant.get(XML_LANG) or variant.get("lang", ""))


def _code(variant: Any) -> str:
    return language_code(_tag(variant))


def _notes(element: Any) -> Iterator[str]:
    for note in children(element, "note"):
        yield note.text or ""
    for prop in children(element, "prop"):
        kind, text = prop.get("type", "").lower().removeprefix("x-"), prop.text or ""
        # Trados keeps numbers of its own under "x-Context".
        if kind in _PROPERTIES_FOR_PEOPLE and any(map(str.isalpha, text)):
            yield text
