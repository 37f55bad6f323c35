"""A page's upload and results, which outlast a reload under an address of their own."""

from typing import TypeVar

import streamlit as st

from pages.parts import show
from synwmd_core.serving import kept_work
from synwmd_core.serving.kept_work import KEPT_HOURS, Work

W = TypeVar("W", bound=Work)


def current(page: str, kind: type[W]) -> tuple[W | None, bool]:
    """The work that the address names, or else the visitor's own; and whether this session has just come to it."""
    own = st.session_state.get(f"{page}-address", "")
    linked = st.query_params.get("run", "")
    # After new work was started, the address is the older of the two.
    address = own if not linked or linked in st.session_state.get(f"{page}-left", ()) else linked
    work = kept_work.find(address, kind)
    with st.container():
        if address and work is None:
            show.message(
                f"The work at this address is gone: it was deleted, lay unused for {KEPT_HOURS} hours, or the server "
                "was restarted. Start again below.",
                "warning",
            )
    _show_address(page, kept_work.keep(work, address) if work else "")
    return work, work is not None and address != own


def address(page: str) -> str:
    return str(st.session_state.get(f"{page}-address", ""))


def start(page: str, work: Work) -> None:
    """The earlier work stays at its own address."""
    st.session_state.setdefault(f"{page}-left", set()).add(address(page))
    st.session_state[f"{page}-address"] = kept_work.keep(work)


def _show_address(page: str, shown: str) -> None:
    st.session_state[f"{page}-address"] = shown
    query = {"run": shown} if shown else {}
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
    else:
        st.session_state.pop(f"{page}-left", None)


def delete_button(page: str) -> None:
    def delete() -> None:
        kept_work.delete(address(page))
        st.session_state.setdefault(f"{page}-left", set()).add(st.session_state.pop(f"{page}-address"))
        st.session_state[f"{page}-deleted"] = st.session_state.get(f"{page}-deleted", 0) + 1

    tip = f"Your input and its results stay at this address for {KEPT_HOURS} hours, for anyone who has the address."
    st.button("Delete from the server", icon=":material/delete:", help=tip, on_click=delete)
