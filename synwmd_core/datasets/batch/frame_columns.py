"""The two columns of a pandas frame that hold the texts."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import Any

from synwmd_core.datasets.files.answer_columns import check_question_is_no_sentence
from synwmd_core.errors import InputError
from synwmd_core.tables.cells import Row
from synwmd_core.tables.column_names import paired_columns
from synwmd_core.tables.reading import SAMPLE_ROWS, Table, UnclearColumns, distinct_names
from synwmd_core.tables.records import cell_of


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def pairs_in_frame(frame: Any, columns: Sequence[Hashable] | None = None) -> list[tuple[Any, Any]]:
    """Each row's two texts. A missing value is an empty text."""
    places = _guessed_without_question(frame) if columns is None else named_places(frame, columns)
    first, second = (frame.iloc[:, place].astype(object).where(frame.iloc[:, place].notna(), "") for place in places)
    return list(zip(first, second, strict=True))


def table_of(frame: Any) -> Table:
    """The frame with the cells that it would have as a file. Its rows are numbered from 1."""

    def rows() -> Iterator[Row]:
        for line, values in enumerate(frame.itertuples(index=False, name=None), start=1):
            yield Row(line, tuple(map(_cell, values)))

    names = distinct_names([str(name) for name in frame.columns])
    sample = tuple(islice(rows(), SAMPLE_ROWS))
    return Table("the frame", names, has_header=True, count=len(frame), sample=sample, rows=rows)


def _cell(value: Any) -> str:
    """A list of passages may be a tuple, or the array that pandas makes of it when it reads Parquet."""
    import pandas

    if isinstance(value, dict):
        return cell_of(value)
    if pandas.api.types.is_list_like(value):
        return cell_of(list(value))
    return "" if pandas.isna(value) else cell_of(value)


def _guessed_without_question(frame: Any) -> list[int]:
    places = _guessed_places(frame)
    try:
        check_question_is_no_sentence(table_of(frame.iloc[:SAMPLE_ROWS]), places)
    except UnclearColumns as unclear:
        raise InputError(
            "The frame holds questions, sources and answers. To check the answers, call score_frame with "
            f"documents=True and one_way=True. Or name two of these as columns=: {_listing(frame)}."
        ) from unclear
    return places


def named_places(frame: Any, columns: Sequence[Hashable]) -> list[int]:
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
