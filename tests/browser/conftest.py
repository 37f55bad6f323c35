import os
import re

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import chromium, running_app
from synwmd_core.figures.saving import find_chromium
from tests.annotation.helpers import make_project
from tests.browser.annotating import projects_of

PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        reason = "Chromium is not installed; put it on PATH or name it in SYNWMD_CHROMIUM"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as started:
        yield started


@pytest.fixture(scope="package")
def server(browser):
    with running_app() as started:
        yield started
        log = started.log.read_text()
    assert "Traceback" not in log, log[-4000:]


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor. The test fails if one throws an error or asks another host for anything."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def project(server, request):
    return make_project(projects_of(server) / f"{request.node.name[5:45]}.sqlite", 5)
