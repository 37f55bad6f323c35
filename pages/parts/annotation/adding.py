"""Adding pairs and check questions to a project."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation.creating import sentence_columns, uploaded_table
from pages.parts.annotation.review_cache import Findings
from pages.parts.encodings import encoding_select
from synwmd_core.annotation.exchange.creation import add_pairs
from synwmd_core.files.pairs import pairs_of
from synwmd_core.files.tables.sources import Source


def section(findings: Findings) -> None:
    guide = f"It has {findings.pairs:,} pairs and {findings.check_count:,} check questions. Nothing is added twice."
    show.heading("Add pairs", guide)
    upload = st.file_uploader("A file of further pairs")
    encoding = encoding_select("added-encoding", show_label=False)
    if upload is None:
        return
    source_id = f"{upload.file_id}-{encoding}"
    with show.guarded():
        table = uploaded_table(Source.uploaded(upload.name, upload.getvalue(), encoding=encoding), source_id)
    columns = sentence_columns(table, source_id)
    tip = "They are mixed into every queue, measure each annotator's accuracy, and stay out of agreement and gold."
    as_checks = st.toggle("These are check questions, with known answers", help=tip)
    answers = st.selectbox("The column of right answers", table.columns, None) if as_checks else None
    if st.button("Add", type="primary", disabled=columns is None or (as_checks and answers is None)):
        with show.guarded():
            summary = add_pairs(findings.project, pairs_of(table, columns, answers), as_checks)
        st.session_state["creation-notes"] = [str(summary), *summary.notes]
        st.rerun()
