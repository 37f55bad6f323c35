"""An answer that was checked against its source, and its downloads."""

from functools import partial

import streamlit as st

from pages.parts import state, visit
from pages.parts.documents.work import PAGE, DocumentWork, Request
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.figures.documents.claims import COLUMNS, claim_rows, claims_view
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.permalinks import WayBack
from synwmd_core.serving.work_records import name_of
from synwmd_core.tables import writing


def result(work: DocumentWork, request: Request, check: AnswerCheck) -> None:
    def opened() -> None:
        place = visit.triggered("documents-claims", "opened")
        if isinstance(place, int) and 0 <= place < len(check.claims) and (claim := check.claims[place]).premise:
            back = WayBack(PAGE, {"run": work.record.address})
            state.open_in_compare(claim.premise, claim.statement, check.settings, back, request.glossary)

    component = st.components.v2.component("claims", js=web_text("claims.js"), isolate_styles=False)
    markup = str(claims_view(check, is_page=True))
    component(key="documents-claims", data={"id": name_of(markup), "markup": markup}, on_opened_change=opened)
    files = (
        ("Report (HTML)", partial(documents_report, check, work.texts.names), "answer.html", "text/html"),
        (
            "Claims (Excel)",
            lambda: writing.table_bytes(COLUMNS, claim_rows(check), "xlsx"),
            "claims.xlsx",
            writing.MEDIA_TYPES["xlsx"],
        ),
    )
    with st.container(horizontal=True):
        for title, make, name, media_type in files:
            st.download_button(title, make, f"synwmd-{name}", media_type, icon=":material/download:", on_click="ignore")
