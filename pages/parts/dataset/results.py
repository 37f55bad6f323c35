"""A scored file: its summary, its table and its downloads."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from pages.parts import show, state
from synwmd_core.batch.output import result_columns, result_row
from synwmd_core.datasets.filtering import browse, orders
from synwmd_core.datasets.scored import ScoredDataset
from synwmd_core.figures.dataset_summary import dataset_report, scored_list, summary_blocks
from synwmd_core.files.tables import writing

_PAGE_ROWS = 15
_FORMATS: dict[writing.Format, str] = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines"}


def with_threshold(dataset: ScoredDataset) -> ScoredDataset:
    """For yes-or-no labels, lets the visitor move the threshold without scoring again."""
    result = dataset.evaluation
    with st.container():
        if not (result and result.decisions and result.best):
            return dataset
        best = f"Best on these very pairs: {result.best.threshold:.3f}, with accuracy {result.best.accuracy:.3f}."
        start = result.decisions.threshold
        chosen = st.slider("Similarity from which a pair counts as “yes”", 0.0, 1.0, start, 0.01, help=best)
    return dataset if chosen == start else dataset.at_threshold(chosen)


def downloads(dataset: ScoredDataset) -> None:
    """Each file is made only when it is asked for."""

    def content(form: writing.Format) -> bytes:
        rows = (result_row(dataset.file, row.pair, row.score, {}) for row in dataset.rows)
        return writing.table_bytes(result_columns(dataset.file, {}), rows, form)

    stem = "".join(c if c.isalnum() else "-" for c in PurePath(dataset.file.table.name).stem[:60])
    too_long = not all(writing.fits_a_cell(cell) for row in dataset.rows for cell in row.pair.cells)
    with st.container(horizontal=True, vertical_alignment="center"):
        for form, title in _FORMATS.items():
            unfit = form == "xlsx" and too_long
            st.download_button(
                title,
                partial(content, form),
                f"{stem}-scored.{form}",
                writing.MEDIA_TYPES[form],
                help="A cell of this file is too long for a workbook." if unfit else None,
                disabled=unfit,
                icon=":material/download:",
                on_click="ignore",
            )
        report = partial(dataset_report, dataset)
        name = f"{stem}-report.html"
        st.download_button("Report (HTML)", report, name, "text/html", icon=":material/download:", on_click="ignore")


def summary(dataset: ScoredDataset) -> None:
    def picked(value: object) -> None:
        kind, _, rest = str(value).partition(":")
        if kind == "word":
            st.session_state["dataset-filter"] = rest
            _to_first_page()
        elif kind == "row" and rest.isdecimal() and int(rest) < len(dataset.rows):
            st.session_state["dataset-open"] = int(rest)

    if (place := st.session_state.pop("dataset-open", None)) is not None:
        pair = dataset.rows[place].pair
        state.open_in_compare(pair.a, pair.b, dataset.scorer.settings)
    show.blocks(summary_blocks(dataset, state.compare_url), "dataset-summary", picked)


def _to_first_page() -> None:
    st.session_state["dataset-page"] = 1


@st.fragment
def all_pairs(dataset: ScoredDataset) -> None:
    show.heading("All pairs", "Filter and sort them. Click a similarity to open that pair in Compare.")
    ways = orders(dataset)
    text, order, span = st.columns(3, gap="medium")
    containing = text.text_input("Containing", key="dataset-filter", on_change=_to_first_page)
    way = order.selectbox("Sort", list(ways), key="dataset-order", on_change=_to_first_page)
    limits = span.slider("Similarity", 0.0, 1.0, (0.0, 1.0), 0.01, key="dataset-span", on_change=_to_first_page)
    rows = browse(dataset, ways[way], containing, limits)
    if not rows:
        show.message("No pair matches. Clear the text, or widen the range of similarity.")
        return
    pages = -(-len(rows) // _PAGE_ROWS)
    st.session_state["dataset-page"] = page = min(st.session_state.get("dataset-page", 1), pages)
    first = (page - 1) * _PAGE_ROWS
    shown = rows[first : first + _PAGE_ROWS]
    has_rating = any(row.score.rating is not None for row in dataset.scored[:1])
    columns = [*["rating"] * has_rating, *["gold"] * bool(dataset.rated), "rival"]
    st.html(scored_list(dataset, shown, "All pairs", state.compare_url, columns))
    count, pager = st.columns([4, 1], vertical_alignment="bottom")
    with count:
        show.plain(f"{first + 1:,} to {first + len(shown):,} of {len(rows):,}")
    pager.number_input("Page", 1, pages, key="dataset-page", disabled=pages == 1)
