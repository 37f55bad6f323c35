"""The choice of a text file's encoding, beside an upload."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.parts import choices
from synwmd_core.tables.decoding import COMMON_ENCODINGS


def encoding_select(
    key: str, value: str | None = None, on_change: Callable[[str | None], None] | None = None, show_label: bool = True
) -> str | None:
    """With ``on_change`` it shows ``value``. Without, it keeps the choice itself."""
    titles = {"": "Automatic" if show_label else "Encoding: automatic", **COMMON_ENCODINGS}
    choice: dict[str, Any] = {"options": list(titles), "key": key}
    if on_change:
        choice = choices.one_of(key, list(titles), value or "", lambda chosen: on_change(chosen or None))
    chosen: str | None = st.selectbox(
        "Encoding",
        format_func=titles.__getitem__,
        label_visibility="visible" if show_label else "collapsed",
        width="stretch" if show_label else 230,
        **choice,
    )
    return chosen or None
