"""The meaning card on a new machine: its model arrives in the background, and a reader overrules it."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import running_app
from synwmd_core.models.embeddings import minilm
from synwmd_core.models.inference.registry import MODELS
from synwmd_core.support import hub
from tests.browser.widgets import chart, open_pair

FRAME = (
    "Before the end of each quarter, the {} shall examine every resident of the home and send a written report on "
    "their health to the council."
)


class SlowHub(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.server.files[self.path.rpartition("/")[2]]
        self.send_response(200)
        self.send_header("Content-Length", path.stat().st_size)
        self.end_headers()
        with path.open("rb") as file:
            self.wfile.write(file.read(100_000_000))
            if path.suffix == ".safetensors":
                self.server.may_finish.wait()
            shutil.copyfileobj(file, self.wfile)

    def log_message(self, *_):
        pass


@pytest.fixture
def slow_hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowHub) as server:
        server.files, server.may_finish = {x.name: x for x in MODELS["fast"].files.fetch()}, threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.may_finish.set()
        server.shutdown()


def test_the_app_opens_before_its_model_and_a_reader_overrules_the_answer(page, slow_hub, tmp_path):
    encoder = hub.folder_of(minilm.MODEL.repository)
    (tmp_path / encoder.name).symlink_to(encoder)
    environment = {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{slow_hub.server_port}"}
    with running_app(environment=environment) as server:
        open_pair(page, server, FRAME.format("physician"), FRAME.format("doctor"))
        expect(chart(page, "plan")).to_be_visible()
        expect(page.get_by_text("Downloading the meaning check: 9")).to_be_visible()
        slow_hub.may_finish.set()
        card = page.locator(".sw-answers")
        expect(card).to_contain_text("The meaning is the same")
        page.get_by_role("button", name="Overrule").click()
        expect(page.get_by_role("button", name="Never the same")).to_be_visible()
        page.get_by_role("button", name="Never the same").click()
        expect(card).to_contain_text("“physician” is never “doctor” in your glossary")
        page.reload()
        expect(card).to_contain_text("They say different things")
        page.get_by_role("button", name="Overrule").click()
        page.get_by_role("button", name="Always the same").click()
        expect(card).to_contain_text("The meaning is the same")
    shutil.rmtree(tmp_path / hub.folder_of(MODELS["fast"].files.repository).name)
