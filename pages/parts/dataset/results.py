"""A scored file: its summary, its table and its downloads."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from pages.parts import boxes, choices, runs, show, state, visit
from pages.parts.annotation.sending import send_button
from pages.parts.dataset import arriving, errors
from pages.parts.dataset.names import FILTER_BOX, widget_name
from synwmd_core.annotation.exchange.sending import sent_row
from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset
from synwmd_core.datasets.scored.exports import dataset_bytes
from synwmd_core.datasets.scored.filtering import browse, orders
from synwmd_core.figures.dataset.pair_list import Linker, RowPlace, scored_list
from synwmd_core.figures.dataset.summary import (
    ALL_PAIRS,
    LISTS_OF_CHARTS,
    dataset_report,
    opening_blocks,
    summary_blocks,
)
from synwmd_core.pairs.explanation import CHANGE_KINDS, RELATIONS
from synwmd_core.serving.dataset_work import DatasetWork, choose, work_at
from synwmd_core.settings import Settings
from synwmd_core.tables import writing

_PAGE_ROWS = 15
_FORMATS: dict[writing.Format, str] = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines", "parquet": "Parquet"}
_MEANING_FILTERS = (("relations", "Meaning", RELATIONS), ("kinds", "Kind of change", CHANGE_KINDS))


def _linker(address: str, dataset: ScoredDataset) -> Linker:
    def link(row: Scored, settings: Settings, label: str) -> str:
        back = arriving.way_back(address, RowPlace(label, row.place))
        if dataset.wanted.documents:
            return arriving.documents_link(back, row.place)
        return state.compare_url(row.pair.a, row.pair.b, settings, back)

    return Linker(link, arriving.opened_row())


def _set_threshold(threshold: float) -> None:
    state.set_settings(state.settings().updated({"threshold": threshold}))


def with_threshold(dataset: ScoredDataset) -> ScoredDataset:
    """For yes-or-no labels. The threshold is one of the settings, and moves without scoring again."""
    result = dataset.evaluation
    chosen = state.settings().threshold
    with st.container():
        if not (result and result.decisions and result.best):
            return dataset
        best = f"Best on these very pairs: {result.best.threshold:.3f}, with accuracy {result.best.accuracy:.3f}."
        threshold = result.decisions.threshold if chosen is None else chosen
        label = "Similarity from which a pair counts as “yes”"
        st.slider(
            label, 0.0, 1.0, step=0.01, help=best, **choices.plain("dataset-threshold", threshold, _set_threshold)
        )
    return dataset if chosen is None else dataset.at_threshold(chosen)


def downloads(work: DatasetWork, dataset: ScoredDataset) -> None:
    """Each file is made only when it is asked for."""
    stem = "".join(
        character if character.isalnum() else "-" for character in PurePath(dataset.file.table.name).stem[:60]
    )
    too_long = not all(writing.fits_a_cell(cell) for row in dataset.rows for cell in row.pair.cells)
    with st.container(horizontal=True, vertical_alignment="center"):
        for form, title in _FORMATS.items():
            unfit = form == "xlsx" and too_long
            show.download(
                title,
                partial(dataset_bytes, dataset, form),
                f"{stem}-scored.{form}",
                writing.MEDIA_TYPES[form],
                obstacle="A cell of this file is too long for a workbook." if unfit else None,
            )
        report = partial(dataset_report, dataset, errors.columns_chosen(work, dataset))
        show.download("Report (HTML)", report, f"{stem}-report.html", "text/html")


def _picked(address: str, value: object) -> None:
    kind, _, rest = str(value).partition(":")
    if kind == "word":
        choose(address, containing=rest, page=1)
        boxes.replace(FILTER_BOX)
    elif kind in LISTS_OF_CHARTS:
        arriving.open_row(address, rest, LISTS_OF_CHARTS[kind])


def summary(work: DatasetWork, dataset: ScoredDataset) -> None:
    address = work.address
    with st.container():
        show.blocks(opening_blocks(dataset), "dataset-opening")
    with st.container():
        errors.section(work, dataset)
    with st.container():
        show.blocks(summary_blocks(dataset, _linker(address, dataset)), "dataset-summary", partial(_picked, address))


def all_pairs(address: str, dataset: ScoredDataset) -> None:
    runs.fragment(partial(_all_pairs, address, dataset))


def _all_pairs(address: str, dataset: ScoredDataset) -> None:
    if (work := work_at(address)) is None:
        # It was deleted in another tab.
        visit.draw_again()
    show.heading(ALL_PAIRS, "Filter and sort them. Click a similarity to open that pair.")
    rows = _filtered_rows(work, dataset)
    if not rows:
        show.message("No pair matches. Clear the filters, or widen the range of similarity.")
        return
    if (opened := arriving.row_to_turn_to.pop(address)) and opened.label == ALL_PAIRS:
        at = next((at for at, row in enumerate(rows) if row.place == opened.place), 0)
        work.choices = replace(work.choices, page=at // _PAGE_ROWS + 1)
    pages = math.ceil(len(rows) / _PAGE_ROWS)
    page = min(work.choices.page, pages)
    first = (page - 1) * _PAGE_ROWS
    shown = rows[first : first + _PAGE_ROWS]
    st.html(scored_list(dataset, shown, ALL_PAIRS, link=_linker(address, dataset), columns=_columns(dataset)))
    count, pager = st.columns([4, 1], vertical_alignment="bottom")
    with count:
        show.plain(f"{first + 1:,} to {first + len(shown):,} of {len(rows):,}")
    choice = choices.plain(widget_name(work, "page"), page, lambda new: choose(address, page=new))
    pager.number_input("Page", 1, pages, disabled=pages == 1, **choice)
    if not dataset.wanted.documents:
        language = dataset.scorer.settings.language or "en"
        send_button(lambda: [sent_row(row.pair, dataset.file) for row in rows], len(rows), "dataset", language)


def _is_checked(dataset: ScoredDataset) -> bool:
    return bool(dataset.wanted.meaning) and not dataset.wanted.documents


def _columns(dataset: ScoredDataset) -> list[str]:
    offered = {
        "rating": any(row.score.rating is not None for row in dataset.scored[:1]),
        "gold": bool(dataset.rated),
        "meaning": _is_checked(dataset),
        "support": dataset.wanted.documents,
        "coverage": dataset.wanted.documents,
        "rival": not dataset.wanted.documents,
    }
    return [name for name, is_offered in offered.items() if is_offered]


def _filter(address: str, name: str) -> Callable[[Any], None]:
    """The callback of one filter. Another selection starts on its first page."""
    return lambda new: choose(address, page=1, **{name: tuple(new) if isinstance(new, list) else new})


def _filtered_rows(work: DatasetWork, dataset: ScoredDataset) -> list[Scored]:
    address = work.address
    chosen = work.choices
    ways = orders(dataset)
    way = chosen.order if chosen.order in ways else next(iter(ways))
    text, order, span = st.columns(3, gap="medium")
    text.text_input("Containing", **boxes.box(FILTER_BOX, chosen.containing, _filter(address, "containing")))
    order.selectbox("Sort", **choices.one_of(widget_name(work, "order"), list(ways), way, _filter(address, "order")))
    limits = choices.plain(widget_name(work, "span"), chosen.span, _filter(address, "span"))
    span.slider("Similarity", 0.0, 1.0, step=0.01, **limits)
    if not _is_checked(dataset):
        return browse(dataset, ways[way], chosen.containing, chosen.span)
    for column, (name, label, titles) in zip(st.columns(2, gap="medium"), _MEANING_FILTERS, strict=True):
        choice = choices.with_default(widget_name(work, name), list(getattr(chosen, name)), _filter(address, name))
        column.multiselect(label, list(titles), format_func=titles.__getitem__, placeholder="Any", **choice)
    return browse(
        dataset,
        ways[way],
        containing=chosen.containing,
        span=chosen.span,
        relations=chosen.relations,
        kinds=chosen.kinds,
    )
