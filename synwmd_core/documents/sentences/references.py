"""Which numbered block a phrase such as "clause 4.2(b)" points to."""

import re
from collections import defaultdict
from collections.abc import Iterator

from synwmd_core.documents.readers.markers import number_of
from synwmd_core.documents.readers.outline import BULLET, Block, Outline, Reference
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import layout_words

_BRACKETED = r"\((?:[A-Za-z]{1,4}|\d{1,2})\)"
_NUMBER = re.compile(
    rf"(?:\d{{1,3}}(?:\.\d{{1,3}}){{0,5}}\b|\b[IVX]{{1,7}}\b|\b[A-Z]\b|{_BRACKETED})(?:{_BRACKETED}){{0,4}}"
)
_PART = re.compile(r"[^\W_]+")
_MOST_CANDIDATES = 50


def _parts(number: str) -> tuple[str, ...]:
    return tuple(_PART.findall(number))


def _path(block: Block) -> tuple[str, ...]:
    """("4", "2", "b") for item (b) of clause 4.2."""
    path: tuple[str, ...] = ()
    for own in (*block.parents, block):
        if own.label not in ("", BULLET) and own.place.table == block.place.table:
            parts = _parts(number_of(own.label))
            path = parts if len(parts) > 1 else (*path, *parts)
    return path


class References:
    def __init__(self, outline: Outline, language: Language) -> None:
        words = layout_words(language)
        self._text, self._part_names = outline.text, words.part_names
        joiner = "|".join(sorted(words.list_joiners)) or ","
        self._phrase = re.compile(
            rf"(?:§§?|\b(?P<name>(?i:{'|'.join(sorted(words.part_names))}))[sS]?)\s{{0,9}}"
            rf"(?P<numbers>{_NUMBER.pattern}(?:(?:,?\s(?:{joiner})\s|,\s|[-–]){_NUMBER.pattern}){{0,20}})"
        )
        self._numbered: dict[tuple[str, ...], list[tuple[int, Block]]] = defaultdict(list)
        """By each ending of its path, with the number of parts that this leaves out."""
        for block in outline.blocks:
            if block.label not in ("", BULLET) and block.place.part == "body":
                path = _path(block)
                for skipped in range(len(path) - len(_parts(number_of(block.label))) + 1):
                    self._numbered[path[skipped:]].append((skipped, block))

    def of(self, block: Block, start: int, end: int) -> tuple[Reference, ...]:
        """Those in a stretch of the block. A number that no block has is no reference."""
        return tuple(self._found(block, start, end)) if self._numbered else ()

    def _found(self, block: Block, start: int, end: int) -> Iterator[Reference]:
        for phrase in self._phrase.finditer(self._text, start, end):
            for number in _NUMBER.finditer(self._text, *phrase.span("numbers")):
                if target := self._target(block, (phrase["name"] or "§").lower(), number[0]):
                    yield Reference(*number.span(), target)

    def _target(self, block: Block, name: str, number: str) -> Block | None:
        """Of several blocks with the number, one of that name, then one in the same section or the outermost."""
        above = {block, *block.parents}

        def rank(candidate: tuple[int, Block]) -> tuple[bool, int, int, int]:
            skipped, target = candidate
            shared = len(above.intersection(target.parents))
            has_other_name = self._name_of(target) != name
            distance = abs(target.start - block.start)
            if number.startswith("("):
                return has_other_name, -shared, skipped, distance
            return has_other_name, skipped, -shared, distance

        candidates = self._numbered.get(_parts(number), [])[:_MOST_CANDIDATES]
        # "Schedule 2" is not what "clause 2" means.
        if name != "§":
            candidates = [
                (skipped, target) for skipped, target in candidates if self._name_of(target) in ("", "§", name)
            ]
        if not candidates:
            return None
        _, target = min(candidates, key=rank)
        return target

    def _name_of(self, block: Block) -> str:
        name = block.label.removesuffix(number_of(block.label)).strip().lower()
        return name if name in self._part_names or name == "§" else ""
