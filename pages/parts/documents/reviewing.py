"""A reviewer's decisions: between the tabs and the server, and from an earlier version to a new one."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from pages.parts import boxes, runs, show, visit
from pages.parts.documents import requests
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review.decisions import ReviewEdit
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.document_work import DocumentWork
from synwmd_core.serving.review_reuse import OtherReview, reviews_to_take_over

_KEY = "documents-saving"
_POLL_SECONDS = 2


def exchange(work: DocumentWork, is_outdated: Callable[[], bool]) -> None:
    """Draws the component that sends this tab's edits of the review, and receives those of the other tabs."""

    def edited() -> None:
        sent = visit.triggered(_KEY, "edited")
        if isinstance(sent, dict) and sent.get("id") == work.id and isinstance(sent.get("edits"), list):
            with suppress(ValueError):
                edits = [ReviewEdit.read(edit) for edit in sent["edits"]]
                work.change_review(visit.current().owner, lambda review: review.apply(edits))

    def draw() -> None:
        script = web_text("documents-review.js") + web_text("documents-saving.js")
        component = st.components.v2.component(_KEY, js=script)
        decisions, applied = work.review_so_far()
        with st.container(key="watch-review"):
            data = {"id": work.id, "decisions": dict(decisions), "applied": applied}
            component(key=_KEY, data=data, on_edited_change=edited)
        if work.review_problem:
            show.message(work.review_problem, "error")
        elif decisions:
            show.plain("The review and both documents stay on the server, at this address, until you delete them.")

    # An example becomes the visitor's with the first decision, and the page must then offer to delete it.
    had_decisions = bool(work.decisions)
    runs.poll(_POLL_SECONDS, lambda: is_outdated() or (work.is_example and bool(work.decisions) != had_decisions), draw)


def _take(version: OtherReview, comparison: DocumentComparison) -> None:
    if work := requests.current():
        work.change_review(visit.current().owner, lambda review: review.take_over(version.decisions, comparison))


def earlier_versions(work: DocumentWork, comparison: DocumentComparison) -> None:
    """Offers the decisions of the other reviews that fit these documents."""
    offers = reviews_to_take_over(work, comparison, visit.current().owner)
    if not offers:
        return
    with st.popover("These are a new version of…", icon=":material/history:"):
        show.plain("Take over the decisions and comments on the entries that have the same words and place.")
        for version, count in offers:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(version.title, width="stretch")
                label = "Take over 1 decision" if count == 1 else f"Take over {count:,} decisions"
                key = f"take-over-{boxes.name_from(work.id + version.address)}"
                st.button(label, key=key, on_click=_take, args=(version, comparison))
