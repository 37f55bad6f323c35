import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from benchmarks.performance.browser import wait_until_drawn
from synwmd_core import compare

MENUS = {"Score and evaluate": ("Dataset", "Methods", "Benchmarks"), "Label as a team": ("Annotate", "Review")}
# Chromium goes on listing a finished transition for good if an expander closed over it.
_IS_STILL = """document.getAnimations()
    .every(one => one.playState !== "running" || one.effect.getTiming().iterations > 1)"""


def wait_until_still(page):
    page.wait_for_function(_IS_STILL)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    expect(page.get_by_role("option").first).to_contain_text(option)
    box.press("Enter")
    expect(box).to_have_value(re.compile(re.escape(option)))


def chart(page, name):
    return page.locator(f'[data-chart="{name}"][data-drawn]')


def expect_score(page, *pair, **settings):
    expect(page.locator("[data-value=similarity]")).to_have_text(f"{compare(*pair, **settings).similarity:.3f}")
    wait_until_drawn(page)


def open_pair(page, server, a, b, **settings):
    page.goto(f"{server.url}/?{urlencode({'a': a, 'b': b, **settings})}")
    expect_score(page, a, b, **settings)


def download(page, button):
    # An expander that is still opening moves the button from under the click.
    wait_until_still(page)
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


def click_in_menu(page, name):
    header = page.get_by_test_id("stHeader")
    if group := next((group for group, names in MENUS.items() if name in names), None):
        header.get_by_role("button", name=group).click()
        page.get_by_role("menuitem", name=name).click()
    else:
        header.get_by_role("link", name=name).click()


def open_parameters(page):
    box = page.locator(".st-key-parameters details")
    if box.get_attribute("open") is None:
        box.locator("summary").click()
    expect(box).to_have_attribute("open", "")
    wait_until_still(page)


def parameter(page, name):
    open_parameters(page)
    return page.get_by_role("slider", name=name)


def go_to(page, name):
    before = page.get_by_role("heading", level=1).first.inner_text()
    click_in_menu(page, name)
    expect(page.get_by_role("heading", level=1).first).not_to_have_text(before)
    wait_until_drawn(page)


def upload(page, name, content):
    page.get_by_text("Upload a file with two columns").wait_for()
    files = {"name": name, "mimeType": "text/csv", "buffer": content.encode()}
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(files)


def listed(page, name):
    return page.get_by_role("group", name=name, exact=True).locator("tbody tr")
