"""The parts that could not be read, and every other difference that the readers cannot account for."""

from collections.abc import Iterator

from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.records import NotCompared
from synwmd_core.documents.remainder.positions import Positions


def not_compared(a: Outline, b: Outline, positions: Positions) -> tuple[NotCompared, ...]:
    """All the unread parts of A, all those of B, and then the leftovers that differ."""
    return *_unread(a, b, positions), *_leftovers(a, b, positions)


def _unread(a: Outline, b: Outline, positions: Positions) -> Iterator[NotCompared]:
    """Equal content counts only at the same point: of a picture that stands elsewhere, nothing can be told."""
    # Two formats anchor one picture differently, so between them only the order counts.
    is_one_format = a.format == b.format
    located = [
        [((part.what, part.digest), part.at if is_one_format else None) for part in own.unread] for own in (a, b)
    ]
    unpaired = [{own.number for own in side} for side in positions.unpaired(*located)]
    for side, outline in enumerate((a, b)):
        elsewhere = {located[1 - side][number][0] for number in unpaired[1 - side]}
        for number, part in enumerate(outline.unread):
            differs = number in unpaired[side]
            is_unknown = part.digest is None or (differs and (part.what, part.digest) in elsewhere)
            yield NotCompared("ab"[side], part.where, part.what, differs=None if is_unknown else differs)


def _leftovers(a: Outline, b: Outline, positions: Positions) -> Iterator[NotCompared]:
    if a.format != b.format:
        return
    leftovers = [[one for one in own.leftovers if not one.is_formatting and one.end is None] for own in (a, b)]
    located = [[((leftover.what, leftover.content), leftover.at) for leftover in own] for own in leftovers]
    for side, unpaired in enumerate(positions.unpaired(*located)):
        in_other = {thing for thing, _ in located[1 - side]}
        for number, is_in_unmatched in unpaired:
            leftover = leftovers[side][number]
            # A new paragraph brings the markup that the others have, and its addition explains that.
            if not (is_in_unmatched and (leftover.what, leftover.content) in in_other):
                yield NotCompared("ab"[side], leftover.where, leftover.what, differs=True, content=leftover.content)
