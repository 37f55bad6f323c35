"""Puts markup and charts on a page. Users' text goes through here, never through Streamlit's Markdown."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

import streamlit as st

from pages.parts import visit
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.chart import Chart, ChartTable
from synwmd_core.figures.markup import Card, part
from synwmd_core.figures.report import Block
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.static import script_path
from synwmd_core.support import progress

OnPick = Callable[[Any], None]


class PageEnd(BaseException):
    """The rest of the page or fragment is not drawn. Not an ``Exception``, since it is no failure."""


def stop() -> NoReturn:
    """End the page here. Unlike ``st.stop``, this lets ``runs.to_the_end`` finish the run."""
    raise PageEnd


def base_path() -> str:
    """The path that the app is served under, without a final slash."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def styles(*names: str) -> None:
    """Add style sheets from assets/web/."""
    st.html(f"<style>{''.join(map(web_text, names))}</style>")


def title(text: str, guide: str) -> None:
    st.html(part("title", text, guide))


def heading(text: str, guide: str = "") -> None:
    st.html(part("heading", text, guide))


def message(text: str, kind: visit.NoteKind = "info") -> None:
    st.html(part("message", text, kind))


def notes(where: str) -> None:
    """What ``visit.tell`` was given for this place."""
    # Always one container, so that what follows keeps its place and is not drawn anew.
    with st.container(key=f"notes-{where}"):
        for note in visit.notes(where):
            message(note.text, note.kind)


def plain(text: str) -> None:
    st.html(part("plain", text))


def sentences(a: str, b: str) -> None:
    st.html(part("sentences", a, b))


def cards(items: Sequence[Card]) -> None:
    st.html(part("cards", items))


def table(content: ChartTable, label: str, digits: int = 3) -> None:
    st.html(part("table", content, label, digits))


def download(
    label: str, make: Callable[[], str | bytes], file_name: str, media_type: str, obstacle: str | None = None
) -> None:
    """A button whose file is made only on the click. An ``obstacle`` disables it, and says why."""
    st.download_button(
        label,
        make,
        file_name=file_name,
        mime=media_type,
        help=obstacle,
        disabled=obstacle is not None,
        icon=":material/download:",
        on_click="ignore",
    )


def charts(panel: Sequence[Chart], key: str, on_pick: OnPick | None = None) -> None:
    """A panel of charts. ``on_pick`` is called, before the next run, with the id of what was clicked."""

    def picked() -> None:
        if on_pick and (value := visit.triggered(key, "picked")) is not None:
            on_pick(value)

    # Registered on each use, because the registry belongs to the running server and this module may outlive it.
    component = st.components.v2.component("charts", js=web_text("chart-component.js"), isolate_styles=False)
    data = {
        "charts": json.dumps([chart.to_dict() for chart in panel], separators=(",", ":")),
        "script": base_path() + script_path(),
        "pickable": on_pick is not None,
    }
    component(key=key, data=data, on_picked_change=picked)


def blocks(items: Iterable[Block], key: str, on_pick: OnPick | None = None) -> None:
    for index, block in enumerate(items):
        if isinstance(block, str):
            st.html(block)
        else:
            charts(block, f"{key}-{index}", on_pick)


@contextmanager
def guarded() -> Iterator[None]:
    """Show the core's progress while the block runs. One of our errors becomes a message, and ends the page."""
    place = st.empty()

    def report(label: str, fraction: float) -> None:
        with place.container():
            plain(label)
            st.progress(fraction)

    try:
        with progress.listening(report):
            yield
    except SynWMDError as error:
        with place:
            message(str(error), "error")
        stop()
    place.empty()
