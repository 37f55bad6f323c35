"""The visitor's glossary: typed in, or added to from the differences of a pair."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from pages.parts import show, state, unsent
from synwmd_core.differences.glossary import Glossary, with_pair
from synwmd_core.errors import SynWMDError
from synwmd_core.explanation import Explanation
from synwmd_core.scoring.glossaries import TypedGlossary, glossaries

_MOST_OFFERED = 8


def _text() -> str:
    with suppress(SynWMDError):
        return glossaries.find(identifier).text if (identifier := state.view().glossary) else ""
    return ""


def _use(text: str, place: str) -> None:
    try:
        typed = TypedGlossary.of(text)
        state.set_view(replace(state.view(), glossary=glossaries.keep(typed) if typed.terms else ""))
    except SynWMDError as error:
        st.session_state[f"{place}-problem"] = str(error)


def _show_problem(place: str) -> None:
    if problem := st.session_state.pop(f"{place}-problem", ""):
        show.message(problem, "error")


def glossary_box() -> None:
    text, key = _text(), f"glossary-{state.view().glossary}"
    with (
        st.popover("Your terms ✓" if text else "Your terms", icon=":material/dictionary:"),
        st.form("glossary", border=False),
    ):
        label = "Terms that mean the same, one group a line. With != between them, they never do"
        st.text_area(label, text, key=key, placeholder="Supplier, Vendor\nheart attack, MI\nwarrants != believes")
        _show_problem("glossary")
        st.form_submit_button("Use these terms", on_click=lambda: _use(st.session_state[key], "glossary"))
    unsent.keep("glossary", {key: text})


def _word_pairs(explanation: Explanation) -> Iterator[tuple[str, str]]:
    """The differences that a glossary can hold."""
    for change in explanation.changes:
        if change.a and change.b and change.kind not in ("order", "roles"):
            texts = explanation.a.text[slice(*change.a)], explanation.b.text[slice(*change.b)]
            one, other = (" ".join(text.split()).strip(".,;:!? ") for text in texts)
            with suppress(SynWMDError):
                Glossary.of((), [(one, other)])
                yield one, other


def overruling(explanation: Explanation) -> None:
    pairs = list(dict.fromkeys(_word_pairs(explanation)))[:_MOST_OFFERED]
    if not pairs:
        return
    with st.popover("Overrule", icon=":material/rule:"):
        st.caption("Each choice adds a line to your terms.")
        for place, words in enumerate(pairs):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(" → ".join(words), width="stretch")
                for label, are_same in (("Always the same", True), ("Never the same", False)):
                    text = with_pair(_text(), words, are_same)
                    st.button(label, key=f"overrule-{place}-{are_same}", on_click=_use, args=(text, "overrule"))
        _show_problem("overrule")
