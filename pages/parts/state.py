"""The visitor's pair and settings: shared by all pages, and kept in the address."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from pages.parts import show
from pages.parts.examples import examples
from synwmd_core.serving.permalinks import View, read_link, write_link
from synwmd_core.settings import Settings


def view() -> View:
    if "view" not in st.session_state:
        st.session_state["view"] = View(examples()[0].a, examples()[0].b)
    current: View = st.session_state["view"]
    return current


def set_view(new: View) -> None:
    st.session_state["view"] = new


def settings() -> Settings:
    return view().settings


def set_settings(new: Settings) -> None:
    set_view(replace(view(), settings=new))


def set_pair(a: str, b: str) -> None:
    if (a, b) != (view().a, view().b):
        set_view(View(a, b, settings()))


def choose_word(word_id: object) -> None:
    """Choosing the chosen word again lets it go."""
    set_view(replace(view(), word="" if word_id == view().word else str(word_id)))


def read_address() -> None:
    """Follow the address if it is not the one that we last wrote: a link was opened, or Back was pressed."""
    query = st.query_params.to_dict()
    problems: list[str] = []
    if ("a" in query or "b" in query or "address" not in st.session_state) and query != st.session_state.get("address"):
        linked, problems = read_link(query, view())
        set_view(linked)
    st.session_state["address"] = query
    # Always one container, so that what follows keeps its place and is not drawn anew.
    with st.container(key="link-problems"):
        for problem in problems:
            show.message(f"Part of this link was not followed. {problem}", "error")


def write_address(resolved: Settings, **extra: str) -> None:
    """``resolved`` has every default filled in, so the link outlives a change of defaults."""
    query = write_link(replace(view(), settings=resolved)) | extra
    st.session_state["address"] = query
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def compare_url(a: str, b: str, resolved: Settings) -> str:
    """A link that opens this pair in Compare."""
    return f"{show.base_path()}/?{urlencode(write_link(View(a, b, resolved)))}"


def open_in_compare(a: str, b: str, resolved: Settings) -> None:
    """Go to Compare with this pair. Not for use in a callback."""
    set_view(View(a, b, resolved))
    st.switch_page("pages/compare.py")
