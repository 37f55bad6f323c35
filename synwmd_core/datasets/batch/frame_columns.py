"""The two columns of a pandas frame that hold the texts."""

from collections.abc import Hashable, Sequence
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.tables.column_names import paired_columns


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def pairs_in_frame(frame: Any, columns: Sequence[Hashable] | None = None) -> list[tuple[Any, Any]]:
    """A missing value is an empty text."""
    names = list(frame.columns)
    listed = ", ".join(map(repr, names))[:300]
    if columns is not None:
        if isinstance(columns, str) or len(columns) != 2 or any(names.count(name) != 1 for name in columns):
            raise InputError(f"The columns cannot be {columns!r}. Name two of the frame's: {listed}.")
        places = [names.index(name) for name in columns]
    else:
        texts = [i for i in range(len(names)) if any(isinstance(cell, str) for cell in frame.iloc[:200, i])]
        paired = paired_columns(list(map(str, names)))
        places = list(paired[0]) if len(paired) == 1 else list(range(2)) if len(names) == 2 else texts
        if len(places) != 2:
            raise InputError(
                f"It is not clear which two columns hold the texts. Name two of these as columns=: {listed}."
            )
    first, second = (frame.iloc[:, place].astype(object).where(frame.iloc[:, place].notna(), "") for place in places)
    return list(zip(first, second, strict=True))
