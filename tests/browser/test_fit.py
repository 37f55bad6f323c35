"""Every chart and slide is measured: what overflows, what is cut off, and its smallest type."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import type_pair, wait_until_drawn
from benchmarks.performance.layout import measure, page_height, trees_drawn
from pages.parts.examples import examples
from tests.browser.accessibility import serious_faults
from tests.browser.widgets import chart, choose, open_pair, parameter
from tests.long_pairs import PAIRS


def at_step(page, step):
    expect(page.get_by_role("img", name=f"Step {step} of")).to_be_visible()
    page.wait_for_url(f"**step={step}*")
    wait_until_drawn(page)
    page.locator(".st-key-slide :is(.sw-slide-texts, .sw-slide-verdict, [data-drawn])").first.wait_for()
    wait_until_drawn(page)


def check_slide(page, name):
    found, bar = (measure(page.locator(f".st-key-{key}")) for key in ("slide", "tour-bar"))
    assert found["faults"] + bar["faults"] == [], name
    assert min(found["smallest"], bar["smallest"]) >= 24 * page.viewport_size["height"] / 1080, name
    assert found["filled"] > 0.75, name


@pytest.mark.parametrize("words", [3, 40])
def test_every_chart_fits_in_both_themes_and_on_a_phone(server, new_page, words):
    for scheme, width, height, longest in (
        ("light", 1366, 768, 4500),
        ("dark", 1920, 1080, 4500),
        ("dark", 390, 844, 9000),
    ):
        page = new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
        open_pair(page, server, *PAIRS[words], method="synwmd" if words == 40 else "itemised")
        expect(chart(page, "working")).to_be_attached()
        wait_until_drawn(page)
        count, in_view_together = trees_drawn(page)
        assert count == 2
        assert in_view_together or width == 390
        assert words > 40 or page_height(page) <= longest
        page.locator(".sw-fold:not([hidden])").evaluate_all("folds => folds.forEach(fold => fold.click())")
        wait_until_drawn(page)
        charts = page.locator("[data-chart]").all()
        assert len(charts) >= 11
        for figure in charts:
            found, name = measure(figure), (figure.get_attribute("data-chart"), width)
            assert found["faults"] == [], name
            assert found["smallest"] >= 12, name
        if width == 1920:
            assert serious_faults(page) == []
        page.context.close()


@pytest.mark.parametrize(("words", "width", "height", "scheme"), [(3, 1920, 1080, "light"), (30, 1280, 720, "dark")])
def test_every_slide_fills_and_fits_the_screen(server, new_page, words, width, height, scheme):
    page = new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    page.goto(f"{server.url}/tour?{urlencode(dict(zip('ab', PAIRS[words], strict=True)))}")
    for step in range(1, 8):
        at_step(page, step)
        check_slide(page, step)
        if words == 30 and step in (3, 7):
            assert serious_faults(page) == []
        page.keyboard.press("PageDown")


def test_keys_and_back_work_right_after_choosing_a_story(server, new_page):
    page, story = new_page(viewport={"width": 1920, "height": 1080}), examples("stories")[3]
    page.goto(f"{server.url}/tour?step=3")
    at_step(page, 3)
    page.get_by_role("combobox", name="Story").click()
    page.get_by_role("option", name=story.title).click()
    at_step(page, 1)
    for key, step in (("Space", 2), ("PageDown", 3), ("PageUp", 2), ("ArrowRight", 3), ("ArrowRight", 4)):
        page.keyboard.press(key)
        at_step(page, step)
        check_slide(page, step)
    expect(page.locator("[data-value=verdict]")).to_have_text(story.question[2])
    page.go_back()
    at_step(page, 3)
    page.reload()
    expect(page.locator("mark", has_text="week")).to_be_visible()
    page.get_by_role("button", name="Full screen").click()
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    page.get_by_role("button", name="Leave full screen").click()

    page.get_by_role("button", name="Type a pair").click()
    type_pair(page, "Dogs bark.", "Dogs")
    page.keyboard.type(" never bark.")
    page.get_by_role("button", name="Use these").click()
    at_step(page, 1)
    expect(page.locator(".sw-slide-texts")).to_contain_text("Dogs never bark.")
    page.keyboard.press("Space")
    at_step(page, 2)
    page.get_by_role("button", name="Back").click()
    at_step(page, 1)
    page.keyboard.press("Space")
    at_step(page, 2)


def test_parameters_are_closed_and_a_change_is_marked(server, page):
    open_pair(page, server, *PAIRS[3])
    sidebar = page.get_by_test_id("stSidebar")
    expect(page.get_by_role("slider")).to_have_count(0)
    page.reload()
    wait_until_drawn(page)
    expect(sidebar).not_to_contain_text("Not the default")
    parameter(page, "weight of subtrees").press("ArrowLeft")
    expect(sidebar).to_contain_text("Not the default: weight of subtrees.")
    expect(page.get_by_role("slider")).to_have_count(2)
    wait_until_drawn(page)
    choose(page, "Method", "Hybrid")
    expect(page.get_by_role("slider")).to_have_count(3)
