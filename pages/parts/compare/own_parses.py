"""Trees from the visitor's CoNLL-U files, in place of our parser's."""

from functools import partial

import streamlit as st

from pages.parts import boxes, choices, show, state, visit
from synwmd_core.datasets.files.parses import first_parse
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.scoring.given_parses import GivenParse, given_parses
from synwmd_core.serving import kept_work
from synwmd_core.tables.sources import Source
from synwmd_core.text.conllu import to_conllu


def _take(side: str, files: list[Source]) -> None:
    try:
        given = GivenParse(to_conllu({side: first_parse(files[0])}))
        view = state.view()
        other = view.b if side == "a" else view.a
        kept = [stored for stored in view.parses if given_parses.find(stored).parse.text == other][:1]
        a, b = (given.parse.text, other) if side == "a" else (other, given.parse.text)
        heads = tuple(correction for correction in view.heads if correction.side != side)
        identifier = kept_work.store_given(visit.current().owner, given_parses, given)
        state.change(a=a, b=b, heads=heads, word="", parses=(identifier, *kept))
        boxes.replace(f"pair-{side}")
    except SynWMDError as error:
        visit.tell(str(error), "error", "parses")


def uploads() -> None:
    with st.expander("Use your own trees, from CoNLL-U", icon=":material/upload:"):
        show.plain("The first sentence of each file replaces the text. Its tree holds until you edit that text.")
        for side in "ab":
            choices.upload(f"CoNLL-U for {side.upper()}", f"parse-{side}", partial(_take, side))
        show.notes("parses")
        if state.view().parses:
            st.button("Use the parser's trees again", on_click=lambda: state.change(parses=(), heads=(), word=""))
