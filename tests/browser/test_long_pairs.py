"""What a reader can do with the charts of a pair of real length."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import wait_until_drawn
from benchmarks.performance.layout import measure
from tests.browser.widgets import chart, download, open_pair
from tests.long_pairs import PAIRS

SHOWN_NODES = "stage => stage.shown.layout.nodes.filter(node => !node.id.startsWith('arc'))"
DRAWN_MASS = "plot => plot.data[0].link.value.reduce((sum, mass) => sum + mass)"


def point_in_tree(stage, node_id):
    return stage.evaluate("(stage, id) => stage.network.canvasToDOM(stage.network.getPosition(id))", node_id)


def test_a_long_pair_is_lit_opened_and_saved_without_the_server(server, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    open_pair(page, server, *PAIRS[40])
    expect(chart(page, "working")).to_contain_text("sixty")
    wait_until_drawn(page)
    sent.clear()
    bar, plan = page.locator(".sw-pair-bar"), chart(page, "plan")
    expect(bar).to_be_hidden()
    page.get_by_role("navigation", name="On this page").get_by_role("link", name="Structure").click()
    expect(bar).to_be_in_viewport(ratio=1)
    expect(bar).to_contain_text("They conflict")

    stage = chart(page, "tree-a").locator(".sw-stage")
    nodes = stage.evaluate(SHOWN_NODES)
    thirty = next(node["id"] for node in nodes if node["label"] == "thirty")
    fill = f"stage => stage.network.body.data.nodes.get('{thirty}').color.background"
    unlit = stage.evaluate(fill)
    bar.get_by_text("thirty").hover()
    assert stage.evaluate(fill) != unlit
    stage.locator(".sw-tree").hover(position=point_in_tree(stage, thirty))
    for name in ("flow-a", "plan", "pairing", "working"):
        expect(chart(page, name).locator(".sw-lit", has_text="thirty").first).to_be_attached()
    expect(plan.locator(".sankey-link.sw-lit").first).to_be_attached()

    phrase = next(node["id"] for node in nodes if node["isFolded"])
    stage.locator(".sw-tree").click(position=point_in_tree(stage, phrase))
    expect(chart(page, "tree-a").get_by_role("button", name="Fold")).to_be_visible()
    assert len(stage.evaluate(SHOWN_NODES)) > len(nodes)
    chart(page, "tree-a").get_by_role("button", name="Zoom in").click()
    assert stage.evaluate("stage => stage.network.getScale()") > 1
    chart(page, "tree-a").get_by_role("button", name="Fit").click()
    assert measure(chart(page, "tree-a"))["faults"] == []

    ribbons = [plan.locator(".sankey-link").count()]
    for name in (re.compile("thirty"), "Words", "Reading order"):
        plan.get_by_role("button", name=name).first.click()
        wait_until_drawn(page)
        assert plan.locator(".js-plotly-plot").evaluate(DRAWN_MASS) == pytest.approx(1)
        ribbons.append(plan.locator(".sankey-link").count())
    assert ribbons[0] < ribbons[1] < ribbons[2] == ribbons[3]
    words_of_b = plan.locator('.sw-plan > svg [data-words^="b"]').all_text_contents()
    assert words_of_b == re.findall(r"\w+", PAIRS[40][1])
    assert sent == []

    for name in ("working", "tree-a", "plan", "pairing"):
        saved = download(page, chart(page, name).get_by_role("button", name="SVG")).decode()
        viewer = page.context.new_page()
        viewer.set_content(f'<div class="sw-stage" style="display: inline-flex">{saved}</div>')
        assert measure(viewer.locator(".sw-stage"))["faults"] == [], name
        viewer.close()


def test_charts_have_their_colours_when_the_style_sheet_comes_late(server, page):
    page.add_init_script("""new MutationObserver(() => {
        for (const style of document.querySelectorAll("body style")) style.remove();
    }).observe(document, { childList: true, subtree: true })""")
    page.goto(f"{server.url}/methods?{urlencode(dict(zip('ab', PAIRS[3], strict=True)))}")
    expect(chart(page, "wmd-cos-flow-a").locator(".barlayer path").first).to_have_css("fill", "rgb(11, 99, 176)")


def test_the_tour_offers_another_language(server, page):
    pair = {"a": "Der Zug nach Berlin fährt heute um acht Uhr ab.", "b": "Die Bahn nach Berlin geht heute um acht."}
    page.goto(f"{server.url}/tour?{urlencode(pair)}")
    expect(page.get_by_role("button", name="Switch to German")).to_be_in_viewport()
