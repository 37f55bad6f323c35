"""Opening a row, and coming to a file by a link or on the way back: its settings, and the row that was opened."""

from urllib.parse import urlencode

import streamlit as st

from pages.parts import show, state, visit
from pages.parts.documents.requests import open_texts
from synwmd_core.figures.dataset.pair_list import RowPlace
from synwmd_core.figures.dataset.summary import LISTS_OF_CHARTS
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.dataset_work import PAGE, DatasetWork, work_at
from synwmd_core.serving.permalinks import WayBack
from synwmd_core.settings import Settings

row_to_turn_to = visit.Scratch[RowPlace | None]("dataset-turn-to")
"""By address, until the list has turned to it."""


def way_back(address: str, row: RowPlace | None = None) -> WayBack:
    place = {"run": address}
    if row:
        place |= {"list": row.label, "row": str(row.place)}
    return WayBack(PAGE, place)


def documents_link(back: WayBack, place: int) -> str:
    """A link that opens a row of long texts, which are too long for an address themselves."""
    return f"{show.base_path()}/{PAGE}?{urlencode({**back.place, 'open': place})}"


def opened_row() -> RowPlace | None:
    row = visit.place().get("row", "")[:12]
    return RowPlace(visit.place().get("list", ""), int(row)) if row.isdecimal() else None


def open_row(address: str, place: str, label: str) -> None:
    """Opens a row in Compare, or one of long texts on Documents. ``place`` is as an address or a click names it."""
    work = work_at(address)
    if not (work and work.shown and place.isdecimal()):
        return
    dataset = work.shown.dataset
    index = int(place[:12])
    if index >= len(dataset.rows) or dataset.rows[index].score.error:
        return
    row = dataset.rows[index]
    back = way_back(address, RowPlace(label, row.place))
    # The row stays marked, by whichever way the visitor returns.
    visit.set_place(PAGE, back.place)
    if dataset.wanted.documents:
        open_texts(row.pair.a, row.pair.b, parent=address)
    else:
        state.open_in_compare(
            row.pair.a, row.pair.b, dataset.scorer.settings, back=back, glossary=state.view().glossary
        )


def arrive_at(work: DatasetWork | None) -> None:
    """Takes up the work's settings and place on arrival. Call it before anything shows the settings."""
    left_at = state.take_way_back()
    is_followed = visit.take_followed()
    if work is None:
        return
    if left_at:
        visit.set_place(PAGE, left_at)
        state.return_to_settings(work.settings, *_linked_settings(work))
    elif is_followed:
        state.change(settings=work.settings, glossary=work.glossary)
    if left_at or is_followed:
        row_to_turn_to.put(opened_row(), work.address)
    share_fitted(work)
    work.settings, work.glossary = state.settings(), state.view().glossary
    if place := visit.place().get("open"):
        _follow_link_to_row(work.address, place)


def _linked_settings(work: DatasetWork) -> list[Settings]:
    """The settings with which the page's links open Compare."""
    found = [work.shown.dataset.scorer.settings, work.shown.dataset.rival.settings] if work.shown else []
    search = work.searches.newest()
    return [*found, search[0].settings] if search else found


def share_fitted(work: DatasetWork) -> bool:
    """Lets other pages use what was fitted on the file. Returns whether they did not know of it yet.

    They name it by its id. On this page, such an id becomes the setting "dataset" again.
    """
    if work.shown is None:
        return False
    request, dataset = work.shown
    ids: dict[str, str] = {name: getattr(dataset.scorer.settings, name) for name in request.fitted}
    is_news = ids != (state.fitted_on_dataset.get() or {})
    state.fitted_on_dataset.put(ids)
    own = {name: "dataset" for name, identifier in ids.items() if getattr(state.settings(), name) == identifier}
    state.set_settings(state.settings().updated(own))
    return is_news


def _follow_link_to_row(address: str, place: str) -> None:
    # Out of the history too, or the browser's Back would open the row again.
    visit.move(open=None)
    visit.write_address(dict(visit.place()))
    open_row(address, place, visit.place().get("list", ""))
    visit.leave_if_asked()


def scroll_to_opened_row() -> None:
    """The row stays marked, but the page follows it only until the visitor does something."""
    with st.container(key="watch-opened-row"):
        if row := opened_row():
            chart = next((name for name, label in LISTS_OF_CHARTS.items() if label == row.label), "")
            st.components.v2.component("opened-row", js=web_text("opened-row.js"))(
                data={"chart": chart}, key="opened-row"
            )
