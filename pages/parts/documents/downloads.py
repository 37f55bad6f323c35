"""The files that are made from a comparison and its review."""

from collections.abc import Callable

import streamlit as st

from pages.parts.annotation.sending import send_button
from pages.parts.documents.work import PAGE, DocumentWork
from synwmd_core.annotation.exchange.sending import SentPair
from synwmd_core.documents.headings import places_of
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.redline import writing as redline
from synwmd_core.documents.review.decisions import Review, decision_on
from synwmd_core.figures.documents import changes
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.tables import writing

_SHEETS: tuple[tuple[str, writing.Format], ...] = (("Changes (Excel)", "xlsx"), ("Changes (CSV)", "csv"))
_IS_SAME = {"confirmed": False, "dismissed": True}


def _button(title: str, make: Callable[[], str | bytes], name: str, media_type: str) -> None:
    st.download_button(title, make, f"synwmd-{name}", media_type, icon=":material/download:", on_click="ignore")


def _redline(work: DocumentWork, comparison: DocumentComparison) -> None:
    """A button for each choice. With one button, a click could overtake the choice that was made just before it."""
    with st.popover("Redline (Word)", icon=":material/download:"):
        st.caption("The tracked changes are the same in each. Your decisions and notes are only in the last.")
        for comments, title in redline.COMMENT_CHOICES.items():

            def make(comments: str = comments) -> bytes:
                return redline.word_redline(comparison, work.decisions, comments)

            name = "redline-with-review.docx" if comments == "review" else "redline.docx"
            _button(title, make, name, redline.MEDIA_TYPE)


def downloads(work: DocumentWork, comparison: DocumentComparison) -> None:
    """Each is made on the click, and so has the review as it is then."""

    def report() -> str:
        return documents_report(comparison, work.texts.names, work.decisions)

    with st.container(horizontal=True):
        _redline(work, comparison)
        _button("Report (HTML)", report, "documents.html", "text/html")
        for title, form in _SHEETS:

            def sheet(form: writing.Format = form) -> bytes:
                return writing.table_bytes(changes.COLUMNS, changes.change_rows(comparison, work.decisions), form)

            _button(title, sheet, f"changes.{form}", writing.MEDIA_TYPES[form])
        send_button(
            lambda: _judged_pairs(comparison, work.decisions),
            sum(bool(match.explanation) for match in comparison.matches),
            PAGE,
            comparison.settings.language or "en",
            has_decisions=bool(work.decisions),
        )


def _judged_pairs(comparison: DocumentComparison, review: Review) -> list[SentPair]:
    """As the check read them, so that a label holds for the two texts alone."""
    verdicts = {place: decision_on(entry, review).verdict for entry in comparison.entries for place in entry.matches}
    return [
        SentPair(
            match.explanation.a.text,
            match.explanation.b.text,
            columns={"Place": places_of(match)},
            is_same=_IS_SAME.get(verdicts.get(place, "")) if match.status == "changed" else None,
        )
        for place, match in enumerate(comparison.matches)
        if match.explanation
    ]
