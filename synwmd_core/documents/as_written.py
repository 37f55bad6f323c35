"""Changes that a model cannot see in a sentence: of code, formulas, exponents, addresses and tick boxes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from synwmd_core.documents.records import Group, Segments, opening
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span

_BOX = re.compile("[☐☑☒✓✔✗✘]")
_ONE_TICK = str.maketrans("☒✓✔✘", "☑☑☑✗")
_POWER = re.compile(r"(?<!\d)\d++[⁺⁻]?[⁰¹²³⁴-⁹]++")
_ADDRESS = re.compile(r"https?://|mailto:|/[\w-]+/")
_LINK = "The address"
_MOST_LITERALS = 200


def is_address(change: Change) -> bool:
    return change.is_certain and change.reason.startswith(_LINK)


def certain_changes(texts: Sequence[str], segments: Segments, group: Group) -> Iterator[Change]:
    """A literal that only comes or goes is left to the judge, like any other words."""
    own = [[segments[side][index] for index in group[side]] for side in (0, 1)]
    written = [" ".join(text[slice(*x.span)] for x in side) for text, side in zip(texts, own, strict=True)]
    if written[0] == written[1]:
        return
    literals: list[dict[str, Span]] = [{}, {}]
    boxes: list[list[re.Match[str]]] = [[], []]
    for side, text in enumerate(texts):
        for segment in own[side]:
            boxes[side] += _BOX.finditer(text, *segment.span)
            for literal in segment.block.literals[:_MOST_LITERALS]:
                if (start := text.find(literal, *segment.span)) >= 0:
                    literals[side][literal] = start, start + len(literal)
    for side in (0, 1):
        # Unlike the mark of a footnote, an exponent is still in the cleaned wording.
        for segment, power in ((x, power) for x in own[side] for power in _POWER.findall(x.wording.text)):
            flat = unicodedata.normalize("NFKC", power).replace("−", "-")
            for other in own[1 - side] if power not in written[1 - side] else ():
                if (start := texts[1 - side].find(flat, *other.span)) >= 0:
                    literals[side][power] = (
                        (at := max(segment.start, texts[side].find(power, *segment.span))),
                        at + len(power),
                    )
                    literals[1 - side][flat] = start, start + len(flat)
    old, new = ([literal for literal in literals[side] if literal not in literals[1 - side]] for side in (0, 1))
    for a, b in zip(old, new, strict=False):
        start_of_reason = _LINK if _ADDRESS.match(a) and _ADDRESS.match(b) else "As written,"
        reason = f"{start_of_reason} {opening(a, 100)} becomes {opening(b, 100)}"
        yield Change("replaced", True, 1.0, literals[0][a], literals[1][b], reason, "rule")
    for first, second in zip(*boxes, strict=False):
        if first[0].translate(_ONE_TICK) != second[0].translate(_ONE_TICK):
            yield Change("opposite", True, 1.0, first.span(), second.span(), f"{first[0]} becomes {second[0]}", "rule")
