"""The Annotate and Review pages in AppTest."""

import json

from streamlit.testing.v1 import AppTest

from synwmd_core.support.paths import app_root


def open_page(name, **query):
    """As a new visitor who follows a link."""
    page = AppTest.from_file(str(app_root() / "tests" / "pages" / "entry.py"), default_timeout=300).run()
    page.switch_page(app_root() / "pages" / f"{name}.py")
    page.query_params.clear()
    page.query_params.update(query)
    assert not page.run().exception
    return page


def labelled(widgets, label):
    [found] = [widget for widget in widgets if widget.label == label]
    return found


def press(page, label):
    """As the page's own timer does, it runs again for as long as a job shows its progress."""
    labelled(page.button, label).click().run()
    while page.get("progress"):
        page.run()
    assert not page.exception
    return page


def text_of(page):
    return " ".join(part.proto.body for part in page.get("html"))


def screen_of(page):
    """What the editor was sent, or None if there is none."""
    sent = (json.loads(part.proto.json or "{}") for part in page.get("bidi_component"))
    return next((json.loads(data["screen"]) for data in sent if "screen" in data), None)
