"""Trees from the visitor's CoNLL-U files, in place of our parser's."""

from dataclasses import replace

import streamlit as st

from pages.parts import show, state
from synwmd_core.errors import SynWMDError
from synwmd_core.files.parses import first_parse
from synwmd_core.files.tables.sources import Source
from synwmd_core.scoring.given_parses import GivenParse, given_parses
from synwmd_core.text.conllu import to_conllu


def _take(side: str) -> None:
    st.session_state["parse-problem"] = ""
    if upload := st.session_state[f"parse-{side}"]:
        try:
            given = GivenParse(to_conllu({side: first_parse(Source.uploaded(upload.name, upload.getvalue()))}))
            view = state.view()
            other = view.b if side == "a" else view.a
            kept = [x for x in view.parses if given_parses.find(x).parse.text == other][:1]
            a, b = (given.parse.text, other) if side == "a" else (other, given.parse.text)
            heads = tuple(correction for correction in view.heads if correction.side != side)
            state.set_view(replace(view, a=a, b=b, heads=heads, word="", parses=(given_parses.keep(given), *kept)))
        except SynWMDError as error:
            st.session_state["parse-problem"] = str(error)


def uploads() -> None:
    with st.expander("Use your own trees, from CoNLL-U", icon=":material/upload:"):
        show.plain("The first sentence of each file replaces the text. Its tree holds until you edit that text.")
        for side in "ab":
            st.file_uploader(f"CoNLL-U for {side.upper()}", key=f"parse-{side}", on_change=_take, args=(side,))
        if problem := st.session_state.get("parse-problem"):
            show.message(problem, "error")
        if state.view().parses:
            st.button(
                "Use the parser's trees again",
                on_click=lambda: state.set_view(replace(state.view(), parses=(), heads=(), word="")),
            )
