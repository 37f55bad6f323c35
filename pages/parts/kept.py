"""A page's upload and results, which outlast a reload under an address of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.parts import server, show, state
from pages.parts.examples import examples
from synwmd_core.files.tables.sources import Source
from synwmd_core.serving import kept_work
from synwmd_core.serving.kept_work import KEPT_HOURS, Work
from synwmd_core.serving.permalinks import View

W = TypeVar("W", bound=Work)


def current(page: str, kind: type[W]) -> tuple[W | None, bool]:
    """The work that the address names, or else the visitor's own; and whether this session has just come to it."""
    own = st.session_state.get(f"{page}-address", "")
    linked = st.query_params.get("run", "")
    # After new work was started, the address is the older of the two.
    is_ours = st.session_state.pop(f"{page}-own-rerun", False)
    address = own if is_ours or not linked or linked in st.session_state.get(f"{page}-left", ()) else linked
    work = kept_work.find(address, kind)
    with st.container():
        if address and work is None:
            show.message(
                f"The work at this address is gone: it was deleted, lay unused for {KEPT_HOURS} hours, or the server "
                "was restarted. Start again below.",
                "warning",
            )
    kept_work.renew(address)
    if _show_address(page, address if work else "") and not is_ours:
        st.session_state.pop(f"{page}-left", None)
    return work, work is not None and address != own


def address(page: str) -> str:
    return str(st.session_state.get(f"{page}-address", ""))


def start(page: str, work: Work) -> None:
    """The earlier work stays at its own address."""
    st.session_state.setdefault(f"{page}-left", set()).add(address(page))
    st.session_state[f"{page}-address"] = kept_work.keep(work)


def rerun(page: str) -> NoReturn:
    """From a fragment. Such a run says nothing of the browser's address, which may still be that of earlier work."""
    st.session_state[f"{page}-own-rerun"] = True
    st.rerun()


def _show_address(page: str, shown: str) -> bool:
    """Returns whether it was shown already."""
    st.session_state[f"{page}-address"] = shown
    query = {"run": shown} if shown else {}
    if not (is_shown := st.query_params.to_dict() == query):
        st.query_params.from_dict(query)
    return is_shown


def is_gone(page: str) -> bool:
    """For a fragment, which holds on to its work when another visitor deletes that."""
    return kept_work.find(address(page), object) is None


def uploaded(page: str, file: UploadedFile) -> Source:
    """The file's content. Streamlit's own copy goes when the page's work is deleted."""
    st.session_state.setdefault(f"{page}-uploads", set()).add(file.file_id)
    return Source.uploaded(file.name, file.getvalue())


def resume(page: str) -> dict[str, str]:
    """As ``state.resume``. The pair that the page had opened in Compare goes when its work is deleted."""
    if place := state.resume(page):
        st.session_state[f"{page}-opened"] = state.view().a, state.view().b
    return place


@contextmanager
def deletable(page: str) -> Iterator[None]:
    """Puts the button that deletes the page's work below the block, however that ends."""
    try:
        yield
    except (show.PageEnd, Exception):
        _delete_button(page)
        raise
    _delete_button(page)


def _delete_button(page: str) -> None:
    if address(page) or st.session_state.get(f"{page}-uploads"):
        tip = (
            f"Your input and its results stay at this address for {KEPT_HOURS} hours, for anyone who has the address. "
            "This also deletes their earlier versions, their review, and all that was made from them."
        )
        st.button("Delete from the server", icon=":material/delete:", help=tip, on_click=_delete, args=(page,))


def _delete(page: str) -> None:
    session = st.session_state
    kept_work.delete(address(page))
    server.forget_uploads(session.pop(f"{page}-uploads", ()))
    if session.pop(f"{page}-opened", None) == (state.view().a, state.view().b):
        state.set_view(View(examples()[0].a, examples()[0].b, state.settings(), glossary=state.view().glossary))
    for name in ("meanings", f"fitted-on-{page}", f"{page}-problem", f"{page}-upload-problem"):
        session.pop(name, None)
    session.setdefault(f"{page}-left", set()).add(session.pop(f"{page}-address"))
    session[f"{page}-deleted"] = session.get(f"{page}-deleted", 0) + 1
