"""Choosing a file, and saying which of its columns hold what."""

import hashlib
import re
from dataclasses import replace

import streamlit as st

from pages.parts import kept, show, state
from pages.parts.dataset.work import PAGE, DatasetWork
from pages.parts.encodings import encoding_select
from synwmd_core.errors import InputError
from synwmd_core.figures import chart
from synwmd_core.files import sts
from synwmd_core.files.pairs import PairFile, open_pair_table, pairs_of
from synwmd_core.files.tables.reading import Table, UnclearColumns
from synwmd_core.files.tables.sources import UPLOAD_LIMITS, Source
from synwmd_core.languages.registry import language_named
from synwmd_core.support.paths import asset

_SAMPLES = {
    "everyday-pairs.csv": "Everyday pairs, rated 0 to 5",
    "support-questions.csv": "Support questions, yes or no",
}
_PREVIEW_ROWS = 5
_PREVIEW_COLUMNS = 30
_FLAG_ADVICE = re.compile(r"add --(?:no-)?header\.|Choose one with --sheet\.")
_NO_GOLD = -1


def pair_file(choice: DatasetWork | None) -> PairFile | None:
    """The chosen file once its columns are clear: the same object until the visitor changes something."""
    _pickers(choice)
    with st.container():
        if problem := st.session_state.get("dataset-upload-problem"):
            show.message(problem, "error")
        elif choice is None:
            show.message(
                "Upload a file with two columns of sentences, or pick a sample. A further column of ratings or "
                "yes-or-no labels lets you check the score against it."
            )
        else:
            try:
                return _read(choice)
            except InputError as error:
                show.message(str(error).replace("with --encoding", "above"), "error")
    return None


def _pickers(choice: DatasetWork | None) -> None:
    editions = (st.session_state.get(name, 0) for name in ("dataset-samples-picked", "dataset-deleted"))
    upload_key = "dataset-upload-{}-{}".format(*editions)

    def choose(new: DatasetWork | None, problem: str = "") -> None:
        st.session_state["dataset-upload-problem"] = problem
        if new:
            if choice:
                choice.stop()
            kept.start(PAGE, new)

    def uploaded() -> None:
        sources = [kept.uploaded(PAGE, file) for file in st.session_state[upload_key]]
        # The newest upload counts, with its partner if it is half of an STS set.
        named = {source.name: source for source in sources}
        pairs = named.get(sources[-1].name.replace(".gs.", ".input.")) if sources else None
        if sources and pairs is None:
            choose(None, f"{sources[-1].name} holds only ratings. Add the .input file that they belong to.")
        else:
            ratings = named.get(sts.ratings_name(pairs.name)) if pairs and sts.is_input(pairs.name) else None
            choose(_work_on(pairs, ratings) if pairs else None)

    def sampled() -> None:
        name = st.session_state["dataset-sample"]
        choose(DatasetWork(Source(name, asset(f"samples/{name}")), sample=name) if name in _SAMPLES else None)
        # A new key empties the uploader.
        st.session_state["dataset-samples-picked"] = st.session_state.get("dataset-samples-picked", 0) + 1

    def encoding_chosen() -> None:
        if choice:
            choice.encoding = st.session_state["dataset-encoding"]
            choice.table, choice.file = None, None

    left, middle, right = st.columns([2, 0.9, 1.15])
    with middle:
        if choice:
            st.session_state["dataset-encoding"] = choice.encoding
        encoding_select("dataset-encoding", encoding_chosen)
    left.file_uploader(
        "Your file: CSV, TSV, Excel, Parquet, JSON, XLIFF, TMX or PO",
        accept_multiple_files=True,
        help=f"Up to {UPLOAD_LIMITS.rows:,} rows. For an STS set, upload its .input and its .gs file.",
        key=upload_key,
        on_change=uploaded,
    )
    st.session_state["dataset-sample"] = choice.sample if choice else None
    right.selectbox(
        "Or a sample",
        list(_SAMPLES),
        index=None,
        format_func=_SAMPLES.__getitem__,
        placeholder="Pick a sample",
        key="dataset-sample",
        on_change=sampled,
    )
    if choice and choice.sample:
        right.caption("The samples' gold values are model-labelled.")


