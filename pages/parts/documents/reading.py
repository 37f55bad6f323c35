"""A comparison as far as it has come: its progress, its entries and their review, its chart and its downloads."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from pages.parts import kept, show, state
from pages.parts.annotation.sending import send_button
from pages.parts.documents import claims
from pages.parts.documents.work import PAGE, DocumentWork, Shown
from synwmd_core.annotation.exchange.sending import SentPair
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review import Review, decision_on
from synwmd_core.figures.documents import changes, redline
from synwmd_core.figures.documents.views import documents_report, flow_blocks, side_by_side
from synwmd_core.figures.scripts import web_text
from synwmd_core.files.tables import writing
from synwmd_core.serving.permalinks import WayBack
from synwmd_core.serving.reviews import decisions_from

_SHEETS: tuple[tuple[str, writing.Format], ...] = (("Changes (Excel)", "xlsx"), ("Changes (CSV)", "csv"))
_IS_SAME = {"confirmed": False, "dismissed": True}
_QUICK_SECONDS = 0.4
_POLL_SECONDS = 0.7
_REST_AFTER_DRAWING = 10
"""Times as long as the drawing took."""


def jump_to(place: object) -> None:
    """The count makes a second jump to one place a new one."""
    if (number := str(place).removeprefix("match:")).isdecimal():
        st.session_state["documents-jump"] = [int(number), st.session_state.get("documents-jump", (0, 0))[1] + 1]
        st.session_state["documents-jump-of"] = kept.address(PAGE)


def result(work: DocumentWork) -> None:
    work.job.status.last_seen = time.monotonic()
    if work.is_running:
        work.job.status.ended.wait(_QUICK_SECONDS)
    is_running = work.is_running
    st.fragment(_so_far, run_every=_POLL_SECONDS if is_running else None)(work, is_running)
    if isinstance(check := work.job.status.result, AnswerCheck):
        claims.result(work, check)
    if work.question is not None:
        return
    _saving(work)
    if not is_running and (shown := _shown(work)):
        show.blocks(flow_blocks(shown.comparison), "documents-flow", jump_to)
        _downloads(work, shown.comparison)


def _names(work: DocumentWork) -> tuple[str, str]:
    return work.files[0].name, work.files[1].name


def _shown(work: DocumentWork) -> Shown | None:
    finished, progress, began = work.job.status.result, work.progress, time.monotonic()
    if progress is None:
        return None
    edition = f"{work.id}-{'finished' if finished else progress.count}"
    if not (shown := work.shown) or (shown.edition != edition and (began > shown.good_until or not work.is_running)):
        comparison = finished or progress.comparison()
        markup = str(side_by_side(comparison, _names(work), is_page=True))
        work.shown = Shown(edition, comparison, markup, began + _REST_AFTER_DRAWING * (time.monotonic() - began))
    return work.shown


def _so_far(work: DocumentWork, was_running: bool) -> None:
    status = work.job.status
    status.last_seen = time.monotonic()
    if kept.is_gone(PAGE) or was_running != work.is_running:
        kept.rerun(PAGE)
    with st.container():
        if was_running:
            bar, button = st.columns([5, 1], vertical_alignment="bottom")
            with bar:
                show.plain(f"{status.label}: {status.fraction:.0%}")
                st.progress(status.fraction)
            button.button("Stop", key=f"{PAGE}-stop", on_click=work.stop, width="stretch")
        elif status.error:
            show.message(status.error, "error")
        elif not status.result:
            show.message("Stopped. Press Compare to go on.")
    if shown := _shown(work):
        _reader(work, shown)


def _reader(work: DocumentWork, shown: Shown) -> None:
    script = "".join(map(web_text, ("documents.js", "documents-review.js", "documents-component.js")))
    component = st.components.v2.component("documents", js=script, isolate_styles=False)
    is_own_jump = st.session_state.get("documents-jump-of") == kept.address(PAGE)
    jump = st.session_state.get("documents-jump") if is_own_jump else None
    data = {"id": work.id, "edition": shown.edition, "markup": shown.markup, "jump": jump}
    opened = component(key="documents-reader", data=data, on_opened_change=lambda: None).get("opened")
    comparison = shown.comparison
    for place, match in enumerate(comparison.matches) if isinstance(opened, int) else ():
        if match.a and opened in match.b:
            texts = comparison.a.text_of(match.a), comparison.b.text_of(match.b)
            # As they were judged, with what governs them.
            a, b = (match.explanation.a.text, match.explanation.b.text) if match.explanation else texts
            back = WayBack(PAGE, {"run": kept.address(PAGE), "match": str(place)})
            state.open_in_compare(a, b, comparison.settings, back, work.glossary)


@st.fragment
def _saving(work: DocumentWork) -> None:
    if kept.is_gone(PAGE):
        kept.rerun(PAGE)

    def decided() -> None:
        sent = st.session_state.get("documents-saving", {}).get("decided")
        if isinstance(sent, dict) and sent.get("id") == work.id and not kept.is_gone(PAGE):
            with suppress(ValueError):
                work.decide(kept.address(PAGE), decisions_from(sent.get("decisions")))

    script = web_text("documents-review.js") + web_text("documents-saving.js")
    component = st.components.v2.component("documents-saving", js=script)
    component(key="documents-saving", data={"id": work.id, "decisions": dict(work.review)}, on_decided_change=decided)
    if work.review_problem:
        show.message(work.review_problem, "error")
    elif work.review:
        show.plain("The review and both documents stay on the server, at this page's address, until you delete them.")


def _downloads(work: DocumentWork, comparison: DocumentComparison) -> None:
    """Each is made on the click, and so has the review as it is then."""

    def sheet(form: writing.Format) -> bytes:
        return writing.table_bytes(changes.COLUMNS, changes.change_rows(comparison, work.review), form)

    files: list[tuple[str, Callable[[], str | bytes], str, str]] = [
        ("Redline (Word)", partial(redline.word_redline, comparison, work.review), "redline.docx", redline.MEDIA_TYPE),
        (
            "Report (HTML)",
            partial(documents_report, comparison, _names(work), work.review),
            "documents.html",
            "text/html",
        ),
        *((title, partial(sheet, form), f"changes.{form}", writing.MEDIA_TYPES[form]) for title, form in _SHEETS),
    ]
    with st.container(horizontal=True):
        for title, make, name, media_type in files:
            st.download_button(title, make, f"synwmd-{name}", media_type, icon=":material/download:", on_click="ignore")
        count = sum(bool(match.explanation) for match in comparison.matches)
        pairs = partial(_judged_pairs, comparison, work.review)
        send_button(pairs, count, PAGE, comparison.settings.language or "en", has_decisions=bool(work.review))


def _judged_pairs(comparison: DocumentComparison, review: Review) -> list[SentPair]:
    """As the check read them, so that a label holds for the two texts alone."""
    verdicts = {place: decision_on(entry, review).verdict for entry in comparison.entries for place in entry.matches}
    return [
        SentPair(
            match.explanation.a.text,
            match.explanation.b.text,
            columns={"Place": changes.places_of(match)},
            is_same=_IS_SAME.get(verdicts.get(place, "")) if match.status == "changed" else None,
        )
        for place, match in enumerate(comparison.matches)
        if match.explanation
    ]
