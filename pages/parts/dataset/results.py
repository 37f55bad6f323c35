"""A scored file: its summary, its table and its downloads."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from urllib.parse import urlencode

import streamlit as st

from pages.parts import kept, show, state
from pages.parts.annotation.sending import send_button
from pages.parts.dataset.work import PAGE, DatasetWork
from pages.parts.documents.work import start_with
from synwmd_core.annotation.exchange.sending import sent_row
from synwmd_core.datasets.exports import dataset_bytes
from synwmd_core.datasets.filtering import browse, orders
from synwmd_core.datasets.scored import Scored, ScoredDataset
from synwmd_core.explanation import CHANGE_KINDS, RELATIONS
from synwmd_core.figures.dataset_summary import (
    ALL_PAIRS,
    LISTS_OF_CHARTS,
    Linker,
    RowPlace,
    dataset_report,
    scored_list,
    summary_blocks,
)
from synwmd_core.figures.scripts import web_text
from synwmd_core.files.tables import writing
from synwmd_core.serving.permalinks import WayBack
from synwmd_core.settings import Settings

_PAGE_ROWS = 15
_FORMATS: dict[writing.Format, str] = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines", "parquet": "Parquet"}


def way_back(row: RowPlace | None = None) -> WayBack:
    return WayBack(PAGE, {"run": kept.address(PAGE)} | ({"list": row.label, "row": str(row.place)} if row else {}))


def row_in(place: Mapping[str, str]) -> RowPlace | None:
    """The row that a way back names."""
    row = place.get("row", "")[:12]
    return RowPlace(place.get("list", ""), int(row)) if row.isdecimal() else None


def come_back_to(row: RowPlace | None) -> None:
    """Before the lists are drawn. The row stays marked, but the page scrolls to it only on arrival."""
    if row:
        st.session_state.update({"dataset-opened-row": (kept.address(PAGE), row), "dataset-turn-to": row})
        st.session_state["dataset-returns"] = st.session_state.get("dataset-returns", 0) + 1
    with st.container(key="watch-opened-row"):
        if row := _opened():
            chart = next((name for name, label in LISTS_OF_CHARTS.items() if label == row.label), "")
            scroll = st.components.v2.component("opened-row", js=web_text("opened-row.js"))
            scroll(data={"chart": chart}, key=f"opened-row-{st.session_state['dataset-returns']}")


def _opened() -> RowPlace | None:
    address, row = st.session_state.get("dataset-opened-row", ("", None))
    return row if address == kept.address(PAGE) else None


def _linker(dataset: ScoredDataset) -> Linker:
    def address(row: Scored, settings: Settings, label: str) -> str:
        back = way_back(RowPlace(label, row.place))
        if dataset.wanted.documents:
            return f"{show.base_path()}/{PAGE}?{urlencode({**back.place, 'open': row.place})}"
        return state.compare_url(row.pair.a, row.pair.b, settings, back)

    return Linker(address, _opened())


def open_row(work: DatasetWork, dataset: ScoredDataset, place: str, label: str) -> None:
    if place.isdecimal() and int(place) < len(dataset.rows) and not (row := dataset.rows[int(place)]).score.error:
        back = way_back(RowPlace(label, row.place))
        if dataset.wanted.documents:
            state.set_view(replace(state.view(), back=back))
            start_with(row.pair.a, row.pair.b, work.origins)
            st.switch_page("pages/documents.py")
        state.open_in_compare(row.pair.a, row.pair.b, dataset.scorer.settings, back)


def with_threshold(dataset: ScoredDataset) -> ScoredDataset:
    """For yes-or-no labels. The threshold is one of the settings, and moves without scoring again."""

    def moved() -> None:
        state.set_settings(state.settings().updated({"threshold": st.session_state["dataset-threshold"]}))

    result, chosen = dataset.evaluation, state.settings().threshold
    with st.container():
        if not (result and result.decisions and result.best):
            return dataset
        best = f"Best on these very pairs: {result.best.threshold:.3f}, with accuracy {result.best.accuracy:.3f}."
        st.session_state["dataset-threshold"] = result.decisions.threshold if chosen is None else chosen
        label = "Similarity from which a pair counts as “yes”"
        st.slider(label, 0.0, 1.0, step=0.01, help=best, key="dataset-threshold", on_change=moved)
    return dataset if chosen is None else dataset.at_threshold(chosen)


def downloads(dataset: ScoredDataset) -> None:
    """Each file is made only when it is asked for."""
    stem = "".join(c if c.isalnum() else "-" for c in PurePath(dataset.file.table.name).stem[:60])
    too_long = not all(writing.fits_a_cell(cell) for row in dataset.rows for cell in row.pair.cells)
    with st.container(horizontal=True, vertical_alignment="center"):
        for form, title in _FORMATS.items():
            unfit = form == "xlsx" and too_long
            st.download_button(
                title,
                partial(dataset_bytes, dataset, form),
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


def summary(work: DatasetWork, dataset: ScoredDataset) -> None:
    def picked(value: object) -> None:
        kind, _, rest = str(value).partition(":")
        if kind == "word":
            work.choices |= {"filter": rest, "page": 1}
        elif kind in LISTS_OF_CHARTS:
            st.session_state["dataset-open"] = rest, LISTS_OF_CHARTS[kind]

    open_row(work, dataset, *st.session_state.pop("dataset-open", ("", "")))
    show.blocks(summary_blocks(dataset, _linker(dataset)), "dataset-summary", picked)


@st.fragment
def all_pairs(work: DatasetWork, dataset: ScoredDataset) -> None:
    if kept.is_gone(PAGE):
        st.rerun()
    show.heading(ALL_PAIRS, "Filter and sort them. Click a similarity to open that pair.")
    ways, is_checked = orders(dataset), bool(dataset.wanted.meaning) and not dataset.wanted.documents
    if work.choices.get("order") not in ways:
        work.choices.pop("order", None)
    text, order, span = st.columns(3, gap="medium")
    containing = text.text_input("Containing", **work.bound("filter", "", resets_page=True))
    way = order.selectbox("Sort", list(ways), **work.bound("order", "File order", resets_page=True))
    limits = span.slider("Similarity", 0.0, 1.0, step=0.01, **work.bound("span", (0.0, 1.0), resets_page=True))
    picked: list[list[str]] = [[], []]
    if is_checked:
        filters = (("Meaning", RELATIONS), ("Kind of change", CHANGE_KINDS))
        picked = [
            column.multiselect(
                label, list(titles), format_func=titles.__getitem__, placeholder="Any", **work.bound(label, [], True)
            )
            for column, (label, titles) in zip(st.columns(2, gap="medium"), filters, strict=True)
        ]
    rows = browse(dataset, ways[way], containing, limits, *picked)
    if not rows:
        show.message("No pair matches. Clear the filters, or widen the range of similarity.")
        return
    pages = -(-len(rows) // _PAGE_ROWS)
    if (opened := st.session_state.pop("dataset-turn-to", None)) and opened.label == ALL_PAIRS:
        at = next((at for at, row in enumerate(rows) if row.place == opened.place), 0)
        work.choices["page"] = at // _PAGE_ROWS + 1
    work.choices["page"] = page = min(work.choices.get("page", 1), pages)
    first = (page - 1) * _PAGE_ROWS
    shown = rows[first : first + _PAGE_ROWS]
    has_rating = any(row.score.rating is not None for row in dataset.scored[:1])
    columns = [*["rating"] * has_rating, *["gold"] * bool(dataset.rated), *["meaning"] * is_checked]
    columns += ["support", "coverage"] if dataset.wanted.documents else ["rival"]
    st.html(scored_list(dataset, shown, ALL_PAIRS, _linker(dataset), columns))
    count, pager = st.columns([4, 1], vertical_alignment="bottom")
    with count:
        show.plain(f"{first + 1:,} to {first + len(shown):,} of {len(rows):,}")
    pager.number_input("Page", 1, pages, disabled=pages == 1, **work.bound("page", 1))
    if not dataset.wanted.documents:
        language = dataset.scorer.settings.language or "en"
        send_button(lambda: [sent_row(row.pair, dataset.file) for row in rows], len(rows), "dataset", language)
