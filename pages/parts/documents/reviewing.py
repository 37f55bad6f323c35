"""A reviewer's decisions: between the tabs and the server, and from an earlier version to a new one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from pages.parts import boxes, runs, show, visit
from pages.parts.documents import requests
from pages.parts.documents.work import DocumentWork
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review.decisions import Review, ReviewEdit, taken_over
from synwmd_core.errors import InputError
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving import kept_work, reviews

_KEY = "documents-saving"
_POLL_SECONDS = 2
_MOST_VERSIONS = 20


def exchange(work: DocumentWork, is_outdated: Callable[[], bool]) -> None:
    """It takes this tab's edits, and shows those of the other tabs."""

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


class _Version(NamedTuple):
    address: str
    title: str
    decisions: Review


def _other_reviews(work: DocumentWork) -> Iterator[_Version]:
    """The one that the page showed before, which may be a colleague's, and this visitor's own."""
    if earlier := kept_work.find(work.earlier, DocumentWork):
        yield _Version(work.earlier, earlier.record.title, earlier.decisions)
    own = [holding.record for holding in kept_work.holdings_of(visit.current().owner) if holding.has_review]
    for record in own[:_MOST_VERSIONS]:
        if record.address not in (work.earlier, work.record.address):
            with suppress(InputError):
                yield _Version(record.address, record.title, reviews.decisions_at(record.address))


def _take(version: _Version, comparison: DocumentComparison) -> None:
    if work := requests.current():
        work.change_review(visit.current().owner, lambda review: review.take_over(version.decisions, comparison))


def earlier_versions(work: DocumentWork, comparison: DocumentComparison) -> None:
    """Two clients' contracts can have the same entries, so only the reviewer knows what a new version is."""
    offers = []
    for version in _other_reviews(work):
        fitting = taken_over(version.decisions, work.decisions, comparison)
        if count := sum(any(key in fitting for key in entry.keys) for entry in comparison.entries):
            offers.append((version, count))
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
