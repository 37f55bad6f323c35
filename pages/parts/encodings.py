"""The choice of a text file's encoding, beside an upload."""

from collections.abc import Callable

import streamlit as st

from synwmd_core.files.tables.decoding import COMMON_ENCODINGS


def encoding_select(key: str, on_change: Callable[[], None] | None = None, show_label: bool = True) -> str | None:
    return st.selectbox(
        "Encoding",
        list(COMMON_ENCODINGS),
        index=None,
        format_func=COMMON_ENCODINGS.__getitem__,
        placeholder="Automatic" if show_label else "Encoding: automatic",
        key=key,
        on_change=on_change,
        label_visibility="visible" if show_label else "collapsed",
        width="stretch" if show_label else 230,
    )
