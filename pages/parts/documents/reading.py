"""A finished comparison: its summary, both texts, its chart and its downloads."""

from functools import partial

import streamlit as st

from pages.parts import kept, show, state
from pages.parts.documents.work import PAGE, DocumentWork
from synwmd_core.documents.joining import both_joined
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.figures.documents import changes
from synwmd_core.figures.documents.views import documents_report, flow_blocks, side_by_side
from synwmd_core.figures.scripts import web_text
from synwmd_core.files.tables import writing
from synwmd_core.serving.permalinks import WayBack

_SHEETS: tuple[tuple[str, writing.Format], ...] = (("Changes (Excel)", "xlsx"), ("Changes (CSV)", "csv"))


def jump_to(place: object) -> None:
    """The count makes a second jump to one place a new one."""
    if (number := str(place).removeprefix("match:")).isdecimal():
        st.session_state["documents-jump"] = [int(number), st.session_state.get("documents-jump", (0, 0))[1] + 1]
        st.session_state["documents-jump-of"] = kept.address(PAGE)


def result(work: DocumentWork, comparison: DocumentComparison) -> None:
    names = work.files[0].name, work.files[1].name
    for note in (*work.files[0].notes, *work.files[1].notes, *comparison.warnings):
        show.message(note.replace("with --encoding", "above"), "warning")
    script = web_text("documents.js") + web_text("documents-component.js")
    component = st.components.v2.component("documents", js=script, isolate_styles=False)
    jump = (
        st.session_state.get("documents-jump")
        if st.session_state.get("documents-jump-of") == kept.address(PAGE)
        else None
    )
    data = {"id": work.id, "markup": str(side_by_side(comparison, names, can_open=True)), "jump": jump}
    opened = component(key="documents-reader", data=data, on_opened_change=lambda: None).get("opened")
    if isinstance(opened, int) and 0 <= opened < len(comparison.matches):
        match = comparison.matches[opened]
        a, b = both_joined((comparison.a.sentences, comparison.b.sentences), (match.a, match.b))
        back = WayBack(PAGE, {"run": kept.address(PAGE), "match": str(opened)})
        state.open_in_compare(a.text, b.text, comparison.settings, back, work.glossary)
    show.blocks(flow_blocks(comparison), "documents-flow", jump_to)
    with st.container(horizontal=True):
        report = partial(documents_report, comparison, names)
        st.download_button(
            "Report (HTML)", report, "synwmd-documents.html", "text/html", icon=":material/download:", on_click="ignore"
        )
        for title, form in _SHEETS:
            st.download_button(
                title,
                partial(_sheet, comparison, form),
                f"synwmd-changes.{form}",
                writing.MEDIA_TYPES[form],
                icon=":material/download:",
                on_click="ignore",
            )


def _sheet(comparison: DocumentComparison, form: writing.Format) -> bytes:
    return writing.table_bytes(changes.COLUMNS, changes.change_rows(comparison), form)
