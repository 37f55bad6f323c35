"""Choosing a file, and saying which of its sheets and columns hold what."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import choices, show, state, visit
from pages.parts.dataset import opening
from pages.parts.dataset.names import select_name, widget_name
from pages.parts.encodings import encoding_select
from synwmd_core.datasets.files.pairs import PairFile
from synwmd_core.errors import InputError
from synwmd_core.figures import chart
from synwmd_core.serving.dataset_layout import NO_GOLD, Columns, Layout
from synwmd_core.serving.dataset_work import DatasetWork, holds_only_ratings, work_at
from synwmd_core.support.wording import counted
from synwmd_core.tables.reading import Table, UnclearColumns, UnclearSheet
from synwmd_core.tables.sources import UPLOAD_LIMITS
from synwmd_core.text.languages.registry import language_named

_PREVIEW_ROWS = 5
_PREVIEW_COLUMNS = 30
_FLAG_ADVICE = re.compile(r"add --(?:no-)?header\.|Choose one with --sheet\.")
_ROLES = {"a": "Sentence A", "b": "Sentence B", "gold": "Gold value"}

_encoding_for_upload = visit.Scratch[str | None]("dataset-encoding")
"""Chosen while there was no file."""


def pickers(work: DatasetWork | None) -> None:
    left, middle, right = st.columns([2, 0.9, 1.15])
    with left:
        choices.upload(
            "Your file: CSV, TSV, Excel, Parquet, JSON, XLIFF, TMX or PO",
            "dataset-upload",
            lambda uploads: opening.open_uploads(uploads, _encoding(opening.current_work())),
            accept_multiple_files=True,
            help=f"Up to {UPLOAD_LIMITS.rows:,} rows. For an STS set, upload its .input and its .gs file.",
        )
    with middle:
        encoding_select("dataset-encoding", _encoding(work), _set_encoding)
    sample = work.source.name if work and work.is_sample else None
    right.selectbox(
        "Or a sample",
        format_func=opening.SAMPLES.__getitem__,
        placeholder="Pick a sample",
        **choices.one_of("dataset-sample", list(opening.SAMPLES), sample, _open_sample),
    )
    if sample:
        right.caption(f"The samples' gold values are model-labelled. {opening.SAMPLE_NOTES.get(sample, '')}".strip())


def _open_sample(name: str | None) -> None:
    if name in opening.SAMPLES:
        opening.open_sample(name)


def _encoding(work: DatasetWork | None) -> str | None:
    return work.layout.reading.encoding if work else _encoding_for_upload.get()


def _set_encoding(encoding: str | None) -> None:
    if work := opening.current_work():
        work.layout = Layout(work.layout.reading._replace(encoding=encoding))
    else:
        _encoding_for_upload.put(encoding)


def _set_reading(address: str, name: str, value: Any) -> None:
    """The choice of columns is dropped, since another table has other columns."""
    if work := work_at(address):
        work.layout = Layout(work.layout.reading._replace(**{name: value}))


def _set_column(address: str, guessed: Columns, role: str, column: int | None) -> None:
    if work := work_at(address):
        columns = guessed if work.layout.columns == Columns() else work.layout.columns
        work.layout = work.layout._replace(columns=columns._replace(**{role: column}))


def table_of(work: DatasetWork | None) -> Table | None:
    """None while there is no file that can be read. The page then says why."""
    with st.container():
        if work is None:
            show.message(
                "Upload a file with two columns of sentences, or pick a sample. A further column of ratings or "
                "yes-or-no labels lets you check the score against it."
            )
            return None
        if holds_only_ratings(work.source):
            show.message(f"{work.source.name} holds only ratings. Add the .input file that they belong to.", "error")
            return None
        try:
            with st.spinner("Reading the file"):
                table = work.reader.table(work.layout.reading)
            _take_languages(work, table)
        except UnclearSheet as unclear:
            show.message(f"{unclear.cause} Choose one below.", "warning")
            _sheet_select(work, unclear.sheets, None)
        except InputError as error:
            show.message(str(error).replace("with --encoding", "above"), "error")
            if work.layout.reading.sheet is not None:
                st.button("Choose another sheet", on_click=_set_reading, args=(work.address, "sheet", None))
        else:
            return table
    return None


def _take_languages(work: DatasetWork, table: Table) -> None:
    """Sets the languages that a translator's file states. The visitor can change them afterwards."""
    if opening.just_opened.pop(work.address) and table.languages and all(table.languages):
        state.set_languages(*(language_named(code).code for code in table.languages))
        visit.draw_again()


