"""The browser's side of rating and adjudicating."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from pages.parts import state, visit
from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.figures.scripts import web_text

STYLES = "annotation/editor.css"

_SCRIPTS = ("elements", "drafts", "stopwatch", "links", "marks", "answer", "session", "editor")


@cache
def _script() -> str:
    return "\n".join(web_text(f"annotation/{name}.js") for name in _SCRIPTS)


def mount(screen: dict[str, Any], key: str, on_request: Callable[[object], None]) -> None:
    """``on_request`` is called, before the next run, with what the browser asks for."""

    def requested() -> None:
        on_request(visit.triggered(key, "request"))

    component = st.components.v2.component("annotation-session", js=_script(), isolate_styles=False)
    component(key=key, data={"screen": json.dumps(screen)}, on_request_change=requested)


def explanation_address(pair: ProjectPair, language: str) -> str:
    return state.compare_url(pair.a.text, pair.b.text, settings_in(language))
