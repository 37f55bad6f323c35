"""Adding pairs and check questions to a project."""

from functools import partial

import streamlit as st

from pages.parts import show
from pages.parts.annotation import roles, storing
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.uploads import UploadField
from synwmd_core.annotation.exchange.creation import add_pairs
from synwmd_core.annotation.storage.project import Project
from synwmd_core.datasets.files.pairs import pairs_of
from synwmd_core.errors import InputError

_CHECKS_TIP = "They are mixed into every queue, measure each annotator's accuracy, and stay out of agreement and gold."


def section(findings: Findings) -> None:
    project = findings.project
    field = UploadField("add", findings.identity)
    guide = f"It has {findings.pairs:,} pairs and {findings.check_count:,} check questions. Nothing is added twice."
    show.heading("Add pairs", guide)
    upload = field.draw("A file of further pairs")
    with st.container():
        if upload:
            with show.guarded():
                columns = upload.table.columns
            upload.draw_columns()
            as_checks = upload.plain("checks", usual=False)
            if st.toggle("These are check questions, with known answers", help=_CHECKS_TIP, **as_checks):
                st.selectbox("The column of right answers", **upload.one_of("answers", columns))
            st.button("Add", type="primary", on_click=roles.as_lead(project.path, partial(_add, project, field), "add"))
        if summary := storing.outcome(field):
            storing.report(summary, "add")
    show.notes("add")


def _add(project: Project, field: UploadField) -> None:
    upload = field.upload
    if upload is None:
        return
    columns = upload.sentence_columns()
    as_checks = upload.chosen.get("checks", False)
    answers = upload.chosen.get("answers") if as_checks else None
    if as_checks and answers is None:
        raise InputError("Check questions need their right answers. Choose that column above.")
    storing.start(field, lambda: add_pairs(project, pairs_of(upload.table, columns, answers), as_checks))
