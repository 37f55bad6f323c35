"""A source as it is given, and a sentence of it as a result shows it."""

from typing import NamedTuple

from synwmd_core.documents.readers.outline import Outline

GivenSource = Outline | tuple[str, ...]
"""A file, or passages."""


class SourceExcerpt(NamedTuple):
    """A sentence of the source. Its offsets are in its passage."""

    passage: int
    start: int
    end: int
    text: str
    place: str
