"""Text that is typed into a form but not yet sent. The browser's tab keeps it through other pages and a reload."""

from collections.abc import Mapping, Sequence

import streamlit as st

from synwmd_core.figures.scripts import web_text


def keep(form: str, shown: Mapping[str, str], replaced: Sequence[str] | None = None) -> None:
    """``shown`` has the text that each box starts from, by key. What was typed holds until that changes.

    With ``replaced``, what was typed over those texts holds too.
    """
    data = {"form": form, "keys": list(shown), "shown": list(shown.values()), "replaced": replaced}
    with st.container(key=f"watch-unsent-{form}"):
        st.components.v2.component("unsent", js=web_text("unsent.js"))(data=data, key=f"unsent-{form}")
