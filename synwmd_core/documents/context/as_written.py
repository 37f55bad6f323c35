"""Changes that a model cannot see in a sentence: of code, formulas, exponents, addresses and tick boxes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.records import Group, Segment, Segments, opening
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span

_BOX = re.compile("[☐☑☒✓✔✗✘]")
_ONE_TICK = str.maketrans("☒✓✔✘", "☑☑☑✗")
_POWER = re.compile(r"(?<!\d)\d++[⁺⁻]?[⁰¹²³⁴-⁹]++")
_ADDRESS = re.compile(r"https?://|mailto:|/[\w-]+/")
_LINK = "The address"
"""How the reason for a changed address starts."""
_MOST_LITERALS = 200
_TABS_BEFORE_VALUE = re.compile(r"(?<!\t)\t++(?=[^\w\t]{0,3}\d)")

Literals = dict[str, Span]
"""Pieces of text that must stay as they are, each with its place in the document."""


def is_address(change: Change) -> bool:
    return change.is_certain and change.reason.startswith(_LINK)


def certain_changes(texts: Sequence[str], segments: Segments, group: Group) -> Iterator[Change]:
    """The literals of a match that take each other's place, and its boxes that are ticked otherwise.

    A literal that only comes or goes is left to the meaning check, like any other words.
    """
    own = [[segments[side][index] for index in group[side]] for side in (0, 1)]
    written = [" ".join(texts[side][segment.start : segment.end] for segment in own[side]) for side in (0, 1)]
    if written[0] == written[1]:
        return
    literals = [_literals(texts[side], own[side]) for side in (0, 1)]
    for side in (0, 1):
        _add_flattened_powers(literals, side, texts, own, other_written=written[1 - side])
    yield from _changed_literals(*literals)
    yield from _changed_boxes(_boxes(texts[0], own[0]), _boxes(texts[1], own[1]))
    yield from _lone_signs(texts, own, written)
    tabs = [_TABS_BEFORE_VALUE.findall(text) for text in written]
    if tabs[0] != tabs[1] and len(tabs[0]) == len(tabs[1]) and written[0].split() == written[1].split():
        yield Change.certain("order", own[0][0].span, own[1][0].span, reason="A value stands at another tab stop")


def _literals(text: str, segments: Sequence[Segment]) -> Literals:
    found = {}
    for segment in segments:
        for literal in segment.block.literals[:_MOST_LITERALS]:
            start = text.find(literal, *segment.span)
            if start >= 0:
                found[literal] = start, start + len(literal)
    return found


def _add_flattened_powers(
    literals: Sequence[Literals], side: int, texts: Sequence[str], own: Segments, *, other_written: str
) -> None:
    """Where this side has "10⁵" and the other "105" instead, both become literals."""
    other_side = 1 - side
    for segment in own[side]:
        # Unlike the mark of a footnote, an exponent is still in the cleaned wording.
        for power in _POWER.findall(segment.wording.text):
            if power in other_written:
                continue
            flat = unicodedata.normalize("NFKC", power).replace("−", "-")
            power_start = max(segment.start, texts[side].find(power, *segment.span))
            for other in own[other_side]:
                flat_start = texts[other_side].find(flat, *other.span)
                if flat_start >= 0:
                    literals[side][power] = power_start, power_start + len(power)
                    literals[other_side][flat] = flat_start, flat_start + len(flat)


def _changed_literals(in_a: Literals, in_b: Literals) -> Iterator[Change]:
    lost = [literal for literal in in_a if literal not in in_b]
    gained = [literal for literal in in_b if literal not in in_a]
    for old, new in zip(lost, gained, strict=False):
        start_of_reason = _LINK if _ADDRESS.match(old) and _ADDRESS.match(new) else "As written,"
        reason = f"{start_of_reason} {opening(old, 100)} becomes {opening(new, 100)}"
        yield Change.certain("replaced", in_a[old], in_b[new], reason=reason)


def _lone_signs(texts: Sequence[str], own: Segments, written: Sequence[str]) -> Iterator[Change]:
    """A tick or another sign that one side has beside the very same words. Those of ASCII are often only layout."""
    if WORD.findall(written[0]) != WORD.findall(written[1]):
        return
    signs = [Counter(sign for sign in text if unicodedata.category(sign)[0] == "S") for text in written]
    for side in (0, 1):
        for sign in signs[side] - signs[1 - side] if signs[1 - side] <= signs[side] else ():
            if not sign.isascii():
                start = max(texts[side].rfind(sign, *segment.span) for segment in own[side])
                a, b = ((start, start + 1), None) if side == 0 else (None, (start, start + 1))
                yield Change.certain(("removed", "added")[side], a, b, reason=f"Only {'AB'[side]} has the sign {sign}")


def _boxes(text: str, segments: Sequence[Segment]) -> list[re.Match[str]]:
    return [box for segment in segments for box in _BOX.finditer(text, *segment.span)]


def _changed_boxes(in_a: Sequence[re.Match[str]], in_b: Sequence[re.Match[str]]) -> Iterator[Change]:
    for old, new in zip(in_a, in_b, strict=False):
        if old[0].translate(_ONE_TICK) != new[0].translate(_ONE_TICK):
            yield Change.certain("opposite", old.span(), new.span(), reason=f"{old[0]} becomes {new[0]}")