def pair_file(work: DatasetWork, table: Table) -> PairFile | None:
    """The file's pairs once its columns are clear."""
    layout = work.layout
    file = None
    problem = ""
    try:
        file = work.reader.pairs(layout)
    except UnclearColumns as unclear:
        if len(table.columns) == 1:
            _list_of_sentences(work, table)
            return None
        problem = f"{unclear.cause} Choose them below."
    except InputError as error:
        problem = str(error)
    notes = [_FLAG_ADVICE.sub("see “Preview and columns”.", note) for note in (file or table).notes]
    if file and file.gold is None and file.gold_candidates and layout.columns == Columns():
        notes.append("Several columns could be the gold value. Choose one under “Preview and columns”.")
    with st.container():
        rated = f", with the ratings of {layout.reading.ratings.name}" if layout.reading.ratings else ""
        show.plain(f"{table.name}: {counted(table.count, 'row')}{rated}")
        grouped_by = tuple(column for column, name in enumerate(table.columns) if name in work.choices.by)
        if file and (taken := replace(file, set_aside=grouped_by).columns_taken):
            show.plain(taken)
        for note in notes:
            show.message(note.replace(". see", ". See").replace("with --encoding", "above"), "warning")
        if problem:
            show.message(problem, "error")
    is_chosen = layout.columns != Columns() or layout.reading.sheet is not None or layout.reading.header is not None
    with st.expander("Preview and columns", expanded=bool(problem or notes or is_chosen)):
        _preview(table)
        _column_selects(work, table, file)
        if table.dialect or table.sheets:
            on_change = partial(_set_reading, work.address, "header")
            st.toggle(
                "A row names the columns", **choices.plain(widget_name(work, "header"), table.has_header, on_change)
            )
        if len(table.sheets) > 1:
            _sheet_select(work, table.sheets, table.sheets[0])
    return file


def _list_of_sentences(work: DatasetWork, table: Table) -> None:
    show.message(f"{table.name} is a list of sentences. It has no pairs to score, but you can search it.")
    if len(table.sheets) > 1:
        _sheet_select(work, table.sheets, table.sheets[0])


def _sheet_select(work: DatasetWork, sheets: Sequence[str], sheet: str | None) -> None:
    choice = choices.one_of(widget_name(work, "sheet"), sheets, sheet, partial(_set_reading, work.address, "sheet"))
    st.selectbox("Sheet", placeholder="Choose a sheet", **choice)


def _preview(table: Table) -> None:
    rows = [
        [chart.shortened(cell, 70) for cell in row.cells[:_PREVIEW_COLUMNS]] for row in table.sample[:_PREVIEW_ROWS]
    ]
    show.table(chart.ChartTable(table.columns[:_PREVIEW_COLUMNS], rows), "The file's first rows")


def _column_selects(work: DatasetWork, table: Table, file: PairFile | None) -> None:
    current = Columns(file.first, file.second, file.gold) if file else work.layout.columns
    shown = current._replace(gold=NO_GOLD) if file and file.gold is None else current
    titles = {NO_GOLD: "(none)", **dict(enumerate(table.columns))}
    for place, (role, label), column in zip(st.columns(3), _ROLES.items(), shown, strict=True):
        name = select_name(work, role, table.columns)
        options = [option for option in titles if role == "gold" or option != NO_GOLD]
        choice = choices.one_of(name, options, column, partial(_set_column, work.address, current, role))
        place.selectbox(label, format_func=titles.__getitem__, placeholder="Choose a column", **choice)
