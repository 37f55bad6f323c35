"""An answer that was checked against its source, and its downloads."""

from functools import partial

import streamlit as st

from pages.parts import kept, state
from pages.parts.documents.work import PAGE, DocumentWork
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.figures.documents.claims import COLUMNS, claim_rows, claims_view
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.figures.scripts import web_text
from synwmd_core.files.tables import writing
from synwmd_core.serving.permalinks import WayBack


def result(work: DocumentWork, check: AnswerCheck) -> None:
    component = st.components.v2.component("claims", js=web_text("claims.js"), isolate_styles=False)
    data = {"id": work.id, "markup": str(claims_view(check, is_page=True))}
    opened = component(key="documents-claims", data=data, on_opened_change=lambda: None).get("opened")
    if isinstance(opened, int) and 0 <= opened < len(check.claims) and (claim := check.claims[opened]).premise:
        back = WayBack(PAGE, {"run": kept.address(PAGE)})
        state.open_in_compare(claim.premise, claim.statement, check.settings, back)
    files = (
        (
            "Report (HTML)",
            partial(documents_report, check, (work.files[0].name, work.files[1].name)),
            "answer.html",
            "text/html",
        ),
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
