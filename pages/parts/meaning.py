"""The meaning check on a page: its model, the visitor's glossary, and answers that were worked out before."""

from dataclasses import replace

import streamlit as st

from pages.parts import show, state
from synwmd_core.errors import SynWMDError
from synwmd_core.meaning.entailment import MODEL
from synwmd_core.meaning.options import MeaningOptions
from synwmd_core.scoring.comparison import Comparison
from synwmd_core.scoring.glossaries import TypedGlossary, glossaries

NO_MODEL = "This needs a model that is not on the server yet."
_REMEMBERED = 8


def is_ready() -> bool:
    # Outside English the check uses no model.
    return MODEL.is_downloaded() or not state.settings().is_english


def download_button() -> None:
    if st.button("Download the meaning check (290 MB)", icon=":material/download:"):
        with show.guarded():
            MODEL.fetch()
        st.rerun()


def options(glossary: str | None = None) -> MeaningOptions:
    """By default with the visitor's glossary."""
    identifier = state.view().glossary if glossary is None else glossary
    return MeaningOptions(glossary=glossaries.find(identifier).terms) if identifier else MeaningOptions()


def known(comparison: Comparison, glossary: str) -> Comparison | None:
    """Without running the check, so that a slider does not make the answer blink."""
    found = st.session_state.get("meanings", {}).get((comparison.a.parse, comparison.b.parse, glossary))
    return comparison.given(found) if found else None


def checked(comparison: Comparison, glossary: str) -> Comparison:
    if (result := known(comparison, glossary)) is None:
        result = comparison.with_meaning(options(glossary))
        earlier = list(st.session_state.get("meanings", {}).items())[-_REMEMBERED:]
        st.session_state["meanings"] = dict(
            [*earlier, ((comparison.a.parse, comparison.b.parse, glossary), result.main.meaning)]
        )
    return result


def glossary_box() -> None:
    identifier = state.view().glossary

    def save() -> None:
        try:
            typed = TypedGlossary.of(st.session_state[f"glossary-{identifier}"])
            state.set_view(replace(state.view(), glossary=glossaries.keep(typed) if typed.terms else ""))
        except SynWMDError as error:
            st.session_state["glossary-problem"] = str(error)

    try:
        text = glossaries.find(identifier).text if identifier else ""
    except SynWMDError:
        text = ""
    with (
        st.popover("Your terms ✓" if text else "Your terms", icon=":material/dictionary:"),
        st.form("glossary", border=False),
    ):
        label = "Terms that mean the same, one group a line"
        st.text_area(label, text, key=f"glossary-{identifier}", placeholder="Supplier, Vendor\nheart attack, MI")
        if problem := st.session_state.pop("glossary-problem", ""):
            show.message(problem, "error")
        st.form_submit_button("Use these terms", on_click=save)
