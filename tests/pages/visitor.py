"""A visitor of the app, without a browser."""

import html
from pathlib import Path

from streamlit.testing.v1 import AppTest

from pages.parts.visit import Visit
from synwmd_core.serving import kept_work
from synwmd_core.support.paths import app_root

DELETE = "Delete from the server"
GONE = "The work at this address is gone"
_PATIENCE_SECONDS = 120


class Visitor:
    """One tab. Tabs have one ``owner`` where they stand for one browser."""

    def __init__(self, page, owner=None, **query):
        self.app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=_PATIENCE_SECONDS)
        if owner:
            self.app.session_state["visit"] = Visit(owner)
        self.app.query_params.update(query)
        self.go_to(page)

    def go_to(self, page):
        self.app.switch_page(app_root() / "pages" / f"{page}.py")
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        assert "Something went wrong" not in self.text
        return self

    @property
    def visit(self):
        return self.app.session_state["visit"]

    @property
    def address(self):
        return self.visit.places[self.visit.page]["run"]

    @property
    def work(self):
        return kept_work.find(self.address, object)

    @property
    def text(self):
        return html.unescape("".join(element.proto.body for element in self.app.get("html")))

    @property
    def listed(self):
        """The titles under "Your work on this server"."""
        lists = [box for box in self.app.get("status") + self.app.get("expander") if box.label.startswith("Your work")]
        return [line.value.partition("\n")[0] for box in lists for line in box.text]

    def widget(self, kind, label):
        [found] = [widget for widget in getattr(self.app, kind) if widget.label.startswith(label)]
        return found

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def press(self, label):
        self.widget("button", label).click()
        return self.run()

    def press_in_list(self, label, title):
        keys = [button.key for button in self.app.button if (button.key or "").startswith("delete-")]
        self.app.button(key=keys[self.listed.index(title)].replace("delete", label.lower())).click()
        return self.run()

    def upload(self, files):
        """To Dataset. ``files`` has their bytes by name."""
        return self.set(
            "file_uploader", "Your file", [(name, content, "text/plain") for name, content in files.items()]
        )

    def score(self):
        return self.press("Score")._wait_for(self.work.scorings)

    def search(self, query):
        self.widget("text_input", "Query").set_value(query)
        return self.press("Search")._wait_for(self.work.searches)

    def _wait_for(self, jobs):
        assert jobs.newest()[1].status.ended.wait(_PATIENCE_SECONDS)
        return self.run()
