"""Boxes for text. The browser owns what is typed, and keeps it through other pages and a reload until it is sent.

A box's key never changes and is never assigned to, so no run can take a text from under the visitor's hands. The server
only says which text it has, and assets/web/tab/boxes.js shows that wherever nothing is being typed.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from pages.parts import visit
from synwmd_core.figures.markup import part
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.work_records import name_of


def tell_tab(key: str, data: Mapping[str, object]) -> None:
    """Call the function ``data["call"]`` of the tab's script."""
    with st.container(key=f"watch-tab-{key}"):
        st.components.v2.component("tab", js=web_text("tab/component.js"))(data=data, key=f"tab-{key}")


def replace(*names: str) -> None:
    """The visitor has asked for other text in these boxes, so what they had typed there before goes."""
    visit.current().replacements.update(dict.fromkeys(names, secrets.token_hex(4)))


def tell_of_replacements() -> None:
    """A box that has left the page is not served again, and its old text would be back after a reload."""
    tell_tab("replaced", {"call": "dropReplaced", "replacements": dict(visit.current().replacements)})


def name_from(text: str) -> str:
    """A part of a box's name, which may hold only letters, digits and hyphens."""
    return name_of(text)[:12]


def _serve(key: str, texts: Mapping[str, str], is_kept: bool = True, result: str = "") -> None:
    replacements = visit.current().replacements
    served = {
        name: {"text": text, "replacement": replacements.get(name), "isKept": is_kept} for name, text in texts.items()
    }
    tell_tab(key, {"call": "serveBoxes", "boxes": served, "result": result})


def _key(name: str) -> str:
    return f"box-{name}"


def box(name: str, text: str, on_change: Callable[[str], None] | None = None) -> dict[str, Any]:
    """The arguments for a text widget outside a form, which sends when it is left. ``text`` is the server's."""

    def changed() -> None:
        if on_change and (new := visit.sent(_key(name))) != text:
            on_change(new)

    _serve(name, {name: text})
    return {"key": _key(name), "value": text, "on_change": changed}


class Form:
    """Boxes that are sent together, by a button."""

    def __init__(self, key: str, texts: Mapping[str, str]) -> None:
        self._key, self._texts = key, texts

    def box(self, name: str) -> dict[str, Any]:
        """The arguments for a text widget."""
        return {"key": _key(name), "value": self._texts[name]}

    def sent(self, name: str, otherwise: str) -> str:
        """In a button's callback: what was typed. A box that was not typed in may show an older text than the
        server's, which is therefore given as ``otherwise``.
        """
        typed: str | None = visit.sent(_key(name))
        untouched = (visit.sent(f"untouched-{self._key}") or "").split()
        return otherwise if typed is None or name in untouched else typed

    def unsent_notice(self, text: str) -> None:
        """The browser shows it while a box differs from the server's text."""
        st.html(part("unsent", text))


@contextmanager
def form(
    key: str, texts: Mapping[str, str], is_kept: bool = True, width: Any = "stretch", result: str = ""
) -> Iterator[Form]:
    """``texts`` are the server's, by the names of their boxes. ``is_kept`` says whether they outlast a reload.

    ``result`` is the key of the container that holds the result of these texts, and starts with "result-of-".
    """
    _serve(key, texts, is_kept, result)
    with st.form(key, border=False, width=width):
        with st.container(key=f"watch-untouched-{key}"):
            st.text_input("Boxes that were not typed in", key=f"untouched-{key}")
        yield Form(key, texts)
