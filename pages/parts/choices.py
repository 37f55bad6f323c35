"""Widgets that show one of the visitor's choices, and report a new one. The choice itself is kept elsewhere.

Nothing is ever written into a widget: a message that is still on its way would undo that, or be undone by it. When
something else changes a choice, a new widget takes the old one's place.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import streamlit as st

from pages.parts import internals, visit
from synwmd_core.tables.sources import Source

T = TypeVar("T")

_last_values = visit.Scratch[object]("last-choice")
"""By a widget's key: what it last showed or sent."""
_first_tabs = visit.Scratch[str]("first-tab")


def key_of(name: str) -> str:
    edition = visit.current().editions[name]
    return f"{name}-{edition}" if edition else name


def renew(name: str) -> None:
    visit.current().editions[name] += 1


def _bound(name: str, value: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
    if visit.differs(key_of(name), value):
        renew(name)
    key = key_of(name)
    _last_values.put(value, key)

    def changed() -> None:
        # Streamlit forgets the value of a widget that has left the page, but not its callback. So a message that was
        # already on its way, such as a timer's, seems to change that widget.
        new = visit.sent(key)
        if new != _last_values.setdefault(value, key):
            _last_values.put(new, key)
            on_change(new)

    return {"key": key, "on_change": changed}


def plain(name: str, value: T, on_change: Callable[[T], None]) -> dict[str, Any]:
    """The arguments for a toggle, a slider or a number."""
    return _bound(name, value, on_change) | {"value": value}


def one_of(name: str, options: Sequence[T], value: T | None, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments for a select box or radio buttons. Nothing is chosen if ``value`` is not an option."""
    index = options.index(value) if value in options else None
    return _bound(name, None if index is None else value, on_change) | {"options": options, "index": index}


def with_default(name: str, value: T, on_change: Callable[[T], None]) -> dict[str, Any]:
    """The arguments for a multiselect or a segmented control."""
    return _bound(name, value, on_change) | {"default": value}


def tabs(
    name: str, titles: Sequence[str], title: str, on_change: Callable[[str], None]
) -> AbstractContextManager[object]:
    """The open one of a row of tabs."""
    arguments = _bound(name, title, on_change)
    # Tabs with another default are another widget, which would lose the focus and a click that is on its way.
    if visit.sent(arguments["key"]) is None:
        _first_tabs.put(title, name)
    return st.tabs(titles, default=_first_tabs.setdefault(title, name), **arguments)[titles.index(title)]


def upload(label: str, name: str, on_upload: Callable[[list[Source]], None], **options: Any) -> None:
    """A field that hands its files over and is empty again, so that Streamlit keeps no copy."""
    key = key_of(name)

    def uploaded() -> None:
        sent = visit.sent(key)
        # A message that is sent before the field is replaced names files that are gone.
        files = [file for file in (sent if isinstance(sent, list) else [sent]) if hasattr(file, "getvalue")]
        if files and key == key_of(name):
            renew(name)
            on_upload([Source.uploaded(file.name, file.getvalue()) for file in files])
            for file in files:
                internals.forget_upload(file.file_id)

    st.file_uploader(label, key=key, on_change=uploaded, **options)
