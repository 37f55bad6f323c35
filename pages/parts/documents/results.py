"""A result as far as it has come: its progress, then the entries of two versions or the claims of an answer."""

import secrets
import time
from typing import NamedTuple

import streamlit as st

from pages.parts import jobs, runs, show, state, visit
from pages.parts.documents import downloads, requests, reviewing
from synwmd_core.datasets.batch.jobs import Job
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.result import PartialComparison
from synwmd_core.figures.documents.claims import claims_view
from synwmd_core.figures.documents.views import flow_blocks, side_by_side
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.document_work import PAGE, DocumentWork, Request, Result, Shown
from synwmd_core.serving.permalinks import WayBack
from synwmd_core.serving.work_records import name_of

_REST_AFTER_DRAWING = 10
"""A running job is drawn again only after this many times as long as the last drawing took."""


class _Jump(NamedTuple):
    match: int
    id: str
    """It makes a second jump to one place a new one."""


_jump = visit.Scratch[_Jump]("documents-jump")
"""By the address of the work."""


def jump_to(place: object) -> None:
    """Has the reader scroll to a match, given as its place or as a chart reports it."""
    number = str(place).removeprefix("match:")
    if number.isdecimal():
        _jump.put(_Jump(int(number), secrets.token_hex(4)), visit.place().get("run"))


def result(work: DocumentWork) -> None:
    newest = work.newest
    if newest is None:
        return
    request, job = newest
    was_running = jobs.is_running(job, jobs.QUICK_SECONDS)

    def is_outdated() -> bool:
        """Whether the page must be drawn again, be it only for what another tab has done to this work."""
        return requests.current() is not work or work.newest != newest or jobs.is_running(job) != was_running

    above_entries = st.container()
    runs.poll(jobs.POLL_SECONDS if was_running else None, is_outdated, lambda: _so_far(work, request, job))
    if isinstance(job.status.result, AnswerCheck):
        _claims(work, request, job.status.result)
        downloads.of_answer(work, job.status.result)
    if work.texts.question is not None:
        return
    reviewing.exchange(work, is_outdated)
    if not was_running and (shown := _shown(work, job)):
        with above_entries:
            reviewing.earlier_versions(work, shown.comparison)
        show.blocks(flow_blocks(shown.comparison), "documents-flow", jump_to)
        downloads.of_versions(work, shown.comparison)


def _shown(work: DocumentWork, job: Job[Result]) -> Shown | None:
    """The comparison so far and its markup, which is made anew only when there is more to show."""
    finished = job.status.result
    progress = job.status.runner.so_far
    began = time.monotonic()
    if not isinstance(progress, PartialComparison):
        return None
    edition = f"{job.id}-{'finished' if finished else progress.count}"
    shown = work.shown
    if shown and shown.edition.startswith(job.id):
        is_resting = job.is_running and began < shown.good_until
        if shown.edition == edition or is_resting:
            return shown
    comparison = finished if isinstance(finished, DocumentComparison) else progress.comparison()
    markup = str(side_by_side(comparison, work.texts.names, is_page=True))
    seconds_taken = time.monotonic() - began
    work.shown = Shown(edition, comparison, markup, good_until=began + _REST_AFTER_DRAWING * seconds_taken)
    return work.shown


def _so_far(work: DocumentWork, request: Request, job: Job[Result]) -> None:
    with st.container():
        if job.is_running:
            jobs.progress_bar(job, "Stop", f"{PAGE}-stop", job.cancel)
        elif job.status.error:
            show.message(job.status.error, "error")
        elif not job.status.result:
            show.message("Stopped. Press Compare to go on.")
    if shown := _shown(work, job):
        _reader(work, request, shown)


def _reader(work: DocumentWork, request: Request, shown: Shown) -> None:
    address = work.record.address
    comparison = shown.comparison

    def opened() -> None:
        sentence = visit.triggered("documents-reader", "opened")
        for place, match in enumerate(comparison.matches):
            if match.a and sentence in match.b:
                texts = comparison.a.text_of(match.a), comparison.b.text_of(match.b)
                # As they were judged, with what governs them.
                a, b = (match.explanation.a.text, match.explanation.b.text) if match.explanation else texts
                back = WayBack(PAGE, {"run": address, "match": str(place)})
                state.open_in_compare(a, b, comparison.settings, back=back, glossary=request.glossary)

    script = "".join(map(web_text, ("documents.js", "documents-review.js", "documents-component.js")))
    component = st.components.v2.component("documents", js=script, isolate_styles=False)
    data = {"id": work.id, "edition": shown.edition, "markup": shown.markup, "jump": _jump.get(address)}
    component(key="documents-reader", data=data, on_opened_change=opened)


def _claims(work: DocumentWork, request: Request, check: AnswerCheck) -> None:
    def opened() -> None:
        place = visit.triggered("documents-claims", "opened")
        if not (isinstance(place, int) and 0 <= place < len(check.claims)):
            return
        claim = check.claims[place]
        if claim.premise:
            back = WayBack(PAGE, {"run": work.record.address})
            state.open_in_compare(claim.premise, claim.statement, check.settings, back=back, glossary=request.glossary)

    component = st.components.v2.component("claims", js=web_text("claims.js"), isolate_styles=False)
    markup = str(claims_view(check, is_page=True))
    component(key="documents-claims", data={"id": name_of(markup), "markup": markup}, on_opened_change=opened)
