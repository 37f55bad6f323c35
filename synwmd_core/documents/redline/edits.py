"""Which atoms of a paragraph of B's are inserted, and which of A's are deleted before which."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from synwmd_core.documents.readers.builder import PAGE_NUMBER, address_after
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.redline.atoms import OWN_MARKS, PAGE_FIELDS, PICTURES, Atom
from synwmd_core.documents.redline.runs import name_of
from synwmd_core.documents.word_diff import kept_words, replacements
from synwmd_core.text.tokens import Span

_FIRST_STAND_IN = 0xF0000
"""Of the characters for private use that stand for pictures and the like while two texts are compared."""
_STAND_INS = 0x1FFFD


class Unit(NamedTuple):
    """One character of the text that is compared. It has no atoms if it only reads so, as a link's address does."""

    key: Hashable
    atoms: Sequence[Atom]
    whole: object = None
    """The units that share one come and go together."""


class Deletion(NamedTuple):
    atoms: list[Atom]
    before: Atom | None
    """Of B. None stands for the paragraph's end."""
    beside: Atom | None
    """The text of B's that takes its place, or else that stands before it."""


def as_stored(atoms: Sequence[Atom]) -> list[Unit]:
    """For two Word files."""
    return [Unit(atom.key, [atom], atom.whole) for atom in atoms]


def as_read(atoms: Sequence[Atom], outline: Outline, other: Outline) -> list[Unit]:
    """For files of two formats: the characters that a reader sees, and of a link also its address.

    Pictures have no units if the other file has some, since nothing tells whether they are the same.
    """
    units: list[Unit] = []
    for whole, group in groupby(atoms, key=lambda atom: atom.whole):
        own = list(group)
        if whole is None:
            shown = [atom for atom in own if not (other.unread and name_of(atom.child) in PICTURES)]
            units += [Unit(_read(atom, outline), [atom]) for atom in shown]
            continue
        text = "".join(key for atom in own if isinstance(key := _read(atom, outline), str))
        if whole.field.name in PAGE_FIELDS:
            text = PAGE_NUMBER
        elif whole.address and other.links:
            text += address_after(text, whole.address)
        keys: Sequence[Hashable] = text or [own[0].key]
        units += [Unit(key, [] if place else own, whole) for place, key in enumerate(keys)]
    return units


def _read(atom: Atom, outline: Outline) -> Hashable:
    if atom.at is not None:
        return outline.text[atom.at]
    return OWN_MARKS if name_of(atom.child) in OWN_MARKS else atom.key


def compared(a: Sequence[Unit], b: Sequence[Unit], *, exact_spaces: bool) -> list[Deletion]:
    """Gives B's atoms their ``partner``, or makes them ``is_inserted``."""
    stand_ins: dict[Hashable, str] = {}

    def character(key: Hashable) -> str:
        if isinstance(key, str):
            return key
        return stand_ins.setdefault(key, chr(_FIRST_STAND_IN + len(stand_ins) % _STAND_INS))

    old, new = ("".join(character(unit.key) for unit in own) for own in (a, b))
    found = _exact_replacements(old, new) if exact_spaces else _loose_replacements(old, new)
    deletions = []
    done_a = done_b = 0
    for (start_a, end_a), (start_b, end_b) in (*_widened(found, a, b), ((len(a), len(a)), (len(b), len(b)))):
        _pair(_atoms(a[done_a:start_a]), _atoms(b[done_b:start_b]))
        inserted = _atoms(b[start_b:end_b])
        for atom in inserted:
            atom.is_inserted = True
        if deleted := _atoms(a[start_a:end_a]):
            following = b[start_b].atoms[0] if start_b < len(b) else None
            near = (*inserted, *_atoms(b[max(start_b - 1, 0) : start_b + 1]))
            deletions.append(Deletion(deleted, following, next((atom for atom in near if atom.is_text), None)))
        done_a, done_b = end_a, end_b
    return deletions


def _atoms(units: Sequence[Unit]) -> list[Atom]:
    return [atom for unit in units for atom in unit.atoms]


def _pair(a: Sequence[Atom], b: Sequence[Atom]) -> None:
    """Between two formats, the same text can have different numbers of atoms. Then only the notes' marks are paired."""
    if [atom.key for atom in a] != [atom.key for atom in b]:
        a, b = ([atom for atom in own if atom.elements and "Reference" in name_of(atom.child)] for own in (a, b))
    for old, new in zip(a, b, strict=False):
        new.partner = old


def _loose_replacements(a: str, b: str) -> Iterator[tuple[Span, Span]]:
    """Without those of mere spaces at either end, which only a Word file keeps."""
    for in_a, in_b in replacements(a, b):
        is_at_an_end = in_b[0] == 0 or in_b[1] == len(b)
        if not (a and b and is_at_an_end) or (a[slice(*in_a)] + b[slice(*in_b)]).strip():
            yield in_a, in_b


def _exact_replacements(a: str, b: str) -> Iterator[tuple[Span, Span]]:
    if a == b:
        return
    at_start, at_end = ((0, 0), (0, 0)), ((len(a), len(a)), (len(b), len(b)))
    for (before_a, before_b), (after_a, after_b) in pairwise([at_start, *kept_words(a, b), at_end]):
        i, end_i, j, end_j = before_a[1], after_a[0], before_b[1], after_b[0]
        while i < end_i and j < end_j and a[i] == b[j] and a[i].isspace():
            i, j = i + 1, j + 1
        while i < end_i and j < end_j and a[end_i - 1] == b[end_j - 1] and a[end_i - 1].isspace():
            end_i, end_j = end_i - 1, end_j - 1
        if i < end_i or j < end_j:
            yield (i, end_i), (j, end_j)


def _widened(found: Iterator[tuple[Span, Span]], a: Sequence[Unit], b: Sequence[Unit]) -> list[tuple[Span, Span]]:
    """So that none starts or ends inside a field or a link."""

    def is_inside(i: int, j: int) -> bool:
        sides = (a, i), (b, j)
        return any(0 < at < len(own) and own[at].whole and own[at].whole is own[at - 1].whole for own, at in sides)

    widened: list[tuple[Span, Span]] = []
    for (i, end_i), (j, end_j) in found:
        (_, last_i), (_, last_j) = widened[-1] if widened else ((0, 0), (0, 0))
        if (
            widened
            and end_i <= last_i
            and end_j <= last_j
            and (i < last_i or j < last_j)
            and end_i - last_i == end_j - last_j
        ):
            continue
        while is_inside(i, j) and i > last_i and j > last_j:
            i, j = i - 1, j - 1
        if widened and (i <= last_i or j <= last_j):
            (i, _), (j, _) = widened.pop()
        while is_inside(end_i, end_j):
            end_i, end_j = min(end_i + 1, len(a)), min(end_j + 1, len(b))
        widened.append(((i, end_i), (j, end_j)))
    return widened
