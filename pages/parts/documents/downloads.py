"""The files that are made from a result. Each is made on the click, and so has the review as it is then."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from pages.parts import show
from pages.parts.annotation.sending import send_button
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.redline import writing as redline
from synwmd_core.figures.documents import changes, claims
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.serving.document_work import PAGE, DocumentWork
from synwmd_core.serving.review_reuse import judged_pairs
from synwmd_core.tables import writing

_FORMAT_TITLES: dict[writing.Format, str] = {"xlsx": "Excel", "csv": "CSV"}


def of_answer(work: DocumentWork, check: AnswerCheck) -> None:
    with st.container(horizontal=True):
        _report("answer", work, check)
        _sheet("claims", "xlsx", claims.COLUMNS, lambda: claims.claim_rows(check))


def of_versions(work: DocumentWork, comparison: DocumentComparison) -> None:
    with st.container(horizontal=True):
        _redline(work, comparison)
        _report("documents", work, comparison)
        for form in _FORMAT_TITLES:
            _sheet("changes", form, changes.COLUMNS, lambda: changes.change_rows(comparison, work.decisions))
        judged = [match for match in comparison.matches if match.explanation]
        send_button(
            lambda: judged_pairs(comparison, work.decisions),
            len(judged),
            PAGE,
            comparison.settings.language or "en",
            has_decisions=bool(work.decisions),
        )


def _report(name: str, work: DocumentWork, comparison: DocumentComparison) -> None:
    def make() -> str:
        return documents_report(comparison, work.texts.names, work.decisions)

    show.download("Report (HTML)", make, f"synwmd-{name}.html", "text/html")


def _sheet(
    name: str, form: writing.Format, columns: Sequence[str], rows: Callable[[], Iterable[list[writing.Value]]]
) -> None:
    def make() -> bytes:
        return writing.table_bytes(columns, rows(), form)

    show.download(f"{name.title()} ({_FORMAT_TITLES[form]})", make, f"synwmd-{name}.{form}", writing.MEDIA_TYPES[form])


def _redline(work: DocumentWork, comparison: DocumentComparison) -> None:
    """A button for each choice. With one button, a click could overtake the choice that was made just before it."""
    with st.popover("Redline (Word)", icon=":material/download:"):
        st.caption(
            "The tracked changes are the same in each, and an edit that cannot be tracked always gets a comment. "
            "Your decisions and notes are only in the last."
        )
        for comments, title in redline.COMMENT_CHOICES.items():

            def make(comments: str = comments) -> bytes:
                return redline.word_redline(comparison, work.decisions, comments)

            name = "synwmd-redline-with-review.docx" if comments == "review" else "synwmd-redline.docx"
            show.download(title, make, name, redline.MEDIA_TYPE)
