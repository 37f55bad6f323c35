"""The gold set, exports and imports."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation import against_methods, roles
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.task_fields import task_fields
from pages.parts.encodings import encoding_select
from synwmd_core.annotation.exchange.exporting import export
from synwmd_core.annotation.exchange.formats import FORMATS
from synwmd_core.annotation.exchange.importing import import_file, import_links
from synwmd_core.annotation.fields import MAX_NAME
from synwmd_core.annotation.review.gold import score_range
from synwmd_core.annotation.storage.project import Project
from synwmd_core.figures.agreement import progress_cards
from synwmd_core.files.tables.sources import Source, source_of


def gold_section(findings: Findings) -> None:
    show.cards(progress_cards(findings.agreement))
    if not findings.agreement.gold:
        show.message(
            "There is no gold answer yet. A pair gets one when it has all its ratings and they agree, or when "
            "you adjudicate it under Disputes."
        )
        return
    scale = findings.rules.rating_scale
    commands = "evaluate or tune" if not scale.tolerance else "evaluate, tune or calibrate"
    show.heading(
        "Download the gold set",
        f"A plain table whose score is {score_range(scale)}. Give it as it is to synwmd {commands}, or to the "
        "Dataset page. Pharaoh holds the gold links.",
    )
    _downloads(findings.project, None, gold=True)
    against_methods.gold(findings)


def section(findings: Findings) -> None:
    project = findings.project
    with st.container(key="export-heading"):
        show.heading(
            "Export",
            "JSON Lines, CSV and Excel hold everything, history included. Label Studio gets ratings and notes; "
            "paste the config into its labelling setup first. Pharaoh holds the links.",
        )
    names = [annotator.name for annotator in findings.agreement.annotators]
    annotator = st.selectbox("Whose answers", names, None, placeholder="Everyone's", width=320)
    _downloads(project, annotator, gold=False)

    show.heading("Import", "Pairs and answers are added. Nothing is added twice, and a bad line changes nothing.")
    upload = st.file_uploader(
        "An export of ours or of Label Studio, records in JSON Lines, CSV or Excel, or Pharaoh lines"
    )
    encoding = encoding_select("import-encoding", show_label=False)
    if upload is None:
        return
    links_of = st.text_input("For Pharaoh lines only: whose links are they?", max_chars=MAX_NAME, width=420)
    with show.guarded():
        source = source_of(Source.uploaded(upload.name, upload.getvalue()), encoding)
    options = task_fields(source, f"{upload.file_id}-{encoding}")
    if st.button("Import", type="primary", disabled=options is None):
        with show.guarded():
            if links_of.strip():
                summary = import_links(project, source, links_of)
            else:
                summary = import_file(project, source, options)
        show.message(str(summary), "success")
        for note in summary.notes:
            show.message(note, "warning")


def _downloads(project: Project, annotator: str | None, gold: bool) -> None:
    """Each file is made only when it is asked for."""

    visitor = roles.credentials()

    def button(form: str) -> None:
        title, suffix, media_type = FORMATS[form]

        def content() -> bytes:
            roles.require(project.path, lead=True, visitor=visitor)
            return b"".join(export(project, form, annotator, gold))

        st.download_button(
            title,
            content,
            f"{project.name}{'-gold' * gold}{suffix}",
            media_type,
            on_click="ignore",
            icon=":material/download:",
        )

    with st.container(horizontal=True):
        for form in FORMATS:
            if not (gold and form.startswith("label-studio")):
                button(form)
