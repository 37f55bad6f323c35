"""What happens around each run of a page or of a fragment, and the one fragment that polls."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import streamlit as st

from pages.parts import boxes, show, state, visit
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.scoring.scorer import Scorer


def explain_error(error: Exception) -> bool:
    """The traceback is in the log; the visitor gets a sentence."""
    known = isinstance(error, SynWMDError)
    show.message(
        str(error) if known else "Something went wrong. Reload the page; the server's log has the cause.", "error"
    )
    return True


@contextmanager
def to_the_end() -> Iterator[None]:
    """Return even if the block stops early or fails.

    Only after a run that returns does Streamlit forget the fragments that were not drawn again. Otherwise a timer or
    click that is already on its way reruns one, which draws into a place that is gone and blanks the browser's page.
    """
    try:
        yield
    except show.PageEnd:
        pass
    except Exception as error:
        logging.getLogger(__name__).exception("A page failed")
        explain_error(error)


def _query() -> dict[str, str] | None:
    """With every default filled in, so that a link outlives a change of defaults."""
    view = state.view()
    if visit.current().page in visit.PAIR_PAGES:
        # The page itself reports settings that cannot be used.
        with suppress(SynWMDError):
            view = replace(view, settings=Scorer(state.settings_for_a_pair()).settings)
    return visit.query_for(view)


def _write_changed_address() -> None:
    if (query := _query()) is not None and query != visit.current().written:
        visit.write_address(query)


def page(name: str, draw: Callable[[], None]) -> None:
    visit.arrive(name)
    visit.leave_if_asked()
    # Before the boxes learn that the server has their text, so that a reload finds it in one place or the other.
    if (query := _query()) is not None:
        visit.write_address(query)
    boxes.tell_tab("memory", {"call": "remember", "memory": visit.memory()})
    boxes.tell_of_replacements()
    show.notes("top")
    with to_the_end():
        draw()
    _write_changed_address()
    visit.mark_notes_read()


def _in_fragment(draw: Callable[[], None]) -> None:
    visit.leave_if_asked()
    with to_the_end():
        draw()
    _write_changed_address()


def fragment(draw: Callable[[], None]) -> None:
    """A part of the page whose widgets run nothing else."""
    st.fragment(_in_fragment)(draw)  # noqa: TID251


def dialog(title: str, draw: Callable[[], None], on_dismiss: Callable[[], None]) -> None:
    st.dialog(title, width="large", on_dismiss=on_dismiss)(_in_fragment)(draw)  # noqa: TID251


def poll(seconds: float | None, is_outdated: Callable[[], bool], draw: Callable[[], None] = lambda: None) -> None:
    """Draw this part again and again, and the whole page once that is outdated. With None it is drawn once."""

    def check_and_draw() -> None:
        if is_outdated():
            visit.draw_again()
        draw()

    st.fragment(_in_fragment, run_every=seconds)(check_and_draw)  # noqa: TID251
