"""What a reader of any format returns: the text that a person sees, and its structure."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """A paragraph, or what stands for one. No sentence runs over its end."""

    text: str
    """Without its label."""
    kind: str = "paragraph"
    """heading, paragraph, item or row."""
    label: str = ""
    """Such as "4.2", "(b)" or "Article 3"; "•" for any bullet."""
    start: int = 0
    """Where ``text`` starts in the outline's text."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Outline(NamedTuple):
    name: str
    text: str
    blocks: tuple[Block, ...] = ()
    """In the order of ``text``. Plain text has none until its language is known: see ``outlines_of``."""
    notes: tuple[str, ...] = ()
    """Warnings about how the file was read."""


Text = Outline | str
