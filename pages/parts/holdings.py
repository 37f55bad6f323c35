"""What the server holds of this visitor's work: finding it by the page's address, listing it and deleting it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar

import streamlit as st

from pages.parts import boxes, jobs, show, state, visit
from synwmd_core.serving import kept_work
from synwmd_core.serving.kept_work import KEPT_HOURS, Holding
from synwmd_core.serving.view_changes import without_deleted

W = TypeVar("W")

_PAGES = ("documents", "dataset")


def _address() -> str:
    return visit.place().get("run", "")


def work_here(kind: type[W]) -> W | None:
    """The work that this page's address names. If that is gone, the page says so."""
    work = kept_work.find(_address(), kind)
    with st.container():
        if _address() and work is None:
            show.message(
                f"The work at this address is gone: it was deleted, lay unused for {KEPT_HOURS} hours, or the server "
                "was restarted. Start again below.",
                "warning",
            )
    return work


@contextmanager
def listed_below() -> Iterator[None]:
    """Puts the list and the buttons that delete below the block, however that ends."""
    body = st.container()
    try:
        with body:
            yield
    except (show.PageEnd, Exception):
        _draw()
        raise
    _draw()


def _draw() -> None:
    own = kept_work.holdings_of(visit.current().owner)
    current = kept_work.holding_at(_address())
    with st.container(key="holdings"):
        if current:
            tip = (
                f"Your input and its results stay at this address for {KEPT_HOURS} hours, for anyone who has the "
                "address. This also deletes their review, and all that was made from them."
            )
            addresses = [current.record.address]
            st.button("Delete from the server", icon=":material/delete:", help=tip, on_click=_delete, args=(addresses,))
        if own:
            _list(own)


def _list(holdings: list[Holding]) -> None:
    with st.expander("Your work on this server", icon=":material/inventory_2:", key="holdings-list"):
        show.plain("What was made in this browser. Deleting an item also deletes all that was made from it.")
        for holding in holdings:
            _row(holding)
        # A popover would leave the screen if the result above it grew.
        with st.expander("Delete all", icon=":material/delete_sweep:", key="holdings-delete-all"):
            show.plain("Reviews and comments go too. This cannot be undone.")
            addresses = [holding.record.address for holding in holdings]
            st.button("Delete all of my work", type="primary", on_click=_delete, args=(addresses,))


def _row(holding: Holding) -> None:
    record = holding.record
    name = boxes.name_from(record.address)
    with st.container(horizontal=True, vertical_alignment="center", key=f"holding-{name}"):
        st.text(f"{record.title}\n{_what_is_held(holding)}", width="stretch")
        if record.address == _address():
            st.caption("Shown above", width="content")
        elif record.page and (holding.is_in_memory or holding.has_review):
            st.button("Open", key=f"open-{name}", on_click=visit.open_work, args=(record.page, record.address))
        st.button("Delete", key=f"delete-{name}", icon=":material/delete:", on_click=_delete, args=([record.address],))


def _what_is_held(holding: Holding) -> str:
    record = holding.record
    parts = []
    if holding.has_review:
        parts.append("both documents and their review, on the disk")
    elif holding.is_in_memory:
        parts.append("the texts and their results, in memory")
    if nouns := sorted({noun for noun, _ in record.files}):
        parts.append(f"on the disk: {', '.join(nouns)}")
    made = datetime.fromtimestamp(record.made).astimezone()
    return " · ".join(filter(None, [record.page.title(), f"{made:%Y-%m-%d %H:%M %Z}", *parts]))


def _delete(addresses: Collection[str]) -> None:
    """The tab, too, forgets whatever it had of this work."""
    gone = kept_work.delete(addresses)
    jobs.forget()
    visit.forget_scratch()
    for page in _PAGES:
        if visit.place(page).get("run") in gone:
            visit.set_place(page, {"new": "true"})
            boxes.replace(*state.BOXES_OF_WORK[page])
    before = state.view()
    after = without_deleted(before, gone, visit.opening_view())
    state.set_view(after)
    if (before.a, before.b) != (after.a, after.b):
        boxes.replace(*state.PAIR_BOXES)
    if before.glossary != after.glossary:
        boxes.replace(state.GLOSSARY_BOX)
