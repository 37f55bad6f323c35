"""The two columns of a pandas frame that hold the texts."""

from collections.abc import Hashable, Sequence
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.tables.column_names import paired_columns


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def pairs_in_frame(frame: Any, columns: Sequence[Hashable] | None = None) -> list[tuple[Any, Any]]:
    """Each row's two texts. A missing value is an empty text."""
    places = _guessed_places(frame) if columns is None else _named_places(frame, columns)
    first, second = (frame.iloc[:, place].astype(object).where(frame.iloc[:, place].notna(), "") for place in places)
    return list(zip(first, second, strict=True))


def _named_places(frame: Any, columns: Sequence[Hashable]) -> list[int]:
    names = list(frame.columns)
    if isinstance(columns, str) or len(columns) != 2 or any(names.count(name) != 1 for name in columns):
        raise InputError(f"The columns cannot be {columns!r}. Name two of the frame's: {_listing(frame)}.")
    return [names.index(name) for name in columns]


def _guessed_places(frame: Any) -> list[int]:
    names = [str(name) for name in frame.columns]
    paired = paired_columns(names)
    if len(paired) == 1:
        return list(paired[0])
    if len(names) == 2:
        return [0, 1]
    texts = [place for place in range(len(names)) if any(isinstance(cell, str) for cell in frame.iloc[:200, place])]
    if len(texts) != 2:
        raise InputError(
            f"It is not clear which two columns hold the texts. Name two of these as columns=: {_listing(frame)}."
        )
    return texts


def _listing(frame: Any) -> str:
    return ", ".join(map(repr, frame.columns))[:300]
