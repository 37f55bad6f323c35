"""The downloads of one pair."""

import json

import streamlit as st

from pages.parts import state
from synwmd_core.figures.pair.steps import pair_report
from synwmd_core.pairs.scoring.comparison import Comparison
from synwmd_core.serving.kept_work import meaning_options_with
from synwmd_core.text.conllu import to_conllu


def downloads(comparison: Comparison) -> None:
    """Each file is made only when it is asked for."""
    main = comparison.main
    options = meaning_options_with(state.view().glossary) if main.meaning else None
    files = (
        ("Report (HTML)", "report.html", "text/html", lambda: pair_report(comparison, options)),
        ("Explanation (JSON)", "explanation.json", "application/json", lambda: json.dumps(main.to_dict())),
        ("Parses (CoNLL-U)", "parses.conllu", "text/plain", lambda: to_conllu({"a": main.a, "b": main.b})),
    )
    with st.popover("Download", icon=":material/download:"):
        for label, name, media_type, make in files:
            st.download_button(label, make, f"synwmd-{name}", media_type, on_click="ignore", width="stretch")
        st.caption("To share this very view, copy the address of the page.")
