"""Every chart and slide is measured: what overflows, what is cut off, and its smallest type."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import type_pair, wait_until_drawn
from pages.parts.examples import examples
from tests.browser.accessibility import serious_faults
from tests.browser.widgets import chart, choose, download, open_pair, parameter

A25 = (
    "The city council voted on Tuesday to close the old bridge to cars after engineers found cracks in two of its "
    "pillars below the road."
)
B25 = (
    "After cracks were discovered by engineers in a pair of the supports, councillors decided this week that drivers "
    "may no longer use the historic crossing."
)
PAIRS = {
    3: ("Prices rose sharply.", "Costs climbed steeply."),
    25: (A25, B25),
    30: (
        f"Despite protests from local shopkeepers, {A25[0].lower()}{A25[1:]}",
        f"{B25[:-1]}, which angered several shopkeepers.",
    ),
    60: (
        f"{A25[:-1]}, although the shopkeepers on the northern bank, who depend on passing traffic for most of their "
        "income, had warned in an open letter that a long closure would force several family businesses to shut down.",
        "Although traders north of the river, whose earnings mostly come from motorists, publicly cautioned that many "
        f"small firms run by families would not survive if the works dragged on for months and months, a{B25[1:]}",
    ),
}
MEASURE = """root => {
  const faults = [], sizes = [], frame = root.getBoundingClientRect();
  for (const box of [root, ...root.querySelectorAll(".sw-stage")]) {
    const hidden = Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight);
    if (hidden > 1) faults.push(`${box.className} overflows by ${hidden}`);
  }
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let [top, bottom] = [Infinity, 0];
  while (walker.nextNode()) {
    const holder = walker.currentNode.parentElement, text = walker.currentNode.data.trim();
    if (!text || !holder.checkVisibility() || holder.closest("style")) continue;
    const own = holder.getBoundingClientRect(), limit = holder.closest(".sw-stage")?.getBoundingClientRect() ?? frame;
    if (!own.width) continue;
    sizes.push(parseFloat(getComputedStyle(holder).fontSize));
    // A line's box is a little taller than its letters.
    const across = Math.max(limit.left - own.left, own.right - limit.right);
    const down = Math.max(limit.top - own.top, own.bottom - limit.bottom);
    if (across > 2 || down > 6) faults.push(`${text} is cut off`);
  }
  for (const stage of root.querySelectorAll(".sw-stage")) if (stage.network) sizes.push(16 * stage.network.getScale());
  for (const item of root.querySelectorAll("h1, p, .sw-stage > *")) {
    const own = item.getBoundingClientRect();
    [top, bottom] = [Math.min(top, own.top), Math.max(bottom, own.bottom)];
  }
  return { faults, smallest: Math.min(...sizes), filled: (bottom - top) / frame.height };
}"""


def at_step(page, step):
    expect(page.get_by_role("img", name=f"Step {step} of")).to_be_visible()
    page.wait_for_url(f"**step={step}*")
    wait_until_drawn(page)
    page.locator(".st-key-slide :is(.sw-slide-texts, .sw-slide-verdict, [data-drawn])").first.wait_for()
    wait_until_drawn(page)


def check_slide(page, name):
    found, bar = (page.locator(f".st-key-{key}").evaluate(MEASURE) for key in ("slide", "tour-bar"))
    assert found["faults"] + bar["faults"] == [], name
    assert min(found["smallest"], bar["smallest"]) >= 24 * page.viewport_size["height"] / 1080, name
    assert found["filled"] > 0.75, name


@pytest.mark.parametrize("words", [3, 25, 60])
def test_every_chart_fits_in_both_themes_and_on_a_phone(server, new_page, words):
    for scheme, width in (("light", 1280), ("dark", 1920), ("dark", 390)):
        page = new_page(viewport={"width": width, "height": 1080}, color_scheme=scheme)
        open_pair(page, server, *PAIRS[words], method="itemised")
        expect(chart(page, "typical")).to_be_attached()
        wait_until_drawn(page)
        charts = page.locator("[data-chart]").all()
        assert len(charts) >= 11
        for figure in charts:
            found, name = figure.evaluate(MEASURE), (figure.get_attribute("data-chart"), width)
            assert found["faults"] == [], name
            assert found["smallest"] >= 12, name
        if width == 1920:
            assert serious_faults(page) == []
        page.context.close()


@pytest.mark.parametrize("words", [3, 30])
@pytest.mark.parametrize(("width", "height", "scheme"), [(1920, 1080, "light"), (1280, 720, "dark")])
def test_every_slide_fills_and_fits_the_screen(server, new_page, words, width, height, scheme):
    page = new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    page.goto(f"{server.url}/tour?{urlencode(dict(zip('ab', PAIRS[words], strict=True)))}")
    for step in range(1, 7):
        at_step(page, step)
        check_slide(page, step)
        if words == 30 and step in (3, 6):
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


def test_a_long_pair_can_be_followed_folded_saved_and_jumped_through(server, page):
    open_pair(page, server, *PAIRS[60], method="itemised")
    links = chart(page, "alignment")
    links.get_by_role("button", name="engineers, sentence A").hover()
    expect(links.locator('.sw-lifted[data-word^="b"]')).to_have_text(["engineers"])
    page.get_by_role("navigation", name="On this page").get_by_role("link", name="Structure").click()
    expect(page.get_by_role("heading", name="Structure")).to_be_in_viewport()
    tree = chart(page, "tree-a")
    rows = tree.locator("[data-word]").count()
    tree.locator('[data-fold][aria-expanded="false"]').first.click()
    assert tree.locator("[data-word]").count() > rows
    for name in ("receipt", "alignment", "tree-a", "plan"):
        saved = download(page, chart(page, name).get_by_role("button", name="SVG")).decode()
        viewer = page.context.new_page()
        viewer.set_content(f'<div class="sw-stage" style="display: inline-flex">{saved}</div>')
        assert viewer.locator(".sw-stage").evaluate(MEASURE)["faults"] == [], name
        viewer.close()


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
