"""What the slides of a pair and of two documents share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.figures.chart import text_width
from synwmd_core.figures.marking import Piece
from synwmd_core.figures.markup import part
from synwmd_core.figures.report import Block


class Slide(NamedTuple):
    title: str
    caption: str
    blocks: list[Block]


@dataclass(frozen=True)
class Question:
    """What a story asks, and its answer for either outcome. The meaning check chooses between them."""

    asked: str = "Do these say the same thing?"
    if_same: str = "Yes, they say the same."
    if_changed: str = "No, the meaning changes."

    def answer(self, is_same: bool | None) -> str:
        if is_same is None:
            return "We cannot tell. A person should look."
        return self.if_same if is_same else self.if_changed


def both_texts(a: Sequence[Piece], b: Sequence[Piece], share: float = 1.0) -> Markup:
    """Both texts, in type as large as this ``share`` of a slide allows."""
    length = max(text_width("".join(piece.text for piece in pieces), size=1) for pieces in (a, b))
    # The area that a text takes grows with the square of its type's size.
    filling_size = 18.5 * (share / length) ** 0.5
    largest_size = 3 * share**0.5
    size = min(largest_size, max(1, filling_size))
    return part("slide_texts", {"a": a, "b": b}, round(size, 2))
