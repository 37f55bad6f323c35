"""The gold set, exports and imports."""

from functools import partial

import streamlit as st

from pages.parts import boxes, choices, show, visit
from pages.parts.annotation import against_methods, roles, storing, task_fields
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.uploads import UploadField
from synwmd_core.annotation.exchange.exporting import export
from synwmd_core.annotation.exchange.formats import FORMATS
from synwmd_core.annotation.exchange.importing import import_file, import_links
from synwmd_core.annotation.figures.agreement import progress_cards
from synwmd_core.annotation.review.gold import score_range
from synwmd_core.annotation.storage.project import Project

_EVERYONE = ""
_LINKS_BOX = "links-of"

_exported_annotator = visit.Scratch[str]("exported-annotator")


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
    _downloads(findings.project, annotator=None, gold=True)
    against_methods.gold(findings)


def section(findings: Findings) -> None:
    project = findings.project
    with st.container(key="export-heading"):
        show.heading(
            "Export",
            "JSON Lines, CSV and Excel hold everything, history included. Label Studio gets ratings and notes; "
            "paste the config into its labelling setup first. Pharaoh holds the links.",
        )
    names = [_EVERYONE, *(annotator.name for annotator in findings.agreement.annotators)]
    chosen = _exported_annotator.get()
    annotator = chosen if chosen is not None and chosen in names else _EVERYONE
    choice = choices.one_of("exported-annotator", names, annotator, _exported_annotator.setter())
    st.selectbox("Whose answers", format_func=lambda name: name or "Everyone's", width=320, **choice)
    _downloads(project, annotator or None, gold=False)
    _importing(project, UploadField("import", findings.identity))


def _importing(project: Project, field: UploadField) -> None:
    def start() -> None:
        upload = field.upload
        if upload is None:
            return
        links_of = form.sent(_LINKS_BOX, "")
        if links_of.strip():
            storing.start(field, partial(import_links, project, upload.source, links_of))
        else:
            storing.start(field, partial(import_file, project, upload.source, task_fields.required(upload)))

    show.heading("Import", "Pairs and answers are added. Nothing is added twice, and a bad line changes nothing.")
    upload = field.draw("An export of ours or of Label Studio, records in JSON Lines, CSV or Excel, or Pharaoh lines")
    with st.container():
        if upload:
            is_complete = task_fields.draw(upload)
            with boxes.form("import", {_LINKS_BOX: ""}) as form:
                st.text_input("For Pharaoh lines only: whose links are they?", width=420, **form.box(_LINKS_BOX))
                on_click = roles.as_lead(project.path, start, "import")
                st.form_submit_button("Import", type="primary", disabled=not is_complete, on_click=on_click)
        if summary := storing.outcome(field):
            # The next file would otherwise be read as that person's links.
            boxes.replace(_LINKS_BOX)
            storing.report(summary, "import")
    show.notes("import")


def _downloads(project: Project, annotator: str | None, gold: bool) -> None:
    """Each file is made only when it is asked for."""

    visitor = roles.credentials()
    stem = f"{project.name}-gold" if gold else project.name

    def button(form: str) -> None:
        title, suffix, media_type = FORMATS[form]

        def content() -> bytes:
            roles.require(project.path, lead=True, visitor=visitor)
            return b"".join(export(project, form, annotator, gold))

        st.download_button(
            title,
            data=content,
            file_name=stem + suffix,
            mime=media_type,
            on_click="ignore",
            icon=":material/download:",
        )

    with st.container(horizontal=True):
        for form in FORMATS:
            if not (gold and form.startswith("label-studio")):
                button(form)
