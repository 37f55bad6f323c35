"""The choice of a text file's encoding, beside an upload."""

from collections.abc import Callable

import streamlit as st

from pages.parts import choices
from synwmd_core.files.tables.decoding import COMMON_ENCODINGS


def encoding_select(
    key: str, value: str | None = None, on_change: Callable[[str | None], None] | None = None, show_label: bool = True
) -> str | None:
    """With ``on_change`` it shows ``value``. Without, it keeps the choice itself."""
    options = list(COMMON_ENCODINGS)
    own = {"options": options, "index": None, "key": key}
    chosen: str | None = st.selectbox(
        "Encoding",
        format_func=COMMON_ENCODINGS.__getitem__,
        placeholder="Automatic" if show_label else "Encoding: automatic",
        label_visibility="visible" if show_label else "collapsed",
        width="stretch" if show_label else 230,
        **(choices.one_of(key, options, value, on_change) if on_change else own),
    )
    return chosen