def _work_on(pairs: Source, ratings: Source | None) -> DatasetWork:
    """A file that this visitor gives again, as when its ratings are added, is the same upload."""
    work = DatasetWork(pairs, ratings, encoding=st.session_state.get("dataset-encoding"))
    with pairs.open() as file:
        content = hashlib.sha256(file.read()).digest()
    work.origins = st.session_state.setdefault("dataset-origins", {}).setdefault(content, work.origins)
    return work


def _read(choice: DatasetWork) -> PairFile | None:
    if choice.table is None:
        with st.spinner("Reading the file"):
            choice.table = open_pair_table(
                choice.source, choice.header, choice.sheet, (), choice.ratings, choice.encoding
            )
            choice.readings += 1
        if choice.table.languages and all(choice.table.languages):
            state.set_languages(*(language_named(code).code for code in choice.table.languages))
            state.draw_again()
    table, problem = choice.table, ""
    try:
        choice.file = choice.file or _with_columns(choice, table)
    except UnclearColumns as unclear:
        if len(table.columns) == 1:
            show.message(f"{table.name} is a list of sentences. It has no pairs to score, but you can search it.")
            return None
        problem = f"{unclear.cause} Choose them below."
    except InputError as error:
        problem = str(error)
    file = choice.file
    notes = [_FLAG_ADVICE.sub("see “Preview and columns”.", note) for note in (file or table).notes]
    if file and file.gold is None and file.gold_candidates and "gold" not in choice.columns:
        notes.append("Several columns could be the gold value. Choose one under “Preview and columns”.")
    with st.container():
        show.plain(f"{table.name}: {table.count:,} row{'s' * (table.count != 1)}")
        for note in notes:
            show.message(note.replace(". see", ". See").replace("with --encoding", "above"), "warning")
        if problem:
            show.message(problem, "error")
    with st.expander("Preview and columns", expanded=bool(problem or notes or choice.columns)):
        _preview(table)
        _column_selects(choice, table)
    return file


def _with_columns(choice: DatasetWork, table: Table) -> PairFile:
    first, second, gold = (choice.columns.get(role) for role in ("a", "b", "gold"))
    columns = None if first is None or second is None else [table.columns[first], table.columns[second]]
    file = pairs_of(table, columns, None if gold is None or gold == _NO_GOLD else table.columns[gold])
    return replace(file, gold=None if gold == _NO_GOLD else file.gold, takes_lists=True)


def _preview(table: Table) -> None:
    rows = [
        [chart.shortened(cell, 70) for cell in row.cells[:_PREVIEW_COLUMNS]] for row in table.sample[:_PREVIEW_ROWS]
    ]
    show.table(chart.ChartTable(table.columns[:_PREVIEW_COLUMNS], rows), "The file's first rows")


def _column_selects(choice: DatasetWork, table: Table) -> None:
    file = choice.file
    current = {"a": file.first, "b": file.second, "gold": file.gold} if file else choice.columns

    def set_column(role: str) -> None:
        choice.columns = {**current, **choice.columns, role: st.session_state[f"dataset-column-{role}"]}
        choice.file = None

    def set_layout(name: str) -> None:
        setattr(choice, name, st.session_state[f"dataset-{name}"])
        choice.table, choice.file, choice.columns = None, None, {}

    for place, (role, label) in zip(
        st.columns(3), {"a": "Sentence A", "b": "Sentence B", "gold": "Gold value"}.items(), strict=True
    ):
        value = current.get(role)
        st.session_state[f"dataset-column-{role}"] = _NO_GOLD if role == "gold" and value is None and file else value
        place.selectbox(
            label,
            [*[_NO_GOLD] * (role == "gold"), *range(len(table.columns))],
            index=None,
            format_func=lambda column: "(none)" if column == _NO_GOLD else table.columns[column],
            placeholder="Choose a column",
            key=f"dataset-column-{role}",
            on_change=set_column,
            args=(role,),
        )
    if table.dialect or table.sheets:
        st.session_state["dataset-header"] = table.has_header
        st.toggle("A row names the columns", key="dataset-header", on_change=set_layout, args=("header",))
    if len(table.sheets) > 1:
        st.session_state["dataset-sheet"] = table.sheets[0]
        st.selectbox("Sheet", table.sheets, key="dataset-sheet", on_change=set_layout, args=("sheet",))
